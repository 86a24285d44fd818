//! Who is seen in today's game, and which of two equally near is chosen.

use super::duel;
use crate::sim::{AiFlags, Cell, Classes, Resistance, Room, Rules, Switch, Tile};

fn sees_enemy(mut room: Room) -> bool {
    room.act('a').noticed.enemy.is_some()
}

#[test]
fn a_bevelled_corner_hides_less_than_a_square_one() {
    let past_a_corner = duel("a#. ..b");
    assert_eq!(past_a_corner.off_and_on(Switch::Shadowcast).map(sees_enemy), [false, true]);
    for hidden in ["a#.b", "a##. .#.b"] {
        assert_eq!(duel(hidden).off_and_on(Switch::Shadowcast).map(sees_enemy), [false; 2]);
    }
}

#[test]
fn shadowcast_distances_round_down() {
    let distances = duel("a.. ... ..b")
        .off_and_on(Switch::Shadowcast)
        .map(|mut room| room.act('a').noticed.enemy.unwrap().1);
    assert_eq!(distances, [3, 2]);
}

#[test]
fn a_tree_blocks_sight() {
    let mut room = duel("a.1.b");
    let tree = room.world.define_tile(Tile::stock("TREE").unwrap()).unwrap();
    room.world.set_tile(room.at('1'), tree);
    assert_eq!(room.off_and_on(Switch::CoverBlocksSight).map(sees_enemy), [true, false]);
}

#[test]
fn any_see_invisible_is_enough() {
    for (sight, seen) in [(0, [false, false]), (1, [false, true]), (10, [true, true])] {
        let mut room = duel("a.b");
        room.creature('a').nature_mut().resistances[Resistance::SeeInvisible] = sight;
        room.creature('b').nature_mut().resistances[Resistance::Invisible] = 10;
        assert_eq!(room.off_and_on(Switch::SeeAnyInvisible).map(sees_enemy), seen);
    }
}

/// The others in the order in which `a` takes them for its enemy, as each before is forgiven.
fn order_of_enemies(rules: Rules, drawing: &str) -> String {
    let mut room = Room::new(rules, drawing);
    let others: Vec<_> = drawing.chars().filter(|mark| ('b'..='z').contains(mark)).collect();
    for &other in &others {
        room.hates('a', other);
    }
    let next = |_| {
        let (enemy, _) = room.clone().act('a').noticed.enemy.unwrap();
        room.world[enemy].nature_mut().class = Classes::HUMAN.into();
        room.world[enemy].nature.look.glyph
    };
    others.iter().map(next).collect()
}

#[test]
fn version_85_settles_ties_clockwise_from_the_east() {
    assert_eq!(order_of_enemies(Rules::V85, "ghi fab edc"), "bcdefghi");
    assert_eq!(order_of_enemies(Rules::V85, ".klm. j...n i.a.b h...c .gfd."), "bcfdgihjlkmn");
}

#[test]
fn ties_between_items_are_settled_as_those_between_enemies() {
    let mut room = Room::new(Rules::V85, "!!! !a. .!.");
    let noticed = room.flags('a', AiFlags::ALLOW_PICK_UP).act('a').noticed;
    assert_eq!(noticed.item, Some(Cell::new(1, 2)));
}
