use std::{collections::BTreeSet, sync::Arc};

use strum::IntoEnumIterator as _;
use watchpost_core::{
    findings::{Diagnosable as _, FileAsRead, Fix},
    progress::Progress,
    simulation::ActorId,
};

use crate::{
    doctor::Found,
    sim::{
        Edit, Level, Scene, World,
        class::Bestiary,
        rules::{Rulings, Skill},
        space::Vec3,
        tests::sketch::{A, B, Sketch, at},
    },
};

const SKILL_SHARED_CORNER: &str =
    include_str!("../../../tests/fixtures/fix/skill-shared-corner.map");
const TRAIN_CORNER: &str = include_str!("../../../tests/fixtures/fix/train-corner.map");
const THROUGH_WALL: &str = include_str!("../../../tests/fixtures/fix/fix-through-wall.map");

fn read(text: &str) -> Level {
    crate::level::read("a.map", text.as_bytes()).unwrap()
}

fn open(text: &str, skill: Skill) -> World {
    let bestiary = Bestiary::stock(Rulings::Retail);
    let mut scene = Scene::new(Arc::new(read(text)), skill, bestiary, Rulings::Retail);
    scene.source = Some(Arc::new(FileAsRead { path: "a.map".into(), bytes: text.into() }));
    World::new(Arc::new(scene), 5)
}

fn findings(text: &str, skill: Skill) -> Vec<Found> {
    let mut all = open(text, skill).examine(100, &Progress::default()).unwrap().findings;
    // The rooms here have no doorways.
    all.retain(|finding| finding.cause.key != "out-of-reach");
    all
}

#[track_caller]
fn fix_for(text: &str, id: ActorId) -> Fix<Edit> {
    let found = findings(text, Skill::Medium).into_iter().find(|it| it.actor_id() == Some(id));
    found.expect("a finding").fix.expect("a fix")
}

#[track_caller]
fn patched(fix: &Fix<Edit>) -> String {
    assert_eq!(fix.patches().len(), 1, "{}", fix.summary);
    String::from_utf8(fix.patches()[0].patched()).unwrap()
}

/// The map with a monster's patch in it. The patch must be safe, and must leave every entity that
/// is not on that monster's route, and every other route, as it was at every skill.
#[track_caller]
fn safely_cured(text: &str, id: ActorId) -> String {
    let fix = fix_for(text, id);
    assert!(fix.is_safe(), "{}: {:?}", fix.summary, side_effects(&fix));
    let cured = patched(&fix);
    for skill in Skill::iter() {
        let [before, after] = [text, &cured].map(|text| open(text, skill));
        let [before, after] = [before.scene(), after.scene()];
        let is_other = |other: &ActorId| *other != id && !before.is(*other, "path_corner");
        for other in before.entities().map(|(other, _)| other).filter(is_other) {
            assert_eq!(before.route(other), after.route(other));
            for stop in before.route(other).into_iter().map(|(_, to)| to).chain([other]) {
                assert_eq!(before.entity(stop).pairs, after.entity(stop).pairs);
            }
        }
    }
    assert!(findings(&cured, Skill::Medium).iter().all(|it| it.actor_id() != Some(id)));
    cured
}

#[track_caller]
fn assert_sound_at_every_skill(text: &str) {
    for skill in Skill::iter() {
        assert_eq!(findings(text, skill), [], "{skill}");
    }
}

fn side_effects(fix: &Fix<Edit>) -> Vec<String> {
    fix.side_effects.iter().map(ToString::to_string).collect()
}

/// Asserts that a monster has a patch that is not safe, with one side effect for each list of words.
#[track_caller]
fn assert_side_effects(text: &str, id: ActorId, expected: &[&[&str]]) {
    let fix = fix_for(text, id);
    let said = side_effects(&fix);
    let has_words =
        |(clause, words): (&String, &&[&str])| words.iter().all(|it| clause.contains(it));
    assert!(said.len() == expected.len() && said.iter().zip(expected).all(has_words), "{said:#?}");
    assert!(fix.is_verified() && !fix.is_safe() && !fix.patches().is_empty());
}

