//! What the dead leave besides their gear, and how a corpse rots.

use std::sync::Arc;

use super::Holder;
use crate::sim::{Classes, CreatureId, ItemId, ItemKind, ItemSpec, ItemType, Look, World};

const CORPSE_ODDS: i64 = 5;
/// What a corpse ages in a turn on the ground. In a pack it ages 1.
const AGEING_ON_GROUND: i32 = 4;

/// Version 85's class and template, what such a one may leave, and the odds against it.
const KEEPSAKES: [(Classes, &str, &str, i64); 5] = [
    (Classes::UNDEAD, "skeleton", "bone", 12),
    (Classes::RAT, "rat", "rat_tail", 40),
    (Classes::RAT, "large_rat", "rat_tail", 40),
    (Classes::RAT, "bat", "bat_wing", 40),
    (Classes::RAT, "huge_bat", "bat_wing", 40),
];

/// A corpse that is rotting, and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Corpse {
    pub item: ItemId,
    /// Where it was a turn ago, which saves a search.
    pub holder: Holder,
    /// It vanishes when this is negative.
    pub time_left: i32,
}

impl Corpse {
    /// A corpse keeps this long if its template does not say.
    pub(crate) const KEEPS_FOR: i32 = 100;
}

impl World {
    /// May put a keepsake and a corpse on the cell of one that is dying.
    pub(in crate::sim) fn leave_remains(&mut self, id: CreatureId) {
        let (nature, here) = (Arc::clone(&self[id].nature), self[id].place);
        let content = Arc::clone(&self.content);
        let keepsake = KEEPSAKES.iter().find(|(class, template, ..)| {
            *class == nature.class.bit && *template == nature.template.as_str()
        });
        // Today's game leaves keepsakes to its scripts.
        if !content.is_todays()
            && let Some(&(.., item, odds)) = keepsake
            && self.rng().chance(1, odds)
            && let Some(fixed) = content.items.fixed_named(ItemKind::FOOD, item)
        {
            let item = self.make_fixed(fixed);
            self.drop_item(here, item);
        }
        if self[id].is_hero()
            || !content.leaves_corpse(nature.class.bit)
            || !self.rng().chance(1, CORPSE_ODDS)
        {
            return;
        }
        let weight = nature.weight.max(0) / 2;
        let spec = ItemSpec {
            sort: ItemType::CORPSE,
            look: Look { glyph: '%', ..nature.look },
            weight,
            base_worth: corpse_worth(weight),
            ..ItemSpec::plain(ItemKind::FOOD, &format!("{} corpse", nature.name))
        };
        let corpse = self.new_item(spec, 1);
        let keeps_for =
            self.bestiary.get(&nature.template).and_then(|template| template.corpse_keeps_for);
        let time_left = keeps_for.unwrap_or(Corpse::KEEPS_FOR);
        self.state.corpses.push(Corpse { item: corpse.id, holder: Holder::Floor(here), time_left });
        self.drop_item(here, corpse);
    }

    pub(crate) fn preserve_corpse(&mut self, item: ItemId) {
        self.state.corpses.retain(|corpse| corpse.item != item);
    }

    /// Ages the corpses. It is called once a turn.
    pub(in crate::sim) fn rot_corpses(&mut self) {
        let mut corpses = std::mem::take(&mut self.state.corpses);
        corpses.retain_mut(|corpse| {
            if self.held_by(corpse.holder, corpse.item).is_none() {
                let Some((holder, _)) = self.find_item(corpse.item) else { return false };
                corpse.holder = holder;
            }
            let ageing =
                if matches!(corpse.holder, Holder::Floor(_)) { AGEING_ON_GROUND } else { 1 };
            corpse.time_left = corpse.time_left.saturating_sub(ageing);
            if corpse.time_left < 0 {
                self.take_from(corpse.holder, corpse.item);
            }
            corpse.time_left >= 0
        });
        self.state.corpses = corpses;
    }
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "the game truncates, and the result is below 2^31"
)]
pub(super) fn corpse_worth(weight: i32) -> i32 {
    let weight = f64::from(weight);
    ((weight / ((weight + 7.0) / 5.0).ln() / 10.0) as i32).max(1)
}
