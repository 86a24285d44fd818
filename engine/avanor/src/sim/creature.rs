//! A creature: its nature, its condition, its gear and its mind.

use std::sync::Arc;

use watchpost_core::{
    dice::Dice,
    explanation::Who,
    name::{Name, Origin},
    rng::Rng,
    simulation::{ActorId, Turn, Vitals},
};

use super::{
    AiFlags, Brands, Class, Controller, Gear, Item, Look, Mind, Modifier, Place, Post, Rect,
    Resistance, ResistanceId, Resistances, Stat, Stats, Switch, Tactic, TileId, Training, World,
    formulas, narrow,
};

/// A creature's guid, with the slot in which its world keeps it. A later creature may reuse the slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CreatureId {
    pub guid: ActorId,
    /// Its index in [`super::State::creatures`].
    pub slot: u16,
}

/// The script call that made a creature.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spawn {
    pub function: Name,
    pub origin: Option<Origin>,
    /// The cells that it could have been put on.
    pub rect: Rect,
    pub place: Place,
}

/// What a creature is born with and seldom changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Nature {
    pub name: Name,
    pub template: Name,
    pub group: Name,
    pub look: Look,
    pub class: Class,
    pub dv: i32,
    pub pv: i32,
    pub to_hit: i32,
    pub throwing_range: i32,
    pub dice: Dice,
    /// What its bare attack may also do, each with a chance in a hundred.
    pub melee_brands: Vec<(Brands, i32)>,
    pub resistances: Resistances,
    pub stat_caps: Stats,
    /// 1000 is one turn.
    pub turn_length: i32,
    pub stomach: i32,
    pub nutrition: i32,
    pub base_exp: i64,
    /// The Lua function that gets its events.
    pub handler: Option<Name>,
    /// The handler is also called on every turn and every move.
    pub handles_moves: bool,
    pub spawn: Option<Spawn>,
    /// The tiles that it keeps to. Empty for any.
    pub stays_on: Vec<TileId>,
    /// Its corpse weighs half of this.
    pub weight: i32,
}

/// A modifier that a creature is under.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ailment {
    pub modifier: Arc<Modifier>,
    /// This counts down, and is also how hard a wound bleeds.
    pub strength: i32,
    pub cause: Option<CreatureId>,
}

/// A monster, a townsman or the hero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Creature {
    pub id: CreatureId,
    pub alive: bool,
    /// Change it through the world, which keeps track of who stands where.
    pub place: Place,
    pub last_moved: Turn,
    pub hp: i64,
    pub pp: i64,
    /// `MAX_HP` and `MAX_PP`: the pools before Toughness and Mana scale them.
    pub rolled_hp: i32,
    pub rolled_pp: i32,
    pub experience: i64,
    pub level: i32,
    pub tactic: Tactic,
    pub stats: Stats,
    pub ailments: Vec<Ailment>,
    pub nature: Arc<Nature>,
    pub training: Arc<Training>,
    /// Change it through [`super::World::gear_mut`].
    pub gear: Arc<Gear>,
    pub mind: Mind,
}

impl Creature {
    /// A creature with one hit point and nothing else, to be filled in.
    pub(crate) fn blank(id: CreatureId, place: Place) -> Self {
        Self {
            id,
            alive: true,
            place,
            last_moved: Turn::default(),
            hp: 1,
            pp: 0,
            rolled_hp: 1,
            rolled_pp: 0,
            experience: 0,
            level: 1,
            tactic: Tactic::Normal,
            stats: Stats::default(),
            ailments: Vec::new(),
            nature: Arc::new(Nature {
                throwing_range: 3,
                turn_length: 1000,
                stomach: 500,
                nutrition: 5000,
                ..Nature::default()
            }),
            training: Arc::default(),
            gear: Arc::default(),
            mind: Mind::new(Controller::Standard, AiFlags::empty()),
        }
    }

    pub fn who(&self) -> Who {
        Who { id: self.id.guid, name: self.nature.name.clone() }
    }

    /// Where `PROTECT_AREA` makes intruders its enemies: the post's rectangle, in whatever location it is in.
    pub fn protected_area(&self) -> Option<Post> {
        let area = Post { location: self.place.location, rect: self.mind.post.rect };
        self.mind.has(AiFlags::PROTECT_AREA).then_some(area)
    }

