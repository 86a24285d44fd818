//! A saved AI. Whom and what it remembers stay pointers until the whole file is read.

use std::sync::Arc;

use super::{
    location::Atlas,
    node::{Fit, ObjectId, View},
    parts,
    spans::AiSpans,
    vocabulary::Vocabulary,
};
use crate::sim::{AiFlags, Callee, Cell, Controller, Errand, ItemKind, Mind, Post, ScriptStep};

/// Saved only after version 85.
#[derive(Default)]
pub(super) struct Memories {
    pub companion: Option<ObjectId>,
    pub last_enemy: Option<ObjectId>,
    pub personal_enemies: Vec<ObjectId>,
    pub known_traps: Vec<ObjectId>,
    pub last_stairs: Option<ObjectId>,
    /// The hero told it to do something other than follow.
    pub has_order: bool,
}

pub(super) fn read(
    ai: View,
    class: &str,
    atlas: &mut Atlas,
    vocabulary: &mut Vocabulary,
) -> Fit<Mind> {
    let controller = match class {
        "XLuaAI" => Controller::Lua(ai.get("lua_class")?.text()?),
        "XShopKeeperAI" => Controller::Shopkeeper { settled: false },
        _ => Controller::Standard,
    };
    let hunted = Cell::new(ai.int("hunted_x")?, ai.int("hunted_y")?);
    let mut mind = Mind {
        enemy_classes: vocabulary.classes(ai.get("enemy_classes")?)?,
        post: Post {
            location: atlas.id_of(ai.get("post_location")?)?,
            rect: parts::rect(ai.get("post")?)?,
        },
        hunting: ai.get("hunting")?.truth()?.then_some(hunted),
        ..Mind::new(controller, AiFlags::from_bits_retain(ai.get("flags")?.bits()?))
    };
    if let Some(script) = ai.find("script")? {
        let steps: Vec<_> = script.list()?.map(|saved| step(saved, atlas)).collect::<Fit<_>>()?;
        // An empty errand says that the save did not lose the script: there was none.
        if !steps.is_empty() || mind.has(AiFlags::EXECUTE_SCRIPT) {
            // The game moves each finished step to the back, so the first is the one under way.
            mind.errand = Some(Errand { steps: Arc::new(steps), next: 0, origin: None });
        }
    }
    Ok(mind)
}

fn step(saved: View, atlas: &mut Atlas) -> Fit<ScriptStep> {
    let command = saved.get("command")?;
    Ok(match command.number::<i64>()? {
        0 => ScriptStep::Unknown,
        1 => {
            let cell = Cell::new(saved.int("x")?, saved.int("y")?);
            ScriptStep::MovePoint(atlas.id_of(saved.get("location")?)?.at(cell))
        }
        2 => ScriptStep::Call(Callee::Global(saved.get("function")?.text()?)),
        3 => ScriptStep::DropItem(ItemKind::from_bits_retain(saved.get("kinds")?.bits()?)),
        other => return Err(command.misfit(format_args!("cannot be {other}"))),
    })
}

pub(super) fn memories(ai: View) -> Fit<Memories> {
    const NO_COMMAND: i64 = 0;
    const FOLLOW: i64 = 4;
    const LAST_COMMAND: i64 = 5;
    let Some(companion) = ai.find("companion")? else { return Ok(Memories::default()) };
    let companion = companion.shared()?;
    let is_known = |command| (NO_COMMAND..=LAST_COMMAND).contains(&command).then_some(command);
    let command = ai.get("companion_command")?.variant(is_known)?;
    let enemies = ai.get("personal_enemies")?.elements(Mind::MAX_PERSONAL_ENEMIES)?;
    Ok(Memories {
        companion,
        last_enemy: ai.get("last_enemy")?.shared()?,
        personal_enemies: enemies
            .filter_map(|enemy| enemy.shared().transpose())
            .collect::<Fit<_>>()?,
        known_traps: parts::pointers(ai.get("known_traps")?)?,
        last_stairs: ai.get("last_stairs")?.shared()?,
        has_order: companion.is_some() && !matches!(command, NO_COMMAND | FOLLOW),
    })
}

pub(super) fn spans(ai: View) -> Fit<AiSpans> {
    Ok(AiSpans {
        flags: ai.get("flags")?.span(),
        enemy_classes: ai.get("enemy_classes")?.span(),
        post: ai.get("post")?.array()?.map(View::span),
        post_location: ai.get("post_location")?.span(),
    })
}
