//! What scripts tell a creature's AI, and ask of it.

use watchpost_core::{
    explanation::Topic,
    lua::{Number, Reply, Value},
    say,
};

use super::{Api, Functions, NOTHING, Result, args::Arg, constants::command, give};
use crate::sim::{
    AiFlags, Callee, Cell, Controller, CreatureId, FlagCause, Mind, Post, ScriptStep, Sim,
};

pub(super) const FUNCTIONS: Functions = &[
    ("AsCreature", as_creature),
    ("isHero", is_hero),
    (":isHero", is_hero),
    ("isEnemy", is_enemy),
    (":isEnemy", is_enemy),
    (":IsCreatureVisible", notices),
    ("isCreatureVisible", |api| {
        give(api.maybe_creature(0)?.is_some_and(|id| api.hero_sees(api.world[id].place)))
    }),
    (":isPersonalEnemy", is_personal_enemy),
    (":GetCompanion", |api| {
        give(api.world.companion(&api.world[api.creature(0)?]).map(|companion| companion.id))
    }),
    ("IsFleeing", |api| {
        give(api.maybe_creature(0)?.is_some_and(|id| api.world[id].mind.is_fleeing))
    }),
    ("ExploredShare", explored_share),
    ("ExplorationDone", exploration_done),
    ("HasAIFlag", has_flag),
    ("SetAIFlag", set_flag),
    (":ResAIFlag", reset_flag),
    (":SetGuardArea", set_guard_area),
    ("SetEnemy", set_enemy),
    (":AddPersonalEnemy", |api| with_pair(api, (0, 1), Sim::add_personal_enemy)),
    (":SetGroupEnemy", |api| with_pair(api, (0, 1), Sim::rouse_group)),
    (":ReactToAttacker", |api| with_pair(api, (0, 1), Sim::react_to_attacker)),
    ("SetItEnemyFor", set_it_enemy_for),
    ("SetCompanion", |api| {
        set_companion(
            api,
            api.creature(1)?,
            api.maybe_creature(0)?.filter(|_| api.arg(2).value.is_true()),
        )
    }),
    (":SetCompanion", |api| set_companion(api, api.creature(0)?, api.maybe_creature(1)?)),
    ("SetCreatureAI", set_creature_ai),
    ("ExecuteCreatureScript", execute_script),
];

fn as_creature(api: &mut Api) -> Reply {
    match api.maybe_creature(0)? {
        None if api.readable_death(0).is_some() => give(api.arg(0).value.clone()),
        creature => give(creature),
    }
}

fn is_hero(api: &mut Api) -> Reply {
    give(api.maybe_creature(0)?.is_some_and(|id| api.world[id].is_hero()))
}

fn is_enemy(api: &mut Api) -> Reply {
    let pair = api.maybe_creature(0)?.zip(api.maybe_creature(1)?);
    give(pair.is_some_and(|(id, other)| api.sim().hostility(id, other).is_enemy()))
}

fn notices(api: &mut Api) -> Reply {
    let (id, other) = (api.creature(0)?, api.maybe_creature(1)?);
    give(other.is_some_and(|other| api.world.notices(&api.world[id], &api.world[other])))
}

fn is_personal_enemy(api: &mut Api) -> Reply {
    let (id, other) = (api.creature(0)?, api.maybe_creature(1)?);
    give(other.is_some_and(|other| api.world[id].mind.personal_enemies.contains(&other)))
}

fn explored_share(api: &mut Api) -> Reply {
    give(Value::Number(Number::new(api.world.explored_share(&api.world[api.creature(0)?]))))
}

fn exploration_done(api: &mut Api) -> Reply {
    let id = api.creature(0)?;
    give(api.world.has_explored_all(id))
}

fn has_flag(api: &mut Api) -> Reply {
    let (id, flags) = (api.maybe_creature(0)?, api.mask(api.arg(1), AiFlags::empty())?);
    give(id.is_some_and(|id| api.world[id].mind.has(flags)))
}

fn set_flag(api: &mut Api) -> Reply {
    let (id, flags) = (api.creature(0)?, api.mask(api.arg(1), AiFlags::empty())?);
    api.set_flags(id, api.world[id].mind.flags | flags);
    NOTHING
}

fn reset_flag(api: &mut Api) -> Reply {
    let (id, flags) = (api.creature(0)?, api.mask(api.arg(1), AiFlags::empty())?);
    api.set_flags(id, api.world[id].mind.flags - flags);
    NOTHING
}

