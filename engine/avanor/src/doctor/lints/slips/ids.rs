//! A spell, brand, effect, modifier or quest that nothing declares, in a line that has not run.

use std::collections::BTreeMap;

use watchpost_core::{
    explanation::Phrase,
    findings::Finding,
    lua::syntax::Node,
    name::{Name, decode_text},
    say,
};

use super::Reading;
use crate::{
    Edit,
    doctor::{
        lints::{did_you_mean, remarks::UNDECLARED},
        script_text::Written,
    },
    lua::{Dialect, RemarkKind, ScriptState},
    sim::{Skill, World, is_same_id},
};

/// The calls of today's dialect that take an id: its position, and what it names.
const TAKE_AN_ID: [(&str, usize, &str); 5] = [
    ("AddModifier", 1, "modifier"),
    ("LearnSpell", 0, "spell"),
    ("LearnSpell", 1, "spell"),
    ("MakeEffect", 0, "effect"),
    ("SetItemBrand", 1, "brand"),
];

fn is_declared(world: &World, what: &str, id: &str) -> bool {
    let content = &world.content;
    match what {
        "brand" => content.brand_named(id).is_some(),
        "effect" => content.effect(id).is_some(),
        "modifier" => content.modifier(id).is_some(),
        _ => content.spell(id).is_some(),
    }
}

/// A sentence about what may have been meant by an id that names no `what`.
pub(in crate::doctor::lints) fn hint_for_id(
    world: &World,
    scripts: &ScriptState,
    what: &str,
    id: &str,
) -> Option<Phrase> {
    if let Some(skill) =
        Skill::ALL.into_iter().find(|skill| what == "spell" && is_same_id(id, skill.keyword()))
    {
        return Some(say![
            " That is a skill. Did you mean `:LearnSkill(XSkill.",
            skill.keyword().to_uppercase(),
            ", LEVEL)`?"
        ]);
    }
    if what == "quest" {
        return did_you_mean(
            id,
            scripts
                .quests
                .statuses
                .keys()
                .map(Name::as_str)
                .filter(|known| known.parse::<i64>().is_err()),
        );
    }
    let trees = scripts.sources.files.values().filter_map(|script| script.syntax().ok());
    let declarations = trees
        .flat_map(watchpost_core::lua::syntax::SyntaxTree::nodes)
        .filter_map(Node::as_call)
        .filter(|call| call.name() == "new");
    let ids: Vec<_> = declarations
        .filter_map(|call| call.argument(0)?.string())
        .filter(|known| is_declared(world, what, known))
        .collect();
    did_you_mean(id, ids.iter().map(Name::as_str))
}

/// The quests that a line asks about by a string or a constant that no `Quest()` is given.
fn undeclared_quests<'a>(reading: &Reading<'a>) -> Vec<(&'static str, Name, Written<'a>)> {
    let text = &reading.text;
    let id_in = |call: Written| {
        let id = call.argument(0)?;
        let is_constant = id.global().is_some_and(|name| name == name.to_uppercase());
        id.string().or_else(|| is_constant.then(|| decode_text(id.bytes()).into()))
    };
    // A quest that is declared by a number or in a loop may be any.
    let Some(declared) = text.calls("Quest").map(id_in).collect::<Option<Vec<_>>>() else {
        return Vec::new();
    };
    let asked =
        ["QuestModify", "QuestStatus"].into_iter().flat_map(|function| text.calls(function));
    let is_known =
        |id: &Name| declared.contains(id) || reading.scripts.quests.statuses.contains_key(id);
    asked
        .filter_map(|call| Some(("quest", id_in(call).filter(|id| !is_known(id))?, call)))
        .collect()
}

pub(super) fn find(reading: &Reading) -> Vec<Finding<Edit>> {
    let (world, mut used) = (reading.subject.world, undeclared_quests(reading));
    if reading.scripts.dialect == Dialect::Current {
        for (function, position, what) in TAKE_AN_ID {
            let ids = reading
                .text
                .calls(function)
                .filter_map(|call| Some((what, call.argument(position)?.string()?, call)));
            used.extend(ids.filter(|(_, id, _)| !is_declared(world, what, id)));
        }
    }
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    for (what, id, call) in used {
        let is_remarked = reading.subject.remarks.iter().any(|remark| {
            matches!(remark.kind, RemarkKind::Undeclared | RemarkKind::Undefined)
                && remark.subject.contains(id.as_str())
        });
        if !is_remarked {
            lines.entry((what, id)).or_default().push(call.origin());
        }
    }
    let finding = |((what, id), lines): ((&str, Name), _)| {
        let named = format!("the {what} \"{id}\"");
        let hint = hint_for_id(world, reading.scripts, what, &id);
        UNDECLARED.alone(
            &named,
            say![named.as_str(), " is used, but nothing has declared it.", hint],
            lines,
        )
    };
    lines.into_iter().map(finding).collect()
}
