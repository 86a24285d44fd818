use std::sync::Arc;

use insta::assert_snapshot;
use watchpost_core::{
    explanation::Log,
    rng::Rng,
    simulation::{Simulation as _, Turn},
};

use super::{
    test_save::{FARM, Fault, later_save_text},
    *,
};
use crate::{
    AvanorSimulation,
    sim::{
        AiFlags, AreaKind, Brands, Callee, Cell, Classes, Creature, FeatureKind, ItemKind,
        Modifier, Place, Rect, Resistance, Runner, ScriptStep, Skill, Spell, Stat, StockSpell,
        TrapKind, WeaponSkill,
    },
};

fn read_text(text: String, declared: Option<&State>) -> Result<GameSave, SaveError> {
    GameSave::read(SaveBytes::new(text.into()), Rules::V137, 1, declared)
}

fn read(faults: &[Fault]) -> Result<GameSave, SaveError> {
    read_text(later_save_text(137, FARM, faults), None)
}

fn named<'a>(world: &'a World, name: &str) -> &'a Creature {
    world.living().find(|creature| creature.nature.name.as_str() == name).unwrap()
}

fn on_farm(world: &World, x: i32, y: i32) -> Place {
    world.find_location("FARM").unwrap().at(Cell::new(x, y))
}

fn notes_of(save: &GameSave, with_scripts: bool) -> String {
    save.notes(with_scripts).iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_version_gives_the_same_guard() {
    for version in [135, 136, 137] {
        let world = read_text(later_save_text(version, FARM, &[]), None).unwrap().world;
        let guard = named(&world, "guard");
        assert_eq!(guard.place, on_farm(&world, 1, 1));
        assert_eq!(guard.mind.flags, AiFlags::GUARD_AREA | AiFlags::RANDOM_MOVE);
        assert_eq!(guard.mind.post.rect, Rect::sized(1, 1, 4, 4));
        assert_eq!((guard.hp, guard.max_hp(), guard.pp, guard.max_pp()), (9, 20, 3, 8));
        assert_eq!((guard.stat(Stat::Strength), guard.exp()), (14, 157));
        let gear = &guard.gear.bonuses;
        assert_eq!((gear.damage, gear.dv, gear.to_hit, gear.pv, gear.range), (0, 1, 3, 2, 4));
        assert_eq!(gear.resistances[Resistance::SeeInvisible], 1);
        assert_eq!([Skill::Tactics, Skill::Climbing].map(|id| guard.training.level(id)), [2, 4]);
        let sword = guard.training.weapons[WeaponSkill::Sword as usize];
        assert_eq!((sword.level, sword.marks, guard.training.schools[1]), (4, 33, 3));
        assert_eq!(world.hero().unwrap().nature.name.as_str(), "hero");
    }
}

#[test]
fn one_version_s_creature_does_not_pass_for_another_s() {
    for (written, claimed, fields) in [(135, "136", 44), (137, "135", 46)] {
        let text = later_save_text(written, FARM, &[]).replacen(&written.to_string(), claimed, 1);
        let error = read_text(text, None).unwrap_err().to_string();
        assert!(error.contains(&format!("the creature should have {fields} fields")), "{error}");
    }
}

#[test]
fn minds_keep_their_scripts_companions_enemies_traps_and_stairs() {
    let world = read(&[]).unwrap().world;
    let guard = named(&world, "guard");
    assert_eq!(guard.mind.personal_enemies, [named(&world, "rat").id]);
    assert_eq!(guard.mind.known_traps, [on_farm(&world, 2, 1)]);
    assert_eq!(guard.mind.arrived_by, Some(on_farm(&world, 7, 2)));
    assert_eq!(named(&world, "hound").mind.companion, Some(guard.id));
    let steps = [
        ScriptStep::MovePoint(on_farm(&world, 7, 4)),
        ScriptStep::Call(Callee::Global("Rest".into())),
        ScriptStep::DropItem(ItemKind::FOOD),
    ];
    assert_eq!(*named(&world, "farmer").mind.errand.as_ref().unwrap().steps, steps);
    assert_eq!(guard.mind.errand, None);
}

#[test]
fn a_long_chain_of_enemies_each_defined_in_the_last_is_read() {
    // The writer recurses as the game does.
    let write = || later_save_text(137, &format!("{0} {0}", "o".repeat(28)), &[]);
    let text =
        std::thread::Builder::new().stack_size(64 << 20).spawn(write).unwrap().join().unwrap();
    let world = read_text(text.clone(), None).unwrap().world;
    let chased: Vec<_> = world.living().filter_map(|orc| orc.mind.last_enemy).collect();
    assert!(chased.iter().map(|id| id.guid.0).eq(2..=56));
    let tree = RawTree::read(&SaveBytes::new(text.into()));
    assert_eq!(tree.damage, None);
    let last = tree.object(ActorId(56)).unwrap();
    assert_eq!(tree.field_name(tree.children(last).nth(3).unwrap()), Some("hp"));
}

#[test]
fn nesting_without_end_is_refused_before_the_stack_runs_out() {
    let text = format!("{{\"value0\": 137, \"value1\": {}", "{\"value0\":".repeat(20_000));
    let error = read_text(text.clone(), None).unwrap_err().to_string();
    assert_snapshot!(
        error,
        @"this save is version 137 (0x89), a layout that has not been tried on a real file, and it fails a check: the save nests more than 10000 deep, at its deepest value (line 1, byte 100016); the window can show it as a raw tree"
    );
    assert!(RawTree::read(&SaveBytes::new(text.into())).damage.is_some());
}

#[test]
fn an_upper_floor_holds_its_window_and_shows_the_floor_below() {
    let world = read(&[]).unwrap().world;
    let loft = world.find_location("LOFT").unwrap();
    let shown =
        [1, 2, 3].map(|x| world[world.floor_shown(loft.at(Cell::new(x, 1)))].id.to_string());
    assert_eq!(shown, ["LOFT", "FARM", "FARM"]);
    // (1,1) is the fourteenth cell. The next has only the bit for loot.
    assert_eq!(world[loft].explored["bats"], [1 << 13, 0]);
}

#[test]
fn objects_items_and_quests_are_read_by_their_ids() {
    let GameSave { world, memory, .. } = read(&[]).unwrap();
    let at = |x, y| on_farm(&world, x, y);
    let trap = &world.feature(at(2, 1)).unwrap().kind;
    assert!(matches!(trap, FeatureKind::Trap(trap) if trap.kind == TrapKind::Fire));
    let bush = world.feature(at(6, 3)).unwrap().script.as_ref().unwrap();
    assert_eq!((&*bush.kind, bush.numbers["age"], &*bush.texts["sort"]), ("bush", 2, "mint"));
    assert!(world.schedule.entries().any(|due| due.runner == Runner::Object(at(6, 3))));
    assert_eq!(world.pile(at(2, 2))[0].effect, Some(StockSpell::Heal.effect()));
    assert_eq!(world.pile(at(3, 2))[0].effect, Some(StockSpell::FireBolt.effect()));
    assert!(world.pile(at(4, 2))[0].is_artifact);
    let shop = &world[at(1, 3).location].areas[0].kind;
    assert!(matches!(shop, AreaKind::Shop { worth: Some((20, 900)), handler: Some(_), .. }));
    assert_eq!(world.content.class_names(world.generators[0].classes), ["eel"]);
    assert_eq!(memory.quests, [("cat".into(), 1)]);
}

#[test]
fn what_the_save_names_keeps_its_number_when_scripts_declare_it_later() {
    let world = read(&[]).unwrap().world;
    let guard = named(&world, "guard");
    let hound = named(&world, "hound");
    let mut content = Content::clone(&world.content);
    assert_eq!(content.class_names(guard.mind.enemy_classes), ["rat", "marsh_hound_pup"]);
    assert_eq!(guard.nature.class.bit, Classes::HUMAN);
    content.declare_class(&"newt".into()).unwrap();
    assert_eq!(content.declare_class(&"marsh_hound".into()).unwrap().class, hound.nature.class);
    let gas = content.declare_resistance(&"marsh_gas".into()).unwrap();
    assert_eq!(guard.nature.resistances[gas], 40);
    let brands = Brands::FIRE | content.brand_named("eel_bane").unwrap();
    assert_eq!(guard.gear.in_slot(0).unwrap().brands, brands);
}

#[test]
fn the_scripts_own_spells_and_modifiers_are_found_by_id() {
    let alone = read(&[]).unwrap();
    assert_eq!(named(&alone.world, "guard").training.spells.len(), 1);
    assert!(notes_of(&alone, false).contains("brand eel_bane, spell sting, weapon skill gaff."));

    let mut content = Content::default();
    let sting = Spell { id: "sting".into(), ..Spell::clone(StockSpell::MagicArrow.spell()) };
    content.spells.insert("sting".into(), sting.into());
    let haste = Modifier { id: "boost_speed".into(), slower: -300, ..Modifier::default() };
    content.modifiers.insert("boost_speed".into(), haste.into());
    let declared = State { content: content.into(), ..State::empty(Rules::V137, 1) };
    let save = read_text(later_save_text(137, FARM, &[]), Some(&declared)).unwrap();
    assert_eq!(named(&save.world, "guard").training.spells[1].spell.id.as_str(), "sting");
    let rat = named(&save.world, "rat");
    // The disease has yet to take hold, and the saved turn already has the haste in it.
    assert!(rat.ailments.iter().map(|held| &*held.modifier.id).eq(["poison", "boost_speed"]));
    assert_eq!(rat.nature.turn_length, 1300);
    assert!(notes_of(&save, true).contains("They do nothing: brand eel_bane, weapon skill gaff."));
}

#[test]
fn the_notes_give_the_notice_and_do_not_say_that_minds_are_lost() {
    let notes = notes_of(&read(&[]).unwrap(), true);
    assert_snapshot!(
        notes.lines().next().unwrap(),
        @"This was read from a save of version 137 (0x89). That layout is taken from the game's source, and has not been tried on a real file, so such a save is never written."
    );
    assert!(!notes.contains("holds no scripts") && !notes.contains("EXECUTE_SCRIPT"), "{notes}");
    for (fault, note) in [
        (Fault::Set("AI", 5, "3"), "so they follow: hound"),
        (Fault::Set("creature", 3, "25"), "More HP than the maximum"),
    ] {
        assert!(!notes.contains(note));
        assert!(notes_of(&read(&[fault]).unwrap(), true).contains(note), "{note}");
    }
}

#[test]
fn only_the_records_that_may_have_grown_may_end_in_more_fields() {
    let hash = read(&[]).unwrap().world.state_hash();
    for (record, length) in [("AI", 15), ("location", 21), ("generator", 4)] {
        let grown = read(&[Fault::Insert(record, length, "[1, 2]")]);
        assert_eq!(grown.unwrap().world.state_hash(), hash, "{record}");
    }
    let fixed = [("creature", 44), ("cell", 8), ("item", 16), ("trap", 8), ("quest", 6)];
    for (record, length) in fixed.into_iter().chain([("modifier", 4), ("script step", 6)]) {
        let error = read(&[Fault::Insert(record, length, "0")]).unwrap_err().to_string();
        assert!(error.contains(&format!("should have {length} fields")), "{error}");
    }
}

#[test]
fn a_list_and_a_truth_may_be_anywhere_in_an_ai() {
    let hash = read(&[]).unwrap().world.state_hash();
    for (list_at, tiles) in
        (0..=15).flat_map(|at| ["[]", "[1, 2]", r#"["MOSS"]"#].map(|tiles| (at, tiles)))
    {
        for truth_at in [0, 4, 5, list_at, list_at + 1, 16] {
            let added =
                [Fault::Insert("AI", list_at, tiles), Fault::Insert("AI", truth_at, "true")];
            let found = read(&added).map(|save| save.world.state_hash());
            assert_eq!(found.map_err(|error| error.to_string()), Ok(hash), "{added:?}");
        }
    }
}

#[test]
fn a_post_may_be_in_a_location_that_does_not_exist() {
    let world = read(&[Fault::Set("AI", 7, "\"MOON\"")]).unwrap().world;
    let posted_in = &world[named(&world, "guard").mind.post.location];
    assert_eq!((posted_in.id.as_str(), posted_in.exists()), ("MOON", false));
}

#[test]
fn the_last_stairs_may_be_any_object_that_lay_where_it_arrived() {
    for object in ['+', '^', '"'] {
        let text = later_save_text(137, &format!(".... .g{object}."), &[]);
        let world = read_text(text, None).unwrap().world;
        assert_eq!(named(&world, "guard").mind.arrived_by, Some(on_farm(&world, 2, 1)), "{object}");
    }
}

#[test]
fn a_value_of_the_wrong_type_fails_even_if_it_is_not_used() {
    const ACTION: usize = 35;
    const QUALITY: usize = 5;
    let records = [("creature", 44, Some(ACTION)), ("item", 16, Some(QUALITY)), ("AI", 15, None)];
    for (record, length, unchecked) in records.into_iter().chain([("location", 21, None)]) {
        for at in 0..length {
            let text = later_save_text(137, ".... .g..", &[Fault::Set(record, at, "1.5")]);
            assert_eq!(read_text(text, None).is_ok(), Some(at) == unchecked, "{record} {at}");
        }
    }
}

#[test]
fn a_failed_check_is_named() {
    let door = r#"{"locked_ptr": {"polymorphic_id": 1, "ptr_wrapper": {"id": 1}}}"#;
    let cases = [
        (Fault::Set("AI", 8, "[1]"), "the script should have 6 fields"),
        (Fault::Remove("AI", 10), "the ai should have at least 15 fields"),
        (Fault::Set("AI", 10, door), "should point to one creature, and points to one location"),
        (Fault::Set("AI", 5, "6"), "the companion command cannot be 6"),
        (Fault::Set("script step", 0, "4"), "the command cannot be 4"),
        (Fault::Set("skill", 0, "20"), "the id cannot be 20"),
        (Fault::Set("map object", 1, "3"), "who is saved as at (3,1) but is on (1,1)"),
        (Fault::Set("creature", 3, "500"), "who has 500 HP of 20"),
        (Fault::Set("cell", 0, "3"), "tile 3 at FARM (0,0), and only 3 are named"),
        (Fault::Set("location", 17, "9"), "whose floor is tile 9"),
        (Fault::Set("location", 1, "\"BARN\""), "the key should be its location's id, BARN"),
        (Fault::Set("upper location", 18, "\"PIT\""), "above PIT, which is no location"),
        (Fault::Set("upper location", 18, "\"\""), "should hold all its cells"),
        (Fault::Set("upper location", 19, "2"), "should hold cells from its location's origin"),
        (Fault::Set("LOFT", 6, "3"), "the map is 3 by 1 but has 2 cells"),
        (Fault::Set("LOFT", 0, "13"), "the floor below LOFT"),
        (Fault::Set("LOFT", 8, r#"[{"key": "", "value": [1]}]"#), "record has 1 cells of 2"),
        (Fault::Set("save", 1, "5"), "whose guid is above the next to be given"),
        (Fault::Set("save", 9, "7"), "the check word should be 162254319"),
    ];
    for (fault, check) in cases {
        let reason = read(&[fault]).unwrap_err().raw_tree_reason().unwrap();
        assert!(reason.contains("version 137 (0x89)") && reason.contains(check), "{reason}");
    }
}

#[test]
fn a_corpse_goes_on_rotting_from_its_saved_age() {
    let world = read_text(later_save_text(137, "@%. ...", &[]), None).unwrap().world;
    let cell = on_farm(&world, 1, 0);
    let mut run = AvanorSimulation::new(world);
    let lies_on = [8, 12].map(|turn| {
        run.run_to(Turn(turn), &mut Log::default());
        run.world().pile(cell).len()
    });
    assert_eq!(lies_on, [1, 0]);
}

#[test]
fn it_is_never_written() {
    let refusal = Patch::new(Arc::new(read(&[]).unwrap().source)).err().unwrap();
    assert_snapshot!(
        refusal,
        @"a save of version 137 (0x89) is never written, as its layout has not been tried on a real file; a .wpsave can keep the edits"
    );
}

#[test]
fn mutations_are_read_or_refused_and_never_panic() {
    let text: String =
        later_save_text(137, "g^>* rfd\"", &[]).lines().map(str::trim_start).collect();
    let values: Vec<_> = text.match_indices(": ").map(|(at, _)| at + 2).collect();
    let mut rng = Rng::new(137);
    let mut outcomes = [0, 0];
    for _ in 0..300 {
        let mut mutated = text.clone();
        let insert = rng.pick(&["-", "9", "6553", "214748364", "-99999999999"]).unwrap();
        mutated.insert_str(*rng.pick(&values).unwrap(), insert);
        outcomes[usize::from(read_text(mutated, None).is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 15), "{outcomes:?}");
}
