//! Constants that the game has in its C++, and never tells its scripts.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    findings::{Cause, Finding, Fix, Severity},
    name::Name,
    say,
};

use super::{Lint, Subject};
use crate::{
    Edit,
    lua::{Dialect, Remark, RemarkKind},
    sim::{Skill, StockSpell, is_same_id},
};

const UNDEFINED: Lint = Lint {
    cause: Cause::new("undefined-constants", "The game's constants are not defined, so all are 0"),
    severity: Severity::Error,
    many: "",
    advice: "",
};

/// What eating a corpse can do, in the order of the game's numbers.
const CORPSE_EFFECTS: &str = "MODIFY_ST MODIFY_TO MODIFY_MA MODIFY_R_FIRE MODIFY_R_COLD MODIFY_R_ACID MODIFY_R_POISON \
    MODIFY_R_PARALYSE MODIFY_STOMACH POISON DISEASE PARALYSE CONFUSE VOMIT SATIATION";

/// Each family's prefix, and what comes of all its names being 0.
const FAMILIES: [(&str, &str); 5] = [
    ("SKT_", "every skill is ARCHERY"),
    ("SKILL_", "the highest level of a skill is 0"),
    ("SPELL_", "every spell is cure light wounds"),
    ("CET_", "every corpse changes Strength"),
    ("WSK_", "no weapon is of that skill"),
];

/// The Lua for the value that the game's C++ has for this name.
pub(super) fn value_of(name: &str, dialect: Dialect) -> Option<String> {
    if dialect == Dialect::Current {
        return None;
    }
    Some(match name.split_once('_')? {
        ("SKT", skill) => format!(
            "XSkill.{}",
            Skill::ALL
                .into_iter()
                .find(|known| is_same_id(skill, known.keyword()))?
                .keyword()
                .to_uppercase()
        ),
        ("SPELL", spell) => (StockSpell::from_id(spell)? as u8).to_string(),
        ("CET", effect) => {
            CORPSE_EFFECTS.split_whitespace().position(|known| known == effect)?.to_string()
        }
        ("SKILL", "MAX_LEVEL") => "15".to_owned(),
        ("WSK", "SWORD") => "XWarSkills.SWORD".to_owned(),
        _ => return None,
    })
}

/// Each such constant that the scripts read, with its value.
pub(in crate::doctor) fn definitions(
    remarks: &BTreeSet<Remark>,
    dialect: Dialect,
) -> BTreeMap<Name, String> {
    let undefined = remarks.iter().filter(|remark| remark.kind == RemarkKind::Undefined);
    undefined
        .filter_map(|remark| Some((remark.subject.clone(), value_of(&remark.subject, dialect)?)))
        .collect()
}

pub(super) fn lint(subject: &Subject) -> Vec<Finding<Edit>> {
    let missing = subject
        .script_state
        .map(|scripts| definitions(&subject.remarks, scripts.dialect))
        .unwrap_or_default();
    let family = |(prefix, harm): (&str, &str)| {
        let names: Vec<_> =
            missing.keys().filter(|name| name.starts_with(prefix)).map(Name::as_str).collect();
        (!names.is_empty()).then(|| format!("{harm} ({})", names.join(", ")))
    };
    let harms: Vec<_> = FAMILIES.into_iter().filter_map(family).collect();
    if harms.is_empty() {
        return Vec::new();
    }
    let uses = subject.remarks.iter().filter(|remark| missing.contains_key(&remark.subject));
    let lines: BTreeSet<_> = uses.filter_map(|remark| remark.origin.clone()).collect();
    let message = say![
        "The game does not give these constants to its scripts, and takes each as 0. So ",
        harms.join("; "),
        "."
    ];
    let fix = Some(Fix::advice(
        say!["define them before the other scripts are read"],
        subject.world.turn(),
    ));
    vec![Finding { fix, ..UNDEFINED.alone("SKT_ and the like", message, lines) }]
}
