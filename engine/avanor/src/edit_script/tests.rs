//! Each script is pasted into the world that it was written for, and has to give what the edit gave.

use watchpost_core::{
    authoring::EditScript,
    explanation::Log,
    simulation::{ActorId, Simulation},
};

use crate::{
    AvanorSimulation, Edit,
    lua::{Sources, TypedCode},
    sim::{self, AiFlags, Cell, Classes, Creature, Place, Post, Rect, Stat, Tactic, TileId},
};

const OLDER: &str = "CreatureClass.HUMAN";
const LATER: &str = "'human'";

/// Two yards, A and B, with `body` run in the first.
fn world(class: &str, body: &str) -> AvanorSimulation {
    let init = format!(
        "DefineTile('FLOOR', 'floor', '.', 7, Movability.NORMAL, Visibility.NORMAL)
        DefineTile('ROCK', 'rock', '#', 7, Movability.WALL, Visibility.WALL)
        Monster.new('man'):View('man', 'p', 7, PersonType.HE, CreatureTemplate.LOW, {class}):AI(XStandardAI.RANDOM_MOVE):Stats('Pe 0d0+9'):Main('0d0+1', '0d0', '0d0+20', '0d0'):Register()
        function Yard(id)
            CreateLocation(id, id, id, XLocation.CAVE, {{ wall = XTileType.ROCK, floor = XTileType.FLOOR, width = 8, height = 5 }})
            SetPattern(8, 5, '########' .. ('#......#'):rep(3) .. '########')
            AddTranslation('.', XTileType.FLOOR) AddTranslation('#', XTileType.ROCK) DrawPattern(0, 0)
        end
        Yard('A')
        {body}
        Yard('B')"
    );
    AvanorSimulation::build(&Sources::from_texts(&[("init.lua", &init)]), None, 1).unwrap()
}

fn man(run: &AvanorSimulation) -> &Creature {
    run.world().living().next().unwrap()
}

fn in_a(run: &AvanorSimulation, x: i32, y: i32) -> Place {
    run.world().find_location("A").unwrap().at(Cell::new(x, y))
}

fn script_of(run: &AvanorSimulation, edit: sim::Edit) -> EditScript {
    run.edit_script(&[edit.into()]).unwrap()
}

#[test]
fn pasted_lua_does_what_the_edit_did_in_both_dialects() {
    let edits: [fn(ActorId, Place) -> sim::Edit; 7] = [
        |id, _| sim::Edit::Flags(id, AiFlags::empty()),
        |id, _| sim::Edit::EnemyClasses(id, Classes::RAT | Classes::OTHER),
        |id, _| sim::Edit::EnemyClasses(id, Classes::empty()),
        |id, _| sim::Edit::Stat(id, Stat::Perception, 4),
        |id, place| {
            sim::Edit::Post(id, Post { location: place.location, rect: Rect::sized(3, 1, 2, 3) })
        },
        |_, place| sim::Edit::Tile(place, TileId(1)),
        sim::Edit::Move,
    ];
    let outcome = |run: &AvanorSimulation| {
        let Creature { mind, place, stats, .. } = man(run);
        (
            mind.flags,
            mind.enemy_classes,
            mind.post,
            *place,
            stats.get(Stat::Perception),
            run.world().tile_id(in_a(run, 5, 2)),
        )
    };
    for class in [OLDER, LATER] {
        for spawn in
            ["local cr = Creature('man', 2, 2)", "local cr = Guardian('man', 'watch', 2, 2)"]
        {
            for edit in edits {
                let mut run = world(class, spawn);
                let edit = edit(man(&run).id.guid, in_a(&run, 5, 2));
                let text = script_of(&run, edit.clone()).text();
                let kept = if matches!(edit, sim::Edit::Move(..)) { "" } else { spawn };
                let unchanged = outcome(&run);
                run.apply(&edit.into(), &mut Log::default()).unwrap();
                assert_ne!(outcome(&run), unchanged);
                let pasted = world(class, &format!("{kept}\n{text}"));
                assert_eq!(outcome(&pasted), outcome(&run), "{text}");
                let remarks = pasted.script_state().unwrap().checked_remarks();
                assert!(remarks.is_empty(), "{text}\n{remarks:?}");
            }
        }
    }
}