    /// Where `GUARD_AREA` pulls it. Without a post, it heads for the rectangle in the location that it is in.
    pub fn guarded_area(&self) -> Option<Post> {
        let post = self.mind.post;
        let area =
            if post.is_set() { post } else { Post { location: self.place.location, ..post } };
        self.mind.has(AiFlags::GUARD_AREA).then_some(area)
    }

    /// Where the leash pulls it, if it has `GUARD_AREA` and is outside its post.
    pub fn home_when_away(&self) -> Option<Place> {
        let post = self.mind.post;
        (self.mind.has(AiFlags::GUARD_AREA) && !post.contains(self.place)).then(|| post.centre())
    }

    pub fn is_hero(&self) -> bool {
        matches!(self.mind.controller, Controller::Hero)
    }

    pub(crate) fn nature_mut(&mut self) -> &mut Nature {
        Arc::make_mut(&mut self.nature)
    }

    pub(crate) fn training_mut(&mut self) -> &mut Training {
        Arc::make_mut(&mut self.training)
    }

    /// Gives a stat with its gear's bonuses. It is at least 1.
    pub fn stat(&self, stat: Stat) -> i64 {
        (self.stats.get(stat) + self.gear.bonuses.stats.get(stat)).max(1)
    }

    /// Raises a stat as far as its cap, or lowers it unless it is 0 or less already.
    pub(crate) fn change_stat(&mut self, stat: Stat, points: i64) {
        if points < 0 && self.stats.get(stat) <= 0 {
            return;
        }
        let room = (self.nature.stat_caps.get(stat) - self.stats.get(stat)).max(0);
        self.stats.add(stat, points.min(room));
    }

    pub(crate) fn gain_level(&mut self, rng: &mut Rng) {
        let growth: [i64; 2] = [formulas::hp_growth(self), formulas::pp_growth(self)];
        let [hp, pp] = growth.map(|most| narrow(rng.below(most) + 1));
        self.rolled_hp = self.rolled_hp.saturating_add(hp);
        self.rolled_pp = self.rolled_pp.saturating_add(pp);
        self.level += 1;
    }

    pub fn resistance(&self, resistance: impl Into<ResistanceId>) -> i64 {
        let resistance = resistance.into();
        i64::from(self.nature.resistances[resistance])
            + i64::from(self.gear.bonuses.resistances[resistance])
    }

    /// What is left of `damage` after a resistance. A negative resistance adds to it.
    pub(crate) fn resist(&self, resistance: impl Into<ResistanceId>, damage: i64) -> i64 {
        damage.saturating_sub(damage.saturating_mul(self.resistance(resistance)) / 100).max(0)
    }

    /// Whether its load would stay under its limit.
    pub(crate) fn can_bear(&self, item: &Item) -> bool {
        i64::from(self.gear.load) + item.total_weight() < formulas::lifting_limit::<i64>(self)
    }

    pub fn max_hp(&self) -> i64 {
        formulas::max_hp(self)
    }

    pub fn max_pp(&self) -> i64 {
        formulas::max_pp(self)
    }

    pub fn sight_radius(&self) -> i64 {
        formulas::sight_radius(self)
    }

    pub fn exp(&self) -> i64 {
        formulas::exp(self)
    }

    pub fn vitals(&self) -> Vitals {
        let post = Some(self.mind.post).filter(|post| post.is_set());
        let corner = |post: super::Post, x, y| post.location.at(super::Cell::new(x, y)).into();
        Vitals {
            spot: self.place.into(),
            hp: self.hp,
            max_hp: self.max_hp(),
            resource: self.pp,
            max_resource: self.max_pp(),
            flags: self.mind.flags.bits(),
            area: post.map(|p| {
                [corner(p, p.rect.left, p.rect.top), corner(p, p.rect.right, p.rect.bottom)]
            }),
            enemy: self
                .mind
                .last_enemy
                .or(self.mind.personal_enemies.last().copied())
                .map(|id| id.guid),
            last_moved: self.last_moved,
        }
    }
}

impl World {
    /// Whether `other`, in a cell that the creature sees, is not too invisible for it.
    #[inline]
    pub fn notices(&self, creature: &Creature, other: &Creature) -> bool {
        let invisible = other.resistance(Resistance::Invisible);
        let sight = creature.resistance(Resistance::SeeInvisible);
        if self.rules.has(Switch::SeeAnyInvisible) {
            invisible <= 0 || sight > 0
        } else {
            invisible <= sight
        }
    }
}
