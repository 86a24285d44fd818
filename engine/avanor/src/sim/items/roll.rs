//! From a row of the tables to an item's figures.

use watchpost_core::{dice::Dice, rng::Rng};

use super::{Base, Design, Enchantment, Figures, FixedItem, Grants, Handler, Material};
use crate::sim::{
    Brands, CombatSkillId, Content, EffectStep, ItemKind, ItemSpec, ItemType, Look, narrow,
};

/// How often in a thousand the skewed roll gives each number of twentieths, from none to all.
const SKEW: [i64; 21] = [751, 50, 40, 30, 20, 12, 12, 12, 11, 10, 9, 8, 7, 6, 5, 4, 4, 3, 3, 2, 1];
/// One item in this many is enchanted, branded or better made.
const SPECIAL_ODDS: i64 = 20;
const RING_WEIGHT: i32 = 3;

/// The bonus, and a share of the most that the dice can throw, which is nearly always none.
pub(super) fn skewed(dice: Dice, rng: &mut Rng) -> i64 {
    let most = dice.thrown() * dice.sides;
    if most == 0 {
        return dice.bonus;
    }
    let twentieths =
        draw(rng, (0..).zip(SKEW), |&(_, share)| share).map_or(0, |(number, _)| number);
    dice.bonus + (twentieths * most + 10) / 20
}

/// One of `rows`, each as likely as its chance.
pub(super) fn draw<T, C: Into<i64>>(
    rng: &mut Rng,
    mut rows: impl Iterator<Item = T> + Clone,
    chance: impl Fn(&T) -> C,
) -> Option<T> {
    let chance = |row: &T| chance(row).into().max(0);
    let mut left = rng.below(rows.clone().map(|row| chance(&row)).sum());
    rows.find(|row| {
        left -= chance(row);
        left < 0
    })
}

impl Figures {
    fn add_to(&self, spec: &mut ItemSpec, mut roll: impl FnMut(Dice) -> i64) {
        let figures = [
            (&mut spec.dv, self.dv),
            (&mut spec.pv, self.pv),
            (&mut spec.to_hit, self.to_hit),
            (&mut spec.range, self.range),
        ];
        for (figure, dice) in figures {
            *figure = narrow(i64::from(*figure) + roll(dice));
        }
        spec.add_dice(Dice { bonus: roll(self.damage), ..self.dice });
    }
}

impl Grants {
    fn add_to(&self, spec: &mut ItemSpec, rng: &mut Rng) {
        for &(stat, dice) in &self.stats {
            spec.stats.add(stat, dice.roll(rng));
        }
        for &(id, dice) in &self.resistances {
            spec.resistances[id] = narrow(i64::from(spec.resistances[id]) + dice.roll(rng));
        }
    }
}

impl Enchantment {
    fn add_to(&self, spec: &mut ItemSpec, rng: &mut Rng) {
        spec.name = self.name.replacen("{}", &spec.name, 1).into();
        spec.base_worth = spec.base_worth.saturating_add(self.worth);
        spec.brands |= self.brands;
        self.figures.add_to(spec, |dice| dice.roll(rng));
        self.grants.add_to(spec, rng);
    }

    /// A ring or an amulet with this enchantment.
    pub(super) fn roll_jewel(&self, kind: ItemKind, rng: &mut Rng) -> ItemSpec {
        let (name, sort) = if kind == ItemKind::NECK {
            ("amulet", ItemType::AMULET)
        } else {
            ("ring", ItemType::RING)
        };
        let mut spec =
            ItemSpec { sort, base_worth: 0, weight: RING_WEIGHT, ..ItemSpec::plain(kind, name) };
        self.add_to(&mut spec, rng);
        spec
    }
}

impl Material {
    fn add_to(&self, spec: &mut ItemSpec, rng: &mut Rng) {
        spec.name = format!("{} {}", self.name, spec.name).into();
        spec.look.colour = self.colour;
        spec.weight = spec.weight.saturating_mul(self.density);
        spec.base_worth = narrow(i64::from(spec.base_worth) * i64::from(self.price) / 10);
        // A material only improves a protection that the item has by its design.
        let improving = |figure: i32, dice| if figure == 0 { Dice::default() } else { dice };
        let dv = improving(spec.dv, self.figures.dv);
        let pv = improving(spec.pv, self.figures.pv);
        Figures { dv, pv, ..self.figures }.add_to(spec, |dice| skewed(dice, rng));
        self.grants.add_to(spec, rng);
    }
}

