//! Gear that a script meant a creature to have, and that does it no good.

use watchpost_core::{
    findings::{Cause, Finding, Severity},
    say,
};

use super::{Watched, grouped, tracked::Tracked};
use crate::{
    Edit,
    sim::{AiFlags, Creature, Item, ItemKind},
};

const SACRIFICED: Cause =
    Cause::new("gift-sacrificed", "An item that a script gives is sacrificed by its holder");
const NO_MISSILES: Cause = Cause::new("no-missiles", "A launcher with no missiles");

/// `holder` is as it was at the start.
fn sacrificed(
    watched: &Watched,
    tracked: &Tracked,
    holder: &Creature,
    item: &Item,
) -> Option<Finding<Edit>> {
    let end = watched.end.world();
    let given_at = watched
        .lines
        .gifts
        .get(&item.id)
        .filter(|_| item.is_junk() && holder.mind.has(AiFlags::ALLOW_WEAR_ITEM))?;
    // Like items merge into one stack, under one of their ids.
    let is_kept = end.get(holder.id)?.gear.inventory.iter().any(|kept| kept.spec == item.spec);
    if is_kept || end.find_item(item.id).is_some() {
        return None;
    }
    let message = say![
        holder.who(),
        " is given the ",
        item.title(),
        " at ",
        given_at.clone(),
        ", and sacrifices it: ALLOW_WEAR_ITEM gives away any such thing that is not worn and is worth 800 or less. This is worth ",
        item.worth(),
        "."
    ];
    let finding = tracked.finding(
        (Severity::Warning, SACRIFICED),
        (end, holder.place),
        &holder.nature.template,
        message,
    );
    let advice = say![
        "take ALLOW_WEAR_ITEM from ",
        &holder.nature.template,
        ", or make the item when it is handed over"
    ];
    Some(watched.advised(finding, advice, None, watched.lines.of_template(&holder.nature.template)))
}

/// A launcher that a creature got by chance is nobody's mistake.
fn unfed(
    watched: &Watched,
    tracked: &Tracked,
    holder: &Creature,
    launcher: &Item,
) -> Option<Finding<Edit>> {
    let world = watched.start.world();
    if !launcher.is(ItemKind::MISSILEW)
        || holder.gear.inventory.iter().any(|item| item.is(ItemKind::MISSILE))
    {
        return None;
    }
    let equipment = &world.bestiary.get(&holder.nature.template)?.equipment;
    let is_equipped_with = |kind| equipment.iter().any(|piece| piece.kinds == kind);
    let by_template = is_equipped_with(ItemKind::MISSILEW)
        && !is_equipped_with(ItemKind::MISSILE)
        && world.content.is_todays();
    let line =
        watched.lines.gifts.get(&launcher.id).cloned().or_else(|| {
            watched.lines.of_template(&holder.nature.template).filter(|_| by_template)
        })?;
    let message =
        say![holder.who(), " has a ", launcher.title(), ", and nothing to shoot from it."];
    let finding = tracked.finding(
        (Severity::Warning, NO_MISSILES),
        (world, holder.place),
        &holder.nature.template,
        message,
    );
    Some(watched.advised(finding, say!["give it missiles too"], None, Some(line)))
}

pub(super) fn find(watched: &Watched) -> Vec<Finding<Edit>> {
    let world = watched.start.world();
    let holders = watched
        .watch
        .tracked
        .values()
        .filter_map(|tracked| Some((tracked, world.get(tracked.id)?)));
    let held = holders.flat_map(|(tracked, holder)| {
        holder.gear.inventory.iter().map(move |item| (tracked, holder, item))
    });
    // One that has run may have shot all that it had.
    let is_new = world.turn().0 == 0;
    grouped(held.filter_map(|(tracked, holder, item)| {
        sacrificed(watched, tracked, holder, item)
            .or_else(|| is_new.then(|| unfed(watched, tracked, holder, item))?)
    }))
}

#[cfg(test)]
mod tests {
    use super::super::test_support::*;

    #[test]
    fn a_bow_needs_arrows() {
        let archer = "Hall('RANGE', 6) local archer = Guardian('brute', 'bows', 1, 1)
            GiveObjectToCreature(CreateObject(ItemKind.MISSILEW, 1, 9999), archer)";
        only(archer, Severity::Warning, "no-missiles");
        assert_quiet(&format!(
            "{archer} GiveObjectToCreature(CreateObject(ItemKind.MISSILE, 1, 9999), archer)"
        ));
    }
}
