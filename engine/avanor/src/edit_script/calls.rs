//! How each of the game's calls that changes a creature is written. The doctor's patches and the
//! script for a user's edits both write their Lua here.

use crate::{
    lua::Dialect,
    sim::{AiFlags, Classes, Content, Rect},
};

/// What the game calls its table of flags, with the dot.
pub(crate) const FLAG_TABLE: &str = "XStandardAI.";

/// `table` is what the script calls `XStandardAI`, with its dot.
pub(crate) fn flag_sum(flags: AiFlags, table: &str) -> String {
    let mut terms: Vec<_> = flags.iter_names().map(|(name, _)| format!("{table}{name}")).collect();
    let unnamed = flags.iter_names().fold(flags, |rest, (_, flag)| rest - flag);
    if terms.is_empty() || !unnamed.is_empty() {
        terms.push(unnamed.bits().to_string());
    }
    terms.join(" + ")
}

/// The oldest dialect lacks this call.
pub(crate) fn add_flags(creature: &str, flags: AiFlags) -> String {
    format!("SetAIFlag({creature}, {})", flag_sum(flags, FLAG_TABLE))
}

pub(crate) fn clear_flags(creature: &str, flags: AiFlags) -> String {
    format!("AsCreature({creature}).xai:ResAIFlag({})", flag_sum(flags, FLAG_TABLE))
}

/// The arguments for a post of the size of `rect`. `corner` and `location` are Lua already.
pub(crate) fn post_at(corner: &str, rect: Rect, location: &str) -> String {
    format!("{corner}, {}, {}, {location}", rect.width(), rect.height())
}

/// The arguments for a post that is exactly `rect`. `location` is Lua already.
pub(crate) fn post(rect: Rect, location: &str) -> String {
    post_at(&format!("{}, {}", rect.left, rect.top), rect, location)
}

/// The call also sets `GUARD_AREA`.
pub(crate) fn set_post(creature: &str, post: &str) -> String {
    format!("AsCreature({creature}).xai:SetGuardArea({post})")
}

/// `quote` writes the name of a class as a Lua string.
pub(crate) fn class_list(
    classes: Classes,
    content: &Content,
    dialect: Dialect,
    quote: impl Fn(&str) -> String,
) -> String {
    let names = content.class_names(classes);
    let member = |name: &String| {
        let member = format!("CreatureClass.{}", name.to_uppercase());
        // The game has no name for this class.
        if dialect.lacks(&member) { Classes::OTHER.mask().to_string() } else { member }
    };
    match dialect {
        Dialect::Older if names.is_empty() => "0".to_owned(),
        Dialect::Older => names.iter().map(member).collect::<Vec<_>>().join(" + "),
        Dialect::Later | Dialect::Current => {
            format!("{{{}}}", names.iter().map(|name| quote(name)).collect::<Vec<_>>().join(", "))
        }
    }
}

pub(crate) fn set_enemies(creature: &str, class_list: &str) -> String {
    format!("SetEnemy({creature}, {class_list})")
}