fn set_guard_area(api: &mut Api) -> Reply {
    let (id, rect) =
        (api.creature(0)?, api.rect(1)?.ok_or_else(|| api.arg(1).expected("a number"))?);
    let (location, origin) = (api.location_named(api.arg(5))?, api.request.origin.clone());
    let mind = &mut api.world[id].mind;
    (mind.post, mind.post_origin) = (Post { location, rect }, origin);
    api.event(Topic::Mind, Some(id), |world| {
        say![world[id].who(), " is given the post ", rect.to_string(), " in ", &world[location].id]
    });
    api.set_flags(id, api.world[id].mind.flags | AiFlags::GUARD_AREA);
    NOTHING
}

fn set_enemy(api: &mut Api) -> Reply {
    let id = api.creature(0)?;
    api.world[id].mind.enemy_classes = api.classes(1)?;
    NOTHING
}

/// Does nothing unless both creatures are there.
fn with_pair<'a>(
    api: &'a mut Api,
    (first, second): (usize, usize),
    act: fn(&mut Sim<'a>, CreatureId, CreatureId),
) -> Reply {
    if let Some((id, other)) = api.maybe_creature(first)?.zip(api.maybe_creature(second)?) {
        act(&mut api.sim(), id, other);
    }
    NOTHING
}

fn set_it_enemy_for(api: &mut Api) -> Reply {
    with_pair(api, (1, 0), |sim, id, enemy| {
        sim.add_personal_enemy(id, enemy);
        sim.rouse_group(id, enemy);
    })
}

fn set_companion(api: &mut Api, follower: CreatureId, leader: Option<CreatureId>) -> Reply {
    api.world[follower].mind.companion = leader;
    api.event(Topic::Mind, Some(follower), |world| match leader {
        Some(leader) => say![world[follower].who(), " now follows ", world[leader].who()],
        None => say![world[follower].who(), " follows nobody"],
    });
    NOTHING
}

fn set_creature_ai(api: &mut Api) -> Reply {
    let id = api.creature(0)?;
    let (class, old) = (api.arg(1).text()?, api.world[id].mind.clone());
    // The game makes a new AI, and copies only these into it.
    api.world[id].mind = Mind {
        flag_history: old.flag_history,
        enemy_classes: old.enemy_classes,
        post: old.post,
        post_origin: old.post_origin,
        heads_group: old.heads_group,
        ..Mind::new(Controller::Lua(class), old.flags)
    };
    NOTHING
}

fn execute_script(api: &mut Api) -> Reply {
    let (id, origin) = (api.creature(0)?, api.request.origin.clone());
    if !api.arg(1).is_table() {
        return Err(api.arg(1).expected("a list of commands"));
    }
    let steps =
        api.arg(1).items().into_iter().map(|row| script_step(api, row)).collect::<Result<_>>()?;
    api.sim().start_errand(id, steps, origin);
    NOTHING
}

fn script_step(api: &mut Api, row: Arg) -> Result<ScriptStep> {
    Ok(match (row.field("cmd").whole()?, row.field("fn").value) {
        (command::MOVE_POINT, _) => {
            let cell = Cell::new(row.field("pt_x").int()?, row.field("pt_y").int()?);
            ScriptStep::MovePoint(api.location_named(row.field("ln"))?.at(cell))
        }
        (command::COLLECT_MUSHROOM, _) => ScriptStep::CollectMushroom,
        (command::DROP_ITEM, _) => ScriptStep::DropItem(api.kinds(row.field("kind"))?),
        // Under `v85` there is no CALL to name, but the rules can be switched later.
        (command::CALL | 0, Value::Function(function)) => {
            ScriptStep::Call(Callee::Value(function.0))
        }
        (command::CALL | 0, Value::Text(name)) => ScriptStep::Call(Callee::Global(name.clone())),
        (command::CALL, _) => return Err(row.field("fn").expected("a function or its name")),
        _ => ScriptStep::Unknown,
    })
}

impl Api<'_> {
    pub(super) fn set_flags(&mut self, id: CreatureId, flags: AiFlags) {
        let (cause, origin) = (FlagCause::Call(self.name().into()), self.request.origin.clone());
        self.sim().set_flags(id, flags, cause, origin);
    }
}
