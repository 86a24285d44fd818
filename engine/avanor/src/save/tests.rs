use insta::assert_snapshot;
use watchpost_core::{rng::Rng, simulation::Turn};

use super::{
    test_save::{YARD, save_text},
    *,
};
use crate::sim::{
    AiFlags, AilmentKind, AreaKind, Cell, FeatureKind, Rect, Runner, Skill, Slope, Stat,
    StockSpell, Tile,
};

fn read(file: impl Into<Vec<u8>>) -> Result<GameSave, SaveError> {
    GameSave::read(SaveBytes::new(file.into()), Rules::V85, 1, None)
}

fn error_of(file: impl Into<Vec<u8>>) -> String {
    read(file).unwrap_err().to_string()
}

/// The yard's text, with the first `old` replaced.
fn yard_with(old: &str, new: &str) -> String {
    let text = save_text(YARD);
    assert!(text.contains(old), "the fixture has no {old}");
    text.replacen(old, new, 1)
}

fn packed(text: &str) -> Vec<u8> {
    zstd::bulk::compress(text.as_bytes(), 3).unwrap()
}

#[test]
fn a_creature_defined_inside_a_trap_stands_on_its_own_cell() {
    let world = read(save_text(YARD)).unwrap().world;
    let guard = world.find(ActorId(1)).unwrap();
    assert_eq!((guard.nature.name.as_str(), guard.place.cell), ("guard", Cell::new(2, 1)));
    assert_eq!(guard.mind.flags, AiFlags::GUARD_AREA | AiFlags::RANDOM_MOVE);
    assert_eq!(guard.mind.post.rect, Rect::sized(1, 1, 3, 2));
    assert_eq!(guard.mind.post.location, guard.place.location);
    assert_eq!((guard.stats.stored(Stat::Strength), guard.stat(Stat::Strength)), (1450, 14));
    assert_eq!(
        (guard.hp, guard.max_hp(), guard.pp, guard.max_pp(), guard.exp()),
        (9, 20, 3, 8, 157)
    );
    assert_eq!(guard.training.level(Skill::Tactics), 2);
    assert_eq!(guard.gear.in_slot(0).unwrap().name.as_str(), "sword");
    assert_eq!(guard.gear.inventory.len(), 1);
    assert_eq!(
        world.find(ActorId(2)).unwrap().ailments[0].modifier,
        *AilmentKind::Poison.modifier()
    );
    assert_eq!(world.hero().unwrap().id.guid, ActorId(3));
}

#[test]
fn the_map_holds_its_features_items_and_shop() {
    let world = read(save_text(YARD)).unwrap().world;
    let yard = world.find_location("YARD").unwrap();
    let kind = |x, y| world.feature(yard.at(Cell::new(x, y))).unwrap().kind.clone();
    assert_eq!(kind(5, 1), FeatureKind::Door { open: false });
    let to = world.find_location("CELLAR").unwrap().at(Cell::new(2, 3));
    assert_eq!(kind(7, 2), FeatureKind::Stairs { slope: Slope::Down, to });
    assert!(
        matches!(kind(1, 1), FeatureKind::Trap(trap) if trap.uses_left == 9 && trap.was_loaded)
    );
    assert_eq!(world[yard].pile(Cell::new(2, 2))[0].effect, Some(StockSpell::Heal.effect()));
    assert!(matches!(world[yard].area_at(Cell::new(2, 3)).unwrap().kind, AreaKind::Shop { .. }));
    assert_eq!(world.maps().count(), 1);
}

#[test]
fn the_schedule_is_counted_from_its_head() {
    let world = read(save_text(YARD)).unwrap().world;
    assert_eq!(world.turn(), Turn(7));
    let due = [3, 2, 1].map(|guid| Runner::Creature(world.find(ActorId(guid)).unwrap().id));
    assert!(world.schedule.slices[3].iter().map(|due| due.runner).eq(due));
}

#[test]
fn what_scripts_stored_is_kept() {
    let memory = read(save_text(YARD)).unwrap().memory;
    assert_eq!(memory.quests, [("3".into(), 1)]);
    assert_eq!(memory.quest_flags["cat_fed"], 2);
    assert_eq!(memory.creature_integers[&ActorId(2)], [2]);
    assert_eq!(memory.area_integers.values().next().unwrap(), &[7]);
}

