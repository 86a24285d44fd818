//! Everything that the eight stats feed. Ask for an `i64` to get a number, or for a
//! [`Derivation`] to get its terms as well. Division truncates.

use watchpost_core::{
    dice::Dice,
    explanation::{Derivation, Figure},
};

use super::{
    AiFlags, BodyPart, CombatSkillId, Creature, Effect, Item, ItemKind, KnownSpell, Rules, Skill,
    SpellUse, Stat, Switch, Tactic, WeaponSkill, narrow,
};

/// The Perception at which the sight radius grows by one, from 3.
pub(crate) const PERCEPTION_STEPS: [i64; 5] = [5, 10, 20, 50, 90];

fn stat<F: Figure>(creature: &Creature, stat: Stat) -> F {
    F::term(stat.keyword(), creature.stat(stat))
}

fn term<F: Figure>(name: &'static str, value: i32) -> F {
    F::term(name, value.into())
}

fn skill<F: Figure>(creature: &Creature, skill: Skill) -> F {
    F::term(skill.keyword(), creature.training.level(skill))
}

fn for_tactic<F: Figure>(creature: &Creature, bonus: F) -> F {
    bonus.because(|| format!("{} tactic", creature.tactic.keyword()))
}

pub fn max_hp<F: Figure>(creature: &Creature) -> F {
    let rolled: F = term("rolled", creature.rolled_hp);
    rolled.clone() + rolled * stat::<F>(creature, Stat::Toughness) / 20
}

pub fn max_pp<F: Figure>(creature: &Creature) -> F {
    let rolled: F = term("rolled", creature.rolled_pp);
    rolled.clone() + rolled * stat::<F>(creature, Stat::Mana) / 10
}

pub fn pv<F: Figure>(creature: &Creature) -> F {
    let worn =
        term::<F>("rolled", creature.nature.pv) + term::<F>("gear", creature.gear.bonuses.pv);
    (worn + stat::<F>(creature, Stat::Toughness) / 10).because(|| {
        "the wiki counts To / 10 as protection, but a blow is reduced only by the rolled PV and the armour struck".to_owned()
    })
}

/// Gives its DV without the Dodge skill, which counts only in some cases.
pub fn dv<F: Figure>(creature: &Creature) -> F {
    let (dx, tactics) =
        (stat::<F>(creature, Stat::Dexterity), skill::<F>(creature, Skill::Tactics));
    let dodge = match creature.tactic {
        Tactic::Coward => F::from(3) * (dx + tactics) / 2,
        Tactic::Defensive => dx + tactics,
        Tactic::Normal => F::from(2) * dx / 3 + tactics,
        Tactic::Aggressive => dx / 3 + tactics,
        Tactic::Berserker => dx / 10 + tactics,
    };
    let total = term::<F>("rolled", creature.nature.dv)
        + term::<F>("gear", creature.gear.bonuses.dv)
        + for_tactic(creature, dodge);
    match shield_dv::<F>(creature) {
        Some(shield) => total + shield,
        None => total,
    }
    .at_least(1)
}

/// Its DV when nobody in particular attacks: as the game shows it, and against a trap or a missile
/// in flight.
pub fn shown_dv<F: Figure>(creature: &Creature, rules: Rules) -> F {
    if rules.has(Switch::DodgeAlways) && creature.training.level(Skill::Dodge) > 0 {
        dv::<F>(creature) + skill::<F>(creature, Skill::Dodge)
    } else {
        dv(creature)
    }
}

pub(crate) fn shield_dv<F: Figure>(creature: &Creature) -> Option<F> {
    let mut held = creature.gear.worn_on(BodyPart::Hand);
    let shield: F = term("shield", held.find(|item| item.kind == ItemKind::SHIELD)?.dv);
    let training = F::term(
        "shield skill",
        creature.training.bonus(creature.training.combat_skills.shield).reach,
    );
    Some(shield.clone() + shield.min_with(training))
}

/// A stat's share under the creature's tactic, from a row of (divisor, penalty) for each tactic.
fn tactic_share<F: Figure>(creature: &Creature, of: Stat, by_tactic: [(i64, i64); 5]) -> F {
    let (divisor, penalty) = by_tactic[creature.tactic as usize];
    let share = stat::<F>(creature, of) / divisor + skill::<F>(creature, Skill::Tactics);
    for_tactic(creature, if penalty == 0 { share } else { share - penalty })
}

pub fn to_hit<F: Figure>(creature: &Creature) -> F {
    term::<F>("rolled", creature.nature.to_hit)
        + term::<F>("gear", creature.gear.bonuses.to_hit)
        + tactic_share::<F>(creature, Stat::Dexterity, [(10, 5), (7, 3), (4, 0), (3, 0), (2, 0)])
}

