//! The explore rung.

use super::said;
use crate::sim::{AiFlags, Room, Rules, Rung, Switch};

fn explorer(drawing: &str) -> Room {
    let mut room = Room::new(Rules::V137, drawing);
    room.flags('a', AiFlags::EXPLORER_MOVE);
    room
}

fn share(room: &Room, mark: char) -> f64 {
    room.world.explored_share(&room.world[room.id(mark)])
}

#[test]
fn an_explorer_walks_until_it_has_seen_all_that_it_can_reach() {
    let room = explorer("a............. #############. ..............");
    let [mut off, mut on] = room.off_and_on(Switch::Explore);
    assert_eq!((off.act('a').rung, on.act('a').rung), (None, Some(Rung::Explore)));
    off.run(40);
    on.run(40);
    assert_eq!(off.creature('a').place, room.at('a'));
    assert_eq!(on.creature('a').place.cell.y, 2);
    assert!(share(&off, 'a') < 0.01 && share(&on, 'a') > 0.99);
}

#[test]
fn a_search_that_finds_nothing_is_not_made_again_for_fifty_turns() {
    let mut room = explorer("a.#..");
    let searches: Vec<_> = (0..103)
        .filter(|_| said(&room.explain('a'), "explore").contains("it has seen every cell"))
        .collect();
    assert_eq!(searches, [0, 51, 102]);
}

#[test]
fn a_group_shares_what_it_has_seen() {
    let shares = ["", "band"].map(|group| {
        let mut room = explorer("a#b");
        for mark in ['a', 'b'] {
            room.creature(mark).nature_mut().group = group.into();
        }
        room.act('a');
        share(&room, 'b') > 0.0
    });
    assert_eq!(shares, [false, true]);
}

#[test]
fn the_leash_holds_an_explorer() {
    let mut room = explorer("a...................");
    room.guard('a', 'a', 3, 1).run(30);
    assert!(room.creature('a').place.cell.x < 3);
}

#[test]
fn the_rung_is_numbered_only_where_it_exists() {
    let numbers = explorer("a").off_and_on(Switch::Explore).map(|mut room| {
        let lines = room.explain('a').lines;
        lines.iter().find(|line| line.stage.name == "wander").unwrap().stage.number
    });
    assert_eq!(numbers, [Some(11), Some(12)]);
}

#[test]
fn the_search_gives_up_after_four_thousand_cells() {
    let mut rows = vec![".".repeat(100); 100];
    rows[0].replace_range(..1, "a");
    let mut room = explorer(&rows.join(" "));
    let mut seen = vec![u64::MAX; 10_000_usize.div_ceil(64)];
    *seen.last_mut().unwrap() = 0;
    room.creature('a').nature_mut().group = "band".into();
    room.world.location_mut(Room::FIRST).explored =
        std::sync::Arc::new([("band".into(), seen)].into());
    let rungs = room.off_and_on(Switch::ExploreLimit).map(|mut room| room.act('a').rung);
    assert_eq!(rungs, [Some(Rung::Explore), None]);
}

#[test]
fn exploration_is_done_at_a_shut_door_or_a_creature() {
    for drawing in ["a+.", "ab."] {
        let done = explorer(drawing)
            .off_and_on(Switch::DoorsEndExploring)
            .map(|mut room| room.world.has_explored_all(room.id('a')));
        assert_eq!(done, [false, true], "{drawing}");
    }
}