/// The places that an entity's route takes it to, in order.
fn stops(text: &str, skill: Skill, id: ActorId) -> Vec<Vec3> {
    let world = open(text, skill);
    world.scene().route(id).into_iter().map(|(_, to)| world.scene().origin(to)).collect()
}

fn origin(text: &str, id: ActorId) -> Vec3 {
    read(text).entity(id).unwrap().origin()
}

/// An infantry, whose loop of `a` and `b` is too high for it.
fn high_loop() -> Sketch {
    Sketch::floor()
        .monster("infantry", "target=a", 0, -100)
        .point("path_corner", "targetname=a target=b", [400, 0, 200])
        .point("path_corner", "targetname=b target=a", [0, 0, 200])
}

fn train(sketch: Sketch, keys: &str) -> Sketch {
    sketch.part("func_train", keys, [0, 0, 200], [64, 64, 216])
}

/// Three walls round the origin, which an infantry does not find its way out of.
fn pocket() -> Sketch {
    Sketch::floor()
        .block([200, -128, 0], [216, 128, 99])
        .block([-60, -144, 0], [216, -128, 99])
        .block([-60, 128, 0], [216, 144, 99])
}

/// A sealed hall from -400 to `east`, on a floor that runs on outside it.
fn hall(east: i32) -> Sketch {
    Sketch::floor()
        .block([-416, -216, 256], [east + 16, 216, 272])
        .block([-416, -216, 0], [-400, 216, 256])
        .block([east, -216, 0], [east + 16, 216, 256])
        .block([-400, -216, 0], [east, -200, 256])
        .block([-400, 200, 0], [east, 216, 256])
}

/// The hall, parted by a wall from 0 to 16, with the player in the west and a light in the east.
fn two_rooms(keys: &str, x: i32) -> Sketch {
    let rooms = hall(400).block([0, -200, 0], [16, 200, 256]).monster("gunner", keys, x, 0);
    rooms.point("info_player_start", "", [-300, 0, 25]).point("light", "", [300, 0, 200])
}

#[test]
fn each_kind_of_patch_is_safe_where_nothing_is_shared_and_adds_no_copy() {
    let patrol = |sketch: Sketch, z| {
        sketch.monster("infantry", "target=a", 0, 0).point(
            "path_corner",
            "targetname=a",
            [400, 0, z],
        )
    };
    let long_loop =
        (0..5).fold(Sketch::floor().monster("infantry", "target=c0", 0, 0), |sketch, number| {
            let keys = format!("targetname=c{number} target=c{}", (number + 1) % 5);
            sketch.point("path_corner", &keys, [100 + 60 * number, 0, 120])
        });
    for (sketch, said) in [
        (long_loop, "Move path_corner #6"),
        (patrol(pocket(), 24), "by a new path_corner"),
        (patrol(Sketch::floor(), 120), "Move path_corner #2"),
        (patrol(Sketch::floor().wall(-30), 24), "Nudge it +3 in X"),
        (Sketch::floor().point("monster_tank", "", [0, 0, 900]), "Lower it"),
    ] {
        let summary = fix_for(&sketch.text(), A).summary.to_string();
        assert!(summary.contains(said) && !summary.contains("copy"), "{summary}");
        assert_sound_at_every_skill(&safely_cured(&sketch.text(), A));
    }
}

#[test]
fn a_route_that_a_flyer_uses_on_hard_is_copied() {
    let cured = safely_cured(SKILL_SHARED_CORNER, B);
    assert_sound_at_every_skill(&cured);
    assert_eq!(stops(&cured, Skill::Easy, B), [[400, 0, 24], [0, 0, 24], [400, 0, 24]].map(at));
    assert_eq!(stops(&cured, Skill::Hard, ActorId(3))[..2], [[400, 0, 200], [0, 0, 200]].map(at));
}

#[test]
fn a_route_that_a_train_uses_is_copied() {
    let summary = fix_for(TRAIN_CORNER, B).summary.to_string();
    assert!(summary.contains("own copy") && summary.contains("func_train #3"), "{summary}");
    let cured = safely_cured(TRAIN_CORNER, B);
    assert_sound_at_every_skill(&cured);
    assert_eq!(stops(&cured, Skill::Medium, ActorId(3))[..2], [[400, 0, 200], [0, 0, 200]].map(at));
}

