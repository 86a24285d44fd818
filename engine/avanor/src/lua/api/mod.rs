//! The game's Lua API, as plain Rust over a world. Each file lists its functions in a table.

mod args;
mod constants;
mod declare;
mod drawing;
mod events;
mod items;
mod language;
mod locations;
mod magic;
mod map_objects;
mod minds;
mod missing;
mod null_pointer;
mod objects;
mod spawning;
mod stats;
mod templates;
mod traps;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, LazyLock},
};

pub(super) use declare::builder_names;
pub(super) use objects::pair_stairs;
pub(super) use stats::QUERY_FIELDS;
use watchpost_core::{
    explanation::{Log, Phrase, Topic},
    lua::{
        Call, Callee, FunctionId, Reply, Request, ScriptError, Value,
        sandbox::{CONSOLE, HostApi, Sandbox},
    },
    name::Name,
};

use super::{Dialect, Remark, RemarkKind, ScriptState, dialect_check, handles, host::ScriptHost};
use crate::sim::{CreatureId, InvalidState, LocationId, Rules, Sim, World};

type Result<T> = std::result::Result<T, ScriptError>;
type Function = fn(&mut Api) -> Reply;
/// A method's name starts with a colon. A name in brackets is for `setup.lua` alone.
type Functions = &'static [(&'static str, Function)];

/// The calls that make a creature and return it.
pub(crate) const SPAWNS: [&str; 3] = ["Creature", "Guardian", "GuardianClass"];

const NOTHING: Reply = Ok(Vec::new());

static FUNCTIONS: LazyLock<BTreeMap<&str, Function>> = LazyLock::new(|| {
    let tables = [
        declare::FUNCTIONS,
        drawing::FUNCTIONS,
        events::FUNCTIONS,
        language::FUNCTIONS,
        locations::FUNCTIONS,
        magic::FUNCTIONS,
        map_objects::FUNCTIONS,
        minds::FUNCTIONS,
        missing::FUNCTIONS,
        objects::FUNCTIONS,
        spawning::FUNCTIONS,
        stats::FUNCTIONS,
        templates::FUNCTIONS,
    ];
    tables.into_iter().chain(items::TABLES).flatten().copied().collect()
});

/// The same, for the lookup that every request makes.
static BY_NAME: LazyLock<foldhash::HashMap<&str, Function>> =
    LazyLock::new(|| FUNCTIONS.clone().into_iter().collect());

/// Whether scripts can call this. A method's name starts with a colon.
pub(crate) fn has_function(name: &str) -> bool {
    FUNCTIONS.contains_key(name)
}

pub(super) fn function_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.keys().copied()
}

/// The globals that `setup.lua` makes by itself, and those of Lua's that it deals out.
const SETUP_GLOBALS: [&str; 13] = [
    "AllDeities",
    "base",
    "CreatureAI",
    "loadfile",
    "math",
    "Monster",
    "MonsterBuilder",
    "QuestState",
    "table",
    "XCreature",
    "XItem",
    "XQuestState",
    "XReligion",
];

/// Every global that Watchpost offers in a dialect, whether or not the game has it.
fn offered_globals(dialect: Dialect) -> impl Iterator<Item = &'static str> {
    let functions = function_names().filter(|name| name.chars().all(char::is_alphanumeric));
    functions
        .chain(SETUP_GLOBALS)
        .chain(constants::table_names(dialect))
        .chain(builder_names(dialect))
}

pub(super) fn offers_global(dialect: Dialect, name: &str) -> bool {
    offered_globals(dialect).any(|offered| offered == name)
}

/// The names that the game gives its scripts: `Name`, `:method`, `Table.member` and `Builder:method`.
pub(super) fn names(rules: Rules, dialect: Dialect) -> BTreeSet<String> {
    let plain =
        offered_globals(dialect).chain(function_names()).chain(dialect_check::lua_globals());
    let enums = constants::enums(rules, dialect);
    let members = enums.iter().flat_map(|(table, members)| {
        members.iter().map(move |(member, _)| format!("{table}.{member}"))
    });
    let names = plain.map(str::to_owned).chain(members).chain(declare::method_names());
    names.filter(|name| !dialect.lacks(name)).collect()
}

