//! Worlds built from scripts, and what their hooks do as they run.

use watchpost_core::{
    explanation::{Log, Topic},
    lua::{ScriptError, Value},
    simulation::{ActorId, Simulation, Turn},
};

use super::*;
use crate::{
    AvanorSimulation, Edit,
    sim::{
        AiFlags, Cell, Classes, Content, Creature, FeatureKind, ItemType, LuaEvent, Resistance,
        Rules, Skill, Stat, StockSpell, Switch,
    },
};

const KIT: &str = r#"
AI = XStandardAI
DefineTile("FLOOR", "floor", '.', xColor.xWHITE, Movability.NORMAL, Visibility.NORMAL)
DefineTile("ROCK", "rock", '#', xColor.xWHITE, Movability.WALL, Visibility.WALL)
DefineTile("MOSS", "moss", ',', xColor.xGREEN, Movability.NORMAL, Visibility.NORMAL)
SetDefaultTranslations{ ['.'] = XTileType.FLOOR, ['#'] = XTileType.ROCK, [','] = XTileType.MOSS }
SetFloorPriority{ XTileType.FLOOR, XTileType.MOSS }
Monster.new("man"):View("man", 'p', 7, PersonType.HE, CreatureTemplate.LOW, CLASS or CreatureClass.HUMAN)
    :Body("cloak hand", 0, 0):AI(AI.RANDOM_MOVE + AI.COWARD):Stats("St 0d0+9 Pe 0d0+9"):Combat("0d0+9", "0d0+3"):Main("0d0+1", "0d0", "0d0+20", "0d0"):Register()
function Yard(id)
    CreateLocation(id, id, id, XLocation.CAVE, { wall = XTileType.ROCK, floor = XTileType.FLOOR, width = 8, height = 5 })
    SetPattern(8, 5, '########' .. ('#......#'):rep(3) .. '########')
    DrawPattern(0, 0)
end"#;

/// `body` is `init.lua` from its second line, after the kit and a yard named A.
pub(super) fn try_world(
    first: &str,
    body: &str,
    seed: u64,
) -> Result<AvanorSimulation, ScriptError> {
    AvanorSimulation::build(&sources(first, body), None, seed)
}

pub(super) fn sources(first: &str, body: &str) -> Sources {
    let init = format!("{first} dofile('./world/kit.lua') Yard('A')\n{body}");
    Sources::from_texts(&[("init.lua", &init), ("kit.lua", KIT)])
}

pub(super) fn world(body: &str) -> AvanorSimulation {
    try_world("", body, 1).unwrap()
}

fn later_world(body: &str) -> AvanorSimulation {
    try_world("CLASS = 'human'", body, 1).unwrap()
}

pub(super) fn first(run: &AvanorSimulation) -> &Creature {
    run.world().living().next().unwrap()
}

pub(super) fn shown(run: &AvanorSimulation, code: &str) -> String {
    run.evaluate(code).unwrap().iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}

pub(super) fn told(run: &mut AvanorSimulation, turns: u64, topic: Topic) -> Vec<String> {
    let mut log = Log::default().with_events();
    run.run_to(run.turn() + turns, &mut log);
    log.events
        .iter()
        .filter(|event| event.topic == topic)
        .map(|event| event.text.to_string())
        .collect()
}

pub(super) fn remarks(run: &AvanorSimulation, kind: RemarkKind) -> Vec<String> {
    let of_kind = run.script_state().unwrap().remarks.iter().filter(|remark| remark.kind == kind);
    of_kind
        .map(|remark| format!("{} {}", remark.subject, remark.origin.as_ref().unwrap().line))
        .collect()
}

/// Its hooks keep state in globals, upvalues and the quests, and call each other.
pub(crate) fn busy_world(seed: u64) -> AvanorSimulation {
    busy_world_under(Rules::V85, seed)
}

