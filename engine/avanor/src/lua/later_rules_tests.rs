//! What today's game does with a script's timers, effects and hooks, and what it complains of.

use watchpost_core::{
    explanation::{Focus, Log},
    findings::{Diagnosable, Severity},
    game::Game as _,
    progress::Progress,
    simulation::{Simulation, Turn},
    wpsave::{self, SaveFile},
};

use super::{
    RemarkKind,
    tests::{first, remarks, shown, sources},
};
use crate::{
    AvanorSimulation,
    sim::{Cell, Rules, Switch},
};

const PRELUDE: &str = "CLASS = 'human' CreatureClass.new('human'):Register()";
/// A wide location, and a template that stands still and has no quarrels.
const FIELD: &str = "CreateLocation('F', 'F', 'F', XLocation.PATTERN, { fill = XTileType.FLOOR, width = 60, height = 20 }) \
    Monster.new('sentry', 'man'):AI(0):Main(1, 0, 20, 20):Register()";

/// `body` is on line 2 of `init.lua`.
fn under(rules: Rules, body: &str) -> AvanorSimulation {
    AvanorSimulation::build(&sources(PRELUDE, &format!("{FIELD} {body}")), Some(rules), 1).unwrap()
}

fn today(body: &str) -> AvanorSimulation {
    under(Rules::V137, body)
}

fn off_and_on(switch: Switch, body: &str) -> [AvanorSimulation; 2] {
    [false, true].map(|on| under(Rules::V137.with(switch, on), body))
}

fn after(turns: u64, mut run: AvanorSimulation) -> AvanorSimulation {
    run.run_to(run.turn() + turns, &mut Log::default());
    run
}

/// The causes of the doctor's findings, without its notes.
fn causes(run: &AvanorSimulation) -> Vec<&'static str> {
    let findings = run.examine(100, &Progress::default()).unwrap().findings;
    let serious = findings.iter().filter(|finding| finding.severity < Severity::Note);
    serious.map(|finding| finding.cause.key).collect()
}

fn timer(answer: &str) -> String {
    format!("N = 0 function Tick() N = N + 1 return {answer} end CreateTimerEvent('Tick', 40000)")
}

#[test]
fn only_true_repeats_a_timer() {
    for (answer, fired) in [("true", ["1", "24"]), ("1", ["24", "1"]), ("false", ["1", "1"])] {
        let runs = off_and_on(Switch::TimersNeedTrue, &timer(answer));
        assert_eq!(runs.map(|run| shown(&after(1000, run), "N")), fired, "{answer}");
    }
}

#[test]
fn the_doctor_reports_a_number_from_a_timer() {
    let [off, on] = off_and_on(Switch::TimersNeedTrue, &timer("1"));
    assert_eq!((causes(&off), causes(&on)), (vec![], vec!["game-complains"]));
    assert!(causes(&today(&timer("true"))).is_empty());
}

#[test]
fn only_preventing_move_holds_a_creature() {
    for (arguments, is_held, complaints) in [
        ("'move'", true, 0),
        ("'run', 'You cannot move that fast.'", false, 0),
        ("'moving'", false, 1),
    ] {
        let run = today(&format!(
            "Modifier.new('lame'):Prevents({arguments}):Register()
             local guard = Guardian('sentry', 'g', 2, 5) AddModifier(guard, 'lame', 500)
             AsCreature(guard).xai:SetGuardArea(27, 5, 1, 1, 'F')"
        ));
        assert_eq!(remarks(&run, RemarkKind::PreventsNothing).len(), complaints, "{arguments}");
        assert_eq!(
            first(&after(40, run)).place.cell.x,
            if is_held { 2 } else { 27 },
            "{arguments}"
        );
    }
}

#[test]
fn a_blink_lands_within_five_cells() {
    let body = "Effect.new('blink'):Engine('blink'):Register()
        for _ = 1, 20 do CastEffect(Creature('sentry', 30, 10), 'blink', 5) end";
    let farthest = off_and_on(Switch::ShortBlink, body).map(|run| {
        run.world().living().map(|creature| creature.place.cell.steps_to(Cell::new(30, 10))).max()
    });
    assert!(farthest[0] > Some(15) && farthest[1] == Some(5), "{farthest:?}");
}

#[test]
fn make_effect_acts_on_the_target_that_it_is_given() {
    let body = "Effect.new('mend'):Heals(0, 1, 3):Register()
        local healer, patient = Creature('sentry', 1, 1), Creature('sentry', 2, 1)
        InflictDamage(healer, 10, '') InflictDamage(patient, 10, '')
        MakeEffect('mend', healer, nil, 0, 0, patient, 0, 0, 5)";
    let lost = off_and_on(Switch::EffectsTakeTarget, body).map(|run| {
        run.world().living().map(|creature| creature.max_hp() - creature.hp).collect::<Vec<_>>()
    });
    assert_eq!(lost, [[7, 10], [10, 7]]);
}

#[test]
fn a_route_goes_through_whom_the_hook_calls_an_enemy() {
    // The stranger is too far away to be seen, so only the route asks about it.
    let body = "Asked = 0 Fierce = { isEnemy = function() Asked = Asked + 1 return true end }
        local guard = Guardian('sentry', 'g', 2, 5) SetCreatureAI(guard, 'Fierce')
        AsCreature(guard).xai:SetGuardArea(40, 5, 1, 1, 'F') Creature('sentry', 30, 5)";
    let routes = off_and_on(Switch::RouteAsksHook, body).map(|run| {
        let run = after(3, run);
        let route = first(&run).mind.route.as_ref().unwrap();
        (route.cells.contains(&Cell::new(30, 5)), shown(&run, "Asked"))
    });
    assert_eq!(routes, [(false, "0".to_owned()), (true, "1".to_owned())]);
}