#[test]
fn spans_cover_the_editable_values_even_after_a_byte_order_mark() {
    let text = format!("\u{feff}{}", save_text(YARD));
    let spans = read(packed(&text)).unwrap().source.spans;
    let at = |span: ByteSpan| &text[span.range()];
    let guard = spans.creatures[&ActorId(1)];
    let ai = guard.ai.unwrap();
    assert_eq!([guard.hp, guard.pp, guard.tactic, guard.stats[6]].map(at), ["9", "3", "2", "1100"]);
    assert_eq!([ai.flags, ai.post_location].map(at), ["5120", "\"YARD\""]);
    assert_eq!(ai.post.map(at), ["1", "4", "1", "3"]);
    let (place, door) = spans.doors.first_key_value().unwrap();
    assert_eq!([door.open, door.glyph].map(at), ["0", "43"]);
    assert_eq!(at(spans.tiles[&place.location][28]), "2");
}

#[test]
fn an_unknown_tile_is_named_unless_the_scripts_define_it() {
    let names_moss = |tiles: &[Tile]| {
        let declared = State { tiles: tiles.to_vec().into(), ..State::empty(Rules::V85, 1) };
        let save =
            GameSave::read(SaveBytes::new(save_text(YARD).into()), Rules::V85, 1, Some(&declared));
        save.unwrap().notes(false).iter().any(|note| note.to_string().contains("unknown: MOSS"))
    };
    assert!(names_moss(&[]));
    assert!(!names_moss(&[Tile::guessed("MOSS")]));
}

#[test]
fn the_form_of_the_text_does_not_matter() {
    let text = save_text(YARD);
    let hash = |file: Vec<u8>| read(file).unwrap().world.state_hash();
    let minified: String = text.lines().map(str::trim_start).collect();
    // Wider than the lexer's window, so that tokens fall on its edges.
    let padded = text.replace('\n', &format!("\n{}", " ".repeat(997)));
    for other in [text.replace('\n', "\r\n"), text.replace("    ", "\t"), minified, padded] {
        assert_eq!(hash(packed(&other)), hash(text.clone().into()));
    }
}

