//! A saved item.

use std::sync::Arc;

use super::{
    layout::Kind,
    node::{Fit, View},
    parts,
    vocabulary::{Vocabulary, no_room},
};
use crate::sim::{
    BodyPart, Corpse, EffectStep, Holder, Item, ItemId, ItemKind, ItemSpec, ItemType,
};

pub(super) fn read(saved: View, kind: Kind, vocabulary: &mut Vocabulary) -> Fit<Item> {
    let mut spec = ItemSpec {
        name: saved.get("name")?.text()?,
        look: parts::look(saved)?,
        kind: ItemKind::from_bits_retain(saved.get("kind")?.bits()?),
        part: BodyPart::from_game(saved.int("body_part")?),
        skill: vocabulary.combat_skill(saved.get("weapon_skill")?)?,
        base_worth: saved.int("worth")?,
        weight: saved.int("weight")?,
        dv: saved.int("dv")?,
        pv: saved.int("pv")?,
        to_hit: saved.int("to_hit")?,
        range: saved.int("range")?,
        dice: parts::dice(saved.get("dice")?)?,
        brands: vocabulary.brands(saved.get("brands")?)?,
        stats: parts::or_default(saved.get("stats")?, parts::stats)?,
        resistances: parts::or_default(saved.get("resistances")?, |resistances| {
            vocabulary.resistances(resistances)
        })?,
        ..ItemSpec::default()
    };
    let sort = saved.get("item_type")?;
    if sort.is_number() {
        spec.sort = ItemType(sort.number()?);
        spec.effect = match kind {
            Kind::Potion => ItemSpec::potion_effect(saved.int("potion")?),
            Kind::Scroll => ItemSpec::scroll_effect(saved.int("scroll")?),
            _ => None,
        };
    } else {
        identify(&mut spec, saved, kind, vocabulary)?;
    }
    Ok(Item {
        id: ItemId(saved.int("guid")?),
        quantity: saved.int("quantity")?,
        spec: Arc::new(spec),
    })
}

/// `None` for anything but a raw corpse.
pub(super) fn rotting(saved: View, item: ItemId, kind: Kind) -> Fit<Option<Corpse>> {
    const RAW: i64 = 0;
    if kind != Kind::Corpse || saved.int::<i64>("preparation")? != RAW {
        return Ok(None);
    }
    let time_left = Corpse::KEEPS_FOR.saturating_sub(saved.int("age")?);
    // Its true holder is found on its first turn.
    Ok(Some(Corpse { item, holder: Holder::Maker, time_left }))
}

/// Adds what follows from the ids that an item has after version 85.
fn identify(spec: &mut ItemSpec, saved: View, kind: Kind, vocabulary: &mut Vocabulary) -> Fit<()> {
    let sort = saved.get("item_type")?;
    if !sort.text()?.is_empty() {
        spec.sort = vocabulary.content.items.declare_type(&sort.text()?).map_err(no_room(sort))?;
    }
    let content = &vocabulary.content;
    content.set_terms(spec);
    let launcher =
        content.items.design(spec.kind, spec.sort).and_then(|design| design.launcher.as_ref());
    spec.launcher = launcher.and_then(|id| content.combat_skills.named(id));
    if !matches!(kind, Kind::Potion | Kind::Scroll | Kind::ContentItem) {
        return Ok(());
    }
    // These subclasses differ in their other fields, but each has its id as its first string.
    let id = saved.rest()?.find_map(|detail| detail.text().ok());
    spec.content_id = id.ok_or_else(|| saved.misfit("should have an id"))?;
    if kind == Kind::ContentItem {
        let mut marks = saved.rest()?.filter_map(View::boolean);
        spec.is_unique = marks.next() == Some(true);
        spec.is_artifact = marks.next() == Some(true);
    } else if let Some(declared) = content.items.fixed_named(spec.kind, &spec.content_id) {
        let effect = declared.effect.as_ref().and_then(|id| content.effect(id));
        // The AI drinks only what heals.
        let heals = |step: &EffectStep| matches!(step, EffectStep::Heals(_));
        spec.effect =
            effect.filter(|effect| kind == Kind::Scroll || effect.steps.iter().any(heals));
    } else {
        let sort = if kind == Kind::Potion { "potion" } else { "scroll" };
        vocabulary.note_unknown(sort, &spec.content_id);
    }
    Ok(())
}