#[test]
fn whatever_else_names_a_corner_keeps_it() {
    for sketch in [
        train(high_loop(), "target=B"),
        train(high_loop(), "target=a spawnflags=768"),
        train(high_loop(), "target=a spawnflags=1792"),
        train(high_loop(), "target=depot").point(
            "path_corner",
            "targetname=depot target=b",
            [0, 900, 200],
        ),
        high_loop().point("misc_viper", "target=a targetname=v", [0, 0, 300]),
        high_loop().point("light", "target=b", [0, 0, 300]),
        high_loop().part("func_button", "pathtarget=a", [900, 0, 0], [916, 16, 16]),
        high_loop().point("monster_flyer", "target=b", [0, 100, 200]),
    ] {
        let (before, after) = (sketch.level(), read(&safely_cured(&sketch.text(), A)));
        assert_eq!(before.entities[2..], after.entities[2..before.entities.len()]);
        assert_eq!(after.entities.len(), before.entities.len() + 2);
    }
}

#[test]
fn only_the_shared_corners_that_lead_to_the_change_are_copied_and_they_keep_their_keys() {
    let sketch = Sketch::floor()
        .monster("infantry", "target=mine", 0, 0)
        .corner("targetname=mine target=high", 100, 0)
        .point("path_corner", "targetname=high target=end wait=2 pathtarget=lamp", [250, 0, 200])
        .corner("targetname=end", 500, 0)
        .point("light", "targetname=lamp", [0, 0, 300]);
    let cured = safely_cured(&train(sketch, "target=high").text(), A);
    let level = read(&cured);
    let [copy] = &level.entities[7..] else { panic!("{cured}") };
    let values =
        ["origin", "target", "wait", "pathtarget"].map(|key| copy.text(key).unwrap().as_str());
    assert_eq!(values, ["250 0 24", "end", "2", "lamp"]);
    assert_eq!(level.entities[2].text("target"), copy.text("targetname"));
}

#[test]
fn corners_of_one_name_are_copied_together_with_their_skill_flags() {
    let sketch = Sketch::floor()
        .monster("infantry", "target=a", 0, 0)
        .point("path_corner", "targetname=a spawnflags=1024", [400, 0, 200])
        .corner("targetname=a spawnflags=768", 0, 400);
    let cured = safely_cured(&train(sketch, "target=a").text(), A);
    assert_eq!(stops(&cured, Skill::Medium, A), [at([400, 0, 24])]);
    assert_eq!(stops(&cured, Skill::Hard, A), [at([0, 400, 24])]);
}

#[test]
fn a_corner_that_only_shares_its_name_with_one_of_another_skill_is_simply_moved() {
    let sketch = Sketch::floor()
        .monster("infantry", "target=a spawnflags=1024", 0, 0)
        .point("path_corner", "targetname=a spawnflags=1024", [400, 0, 200])
        .point("monster_flyer", "target=a spawnflags=768", [0, 0, 200])
        .point("path_corner", "targetname=a spawnflags=768", [400, 0, 200]);
    assert_eq!(read(&safely_cured(&sketch.text(), A)).entities.len(), 5);
}

#[test]
fn a_way_round_starts_from_a_copy_of_a_shared_corner() {
    let sketch = pocket()
        .monster("infantry", "target=a", 0, 0)
        .corner("targetname=a target=b", 100, 0)
        .corner("targetname=b", 400, 0)
        .point("misc_viper", "target=a targetname=v", [0, 0, 300]);
    let cured = safely_cured(&sketch.text(), A);
    let way = stops(&cured, Skill::Medium, A);
    assert!(way.len() > 2 && way.last() == Some(&at([400, 0, 24])), "{way:?}");
}

