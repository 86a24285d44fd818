//! Quests by the names that scripts give them.

use std::collections::BTreeMap;

use watchpost_core::{
    explanation::Phrase,
    lua::syntax::{Kind, Node},
    name::Name,
    say,
};

use super::{Sources, host::ScriptHost};
use crate::{AvanorSimulation, save::Patch};

/// The members of `XQuest`, in the order of their numbers.
const STATUSES: [&str; 5] = ["UNKNOWN", "KNOWN", "COMPLETE", "CLOSED", "FAIL"];

/// What `XQuest` calls a status, or else its number.
pub fn status_name(status: i32) -> String {
    let name = usize::try_from(status).ok().and_then(|index| STATUSES.get(index));
    name.map_or_else(|| status.to_string(), |&name| name.to_owned())
}

/// A quest as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quest {
    pub id: Name,
    /// This is the global that holds its number, such as `QUEST_ELDER`, or else its id.
    pub name: Name,
    pub status: i32,
}

/// Finds each global that is set to a number and is given to a quest call, by that number.
fn constants(sources: &Sources) -> BTreeMap<Name, Name> {
    let trees = sources
        .files
        .values()
        .filter(|script| script.contains("Quest") || script.contains("QUEST"));
    let variables = trees
        .filter_map(|script| script.syntax().ok())
        .flat_map(watchpost_core::lua::syntax::SyntaxTree::nodes)
        .filter(|node| node.kind() == Kind::Variable);
    let is_a_quest = |node: &Node| {
        node.passed_to().is_some_and(|call| call.name().starts_with("Quest"))
            && node.position() == Some(0)
    };
    let (quests, others): (Vec<_>, Vec<_>) = variables.partition(is_a_quest);
    let definition = |node: Node| {
        let (name, number) = (node.global()?, node.assigned_value()?.integer()?);
        quests
            .iter()
            .any(|quest| quest.global() == Some(name))
            .then(|| (number.to_string().into(), name.into()))
    };
    others.into_iter().filter_map(definition).collect()
}

impl ScriptHost {
    pub(crate) fn quest_name(&self, id: &Name) -> Name {
        // Until loading is over, a file that names a quest may not have been read.
        if self.script_state.is_loading {
            return id.clone();
        }
        self.quest_constants
            .get_or_init(|| constants(&self.script_state.sources))
            .get(id)
            .unwrap_or(id)
            .clone()
    }
}

impl AvanorSimulation {
    pub fn quests(&self) -> Vec<Quest> {
        let mut statuses = self.world.uses.saved_quests.clone();
        statuses
            .extend(self.host.iter().flat_map(|host| host.script_state.quests.statuses.clone()));
        let name =
            |id: &Name| self.host.as_ref().map_or_else(|| id.clone(), |host| host.quest_name(id));
        let mut quests: Vec<_> = statuses
            .into_iter()
            .map(|(id, status)| Quest { name: name(&id), id, status })
            .collect();
        quests.sort_by_key(|quest| quest.id.parse::<i64>().ok());
        quests
    }

    /// Writes the quests and their flags, as they now stand, into a save. Says what that changes.
    pub fn carry_quests(&self, patch: &mut Patch) -> Vec<Phrase> {
        let quests = self
            .quests()
            .into_iter()
            .filter(|quest| patch.set_quest(&quest.id, quest.status) == Some(true));
        let mut carried: Vec<_> = quests
            .map(|quest| say!["The quest ", &quest.name, " is ", status_name(quest.status)])
            .collect();
        let flags = self
            .quest_flags()
            .into_iter()
            .filter(|(name, value)| patch.set_quest_flag(name, *value));
        carried.extend(flags.map(|(name, value)| say!["The quest flag ", &name, " is ", value]));
        carried
    }

    pub fn quest_flags(&self) -> BTreeMap<Name, i32> {
        self.host.as_ref().map(|host| host.script_state.quests.flags.clone()).unwrap_or_default()
    }
}