/// What is added to the dice of a melee blow.
pub fn damage<F: Figure>(creature: &Creature) -> F {
    term::<F>("gear", creature.gear.bonuses.damage)
        + tactic_share::<F>(creature, Stat::Strength, [(20, 3), (10, 1), (7, 0), (5, 0), (2, 0)])
}

/// The to-hit penalty, never above 0, for swinging something of this weight.
pub(crate) fn unwieldy<F: Figure>(creature: &Creature, weight: i32) -> F {
    let hands = if creature.gear.worn_on(BodyPart::Hand).count() >= 2 { 2 } else { 1 };
    let might = F::from(30) * stat::<F>(creature, Stat::Strength);
    let burden = term::<F>("weight", weight) * F::term("full hands", hands);
    let ratio = might.value() as f64 / burden.value().max(1) as f64;
    #[expect(clippy::cast_possible_truncation, reason = "the game truncates too")]
    let penalty = ((5.0 * ratio.ln()) as i64).min(0);
    F::in_words("5 × ln({} / ({})), but at most 0", [might, burden], penalty)
}

/// What its weight takes from the damage of a blow with this weapon. It is never above 0.
pub(crate) fn unwieldy_damage<F: Figure>(creature: &Creature, weapon: &Item, rules: Rules) -> F {
    if rules.has(Switch::UnwieldyDamage) {
        F::term("unwieldy", unwieldy(creature, weapon.weight)) / 2
    } else {
        F::from(0)
    }
}

/// The to-hit of one melee blow, with a weapon or bare.
pub(crate) fn blow_to_hit<F: Figure>(creature: &Creature, weapon: Option<&Item>) -> F {
    let training =
        weapon.map_or(Some(creature.training.combat_skills.unarmed), |weapon| weapon.skill);
    let training = training.map_or(0, |skill| creature.training.bonus(skill).to_hit);
    let total = F::term("to-hit", to_hit(creature)) + F::term("weapon skill", training);
    match weapon {
        Some(weapon) => total + F::term("unwieldy", unwieldy(creature, weapon.weight)),
        None => total,
    }
}

/// 1000 is one turn; more is slower.
pub fn turn_length<F: Figure>(creature: &Creature) -> F {
    let scaled = |length: F, per_cent: i64| length * per_cent / 100;
    let mut length: F = term("base", creature.nature.turn_length);
    for modifier in creature
        .ailments
        .iter()
        .map(|ailment| &ailment.modifier)
        .filter(|modifier| modifier.slower != 0)
    {
        length =
            length + term::<F>("modifier", modifier.slower).because(|| modifier.called.to_string());
    }
    let (fed, stomach) = (i64::from(creature.nature.nutrition), i64::from(creature.nature.stomach));
    let hunger = match fed {
        _ if 4 * stomach < fed && fed < 8 * stomach => Some((92, "hungry")),
        _ if fed < 2 * stomach => Some((120, "starving")),
        _ if fed > 12 * stomach => Some((110, "overfed")),
        _ => None,
    };
    if let Some((per_cent, state)) = hunger {
        length = scaled(length, per_cent).because(|| state.to_owned());
    }
    let (load, strength) = (i64::from(creature.gear.load), creature.stats.get(Stat::Strength));
    match [(280, 200), (200, 130), (120, 110)].into_iter().find(|step| load >= step.0 * strength) {
        Some((step, per_cent)) => scaled(length, per_cent)
            .because(|| format!("its load of {load} is at least {step} × base St {strength}")),
        None => length.because(|| format!("its load of {load} is under 120 × base St {strength}")),
    }
}

pub(crate) const LIFTED_PER_STRENGTH: i64 = 360;

/// It cannot lift what would bring its load to this.
pub fn lifting_limit<F: Figure>(creature: &Creature) -> F {
    let strength =
        creature.stats.get(Stat::Strength) + creature.gear.bonuses.stats.get(Stat::Strength);
    F::from(LIFTED_PER_STRENGTH) * F::term("St", strength)
}

pub fn sight_radius<F: Figure>(creature: &Creature) -> F {
    let perception = creature.stats.get(Stat::Perception);
    let reached: i64 = PERCEPTION_STEPS.iter().map(|&step| i64::from(perception >= step)).sum();
    (F::from(3) + F::term("Pe steps", reached)).because(|| {
        let steps = PERCEPTION_STEPS.map(|step| step.to_string()).join(", ");
        format!("its base Pe of {perception} has reached {reached} of the steps at {steps}")
    })
}

pub(crate) fn spell_power<F: Figure>(creature: &Creature, known: &KnownSpell, rules: Rules) -> F {
    let power = stat::<F>(creature, Stat::Willpower) + term::<F>("effectivity", known.effectivity);
    if rules.has(Switch::SchoolPower) {
        power + F::term("school", creature.training.school_level(&known.spell))
    } else {
        power
    }
}