#[test]
fn a_new_name_is_one_that_nothing_has_or_points_to_at_any_skill() {
    let sketch = train(high_loop(), "target=a")
        .point("light", "targetname=A_OWN1 spawnflags=768", [0, 0, 300])
        .point("trigger_always", "killtarget=b_own1 spawnflags=768", [0, 0, 300]);
    let level = read(&safely_cured(&sketch.text(), A));
    let added = level.entities[7..].iter().map(|copy| copy.text("targetname").unwrap().as_str());
    let names: BTreeSet<_> = added.collect();
    assert!(names.len() == 2 && names.is_disjoint(&["a_own1", "b_own1"].into()), "{names:?}");
}

#[test]
fn a_corner_that_cannot_be_copied_is_moved_and_everyone_who_suffers_is_named() {
    // The lamp on easy has a corner's name, so a copy would change what the route targets.
    let sketch = train(high_loop(), "target=a spawnflags=1792")
        .point("monster_flyer", "target=a spawnflags=768", [0, 100, 200])
        .point("light", "targetname=b spawnflags=1536", [0, 0, 300]);
    assert_side_effects(
        &sketch.text(),
        A,
        &[
            &["in deathmatch, func_train #4", "\"a\", which moves 176 down"],
            &["on hard, monster_flyer #5", "\"a\", which moves 176 down"],
            &["in deathmatch, func_train #4", "\"b\", which moves 176 down"],
            &["on hard, monster_flyer #5", "\"b\", which moves 176 down"],
            &["on hard, monster_flyer #5", "is now stuck: a corner that cannot be touched"],
        ],
    );
}

#[test]
fn a_copy_that_escapes_a_killtarget_is_not_safe() {
    let sketch =
        train(high_loop(), "target=a").point("trigger_relay", "targetname=r killtarget=b", [0; 3]);
    assert_side_effects(&sketch.text(), A, &[&["trigger_relay #5", "but not the copy"]]);
}

#[test]
fn a_cure_that_breaks_the_same_patrol_at_another_skill_says_so() {
    // On hard the whole patrol is on a platform, from which the corner is in reach.
    let sketch = Sketch::floor()
        .point("monster_infantry", "target=a", [0, 0, 125])
        .point("path_corner", "targetname=a", [400, 0, 124])
        .part("func_wall", "spawnflags=768", [-99, -99, 0], [499, 99, 100]);
    assert_side_effects(&sketch.text(), A, &[&["on hard, monster_infantry #1", "is now stuck"]]);
}

#[test]
fn a_way_round_that_sets_off_a_trigger_says_so() {
    let sketch = pocket().monster("infantry", "target=a", 0, 0).corner("targetname=a", 400, 0);
    let behind = sketch.part("trigger_multiple", "spawnflags=1", [-99, -300, 0], [-70, 300, 99]);
    assert_side_effects(&behind.text(), A, &[&["sets off trigger_multiple #3"]]);
}

#[test]
fn a_monster_in_an_outer_wall_moves_into_the_room() {
    assert_eq!(origin(&safely_cured(THROUGH_WALL, B), B), at([367, 0, 25]));
    // It does so from anywhere in the wall, and from just outside it.
    for x in [380, 392, 399, 404, 415] {
        let text = THROUGH_WALL.replace("396 0 25", &format!("{x} 0 25"));
        assert_eq!(origin(&safely_cured(&text, B), B), at([367, 0, 25]), "from {x}");
    }
}

#[test]
fn the_inside_is_found_in_any_direction_and_with_no_player_or_no_roof() {
    let start = |sketch: Sketch| sketch.point("info_player_start", "", [-300, 0, 25]);
    let unroofed = Sketch::floor().wall(400).monster("gunner", "", 413, 0);
    for (sketch, inside) in [
        (start(hall(400).monster("gunner", "", 0, -213)), [0, -183, 24]),
        (start(hall(400).monster("gunner", "", 413, 213)), [383, 183, 24]),
        (start(hall(400).point("monster_flyer", "", [0, 0, 268])), [0, 0, 223]),
        (hall(400).monster("gunner", "", -413, 0), [-383, 0, 24]),
        (start(unroofed), [383, 0, 24]),
    ] {
        assert_eq!(origin(&safely_cured(&sketch.text(), A), A), at(inside));
    }
}

