//! The name that an author may have meant, for one that nothing defines.

use std::{collections::BTreeSet, sync::OnceLock};

use watchpost_core::{
    lua::{
        Script,
        syntax::{Kind, SyntaxTree},
    },
    name::meant_by,
};

use crate::lua::{ScriptState, api};

#[derive(Debug, Default)]
pub(crate) struct Suggestions {
    /// Every name that the game or the scripts define, written as remarks write it: `Name`,
    /// `:method`, `Table.member` or `Builder:method`. They are gathered when first needed.
    known: OnceLock<BTreeSet<String>>,
}

impl Suggestions {
    fn gather(scripts: &ScriptState) -> BTreeSet<String> {
        let mut names = api::names(scripts.preset_rules, scripts.dialect);
        for node in
            scripts.sources.files.values().flat_map(Script::syntax).flat_map(SyntaxTree::nodes)
        {
            match (node.kind(), node.name()) {
                (Kind::Member | Kind::Method, Some(name)) if node.is_target() => {
                    names.insert(format!(":{name}"));
                }
                (kind, Some(name)) if node.is_target() || kind == Kind::Declaration => {
                    names.insert(name.to_owned());
                }
                _ => {}
            }
        }
        names
    }

    /// A question that names what may have been meant. `scripts` must be the same each time.
    pub(crate) fn hint(&self, scripts: &ScriptState, written: &str) -> Option<String> {
        let written =
            written.strip_prefix("QuestState").filter(|it| it.starts_with(':')).unwrap_or(written);
        let (owner, last) = written.split_at(written.rfind(['.', ':']).map_or(0, |at| at + 1));
        let siblings = self
            .known
            .get_or_init(|| Self::gather(scripts))
            .iter()
            .filter_map(|name| name.strip_prefix(owner));
        let meant =
            meant_by(last, siblings.filter(|&name| name != last && !name.contains(['.', ':'])))?;
        Some(format!("did you mean `{owner}{meant}`?"))
    }
}