pub(crate) fn busy_world_under(rules: Rules, seed: u64) -> AvanorSimulation {
    let body = r#"
        local ticks = 0
        Deaths, Seen = 0, {}
        function Tick()
            ticks = ticks + 1
            local recruit = Creature("man")
            if recruit then SetEventHandler(recruit, "Handler") SetCreatureAI(recruit, "Wary") end
            for _, man in pairs(FindCreatures("A", "")) do InflictDamage(man, Rand(ticks % 9), 0, "age") end
            return AGAIN
        end
        function Handler(event, man)
            if event == LuaEvent.DIE then Deaths = Deaths + 1 QuestState:SetFlag("dead", Deaths) end
        end
        Wary = { isEnemy = function(self, other) Seen[other] = true return Deaths % 2 == 1 end }
        CreateTimerEvent("Tick", 2000)"#;
    let again = if rules.has(Switch::TimersNeedTrue) { "AGAIN = true" } else { "AGAIN = 1" };
    AvanorSimulation::build(&sources(again, body), Some(rules), seed).unwrap()
}

#[test]
fn a_child_replaces_flags_merges_stats_and_appends_lists() {
    let run = world(
        "Monster.new('base', 'man'):LearnSkill(XSkill.HEALING, 4):Resist('fire:0d0+5'):Register()
         Monster.new('child', 'base')
            :AI(AI.FIND_WAY):Stats('St:0d0+3'):Resist('cold 0d0+7'):LearnSkill(XSkill.TACTICS, 2):Register()
         Guardian('child', 'watch', 2, 2, 2, 1, AI.NO_SWAP)",
    );
    let guard = first(&run);
    assert_eq!(guard.mind.flags, AiFlags::FIND_WAY | AiFlags::GUARD_AREA | AiFlags::NO_SWAP);
    assert_eq!([guard.stat(Stat::Strength), guard.stat(Stat::Perception)], [3, 9]);
    assert_eq!([guard.resistance(Resistance::Fire), guard.resistance(Resistance::Cold)], [5, 7]);
    assert_eq!(
        [guard.training.level(Skill::Healing), guard.training.level(Skill::Tactics)],
        [4, 2]
    );
    assert_eq!(guard.mind.enemy_classes, Content::default().guardian_enemies());
    let flag_history = |flag| {
        guard
            .mind
            .flag_history
            .of(flag)
            .map(|change| change.describe(flag, "child").to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        flag_history(AiFlags::COWARD),
        [
            "inherited from :AI() of man at world/kit.lua:9",
            "dropped when :AI() of child replaced the inherited flags at world/init.lua:4"
        ]
    );
    assert_eq!(flag_history(AiFlags::NO_SWAP), ["added by Guardian() at world/init.lua:5"]);
}

#[test]
fn the_dialect_chooses_the_rules_and_the_presets() {
    let early = "Early = XStandardAI.HUMAN Creature('man')";
    assert_eq!(
        (world(early).world().rules, shown(&world(early), "Early")),
        (Rules::V85, 0x125F.to_string())
    );
    assert_eq!(
        (later_world(early).world().rules, shown(&later_world(early), "Early")),
        (Rules::WIKI, 0x121F.to_string())
    );
}

#[test]
fn later_content_names_things_by_string() {
    let run = later_world(
        "function Monster:Armed() return self:Equip(ItemKind.WEAPON, 'long_sword', 100) end
         Monster.new('mage', 'man'):Basic(125, 1000, CreatureSize.NORMAL, 900):Resist{ fire = 30, invisible = true }:Armed():LearnSpell('fire_bolt'):Register()
         SetTile(5, 3, XTileType.MOSS)
         SetEnemy(Guardian('mage', 'g', 1, 1, 6, 3, { flags = AI.NO_SWAP, on = XTileType.MOSS, stays_on = XTileType.MOSS }), { 'orc', 'rat' })",
    );
    let mage = first(&run);
    assert_eq!(mage.resistance(Resistance::Invisible), 1);
    assert_eq!(
        (mage.nature.turn_length, mage.place.cell, mage.resistance(Resistance::Fire)),
        (800, Cell::new(5, 3), 30)
    );
    assert_eq!(
        (mage.mind.enemy_classes, mage.mind.has(AiFlags::NO_SWAP)),
        (Classes::ORC | Classes::RAT, true)
    );
    assert_eq!(
        (Some(mage.gear.inventory[0].sort), &mage.training.spells[0].spell),
        (ItemType::from_name("long_sword"), StockSpell::FireBolt.spell())
    );
    assert_eq!(mage.nature.stays_on, [run.world().tile_id(mage.place).unwrap()]);
}

#[test]
fn what_is_unknown_is_noted_and_does_not_stop_the_load() {
    let run = later_world(
        "Potion.new('fizz'):Colour(PotionColour.RED + 1):Register()
         CreatureClass.new('rat'):Enemy():Register()
         function Potion.Mine(self) return self end
         Monster.new('odd', 'man'):Taste('sour'):LearnSpell(SPELL_HEAL):Register()
         if CountThings() > 3 then error('unreached') end
         Optional = Optional or 5
         Creature('odd')",
    );
    let unknown = [":Taste 5", "CountThings 6", "Potion:Colour 2", "PotionColour.RED 2"];
    assert_eq!(remarks(&run, RemarkKind::Unknown), unknown);
    assert_eq!(remarks(&run, RemarkKind::Undefined), ["SPELL_HEAL 5"]);
    assert_eq!(
        (&first(&run).training.spells[0].spell, shown(&run, "Optional")),
        (StockSpell::CureLight.spell(), "5".into())
    );
}

#[test]
fn a_pattern_lays_tiles_then_floors_then_calls_functions() {
    let run = world(
        "SetPattern(4, 2, 'x ,#' .. '#..x')
         AddTranslation('x', function(x, y) Under = (Under or '') .. GetTile(x, y) Furniture(y, y, 1, '~', 'desk') end)
         DrawPattern(1, 1)",
    );
    assert_eq!(
        shown(&run, "Under, GetTile(2, 1), GetTile(4, 1), HasSpecial(2, 2)"),
        "\"02\", 0, 1, true"
    );
    assert_eq!(remarks(&run, RemarkKind::Strayed), ["Furniture() 3"]);
}

#[test]
fn stairs_pair_up_and_a_full_rectangle_is_reported() {
    let run = world(
        "function InitWorld()
            Way(XStairWay.DOWN, 'B', 2, 2) Way(XStairWay.DOWN, 'LOST', 3, 2) Yard('B') Way(XStairWay.UP, 'A', 5, 1)
            Creature('man', 1, 1) Second = Creature('man', 1, 1)
         end",
    );
    let (world, location) = (run.world(), |id| run.world().find_location(id).unwrap());
    let leads = |x| match world.feature(location("A").at(Cell::new(x, 2))).unwrap().kind {
        FeatureKind::Stairs { to, .. } => to,
        _ => panic!("no stairs"),
    };
    assert_eq!(leads(2), location("B").at(Cell::new(5, 1)));
    assert!(!world.has_place(leads(3)));
    assert!(
        run.script_state().unwrap().notes()[0]
            .to_string()
            .starts_with("Creature() found no free cell in 1×1 at (1,1)")
    );
}

#[test]
fn mistakes_and_excesses_name_their_line() {
    for (code, cause) in [
        ("Creature('nobody')", "no template `nobody`"),
        ("Monster.new('x'):Stats('St 1dd4')", "argument #1 to Stats"),
        ("Monster.new('x'):Combat('99999999d6', 1)", "argument #1 to Combat"),
        ("Monster.new('x'):Body('tail', 0)", "`tail` is not a body part"),
        ("SetPattern(9, 9, '###')", "needs 81 characters"),
        ("CreateLocation('B', '', '', XLocation.PLAIN, { width = 1e9 })", "over the limit"),
        (
            "CreateLocation('B', '', '', XLocation.CAVE, { blobs = 1e6, blob_radius = 900 })",
            "blobs",
        ),
        ("Yard('B') CreateLocation('B', '', '', XLocation.CAVE)", "already is a location B"),
        ("Chest(1, 1, 1e9)", "over the limit"),
        ("dofile('../secret.lua')", "outside the world's folder"),
        ("AddTranslation('.', function() DrawPattern(0, 0) end) DrawPattern(0, 0)", "recursion"),
        ("io.open('x')", "not available"),
        ("ipairs(ListThings())", "before that, ListThings is not in the game"),
        ("ipairs(nil)", "bad argument #1 to 'ipairs'"),
        ("AsCreature(Creature('man', 0, 0)).xai:ResAIFlag(1)", "Creature() found no free cell"),
    ] {
        let error = try_world("", code, 1).unwrap_err().to_string();
        assert!(
            error.starts_with("world/init.lua:2: ") && error.contains(cause),
            "{code}: {error}"
        );
    }
    assert!(try_world("dofile('./world/init.lua')", "", 1).unwrap_err().is_limit);
}

#[test]
fn timers_areas_and_move_handlers_run() {
    let mut run = world(
        "Calls = { timer = 0 }
         function Timer() Calls.timer = Calls.timer + 1 return Calls.timer < 3 and 1 or 0 end
         function Note(event) Calls[event] = true end
         CreateTimerEvent('Timer', 5000) EventPlace(4, 1, 3, 3, 'Note')
         local man = Creature('man', 1, 1) SetEventHandler(man, 'Note') EnableMoveHandler(man)",
    );
    assert_eq!(told(&mut run, 200, Topic::Error), [""; 0]);
    assert_eq!(shown(&run, "Calls"), "{true, true, true, [5] = true, [6] = true, timer = 3}");
}

#[test]
fn ai_hooks_decide_and_hear_of_blows_and_deaths() {
    let mut run = world(
        "Feud = { isEnemy = function(self, other) return other.name == 'man' end }
         function Feud.onWasAttacked(self, attacker) Struck = true end
         function Feud.onDie(self, killer) AddMessage(self.name .. ' falls to ' .. killer.name) end
         SetCreatureAI(Creature('man', 1, 1), 'Feud') SetCreatureAI(Creature('man', 2, 1), 'Feud')",
    );
    assert_eq!(told(&mut run, 400, Topic::Script), ["man falls to man"]);
    assert_eq!(shown(&run, "Struck"), "true");
}

#[test]
fn a_fired_chat_starts_an_errand_whose_call_repeats_until_true() {
    let mut run = later_world(
        "Asked = 0
         function Chat(event, man)
            ExecuteCreatureScript(man, {
                { cmd = ScriptCommand.CALL, fn = function() Asked = Asked + 1 return Asked == 3 end },
                { cmd = ScriptCommand.MOVE_POINT, pt_x = 6, pt_y = 3, ln = 'A' },
                { cmd = ScriptCommand.CALL, fn = 'Never' } })
         end
         function Never() return false end
         SetEventHandler(Guardian('man', 'g', 1, 1), 'Chat')",
    );
    let chat = Edit::Fire { creature: first(&run).id.guid, event: LuaEvent::Chat, other: None };
    assert_eq!(
        run.apply(&chat, &mut Log::default()).unwrap().to_string(),
        "man #1: Chat gets CHAT"
    );
    assert_eq!(told(&mut run, 30, Topic::Error), [""; 0]);
    let mind = &first(&run).mind;
    assert_eq!((shown(&run, "Asked"), mind.errand.as_ref().unwrap().next), ("3".into(), 2));
    let last = mind.flag_history.of(AiFlags::GUARD_AREA).next_back().unwrap();
    assert_eq!(
        last.describe(AiFlags::GUARD_AREA, "man").to_string(),
        "cleared by an errand at world/init.lua:4"
    );
}

#[test]
fn a_failing_hook_is_an_event_and_an_endless_one_is_switched_off() {
    let mut run = world(
        "function Fail() Tpyo() end
         function Spin() while true do end end
         CreateTimerEvent('Fail', 4000) Yard('B') CreateTimerEvent('Spin', 1000) Yard('C') CreateTimerEvent('Absent', 1000)",
    );
    let errors = told(&mut run, 10, Topic::Error);
    assert!(
        errors[0].starts_with("Spin failed, and is switched off: world/init.lua:3: "),
        "{errors:?}"
    );
    assert!(errors[1].starts_with("Absent is to be called"));
    assert_eq!(errors[2..], ["Fail failed: world/init.lua:2: `Tpyo` is not defined"; 2]);
}

#[test]
fn a_hook_that_fills_the_record_is_switched_off() {
    let mut run = world(
        "Count, Page = 0, ('x'):rep(1e6)
         function Hoard() Count = Count + 1 GetObjectGUID(Page .. Count) return 1 end
         CreateTimerEvent('Hoard', 1000)",
    );
    let errors = told(&mut run, 400, Topic::Error);
    assert!(
        matches!(&errors[..], [it] if it.contains("switched off: world/init.lua:3") && it.contains("256 MB")),
        "{errors:?}"
    );
}

#[test]
fn stats_and_gear_can_be_set_and_read() {
    let run = world(
        "Man = Creature('man') SetStats(Man, 'St 0d0+5 Dx 0d0-4') AddStats(Man, 'St 0d0+2') ClampStats(Man)
         ChangeStats(Man, XStats.STR, 50) Capped = GetStats(Man, XStats.STR)
         SetMaxStats(Man, 'St 0d0+3') ChangeStats(Man, XStats.STR, 50)
         AsCreature(Man):PutOnBody(BodyPart.CLOAK, 0, CreateObject('XForestBrotherCloak'))",
    );
    assert_eq!(first(&run).stats.get(Stat::Dexterity), 1);
    let asked = "Capped, GetStats(Man, XStats.STR), Man:IsWearingItemType(BodyPart.CLOAK, 0, ItemType.FORESTBROTHERCLOAK)";
    assert_eq!(shown(&run, asked), "9, 12, true");
}

#[test]
fn a_file_of_templates_alone_shows_one_of_each() {
    let run = AvanorSimulation::build(&Sources::from_texts(&[("init.lua", KIT)]), None, 1).unwrap();
    assert_eq!(first(&run).nature.template.as_str(), "man");
    assert!(
        AvanorSimulation::build(&Sources::from_texts(&[("init.lua", "x = 1")]), None, 1).is_err()
    );
}

fn hash_at(run: &mut AvanorSimulation, turn: u64) -> (String, String) {
    run.run_to(Turn(turn), &mut Log::default());
    (run.state_hash().to_string(), shown(run, "Deaths, Seen"))
}

#[test]
fn replays_forks_and_looks_all_agree_with_a_plain_run() {
    for set in Rules::SETS {
        replays_forks_and_looks_agree(set.rules);
    }
}

fn replays_forks_and_looks_agree(rules: Rules) {
    let expected = hash_at(&mut busy_world_under(rules, 3), 120);
    assert!(!expected.1.starts_with("0,"), "{expected:?}");
    let mut run = busy_world_under(rules, 3);
    hash_at(&mut run, 50);
    let (snapshot, mut clone, mut fork) = (run.snapshot(), run.clone(), run.fork());
    for turn in (60..120).step_by(10) {
        hash_at(&mut run, turn);
        run.preview(first(&run).id.guid, &mut Log::default());
        assert!(run.try_code("Deaths = Deaths + 1 Creature('man')").changes_something);
    }
    assert_eq!(
        [&mut run, &mut clone, &mut fork].map(|run| hash_at(run, 120)),
        [(); 3].map(|()| expected.clone())
    );
    run.restore(&snapshot);
    assert_eq!(hash_at(&mut run, 120), expected);
}

#[test]
fn an_edit_parts_a_run_from_its_clones_and_is_replayed_after_a_rewind() {
    let expected = hash_at(&mut busy_world(3), 100);
    let mut run = busy_world(3);
    hash_at(&mut run, 40);
    let (snapshot, mut edited, edit) =
        (run.snapshot(), run.clone(), Edit::Console("Deaths = 1001".into()));
    edited.apply(&edit, &mut Log::default()).unwrap();
    let changed = hash_at(&mut edited, 100);
    assert_ne!(changed, expected);
    assert_eq!(hash_at(&mut run, 100), expected);
    edited.restore(&snapshot);
    edited.apply(&edit, &mut Log::default()).unwrap();
    assert_eq!(hash_at(&mut edited, 100), changed);
}

#[test]
fn console_code_that_fails_changes_nothing() {
    let (mut run, expected) = (busy_world(3), hash_at(&mut busy_world(3), 60));
    let refusal = run
        .apply(&Edit::Console("Deaths = 7 Creature('man') error('no')".into()), &mut Log::default())
        .unwrap_err();
    assert_eq!(refusal.0, "console:1: no");
    assert_eq!(hash_at(&mut run, 60), expected);
}

#[test]
fn the_console_tells_questions_from_changes_even_without_scripts() {
    let mut run = AvanorSimulation::new(world("Creature('man', 2, 3)").world().clone());
    let question = run.try_code("print('at', AsCreature(1).x) return AsCreature(1).hp, Rand(1)");
    assert_eq!(
        (question.printed, question.result, question.changes_something),
        (vec!["at  2".into()], Ok(vec![21.into(), 0.into()]), false)
    );
    assert!(run.try_code("SetAIFlag(1, XStandardAI.NO_SWAP)").changes_something);
    run.apply(&Edit::Console("SetAIFlag(1, XStandardAI.NO_SWAP)".into()), &mut Log::default())
        .unwrap();
    assert!(
        run.world().find(ActorId(1)).unwrap().mind.has(AiFlags::NO_SWAP)
            && run.script_state().is_none()
    );
}