/// An interpreter with the game's globals, and the presets of `rules`.
pub(super) fn sandbox(rules: Rules, dialect: Dialect) -> Result<Sandbox> {
    let methods = |names: &mut dyn Iterator<Item = &str>| {
        Value::list(names.filter_map(|name| name.strip_prefix(':')).map(Value::from))
    };
    let is_global = |name: &&str| name.chars().all(char::is_alphanumeric);
    let enums = constants::enums(rules, dialect);
    // `CALL` is there whenever the rules have it.
    let is_withheld = |path: &str| dialect.lacks(path) && path != "ScriptCommand.CALL";
    let tables = |withheld: bool| {
        Value::record(enums.iter().map(|(table, members)| {
            let is_wanted = |member: &str| is_withheld(&format!("{table}.{member}")) == withheld;
            let wanted = members.iter().filter(|(member, _)| is_wanted(member));
            (*table, Value::record(wanted.map(|(member, value)| (member.as_str(), value.clone()))))
        }))
    };
    let withheld_globals = offered_globals(dialect).filter(|name| is_withheld(name));
    let constants = Value::record([
        ("enums", tables(false)),
        ("withheld_members", tables(true)),
        ("withheld_globals", Value::record(withheld_globals.map(|name| (name, true.into())))),
        ("is_older", (dialect == Dialect::Older).into()),
        ("is_current", (dialect == Dialect::Current).into()),
        ("builders", Value::list(builder_names(dialect).into_iter().map(Value::from))),
        ("functions", Value::list(FUNCTIONS.keys().copied().filter(is_global).map(Value::from))),
        ("methods", methods(&mut FUNCTIONS.keys().copied())),
        ("template_methods", methods(&mut templates::FUNCTIONS.iter().map(|(name, _)| *name))),
        (
            "fields",
            Value::record(
                language::FIELDS
                    .into_iter()
                    .chain(stats::QUERY_FIELDS)
                    .map(|name| (name, true.into())),
            ),
        ),
    ]);
    let api = HostApi {
        setup: include_str!("setup.lua"),
        handle_kinds: handles::ALL,
        credited_by_name: &[SPAWNS[0], SPAWNS[1], SPAWNS[2], ":SetGuardArea"],
        uncredited: &["Rand"],
    };
    // The limits on locations and cells bound this work, which may be long in a large world.
    Ok(Sandbox::new(api, &constants)?.with_untimed(&["CreateLocation"]))
}

/// One request being served.
pub(super) struct Api<'a> {
    pub host: &'a mut ScriptHost,
    pub world: &'a mut World,
    pub log: &'a mut Log,
    /// This is the request with text for all its strings.
    pub request: &'a Request,
    /// The same, with the script's own bytes.
    pub sent: &'a Request,
}

impl Api<'_> {
    pub(super) fn serve(mut self) -> Reply {
        let function = BY_NAME.get(self.request.function.as_str());
        let function =
            function.ok_or_else(|| format!("there is no function {}", self.request.function))?;
        if let Some(lacked) =
            dialect_check::lacked_by_request(self.script_state().dialect, self.request)
        {
            self.remark(RemarkKind::NotInGame, lacked);
        }
        let origin = &self.request.origin;
        let reply = if self.request.args.iter().any(null_pointer::is_null) {
            null_pointer::without_nulls(self.request)
                .and_then(|request| function(&mut Api { request: &request, ..self }))
        } else {
            function(&mut self)
        };
        reply.map_err(|error| error.at(origin.clone()))
    }

    /// Whether the request comes from typed code itself, and not from a script that it has called.
    fn is_typed_here(&self) -> bool {
        self.request.origin.as_ref().is_some_and(|origin| origin.file.as_str() == CONSOLE)
    }

    fn name(&self) -> &str {
        self.request.function.trim_start_matches(':')
    }

    fn script_state(&self) -> &ScriptState {
        &self.host.script_state
    }

    fn script_state_mut(&mut self) -> &mut ScriptState {
        Arc::make_mut(&mut self.host.script_state)
    }

    fn sim(&mut self) -> Sim<'_> {
        Sim::new(self.world, self.host, self.log)
    }

    /// The location being built.
    fn here(&self) -> Result<LocationId> {
        self.script_state().current_location.ok_or_else(|| {
            format!("{} needs a location; call CreateLocation first", self.name()).into()
        })
    }

    fn remark(&mut self, kind: RemarkKind, subject: impl Into<Name>) {
        self.host.remark(Remark {
            kind,
            subject: subject.into(),
            origin: self.request.origin.clone(),
        });
    }

    fn remark_on_call(&mut self, kind: RemarkKind) {
        self.remark(kind, format!("{}()", self.name()));
    }

    fn event(
        &mut self,
        topic: Topic,
        subject: Option<CreatureId>,
        text: impl FnOnce(&World) -> Phrase,
    ) {
        let world = &*self.world;
        self.log.event_on(
            subject.map(|id| world[id].place.location.0),
            world.turn(),
            topic,
            subject.map(|id| id.guid),
            || text(world),
        );
    }

    fn call_back(&mut self, function: FunctionId, args: &[i32]) -> Result<()> {
        let call = Call {
            callee: Callee::Function(function),
            args: args.iter().copied().map(Value::from).collect(),
        };
        self.host.invoke(self.world, self.log, &call).map(drop)
    }
}

#[expect(clippy::unnecessary_wraps, reason = "it ends a function of the API")]
fn give(value: impl Into<Value>) -> Reply {
    Ok(vec![value.into()])
}

/// This serves the calls that change only how the game looks.
const IGNORED: Function = |_| NOTHING;

/// Serves a call that has no bearing on the AI.
fn not_simulated(api: &mut Api) -> Reply {
    api.remark_on_call(RemarkKind::NotSimulated);
    NOTHING
}

impl From<InvalidState> for ScriptError {
    fn from(problem: InvalidState) -> Self {
        Self::limit(problem.0)
    }
}