#[test]
fn a_monster_with_no_space_in_its_room_is_not_put_outside_or_next_door() {
    let slot = hall(-380).monster("gunner", "", -384, 0).point("light", "", [-390, 99, 99]);
    let next_door = two_rooms("", -4).block([-400, -200, 0], [-20, 200, 256]);
    for sketch in [slot, next_door] {
        let fix = fix_for(&sketch.text(), A);
        assert!(fix.patches().is_empty() && fix.edits.is_empty(), "{}", fix.summary);
    }
}

#[test]
fn a_monster_stays_in_its_room_though_the_next_is_nearer() {
    let crated = two_rooms("", -2).block([-60, -99, 0], [-20, 99, 99]);
    assert!(origin(&safely_cured(&crated.text(), A), A).x < 0.0);
}

#[test]
fn between_two_rooms_its_route_decides_and_otherwise_a_close_call_is_not_safe() {
    let patrol = two_rooms("target=a", 11).corner("targetname=a", -200, 0);
    assert_eq!(origin(&safely_cured(&patrol.text(), A), A), at([-17, 0, 24]));
    assert_eq!(origin(&safely_cured(&two_rooms("", 14).text(), A), A), at([33, 0, 24]));
    assert_side_effects(&two_rooms("", 8).text(), A, &[&["between two rooms"]]);
    let pillar = hall(400).block([-20, -20, 0], [20, 20, 256]).monster("gunner", "", 0, 0);
    safely_cured(&pillar.point("info_player_start", "", [-300, 0, 25]).text(), A);
}

#[test]
fn a_nudge_keeps_clear_of_what_other_skills_have() {
    let sketch = Sketch::floor().wall(10).monster("gunner", "", 0, 0);
    let sketch = sketch.monster("gunner", "spawnflags=768", -36, 0);
    assert_sound_at_every_skill(&safely_cured(&sketch.text(), A));
}

#[test]
fn parting_two_monsters_frees_both_and_is_safe() {
    let pair = Sketch::floor().monster("soldier", "", 0, 0).monster("gunner", "", 30, 0);
    assert_sound_at_every_skill(&safely_cured(&pair.text(), A));
}

#[test]
fn a_nudge_into_a_patrol_s_way_a_beam_s_aim_or_the_player_s_start_says_so() {
    let corridor = Sketch::floor()
        .block([-500, 30, 0], [500, 200, 256])
        .block([-500, -200, 0], [500, -30, 256])
        .block([-516, -200, 0], [-500, 200, 256])
        .block([500, -200, 0], [516, 200, 256])
        .monster("gunner", "", 0, 50)
        .monster("infantry", "target=a spawnflags=768", -300, 0)
        .corner("targetname=a", 300, 0);
    assert_side_effects(&corridor.text(), A, &[&["on hard, monster_infantry #2", "is now stuck"]]);
    let in_wall = Sketch::floor().wall(10).monster("gunner", "targetname=g", 0, 0);
    let lit = in_wall.clone().point("target_laser", "target=g", [-300, 0, 99]);
    assert_side_effects(&lit.text(), A, &[&["target_laser #2", "moves 7 across"]]);
    let crowded = in_wall.point("info_player_start", "", [-36, 0, 25]);
    assert_side_effects(&crowded.text(), A, &[&["info_player_start #2"]]);
}

#[test]
fn copies_that_would_overfill_the_level_are_not_safe() {
    let sketch = (0..1002).fold(train(high_loop(), "target=a"), |sketch, _| {
        sketch.point("info_notnull", "", [0, 0, 300])
    });
    assert_side_effects(&sketch.text(), A, &[&["more entities than the game can load"]]);
}

#[test]
fn a_level_with_no_text_file_gets_its_copies_as_lines_to_add() {
    let world = train(high_loop(), "target=a").retail().start();
    let fix = world.examine(100, &Progress::default()).unwrap().findings.remove(0).fix.unwrap();
    assert!(fix.is_verified() && fix.patches().is_empty() && !fix.is_safe());
    let lines: Vec<_> = fix.source_changes().into_iter().map(|change| change.text).collect();
    assert!(lines.len() == 3 && lines[1].contains("\"origin\" \"400 0 24\""), "{lines:#?}");
}
