//! What a save's classes, spells and the like stand for: numbers in version 85, and ids after it.

use std::{collections::BTreeSet, sync::Arc};

use watchpost_core::name::Name;

use super::node::{Fit, Misfit, View};
use crate::sim::{
    AilmentKind, Brand, Brands, Class, Classes, CombatSkill, CombatSkillId, Content, Effect,
    InvalidState, Modifier, Resistances, Spell, StockSpell, TrapHarm, TrapKind, TrapType,
    WeaponSkill,
};

/// The ids of the stock traps, in the order of [`TrapKind`].
const TRAP_IDS: [&str; TrapKind::COUNT] =
    ["magic_arrow", "fire_bolt", "acid_bolt", "arrow", "teleport", "pit", "spear_pit"];

/// An id that the save uses, and that neither the scripts nor the stock game have.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct UnknownId {
    pub sort: &'static str,
    pub id: Name,
}

/// It starts from what the scripts declare, if they are given, and adds what else the save names.
/// Declaring an id again keeps its number, so scripts that come later agree with it.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub content: Content,
    pub unknown: BTreeSet<UnknownId>,
    scripts_declare_classes: bool,
}

impl Vocabulary {
    pub(super) fn new(content: Content) -> Self {
        let scripts_declare_classes = !content.classes.is_empty();
        Self { content, unknown: BTreeSet::new(), scripts_declare_classes }
    }

    pub(crate) fn note_unknown(&mut self, sort: &'static str, id: &Name) {
        self.unknown.insert(UnknownId { sort, id: id.clone() });
    }

    pub(super) fn class(&mut self, saved: View) -> Fit<Class> {
        if saved.is_number() {
            return Ok(Classes::from_mask(saved.bits()?).into());
        }
        let id = saved.text()?;
        if id.is_empty() {
            return Ok(Class::default());
        }
        let is_new = self.content.classes.iter().all(|rule| rule.class.name != id);
        if is_new && self.scripts_declare_classes {
            self.note_unknown("class", &id);
        }
        let rule = self.content.declare_class(&id).map_err(no_room(saved))?;
        if is_new && !self.scripts_declare_classes {
            let stock = Content::default();
            rule.is_enemy = stock.default_enemies().contains(rule.class.bit);
            rule.is_folk = rule.is_enemy && !stock.guardian_enemies().contains(rule.class.bit);
            rule.has_no_corpse = !stock.leaves_corpse(rule.class.bit);
        }
        Ok(rule.class.clone())
    }

    pub(super) fn classes(&mut self, saved: View) -> Fit<Classes> {
        if saved.is_number() {
            return saved.bits().map(Classes::from_mask);
        }
        saved.get("ids")?.list()?.map(|id| Ok(self.class(id)?.bit)).collect()
    }

    pub(super) fn resistances(&mut self, saved: View) -> Fit<Resistances> {
        let Some(entries) = saved.find("by_id")? else {
            return saved.get("values")?.numbers().map(Resistances::of_stock);
        };
        let mut resistances = Resistances::default();
        for entry in entries.list()? {
            let id = entry.get("key")?.text()?;
            let resistance = self.content.declare_resistance(&id).map_err(no_room(saved))?;
            resistances[resistance] = entry.int("value")?;
        }
        Ok(resistances)
    }

    pub(crate) fn brands(&mut self, saved: View) -> Fit<Brands> {
        if saved.is_number() {
            return Ok(Brands::from_bits_retain(saved.bits()?.into()));
        }
        let mut brands = Brands::empty();
        for id in saved.get("ids")?.list()? {
            let id = id.text()?;
            if self.content.brand_named(&id).is_none() {
                self.note_unknown("brand", &id);
                let inert = Brand { id: id.clone(), ..Brand::default() };
                self.content.declare_brand(inert).map_err(no_room(saved))?;
            }
            brands |= self.content.brand_named(&id).unwrap_or_default();
        }
        Ok(brands)
    }

    pub(crate) fn combat_skill(&mut self, saved: View) -> Fit<Option<CombatSkillId>> {
        if saved.is_number() {
            return Ok(WeaponSkill::from_number(saved.number()?).map(Into::into));
        }
        let id = saved.text()?;
        let known = self.content.combat_skills.named(&id);
        if known.is_some() || id.is_empty() {
            return Ok(known);
        }
        self.note_unknown("weapon skill", &id);
        let inert = CombatSkill { id, by_level: Default::default() };
        let declared = Arc::make_mut(&mut self.content.combat_skills).declare(inert);
        declared.map(Some).map_err(no_room(saved))
    }

    pub(super) fn spell(&mut self, saved: View) -> Fit<Option<Arc<Spell>>> {
        if saved.is_number() {
            return Ok(Some(Arc::clone(saved.variant(StockSpell::from_number)?.spell())));
        }
        let id = saved.text()?;
        let spell = self.content.spell(&id);
        if spell.is_none() {
            self.note_unknown("spell", &id);
        }
        Ok(spell)
    }

    /// `None` if it is not simulated.
    pub(super) fn modifier(&self, saved: View) -> Fit<Option<Arc<Modifier>>> {
        if saved.is_number() {
            let kind = AilmentKind::from_number(saved.number()?);
            return Ok(kind.map(|kind| Arc::clone(kind.modifier())));
        }
        Ok(self.content.modifier(&saved.text()?))
    }

    pub(super) fn trap(&mut self, saved: View) -> Fit<(TrapKind, Option<Arc<TrapType>>)> {
        if saved.is_number() {
            return Ok((saved.variant(TrapKind::from_number)?, None));
        }
        let id = saved.text()?;
        let stock = TRAP_IDS.iter().position(|stock| *stock == id.as_str());
        let mut declared = self.content.trap_types.iter().find(|known| known.id == id).cloned();
        if stock.is_none() && declared.is_none() {
            self.note_unknown("trap", &id);
            let harm = TrapHarm::Casts(Arc::new(Effect::default()));
            declared = Some(Arc::new(TrapType { id, harm, is_pit: false }));
        }
        Ok((TrapKind::ALL[stock.unwrap_or(0)], declared))
    }
}

pub(super) fn no_room(saved: View) -> impl FnOnce(InvalidState) -> Misfit {
    move |limit| saved.misfit(format_args!("cannot be held: {limit}"))
}
