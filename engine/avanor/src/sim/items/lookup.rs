//! Finding rows in a world's item tables. Where it declares none of a sort, version 85's are used.

use watchpost_core::name::Name;

use super::{
    Design, Enchantment, FixedItem, ItemTables, KindRules, Material, TrapLoad, stock::STOCK,
};
use crate::sim::{
    Content, InvalidState, ItemKind, ItemSpec, ItemTerms, ItemType, ResistanceId, is_same_id,
    narrow,
};

/// The types that a world adds are numbered from here, well above the game's own.
const FIRST_OWN_TYPE: i32 = 1000;
const MAX_TYPES: usize = 5000;

impl ItemTables {
    fn own_or_stock(&self, is_declared: impl FnOnce(&Self) -> bool) -> &Self {
        if is_declared(self) { self } else { &STOCK }
    }

    pub(crate) fn type_named(&self, id: &str) -> Option<ItemType> {
        let own = self.type_ids.iter().find(|(own, _)| own.as_str() == id);
        own.map(|&(_, sort)| sort).or_else(|| ItemType::from_name(id))
    }

    /// The type with this id, which is added if it is new.
    pub(crate) fn declare_type(&mut self, id: &Name) -> Result<ItemType, InvalidState> {
        if let Some(&(_, sort)) = self.type_ids.iter().find(|(own, _)| own == id) {
            return Ok(sort);
        }
        if self.type_ids.len() >= MAX_TYPES {
            return Err(InvalidState(format!("there are over {MAX_TYPES} item types")));
        }
        let next = ItemType(FIRST_OWN_TYPE + i32::try_from(self.type_ids.len()).unwrap_or(0));
        let sort = ItemType::from_name(id).unwrap_or(next);
        self.type_ids.push((id.clone(), sort));
        Ok(sort)
    }

    /// Gives a type's id as today's scripts spell it.
    pub(crate) fn type_id(&self, sort: ItemType) -> Name {
        let known = self.type_ids.iter().chain(&STOCK.type_ids).find(|(_, known)| *known == sort);
        let stock = || ItemType::all().find(|(_, stock)| *stock == sort);
        known
            .map(|(id, _)| id.clone())
            .or_else(|| Some(stock()?.0.to_lowercase().into()))
            .unwrap_or_default()
    }

    pub(crate) fn designs_of(&self, kind: ItemKind) -> impl Iterator<Item = &Design> + Clone {
        let tables = self.own_or_stock(|own| own.designs.iter().any(|design| design.kind == kind));
        tables.designs.iter().filter(move |design| design.kind == kind)
    }

    pub(crate) fn design(&self, kinds: ItemKind, sort: ItemType) -> Option<&Design> {
        let mut designs = self.designs.iter().chain(&STOCK.designs);
        designs.find(|design| design.sort == sort && kinds.intersects(design.kind))
    }

    /// The materials of a set, or the one with this id.
    pub(crate) fn materials_of<'a>(
        &'a self,
        id: &'a Name,
    ) -> impl Iterator<Item = &'a Material> + Clone {
        let members = move |tables: &'a Self| {
            let ids = tables.material_sets.get(id).map_or(std::slice::from_ref(id), Vec::as_slice);
            tables.materials.iter().filter(move |material| ids.contains(&material.id))
        };
        members(if members(self).next().is_some() { self } else { &STOCK })
    }

    pub(super) fn ring_enchantments(&self) -> &[Enchantment] {
        &self.own_or_stock(|own| !own.ring_enchantments.is_empty()).ring_enchantments
    }

    pub(crate) fn ring_granting(&self, resistance: ResistanceId) -> Option<&Enchantment> {
        self.ring_enchantments().iter().find(|enchantment| {
            let granted = &enchantment.grants.resistances;
            granted.iter().any(|&(id, dice)| id == resistance && dice.max() > 0)
        })
    }

    /// A world with designs of its own has only the enchantments that it declares.
    pub(super) fn armour_enchantments(&self) -> &[Enchantment] {
        let is_declared =
            |own: &Self| !own.designs.is_empty() || !own.armour_enchantments.is_empty();
        &self.own_or_stock(is_declared).armour_enchantments
    }

    /// Those of one kind that may be drawn at random.
    pub(super) fn fixed_of(&self, kind: ItemKind) -> impl Iterator<Item = &FixedItem> + Clone {
        let is_drawn = move |fixed: &&FixedItem| fixed.spec.kind == kind && fixed.chance > 0;
        self.own_or_stock(|own| own.fixed.iter().any(|fixed| is_drawn(&fixed)))
            .fixed
            .iter()
            .filter(is_drawn)
    }

    pub(super) fn all_fixed(&self) -> impl Iterator<Item = &FixedItem> {
        self.fixed.iter().chain(&STOCK.fixed)
    }

    pub(crate) fn fixed_named(&self, kinds: ItemKind, id: &str) -> Option<&FixedItem> {
        self.all_fixed()
            .find(|fixed| fixed.spec.is(kinds) && is_same_id(id, &fixed.spec.content_id))
    }

    /// The potion that version 85 gives this number.
    pub(crate) fn stock_potion(number: usize) -> Option<&'static FixedItem> {
        STOCK.fixed.iter().filter(|fixed| fixed.spec.kind == ItemKind::POTION).nth(number)
    }

    pub(super) fn trap_load(&self, trap_type: &str) -> Option<&TrapLoad> {
        let mut loads = self.trap_loads.iter().chain(&STOCK.trap_loads);
        loads.find(|load| is_same_id(trap_type, &load.trap_type))
    }

    /// The first sort of missile that is shot with this skill.
    pub(crate) fn missile_for(&self, skill: &str) -> Option<ItemType> {
        let is_shot =
            |design: &&Design| design.launcher.as_ref().is_some_and(|id| is_same_id(id, skill));
        self.designs_of(ItemKind::MISSILE).find(is_shot).map(|design| design.sort)
    }
}

impl Content {
    /// Gives an item this world's rules for its kind and prices for its brands, if it has its own.
    pub(crate) fn set_terms(&self, spec: &mut ItemSpec) {
        let declared = &self.items.kind_rules;
        if declared.is_empty() && self.brands.is_empty() {
            return;
        }
        let rules = if declared.is_empty() {
            KindRules::stock(spec.kind)
        } else {
            KindRules::among(declared, spec.kind)
        };
        let brand_worth =
            narrow(self.brands_of(spec.brands).map(|brand| i64::from(brand.worth)).sum());
        spec.terms = Some(ItemTerms { rules, brand_worth });
    }
}
