//! Handlers, areas and timers, and the quest state that they consult.

use watchpost_core::{
    explanation::{Phrase, Topic},
    lua::Reply,
    say,
};

use super::{Api, Functions, NOTHING, Result, give};
use crate::{
    lua::{RemarkKind, status_name},
    sim::{Area, AreaKind, Switch, Timer},
};

/// The game has room for this many shops and event places in a location.
const GAME_MAX_AREAS: usize = 8;
const MAX_AREAS: usize = 500;
const MAX_STORED: usize = 10_000;

pub(super) const FUNCTIONS: Functions = &[
    ("SetEventHandler", set_handler),
    ("EnableMoveHandler", |api| handle_moves(api, true)),
    ("DisableMoveHandler", |api| handle_moves(api, false)),
    ("EventPlace", event_place),
    ("CreateTimerEvent", create_timer),
    ("StoreInt", store_int),
    ("RestoreInt", |api| give(api.script_state_mut().quests.stored.pop_front().unwrap_or(0))),
    ("Quest", set_status),
    ("QuestModify", modify_quest),
    ("QuestStatus", |api| {
        give(
            api.script_state()
                .quests
                .statuses
                .get(&api.arg(0).text_or_empty()?)
                .copied()
                .unwrap_or(0),
        )
    }),
    (":GetFlag", |api| {
        give(api.script_state().quests.flags.get(&api.arg(1).text()?).copied().unwrap_or(0))
    }),
    (":SetFlag", set_flag),
    (":GetCreatureRef", get_creature),
    (":SetCreatureRef", set_creature),
    ("CurrentTurn", current_turn),
];

fn set_handler(api: &mut Api) -> Reply {
    let (id, function) = (api.creature(0)?, api.arg(1).text_or_empty()?);
    api.world[id].nature_mut().handler = Some(function).filter(|name| !name.is_empty());
    NOTHING
}

fn handle_moves(api: &mut Api, wanted: bool) -> Reply {
    let id = api.creature(0)?;
    api.world[id].nature_mut().handles_moves = wanted;
    NOTHING
}

fn event_place(api: &mut Api) -> Reply {
    let (rect, function) =
        if api.request.args.len() == 1 { (None, api.arg(0)) } else { (api.rect(0)?, api.arg(4)) };
    let rect = rect.unwrap_or(api.world[api.here()?].bounds());
    api.add_area(Area { rect, kind: AreaKind::Event { function: function.text()? } }).and(NOTHING)
}

fn create_timer(api: &mut Api) -> Reply {
    api.world
        .set_timer(api.here()?, Timer { function: api.arg(0).text()?, period: api.arg(1).int()? });
    NOTHING
}

fn store_int(api: &mut Api) -> Reply {
    let number = api.arg(0).int()?;
    let stored = &mut api.script_state_mut().quests.stored;
    if stored.len() >= MAX_STORED {
        stored.pop_front();
    }
    stored.push_back(number);
    NOTHING
}

fn modify_quest(api: &mut Api) -> Reply {
    let is_declared = api.script_state().quests.statuses.contains_key(&api.arg(0).text_or_empty()?);
    if !is_declared && api.world.rules.has(Switch::DeclaredQuests) {
        api.remark(RemarkKind::Undeclared, format!("the quest {}", api.arg(0).value));
        return NOTHING;
    }
    set_status(api)
}

fn set_status(api: &mut Api) -> Reply {
    let (quest, status) = (api.arg(0).text_or_empty()?, api.arg(1).int()?);
    let old = api.script_state_mut().quests.statuses.insert(quest.clone(), status).unwrap_or(0);
    if old != status && api.log.wants_events {
        let quest = api.host.quest_name(&quest);
        api.report_write(say![
            "The quest ",
            &quest,
            " goes from ",
            status_name(old),
            " to ",
            status_name(status)
        ]);
    }
    NOTHING
}

fn set_flag(api: &mut Api) -> Reply {
    let (name, value) = (api.arg(1).text()?, api.arg(2).int()?);
    let old = api.script_state_mut().quests.flags.insert(name.clone(), value).unwrap_or(0);
    if old != value && api.log.wants_events {
        api.report_write(say!["The quest flag ", &name, " goes from ", old, " to ", value]);
    }
    NOTHING
}

fn get_creature(api: &mut Api) -> Reply {
    let guid = api.script_state().quests.creatures.get(&api.arg(1).text()?);
    give(guid.and_then(|&guid| api.world.find(guid)).map(|creature| creature.id))
}

fn set_creature(api: &mut Api) -> Reply {
    let (name, creature) = (api.arg(1).text()?, api.maybe_creature(2)?);
    let creatures = &mut api.script_state_mut().quests.creatures;
    match creature {
        Some(id) => creatures.insert(name, id.guid),
        None => creatures.remove(&name),
    };
    NOTHING
}

fn current_turn(api: &mut Api) -> Reply {
    give(api.world.turn().0.cast_signed())
}

impl Api<'_> {
    fn report_write(&mut self, what: Phrase) {
        let line = self.request.origin.clone().filter(|_| !self.is_typed_here());
        let subject = self.host.creatures_in_call.first().copied();
        self.event(Topic::Script, subject, |_| say![what, line.map(|line| say![", at ", line])]);
    }

    pub(super) fn add_area(&mut self, area: Area) -> Result<()> {
        let location = self.here()?;
        if self.world[location].areas.len() >= MAX_AREAS {
            return Err(
                format!("a location may have at most {MAX_AREAS} shops and event places").into()
            );
        }
        if self.world[location].areas.len() == GAME_MAX_AREAS {
            self.remark_on_call(RemarkKind::TooManyPlaces);
        }
        self.world.add_area(location, area);
        Ok(())
    }
}