/// How many cells away an effect can strike.
pub(crate) fn effect_range<F: Figure>(effect: &Effect, power: i64) -> F {
    let (divisor, bonus) = (i64::from(effect.reach.divisor), i64::from(effect.reach.bonus));
    match divisor {
        _ if !effect.is_bolt() => F::from(effect.is_touch().into()),
        0 => F::from(bonus),
        _ => F::term("power", power) / divisor + bonus,
    }
}

/// `None` for a spell that the AI never casts.
pub(crate) fn spell_cost<F: Figure>(known: &KnownSpell) -> Option<F> {
    if known.spell.used_for == SpellUse::Other {
        return None;
    }
    let divisor = (14 + i64::from(known.effectivity)).max(1);
    let cost = term::<F>("base cost", known.spell.base_cost) * 15 / divisor;
    Some(cost.because(|| format!("the divisor is 14 + effectivity {}", known.effectivity)))
}

/// Gives its chance in a hundred on each try to leave a pit.
pub(crate) fn climbing_chance<F: Figure>(creature: &Creature) -> F {
    F::from(30)
        + skill::<F>(creature, Skill::Climbing) * 5
        + stat::<F>(creature, Stat::Dexterity) * 2
}

/// Pages a turn. Only the hero reads books.
pub(crate) fn reading_speed<F: Figure>(creature: &Creature) -> F {
    skill::<F>(creature, Skill::Literacy) + stat::<F>(creature, Stat::Learning)
}

/// Skills that the hero may improve at each level.
pub(crate) fn skill_picks<F: Figure>(creature: &Creature) -> F {
    (stat::<F>(creature, Stat::Learning) / 5 + 1).at_least(3)
}

/// Each level adds from 1 to this to the rolled HP.
pub(crate) fn hp_growth<F: Figure>(creature: &Creature) -> F {
    stat::<F>(creature, Stat::Toughness) / 5 + 1
}

/// Each level adds from 1 to this to the rolled PP.
pub(crate) fn pp_growth<F: Figure>(creature: &Creature) -> F {
    stat::<F>(creature, Stat::Mana) / 2 + 1
}

/// The rolled HP that a hero with these stats starts with.
pub(crate) fn hero_starting_hp<F: Figure>(creature: &Creature) -> F {
    stat::<F>(creature, Stat::Toughness) / 2 + 3
}

/// The rolled PP that a hero with these stats starts with.
pub(crate) fn hero_starting_pp<F: Figure>(creature: &Creature) -> F {
    stat::<F>(creature, Stat::Mana) / 2 + 1
}

/// What killing it gives, and what a coward compares.
pub fn exp<F: Figure>(creature: &Creature) -> F {
    F::term("base exp", creature.nature.base_exp) + F::term("experience", creature.experience) / 10
}

pub(crate) fn next_level_at<F: Figure>(creature: &Creature) -> F {
    let (base, level) = (creature.nature.base_exp.max(1), f64::from(creature.level.max(1)));
    #[expect(clippy::cast_possible_truncation, reason = "the game truncates too")]
    let needed = (2.0 * base as f64 * level * level * level.sqrt()) as i64;
    F::in_words(
        "2 × {} × {} to the power 2.5",
        [F::term("base exp", base), term("level", creature.level)],
        needed,
    )
}

/// Fixed at birth, before any gear is worn.
pub(crate) fn birth_exp(creature: &Creature) -> i64 {
    let product =
        |factors: [i64; 3]| i64::from(narrow(factors.into_iter().fold(1, i64::saturating_mul)));
    let (nature, shown_pv) = (&creature.nature, pv::<i64>(creature).max(1));
    let worst_blow = nature.dice.max() + damage::<i64>(creature);
    let total = 20
        + product([(to_hit::<i64>(creature) / 10).max(1), worst_blow.max(1), creature.max_hp()])
        + product([dv(creature), shown_pv, shown_pv]) / 10
        + product([nature.dv, nature.pv, nature.pv].map(i64::from));
    narrow(total).into()
}

/// The two thresholds at which a `COWARD` tries to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FleeTest {
    /// A tenth of the enemy's exp.
    pub threat: i64,
    /// Its own exp, times itself and its friends.
    pub confidence: i64,
    /// It counts as hurt at this many HP or fewer: a fifth.
    pub hurt_at: i64,
    pub hp: i64,
}

impl FleeTest {
    pub fn of(creature: &Creature, enemy: &Creature) -> Self {
        let friends =
            if creature.mind.has(AiFlags::ALLOW_PACK) { creature.mind.friends } else { 1 };
        Self {
            threat: enemy.exp() / 10,
            confidence: creature.exp().saturating_mul(friends.into()),
            hurt_at: creature.max_hp() / 5,
            hp: creature.hp,
        }
    }

