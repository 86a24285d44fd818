//! The builders of today's dialect: `Spell.new(id):Cost(2):Register()`.
//!
//! `setup.lua` notes a builder's calls, and sends them all when it is registered.

mod equipment;
mod fighting;
mod goods;
mod magic;
mod world;

use watchpost_core::{
    lua::{Reply, Value},
    name::Name,
};

use super::{Api, Functions, NOTHING, Result, args::Arg};
use crate::lua::{Dialect, RemarkKind};

pub(super) const FUNCTIONS: Functions = &[("(register)", register)];

pub(super) struct Builder {
    pub name: &'static str,
    pub declare: fn(&mut Api, &Declaration) -> Result<()>,
    /// All that it has in the game. Any other is a mistake.
    pub methods: &'static str,
}

/// These bear only on the hero, or on what is written on the screen.
const FOR_THE_HERO: [&str; 4] = ["Deity", "DeityRank", "PotionColour", "Taste"];

fn builders() -> impl Iterator<Item = &'static Builder> {
    [equipment::BUILDERS, fighting::BUILDERS, goods::BUILDERS, magic::BUILDERS, world::BUILDERS]
        .into_iter()
        .flatten()
}

/// Scenarios came before the world declared its classes, and the other builders are not read there.
pub(crate) fn builder_names(dialect: Dialect) -> Vec<&'static str> {
    match dialect {
        Dialect::Older => Vec::new(),
        Dialect::Later => vec![world::SCENARIO],
        Dialect::Current => builders().map(|builder| builder.name).chain(FOR_THE_HERO).collect(),
    }
}

/// Each builder's methods, as `Builder:method`.
pub(super) fn method_names() -> impl Iterator<Item = String> {
    builders().flat_map(|builder| {
        builder.methods.split_whitespace().map(|method| format!("{}:{method}", builder.name))
    })
}

/// One call on a builder.
#[derive(Clone, Copy)]
pub(super) struct MethodCall<'a> {
    pub method: &'a str,
    arguments: &'a Value,
}

impl<'a> MethodCall<'a> {
    /// Counted from 0, without `self`.
    pub(super) fn arg(self, index: u8) -> Arg<'a> {
        let key = Value::from(i32::from(index) + 1);
        let found = self.arguments.entries().iter().find(|(position, _)| *position == key);
        Arg::new(self.method, usize::from(index) + 1, found.map_or(&Value::Nil, |(_, value)| value))
    }
}

/// All that was said to a builder, in order.
pub(super) struct Declaration<'a> {
    pub new: MethodCall<'a>,
    pub calls: Vec<MethodCall<'a>>,
}

impl<'a> Declaration<'a> {
    pub(super) fn id(&self) -> Result<Name> {
        self.new.arg(0).text()
    }

    /// The last call of a method, which is the one that stands.
    pub(super) fn call(&self, method: &str) -> Option<MethodCall<'a>> {
        self.calls.iter().rfind(|call| call.method == method).copied()
    }

    pub(super) fn has(&self, method: &str) -> bool {
        self.call(method).is_some()
    }

    /// The first argument of a method, which is nil if it was not called.
    pub(super) fn arg(&self, method: &'a str) -> Arg<'a> {
        self.nth(method, 0)
    }

    pub(super) fn nth(&self, method: &'a str, index: u8) -> Arg<'a> {
        self.call(method).unwrap_or(MethodCall { method, arguments: &Value::Nil }).arg(index)
    }
}

fn register(api: &mut Api) -> Reply {
    let name = api.arg(0).text()?;
    if name.as_str() == "Deity"
        && let Some(god) = api.arg(1).value.items().next().and_then(Value::text)
        && !api.world.uses.gods.contains(&god)
    {
        api.world.uses_mut().gods.push(god);
    }
    let Some(builder) = builders().find(|builder| builder.name == name.as_str()) else {
        return NOTHING;
    };
    let new = format!("{name}.new");
    let noted = api.arg(2).items().into_iter();
    let calls = noted.map(|call| MethodCall {
        method: call.field("method").word().unwrap_or_default(),
        arguments: call.value,
    });
    let declaration = Declaration {
        new: MethodCall { method: &new, arguments: api.arg(1).value },
        calls: calls.collect(),
    };
    for call in &declaration.calls {
        if !builder.methods.split_whitespace().any(|known| known == call.method) {
            api.remark(RemarkKind::Unknown, format!("{name}:{}", call.method));
        }
    }
    (builder.declare)(api, &declaration).and(NOTHING)
}

impl Api<'_> {
    /// Passes on what was found for the id of a `what`, such as a spell. In a world that declares
    /// its own, an id that finds nothing is the script's fault, and not a gap in Watchpost.
    pub(super) fn declared<T>(&mut self, what: &str, id: Arg, found: Option<T>) -> Option<T> {
        if found.is_none() && self.script_state().dialect == Dialect::Current {
            self.remark(RemarkKind::Undeclared, format!("the {what} {}", id.value));
            return None;
        }
        self.known(id, found)
    }
}
