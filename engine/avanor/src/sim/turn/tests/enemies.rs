//! Sight, the enemy test, and what being attacked does.

use watchpost_core::explanation::Log;

use crate::sim::{
    ActionResult, AiFlags, Classes, Content, Hostility, NoScripts, Resistance, Room, Rules, Rung,
    Sim,
};

fn hostility(room: &Room, mark: char) -> Hostility {
    room.world.hostility(&room.world[room.id('a')], &room.world[room.id(mark)])
}

#[test]
fn the_first_match_of_the_enemy_test_decides() {
    let mut room = Room::new(Rules::V85, "ab");
    let other = room.id('b');
    assert_eq!(hostility(&room, 'b'), Hostility::NoQuarrel);
    room.creature('a').mind.personal_enemies.push(other);
    assert_eq!(hostility(&room, 'b'), Hostility::Personal);
    room.guard('a', 'a', 2, 1).flags('a', AiFlags::PEACEFUL);
    assert_eq!(hostility(&room, 'b'), Hostility::Stranger);
    room.flags('a', AiFlags::PROTECT_AREA);
    assert_eq!(hostility(&room, 'b'), Hostility::Intruder);
    room.hates('a', 'b');
    assert_eq!(hostility(&room, 'b'), Hostility::ByClass);
    room.creature('a').nature_mut().group = "".into();
    assert_eq!(hostility(&room, 'b'), Hostility::FellowGuard, "two empty groups are the same");
    room.creature('a').mind.companion = Some(other);
    assert_eq!(hostility(&room, 'b'), Hostility::Companion);
}

#[test]
fn a_shared_glyph_the_hero_and_the_peaceful_are_spared() {
    let mut room = Room::new(Rules::V85, "ab@c");
    room.hates('a', 'b').creature('b').nature_mut().look.glyph = 'a';
    assert_eq!(hostility(&room, 'b'), Hostility::NoQuarrel);
    room.guard('a', 'a', 1, 1).flags('a', AiFlags::PEACEFUL).flags('c', AiFlags::PEACEFUL);
    assert_eq!([hostility(&room, '@'), hostility(&room, 'c')], [Hostility::NoQuarrel; 2]);
    assert_eq!(
        Classes::DEFAULT_ENEMIES - Content::default().guardian_enemies(),
        Classes::HUMAN | Classes::HUMANOID
    );
}

#[test]
fn a_sixth_personal_enemy_pushes_out_the_oldest() {
    let mut room = Room::new(Rules::V85, "abcdefg");
    for [id, enemy] in
        "bcdefg".chars().map(|mark| [room.id('a'), room.id(mark)]).collect::<Vec<_>>()
    {
        Sim::new(&mut room.world, &mut NoScripts, &mut Log::default())
            .add_personal_enemy(id, enemy);
    }
    assert_eq!(
        [hostility(&room, 'b'), hostility(&room, 'c')],
        [Hostility::NoQuarrel, Hostility::Personal]
    );
}

#[test]
fn rousing_differs_between_the_rule_sets() {
    // For the group's first member and another: has it the enemy, and is it still on guard?
    let roused = |rules, loaded_from_a_save: bool| {
        let mut room = Room::new(rules, "ab.c.d");
        room.guard('b', 'b', 1, 1).guard('c', 'c', 1, 1).guard('d', 'd', 1, 1);
        room.creature('c').mind.heads_group = !loaded_from_a_save;
        room.hates('a', 'b').act('a');
        ['c', 'd'].map(|mark| {
            let mind = &room.creature(mark).mind;
            (!mind.personal_enemies.is_empty(), mind.has(AiFlags::GUARD_AREA))
        })
    };
    assert_eq!(roused(Rules::V85, false), [(true, false), (false, true)]);
    assert_eq!(roused(Rules::V85, true), [(false, true); 2]);
    assert_eq!(roused(Rules::WIKI, true), [(true, true); 2]);
}

#[test]
fn an_invisible_attacker_is_hunted_by_the_cell_it_struck_from() {
    let mut room = Room::new(Rules::V85, "ab");
    room.hates('b', 'a').creature('b').nature_mut().resistances[Resistance::Invisible] = 10;
    room.taps('b');
    let action = room.clone().act('a');
    assert_eq!(
        (action.rung, action.outcome),
        (Some(Rung::Hunt), ActionResult::Melee(room.id('b')))
    );
    assert_eq!(room.creature('a').mind.last_enemy, None);
    room.creature('a').nature_mut().resistances[Resistance::SeeInvisible] = 10;
    assert_eq!(room.act('a').rung, Some(Rung::Attack));
}

#[test]
fn stepping_onto_an_unseen_enemy_starts_a_hunt() {
    let mut room = Room::new(Rules::V85, "ab");
    room.guard('a', 'b', 1, 1).hates('a', 'b').creature('b').nature_mut().resistances
        [Resistance::Invisible] = 1;
    room.act('a');
    assert_eq!(Some(room.at('b').cell), room.creature('a').mind.hunting);
}

#[test]
fn what_blocks_sight_differs_between_the_rule_sets() {
    let sees =
        |rules, drawing| Room::new(rules, drawing).hates('a', 'b').act('a').noticed.enemy.is_some();
    for (drawing, v85, wiki) in [
        ("a#b", false, false),
        ("a+b", false, false),
        ("a/b", true, true),
        ("a=b", true, true),
        ("a|b", false, true),
    ] {
        assert_eq!(
            [sees(Rules::V85, drawing), sees(Rules::WIKI, drawing)],
            [v85, wiki],
            "{drawing}"
        );
    }
    assert!(sees(Rules::V85, "a#. #.# .#b"), "touching a corner does not block");
    assert!(!sees(Rules::V85, "a#. ..b"));
    assert!(sees(Rules::V85, "a....b") && !sees(Rules::V85, "a.....b"));
}

#[test]
fn a_wall_is_seen_and_hides_what_is_behind_it() {
    let room = Room::new(Rules::V85, "..a.#..");
    assert_eq!(room.world.view(&room.world[room.id('a')]).rows()[5], "...ooooo...");
}