    pub(crate) fn is_outmatched(self) -> bool {
        self.threat > self.confidence
    }

    pub(crate) fn is_hurt(self) -> bool {
        self.hp <= self.hurt_at
    }
}

/// What a creature can shoot or throw with what it has at the ready.
#[derive(Clone, Debug)]
pub struct Shot {
    pub missile: Item,
    pub skill: CombatSkillId,
    pub range: i64,
    pub to_hit: i64,
    pub damage: Dice,
}

impl Shot {
    pub fn of(creature: &Creature, rules: Rules) -> Option<Self> {
        use super::ItemType;
        let missile = creature.gear.worn_on(BodyPart::Missile).next()?;
        let strength = creature.stats.get(Stat::Strength);
        let own = missile.dice;
        let launcher = creature.gear.worn_on(BodyPart::Launcher).next();
        let (skill, arm_range, dice) = match launcher {
            None => {
                let range = i64::from(creature.nature.throwing_range) + strength / 25;
                (
                    creature.training.combat_skills.throwing,
                    range,
                    Dice { bonus: own.bonus + strength / 10, ..own },
                )
            }
            Some(launcher) => {
                let by_sort = match missile.sort {
                    ItemType::ARROW => Some(WeaponSkill::Bow),
                    ItemType::QUARREL => Some(WeaponSkill::Crossbow),
                    ItemType::ROCK | ItemType::SLING_BULLET => Some(WeaponSkill::Sling),
                    _ => None,
                };
                let skill = missile
                    .launcher
                    .or(by_sort.map(Into::into))
                    .filter(|&skill| launcher.skill == Some(skill))?;
                let Dice { count, sides, bonus } = launcher.dice;
                (
                    skill,
                    0,
                    Dice::new(own.count + count, own.sides.midpoint(sides), own.bonus + bonus),
                )
            }
        };
        let (bonus, archery) =
            (creature.training.bonus(skill), creature.training.level(Skill::Archery));
        let aim = if rules.has(Switch::ShotsUseToHit) {
            to_hit::<i64>(creature) + launcher.map_or(0, |launcher| i64::from(launcher.to_hit))
        } else {
            creature.stats.get(Stat::Dexterity) / 2 + archery * 3
        };
        Some(Self {
            missile: missile.clone(),
            skill,
            range: i64::from(creature.gear.bonuses.range) + arm_range + bonus.reach + archery / 5,
            to_hit: aim + i64::from(missile.to_hit) + bonus.to_hit,
            damage: Dice { bonus: dice.bonus + bonus.damage + archery / 2, ..dice },
        })
    }
}

/// Every derived figure that bears on this creature, by name.
pub fn sheet(creature: &Creature, rules: Rules) -> Vec<(String, Derivation)> {
    let mut sheet = Vec::new();
    let mut add = |name: &str, figure| sheet.push((name.to_owned(), figure));
    add("max HP", max_hp(creature));
    add("max PP", max_pp(creature));
    add("sight radius", sight_radius(creature));
    add("DV", shown_dv(creature, rules));
    add("PV", pv(creature));
    add("to-hit", to_hit(creature));
    add("damage", damage(creature));
    let mut held: Vec<_> = creature.gear.worn_on(BodyPart::Hand).collect();
    held.dedup_by_key(|item| item.id);
    for weapon in held.into_iter().filter(|item| item.is(ItemKind::WEAPON)) {
        add(&format!("to-hit with {}", weapon.name), blow_to_hit(creature, Some(weapon)));
        add(&format!("unwieldy {}", weapon.name), unwieldy(creature, weapon.weight));
        if unwieldy_damage::<i64>(creature, weapon, rules) < 0 {
            add(
                &format!("damage lost with {}", weapon.name),
                unwieldy_damage(creature, weapon, rules),
            );
        }
    }
    add("turn length", turn_length(creature));
    add("lifting limit", lifting_limit(creature));
    add("climbing %", climbing_chance(creature));
    for known in &creature.training.spells {
        let Some(cost) = spell_cost(known) else { continue };
        let (name, power) = (&known.spell.name, spell_power::<Derivation>(creature, known, rules));
        if known.spell.effect.is_bolt() {
            add(&format!("{name}: range"), effect_range(&known.spell.effect, power.value));
        }
        add(&format!("{name}: power"), power);
        add(&format!("{name}: cost"), cost);
    }
    add("exp", exp(creature));
    add("next level at", next_level_at(creature));
    add("most HP gained a level", hp_growth(creature));
    add("most PP gained a level", pp_growth(creature));
    if creature.is_hero() {
        add("pages a turn", reading_speed(creature));
        add("skill picks", skill_picks(creature));
        add("starting HP", hero_starting_hp(creature));
        add("starting PP", hero_starting_pp(creature));
    }
    sheet
}