#[test]
fn a_flag_is_added_in_a_way_that_the_game_has() {
    let add_coward = |class, spawn| {
        let run = world(class, spawn);
        script_of(&run, sim::Edit::Flags(man(&run).id.guid, man(&run).mind.flags | AiFlags::COWARD))
            .text()
    };
    assert!(add_coward(LATER, "Creature('man')").contains("\nSetAIFlag(cr, XStandardAI.COWARD)\n"));
    let guard = add_coward(OLDER, "Guardian('man', 'watch', 2, 2)");
    assert!(
        guard.contains("At world/init.lua:10") && guard.contains("seventh argument"),
        "{guard}"
    );
    let other = add_coward(OLDER, "Creature('man')");
    assert!(
        other.contains(":AI(XStandardAI.COWARD + XStandardAI.RANDOM_MOVE)")
            && other.contains("changes every man"),
        "{other}"
    );
}

#[test]
fn where_no_lua_will_do_it_says_so() {
    let run = world(OLDER, "Creature('man')");
    let id = man(&run).id.guid;
    for edit in [sim::Edit::Hp(id, 3), sim::Edit::Tactic(id, Tactic::ALL[0])] {
        let script = script_of(&run, edit);
        assert!(script.changes.is_empty() && script.text().contains("There is no Lua for this"));
    }
    let typed =
        run.edit_script(&[Edit::Console(format!("SetAIFlag({}, 1)", id.0).into())]).unwrap().text();
    assert!(
        typed.contains("version 85 lacks SetAIFlag()") && typed.contains("by its id"),
        "{typed}"
    );
}

#[test]
fn the_console_works_in_the_location_that_it_is_given() {
    let mut run = world(OLDER, "");
    let spawn = Edit::spawn(run.world(), "man", in_a(&run, 3, 2));
    assert!(
        run.edit_script(std::slice::from_ref(&spawn))
            .unwrap()
            .text()
            .starts_with("-- Where A is built, once its map is drawn\nCreature(\"man\", 3, 2)\n")
    );
    let told = run.apply(&spawn, &mut Log::default()).unwrap();
    assert_eq!(told.to_string(), "Lua in A: Creature(\"man\", 3, 2)");
    assert_eq!(man(&run).place, in_a(&run, 3, 2));
    assert_eq!(run.script_state().unwrap().current_location, run.world().find_location("B"));

    let changes =
        |code| run.try_code(&TypedCode { location: Some("A"), code }.write()).changes_something;
    assert!(changes("Creature('man', 4, 2)"));
    for code in [
        "Creature('man', 3, 2)",
        "Creature('man', 0, 0)",
        "GetTile(1, 1)",
        "SetAIFlag(AllCreatures()[1], XStandardAI.RANDOM_MOVE)",
        "help()",
    ] {
        assert!(!changes(code), "{code}");
    }
    assert!(run.try_code("help()").printed.iter().any(|line| line.contains("Guardian(template")));
    assert!(run.try_code("help 'guardiancl'").printed == ["GuardianClass"]);
    assert!(run.try_code("help_me()").result.is_err());
}

#[test]
fn a_post_that_is_edited_comes_from_no_line() {
    let mut run = world(OLDER, "Guardian('man', 'watch', 2, 2)");
    assert!(man(&run).mind.post_origin.is_some());
    let post = Post { rect: Rect::sized(1, 1, 2, 2), ..man(&run).mind.post };
    run.apply(&sim::Edit::Post(man(&run).id.guid, post).into(), &mut Log::default()).unwrap();
    assert_eq!(man(&run).mind.post_origin, None);
}