#[test]
fn names_may_be_latin_1_utf_8_or_escaped() {
    let name =
        |file: Vec<u8>| read(file).unwrap().world.find(ActorId(2)).unwrap().nature.name.clone();
    let accented = yard_with("\"rat\"", "\"r\u{e2}t\"");
    let latin_1 = accented.chars().map(|c| u8::try_from(c).unwrap()).collect();
    assert_eq!(name(latin_1).as_str(), "r\u{e2}t");
    assert_eq!(name(accented.into()).as_str(), "r\u{e2}t");
    assert_eq!(
        name(yard_with("\"rat\"", r#""\"\u00e2\ud83d\udc00\\""#).into()).as_str(),
        "\"\u{e2}\u{1f400}\\"
    );
}

#[test]
fn another_version_is_named_and_a_foreign_file_refused() {
    assert_snapshot!(
        error_of(yard_with("85", "138")),
        @"this save is version 138 (0x8A), and only versions 85, 135, 136, 137 are understood; the window can show it as a raw tree"
    );
    for foreign in ["<svg/>", "{\"name\": 85}", "{\"value0\": \"x\"}"] {
        assert_eq!(read(packed(foreign)).unwrap_err(), SaveError::Foreign);
    }
}

#[test]
fn a_wrong_value_is_named_with_its_path_and_line() {
    let text = yard_with("\"value0\": 5120", "\"value0\": \"many\"");
    let line = text.lines().position(|line| line.contains("many")).unwrap() + 1;
    let error = error_of(text);
    assert!(
        error.starts_with("the flags should be a whole number, at value3[0].value."),
        "{error}"
    );
    assert!(
        error.contains(&format!("data.value0.value34.ptr_wrapper.data.value0 (line {line},")),
        "{error}"
    );
}

#[test]
fn damage_is_named() {
    let deep = format!("{{\"value0\": 85, \"value1\": {}", "[".repeat(100_000));
    let cases = [
        (yard_with("\"value1\": 5000", "\"value2\": 5000"), "expected `value1` but found `value2`"),
        (yard_with("162254319", "7"), "the check word should be 162254319"),
        (yard_with("\"value0\": 10,", "\"value0\": 11,"), "the map is 11 by 5 but has 50 cells"),
        (yard_with("\"id\": 3\n", "\"id\": 77\n"), "object 77 was never defined"),
        (yard_with("\"value32\": 2", "\"value32\": 9"), "the tactic cannot be 9"),
        (yard_with(",\n        \"MOSS\"", ""), "tile 2 at YARD (8,2)"),
        (yard_with("\"rat\"", &format!("\"{}\"", "r".repeat(50_000))), "a string is longer than"),
        (save_text(YARD) + "{}", "expected the end of the file"),
        (deep, "nests more than 400 deep"),
    ];
    for (text, cause) in cases {
        let error = error_of(text);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_deepest_nesting_allowed_fits_a_thread_s_stack() {
    let text = format!("{{\"value0\": 85, \"value1\": {}", "{\"value0\":".repeat(398));
    assert!(error_of(text.clone()).contains("cut short"));
    assert_eq!(RawTree::read(&SaveBytes::new(text.into())).node_count(), 400);
}

#[test]
fn every_truncation_is_an_error_that_says_so() {
    let text = save_text(YARD);
    let file = packed(&text);
    let cuts = (0..text.len()).step_by(997).map(|cut| &text.as_bytes()[..cut]);
    for part in cuts.chain((4..file.len()).step_by(53).map(|cut| &file[..cut])) {
        let error = error_of(part);
        assert!(error.contains("cut short"), "{error}");
    }
}

#[test]
fn mutations_are_read_or_refused_and_never_panic() {
    let text: String = save_text(YARD).lines().map(str::trim_start).collect();
    let values: Vec<_> = text.match_indices(": ").map(|(at, _)| at + 2).collect();
    let inserts =
        ["-", "9", "214748364", "-99999999999", "1.5e", "[", "\"", "\\", "null,", "\u{0}"];
    let (mut rng, mut outcomes) = (Rng::new(85), [0, 0]);
    for _ in 0..600 {
        let (mut file, at) = (text.clone().into_bytes(), *rng.pick(&values).unwrap());
        let removed = usize::try_from(rng.below(3)).unwrap();
        file.splice(at..at + removed, rng.pick(&inserts).unwrap().bytes());
        assert!(RawTree::read(&SaveBytes::new(file.clone())).node_count() > 0);
        outcomes[usize::from(read(file).is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
}

#[test]
fn the_raw_tree_names_fields_and_follows_pointers() {
    let tree = RawTree::read(&SaveBytes::new(packed(&save_text(YARD))));
    let guard = tree.object(ActorId(1)).unwrap();
    let field = |of, name| tree.children(of).find(|&id| tree.field_name(id) == Some(name)).unwrap();
    assert_eq!(tree.summary(field(guard, "hp")), "9");
    let carried = tree.children(field(guard, "inventory")).next().unwrap();
    assert_eq!(tree.summary(carried), "XWeapon");
    let sword = tree.target(carried).unwrap();
    assert!(tree.ancestors(sword).any(|id| id == field(guard, "body")));
    assert_eq!(tree.summary(field(RawTree::ROOT, "check_word")), "162254319");
    let flags = tree.search("0x1046").next().unwrap();
    assert_eq!(tree.field_name(flags), Some("flags"));
    assert!(tree.path(flags).ends_with("value34.ptr_wrapper.data.value0"));
    assert_eq!(tree.search("SWORD").count(), 1);
}

#[test]
fn the_raw_tree_of_another_version_guesses_no_names_and_keeps_what_precedes_damage() {
    let text = yard_with("85", "138");
    let tree = RawTree::read(&SaveBytes::new(text[..text.len() / 2].into()));
    assert_eq!(tree.version(), Some(138));
    assert!(tree.damage.is_some());
    assert_eq!(tree.field_name(tree.search("guard").next().unwrap()), None);
}