#[test]
fn each_declared_school_is_trained_apart() {
    let run = today(
        "Effect.new('mend'):Heals(0, 1, 3):Register()
         for _, id in ipairs{ 'art', 'body', 'craft' } do
             MagicSchool.new(id):Called(id):Register()
             Spell.new(id):Effect('mend'):School(id):Register()
         end",
    );
    let schools = ["art", "body", "craft"].map(|id| run.world().content.spells[id].school);
    assert_eq!(schools, [6, 1, 8]);
}

#[test]
fn small_calls_answer_as_the_game_s_do() {
    let run = today(
        "Deity.new('sun'):Called('the Sun'):Description('Warm.'):Register()
         Food.new('bun'):View('bun', '%', 7):Basic('bun', 1, 1):Register()
         Bun = CreateObject('bun')",
    );
    assert_eq!(
        shown(&run, "GetDeityName('sun'), AllDeities()[1].description"),
        r#""the Sun", "Warm.""#
    );
    assert_eq!(shown(&run, "AsItem(Bun):guid() == GetObjectGUID(Bun)"), "true");
    assert_eq!(shown(&run, "CastEffect(nil, 'heal', 1) == Result.ABORT"), "true");
}

#[test]
fn a_misspelt_tile_in_on_is_passed_over() {
    let run = today(
        "SetTile(7, 3, XTileType.MOSS) Creature('sentry', 0, 0, 60, 20, { on = { 'MOOS', 'MOSS' } })",
    );
    assert_eq!(first(&run).place.cell, Cell::new(7, 3));
    assert_eq!(remarks(&run, RemarkKind::Undeclared), [r#"the tile "MOOS" 2"#]);
}

#[test]
fn an_id_that_nothing_declares_is_the_script_s_fault() {
    for (code, what) in [
        ("Monster.new('mage', 'man'):LearnSpell('typo'):Register()", "spell"),
        ("Effect.new('e'):Harms(1, 1, 1, 'typo'):Register()", "brand"),
        ("Brand.new('b'):Element('typo'):Register()", "resistance"),
        ("Effect.new('e'):Sustains('typo'):Register()", "modifier"),
        ("AddModifier(Creature('sentry'), 'typo', 1)", "modifier"),
        ("Spell.new('s'):Effect('typo'):Register()", "effect"),
        ("CastEffect(Creature('sentry'), 'typo', 1)", "effect"),
        ("PlaceObject('typo', 1, 1)", "map object"),
        ("Spell.new('s'):Effect('heal'):School('typo'):Register()", "school"),
        ("QuestModify('typo', 1)", "quest"),
    ] {
        let run = today(code);
        assert_eq!(remarks(&run, RemarkKind::Undeclared), [format!("the {what} \"typo\" 2")]);
        assert!(remarks(&run, RemarkKind::UnknownName).is_empty(), "{code}");
        assert_eq!(causes(&run), ["undeclared-id"], "{code}");
    }
}

#[test]
fn only_a_declared_quest_is_moved_on() {
    let body = "Quest('cat', 0, '', '', '') QuestModify('cat', 2) QuestModify('dog', 2)";
    let statuses = off_and_on(Switch::DeclaredQuests, body)
        .map(|run| shown(&run, "QuestStatus('cat'), QuestStatus('dog')"));
    assert_eq!(statuses, ["2, 2", "2, 0"]);
}

#[test]
fn a_ninth_place_in_a_location_ends_the_game() {
    let places = |count| {
        today(&format!("function F() end for x = 1, {count} do EventPlace(x, 1, 1, 1, 'F') end"))
    };
    assert_eq!((causes(&places(8)), causes(&places(9))), (vec![], vec!["aborts-game"]));
}

#[test]
fn a_run_with_kept_routes_is_the_same_when_reopened_previewed_or_rewound() {
    let body =
        "Asked = 0 Moody = { isEnemy = function() Asked = Asked + 1 return Asked % 7 == 0 end }
        for y = 1, 12 do
            local guard = Guardian('sentry', 'g', 1, y)
            AsCreature(guard).xai:SetGuardArea(58 - 4 * y, 6, 1, 1, 'F')
            if y % 3 == 0 then SetCreatureAI(guard, 'Moody') end
        end
        SetAIFlag(Creature('sentry', 30, 15), AI.EXPLORER_MOVE)";
    let end = |mut run: AvanorSimulation| {
        run.run_to(Turn(80), &mut Log::default());
        (run.state_hash(), shown(&run, "Asked"))
    };
    let expected = end(today(body));
    let mut run = after(15, today(body));
    assert!(run.world().living().filter(|creature| creature.mind.route.is_some()).count() > 3);
    let (snapshot, saved) = (run.snapshot(), wpsave::to_bytes(&run).unwrap());
    assert_eq!(end(SaveFile::read(&saved).unwrap().load().unwrap().0), expected);
    for _ in 0..40 {
        run = after(1, run);
        let mut preview = run.previewer();
        for creature in run.world().living() {
            preview(creature.id.guid, &mut Log::new(Focus::Everyone));
        }
    }
    assert_eq!(end(run.clone()), expected);
    run.restore(&snapshot);
    assert_eq!(end(run), expected);
}