impl Design {
    /// An item of this design, and how many are in its stack.
    pub(super) fn roll(&self, content: &Content, rng: &mut Rng) -> (ItemSpec, i32) {
        let mut spec = ItemSpec {
            sort: self.sort,
            look: Look::new(self.glyph, 7),
            weight: self.bulk,
            base_worth: self.price,
            skill: self.skill_in(content),
            launcher: self.launcher.as_ref().and_then(|id| content.combat_skills.named(id)),
            ..ItemSpec::plain(self.kind, &self.name)
        };
        self.figures.add_to(&mut spec, |dice| skewed(dice, rng));
        let materials = content.items.materials_of(&self.made_of);
        if let Some(material) = draw(rng, materials, |material| material.chance) {
            material.add_to(&mut spec, rng);
        }
        if rng.chance(1, SPECIAL_ODDS)
            && let Some(enchantment) =
                draw(rng, content.items.armour_enchantments().iter(), |row| row.chance)
            && rng.below(101) > enchantment.rarity.into()
            && spec.is(enchantment.fits)
        {
            enchantment.add_to(&mut spec, rng);
        }
        keep_to_kind(&mut spec);
        if self.kind != ItemKind::MISSILE {
            return (spec, 1);
        }
        let heap =
            if self.on_create == Handler::BuiltIn { finish_missile(&mut spec, rng) } else { 20 };
        spec.weight = spec.weight / 5 + 1;
        (spec, rng.between(3, heap + 2))
    }

    fn skill_in(&self, content: &Content) -> Option<CombatSkillId> {
        if self.kind == ItemKind::SHIELD {
            return Some(content.combat_skills.shield);
        }
        content.combat_skills.named(self.skill.as_ref()?)
    }
}

/// Clears the figures that an item of its kind never has.
fn keep_to_kind(spec: &mut ItemSpec) {
    if spec.is(ItemKind::ARMOUR) {
        spec.dice.bonus = 0;
    }
    if spec.is(ItemKind::ARMOUR | ItemKind::WEAPON) {
        spec.range = 0;
    }
    match spec.kind {
        ItemKind::SHIELD => (spec.pv, spec.to_hit) = (0, 0),
        ItemKind::HAT | ItemKind::CLOAK => spec.to_hit = 0,
        ItemKind::BODY | ItemKind::BOOTS => spec.to_hit = -(spec.weight / 500),
        ItemKind::MISSILEW => (spec.dv, spec.pv) = (0, 0),
        ItemKind::MISSILE => (spec.stats, spec.resistances) = Default::default(),
        _ => {}
    }
}

/// Version 85's rocks, and its branded and better made missiles. Returns the spread of the stack's size.
fn finish_missile(spec: &mut ItemSpec, rng: &mut Rng) -> i32 {
    const BRANDS: [Brands; 4] =
        [Brands::POISON, Brands::FIRE, Brands::UNDEADSLAYER, Brands::ORCSLAYER];
    /// A word for its name, and what it adds to dice, to-hit and range.
    const CRAFTS: [(&str, Dice, i32, i32); 3] = [
        ("seeker", Dice::new(2, 2, 0), 0, 1),
        ("hunter", Dice::fixed(0), 10, 2),
        ("sharp", Dice::new(1, 1, 10), 0, 2),
    ];
    if spec.sort == ItemType::ROCK {
        spec.name = "rock".into();
        spec.to_hit = rng.between(1, 3);
        spec.dice = Dice::new(1, 5, rng.between(1, 2).into());
        (spec.range, spec.weight, spec.base_worth) = (0, 5, 1);
    }
    let is_fletched = matches!(spec.sort, ItemType::ARROW | ItemType::QUARREL);
    let mut heap = 20;
    if (is_fletched || spec.sort == ItemType::SLING_BULLET) && rng.chance(1, SPECIAL_ODDS) {
        spec.brands = rng.pick(&BRANDS).copied().unwrap_or_default();
        heap = 10;
    }
    if rng.chance(1, SPECIAL_ODDS) {
        heap /= 2;
        if is_fletched && let Some(&(word, dice, to_hit, range)) = rng.pick(&CRAFTS) {
            spec.name = format!("{word} {}", spec.name).into();
            spec.add_dice(dice);
            spec.to_hit = spec.to_hit.saturating_add(to_hit);
            spec.range = spec.range.saturating_add(range);
        }
    }
    heap
}

impl FixedItem {
    pub(super) fn roll(&self, content: &Content, rng: &mut Rng) -> ItemSpec {
        let mut spec = self.spec.clone();
        match self.base {
            Base::Nothing => {}
            Base::Design(sort) => {
                spec.skill = content
                    .items
                    .design(spec.kind, sort)
                    .and_then(|design| design.skill_in(content));
            }
            Base::Ring => {
                if let Some(enchantment) = rng.pick(content.items.ring_enchantments()) {
                    spec.base_worth = enchantment.worth;
                    enchantment.figures.add_to(&mut spec, |dice| dice.roll(rng));
                }
            }
        }
        self.grants.add_to(&mut spec, rng);
        // The AI drinks only what heals.
        let heals = |step: &EffectStep| matches!(step, EffectStep::Heals(_));
        let effect = self.effect.as_ref().and_then(|id| content.effect(id));
        spec.effect =
            effect.filter(|effect| spec.kind != ItemKind::POTION || effect.steps.iter().any(heals));
        spec
    }
}
