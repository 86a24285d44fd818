//! Worlds in today's dialect, and the tables that they declare.

use watchpost_core::{
    explanation::{Focus, Log, Topic},
    simulation::Simulation,
};

use super::{
    RemarkKind,
    tests::{first, remarks, shown, told, try_world, world},
};
use crate::{
    AvanorSimulation,
    sim::{Cell, Rules, Skill, formulas},
};

const CLASSES: &str = "CLASS = 'human' CreatureClass.new('human'):Enemy():Folk():Register()";

fn todays_world(body: &str) -> AvanorSimulation {
    try_world(CLASSES, body, 1).unwrap()
}

fn run_for(run: &mut AvanorSimulation, turns: u64) {
    run.run_to(run.turn() + turns, &mut Log::default());
}

#[test]
fn declaring_a_class_chooses_today_s_rules() {
    assert_eq!(todays_world("").world().rules, Rules::V137);
    assert_eq!(try_world("CLASS = 'human'", "", 1).unwrap().world().rules, Rules::WIKI);
}

#[test]
fn a_world_may_have_more_classes_than_fit_in_a_mask() {
    let run = todays_world(
        "for n = 1, 100 do CreatureClass.new('kind' .. n):Register() end
         Monster.new('last', 'man'):View('last', 'l', 7, PersonType.IT, CreatureTemplate.LOW, 'kind100'):Register()
         SetEnemy(Creature('last'), { 'kind99', 'kind1' })",
    );
    let (creature, content) = (first(&run), &run.world().content);
    assert_eq!(creature.nature.class.to_string(), "kind100");
    assert_eq!(content.describe_classes(creature.mind.enemy_classes), "kind1, kind99");
}

#[test]
fn too_many_classes_are_refused_by_name() {
    let many = "for n = 1, 200 do CreatureClass.new('kind' .. n):Register() end";
    let error = try_world(CLASSES, many, 1).err().unwrap();
    assert!(error.message.contains("creature classes"), "{error}");
}

#[test]
fn a_missing_enum_member_is_noted_as_what_would_stop_the_game() {
    let run = todays_world("Flag = AI.GAURD_AREA");
    assert_eq!(remarks(&run, RemarkKind::MissingMember), ["XStandardAI.GAURD_AREA 2"]);
}

#[test]
fn a_declared_modifier_shifts_figures_until_it_wears_off() {
    let mut run = todays_world(
        "Modifier.new('oiled'):Called('oiled'):While{ DV = 3 }:Register()
         AddModifier(Creature('man'), 'oiled', 5)",
    );
    let dv = |run: &AvanorSimulation| formulas::dv::<i64>(first(run));
    let while_oiled = dv(&run);
    run_for(&mut run, 10);
    assert_eq!((while_oiled - dv(&run), first(&run).ailments.len()), (3, 0));
}

#[test]
fn a_declared_brand_slays_a_declared_class_with_a_declared_spell() {
    let mut run = todays_world(
        "CreatureClass.new('eel'):Enemy():Register()
         Brand.new('eel_bane'):Slays('eel'):Register()
         Effect.new('barb'):Throws(0, 1, 2, 7, 'eel_bane', 'the barb'):Range(100, 6):Register()
         Spell.new('barb'):Called('barb'):Effect('barb'):Cost(1):Use(SpellUse.ATTACK):Register()
         Monster.new('mage', 'man'):AI(0):Main(1, 0, 20, 20):LearnSpell('barb'):Register()
         Monster.new('eel', 'man'):View('eel', 'e', 7, PersonType.IT, CreatureTemplate.LOW, 'eel'):AI(0):Register()
         Creature('mage', 1, 1) Creature('eel', 4, 1)",
    );
    let blows = told(&mut run, 3, Topic::Combat);
    assert!(blows[0].starts_with("The barb of") && blows[0].contains(" for 6 "), "{blows:?}");
}

#[test]
fn a_map_object_waits_as_long_as_its_function_says_and_then_vanishes() {
    let mut run = todays_world(
        "MapObject.new('gauge'):View('gauge', '|', 7):OnRun('Tick'):FirstDelay(1):Register()
         MapObject.new('puff'):View('puff', '*', 7):FirstDelay(1):Register()
         function Tick(gauge)
             Memorise(gauge, 'ticks', Recall(gauge, 'ticks') + 1)
             Ticks = Recall(gauge, 'ticks')
             return Ticks < 3 and 5000 or nil
         end
         PlaceObject('gauge', 1, 1) PlaceObject('puff', 2, 1)",
    );
    let states = [2, 5, 5].map(|turns| {
        run_for(&mut run, turns);
        shown(&run, "Ticks, HasSpecial(1, 1), HasSpecial(2, 1)")
    });
    assert_eq!(states, ["1, true, false", "2, true, false", "3, false, false"]);
}

#[test]
fn those_upstairs_see_those_below_through_a_hole_but_are_not_seen() {
    let run = todays_world(
        "Low = Creature('man', 4, 2)
         CreateLocation('LOFT', 'LOFT', 'LOFT', XLocation.PATTERN,
             { below = 'A', origin = { 2, 2 }, width = 1, height = 1, fill = XTileType.MOSS })
         High = Creature('man')",
    );
    let world = run.world();
    let [low, high] = [0, 1].map(|index| world.living().nth(index).unwrap());
    assert_eq!(high.place.cell, Cell::new(2, 2));
    let looks = [low, high].map(|creature| {
        let mut log = Log::new(Focus::Everyone);
        run.preview(creature.id.guid, &mut log);
        let lines = &log.decisions[0].lines;
        lines.iter().find(|line| line.stage.name == "look").unwrap().reason.to_string()
    });
    assert!(looks[0].starts_with("sees nobody") && looks[1].starts_with("sees one"), "{looks:?}");
}

#[test]
fn the_last_level_that_a_template_learns_stands() {
    let run = world(
        "Monster.new('veteran', 'man'):LearnSkill(XSkill.TACTICS, 9):LearnSkill(XSkill.TACTICS, 2):Register()
         Creature('veteran')",
    );
    assert_eq!(first(&run).training.level(Skill::Tactics), 2);
}
