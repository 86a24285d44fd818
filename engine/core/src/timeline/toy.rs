//! A small simulation for tests: sentries on a line, who drift, rest and hit their neighbours.

use crate::{
    explanation::{Log, Phrase, Stage, Topic, Verdict, Who},
    hash::StateHash,
    rng::Rng,
    say,
    simulation::{Act, ActorId, Choice, Refusal, Simulation, Spot, Step, Terms, Turn, Vitals},
    wpsave::{GameNumber, Loaded, Migrated, Storable, Stored},
};

pub(crate) const WALK: Choice = Choice(0);
pub(crate) const REST: Choice = Choice(1);
pub(crate) const HIT: Choice = Choice(2);
/// The flag that keeps a sentry still.
pub(crate) const ASLEEP: u32 = 1;
/// The flag that a blow sets.
pub(crate) const HURT: u32 = 2;
const LEASH: i32 = 4;

#[derive(Clone, Debug, Hash)]
struct Sentry {
    x: i32,
    hp: i64,
    flags: u32,
    enemy: Option<ActorId>,
    last_moved: Turn,
}

pub(crate) type Toy = Corrected<{ u64::MAX }>;

/// The toy as a later release runs it: from some turn on, its last sentry no longer acts.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Corrected<const FROM_TURN: u64> {
    rng: Rng,
    turn: Turn,
    actions: u64,
    next: usize,
    sentries: Vec<Sentry>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Tweak {
    Hp(u32, i64),
    Flags(u32, u32),
}

fn spot(x: i32) -> Spot {
    Spot { map: 0, x, y: 0 }
}

fn id(index: usize) -> ActorId {
    ActorId(index.try_into().unwrap())
}

impl<const FROM_TURN: u64> Corrected<FROM_TURN> {
    pub(crate) fn new(seed: u64) -> Self {
        let turn = Turn(10);
        let sentry = |x| Sentry { x, hp: 20, flags: 0, enemy: None, last_moved: turn };
        let sentries = [-2, 0, 1, 2].map(sentry).to_vec();
        Self { rng: Rng::new(seed), turn, actions: 0, next: 0, sentries }
    }

    fn act(&mut self, index: usize, log: &mut Log) -> Act {
        let (actor, from) = (id(index), self.sentries[index].x);
        let overruled = from.abs() >= LEASH;
        let intended = from + if overruled { -from.signum() } else { self.rng.between(-1, 1) };
        let blocker = self.sentries.iter().position(|other| other.hp > 0 && other.x == intended);
        let choice = match blocker {
            _ if self.sentries[index].flags & ASLEEP != 0 => REST,
            Some(other) if other != index && self.rng.chance(1, 2) => {
                self.sentries[index].enemy = Some(id(other));
                self.sentries[other].hp -= 1;
                self.sentries[other].flags |= HURT;
                log.event(self.turn, Topic::Combat, Some(id(other)), || say!["is hit"]);
                HIT
            }
            Some(_) => REST,
            None => {
                (self.sentries[index].x, self.sentries[index].last_moved) = (intended, self.turn);
                WALK
            }
        };
        log.begin(actor, self.turn, || Who { id: actor, name: "sentry".into() });
        let stage = Stage::named(Self::CHOICES[usize::from(choice.0)]);
        log.line(stage, Verdict::Taken, || say!["towards ", spot(intended)]);
        log.end();
        self.actions += 1;
        let (from, intended, to) = (spot(from), spot(intended), spot(self.sentries[index].x));
        Act { actor, choice, overruled, from, intended, to, goal: None }
    }
}

impl<const FROM_TURN: u64> Simulation for Corrected<FROM_TURN> {
    type Snapshot = Self;
    type Edit = Tweak;

    const CHOICES: &'static [&'static str] = &["walk", "rest", "hit"];
    const FLAGS: [&'static str; 16] =
        ["ASLEEP", "HURT", "", "", "", "", "", "", "", "", "", "", "", "", "", ""];

    const TERMS: Terms = Terms { area: Some("post"), resource: None, overruler: Some("leash") };

    fn turn(&self) -> Turn {
        self.turn
    }

    fn actions(&self) -> u64 {
        self.actions
    }

    fn step(&mut self, log: &mut Log) -> Step {
        let index = self.next;
        self.next += 1;
        let acting = self.sentries.len() - usize::from(self.turn.0 >= FROM_TURN);
        match self.sentries[..acting].get(index) {
            Some(sentry) if sentry.hp > 0 => Step::Acted(self.act(index, log)),
            Some(_) => Step::Upkeep,
            None => {
                (self.next, self.turn) = (0, self.turn + 1);
                Step::NewTurn
            }
        }
    }

    fn apply(&mut self, edit: &Tweak, _: &mut Log) -> Result<Phrase, Refusal> {
        let (Tweak::Hp(index, _) | Tweak::Flags(index, _)) = *edit;
        let sentry = self.sentries.get_mut(index as usize);
        let sentry = sentry.ok_or_else(|| Refusal("no such sentry".to_owned()))?;
        match *edit {
            Tweak::Hp(_, hp) => sentry.hp = hp,
            Tweak::Flags(_, flags) => sentry.flags = flags,
        }
        Ok(say![format!("{edit:?}")])
    }

    fn snapshot(&self) -> Self {
        self.clone()
    }

    fn restore(&mut self, snapshot: &Self) {
        self.clone_from(snapshot);
    }

    fn weigh(_: &Self, _: Option<&Self>) -> usize {
        100
    }

    fn state_hash(&self) -> StateHash {
        StateHash::of(self)
    }

    fn for_each_actor(&self, visit: &mut dyn FnMut(ActorId, Vitals)) {
        for actor in (0..self.sentries.len()).map(id) {
            if let Some(vitals) = self.vitals(actor) {
                visit(actor, vitals);
            }
        }
    }

    fn vitals(&self, actor: ActorId) -> Option<Vitals> {
        let &Sentry { x, hp, flags, enemy, last_moved } = self.sentries.get(actor.0 as usize)?;
        let area = Some([spot(1 - LEASH), Spot { y: 1, ..spot(LEASH) }]);
        let vitals = Vitals {
            spot: spot(x),
            hp,
            max_hp: 20,
            resource: 0,
            max_resource: 0,
            flags,
            area,
            enemy,
            last_moved,
        };
        (hp > 0).then_some(vitals)
    }

    fn who(&self, actor: ActorId) -> Option<Who> {
        self.vitals(actor).map(|_| Who { id: actor, name: "sentry".into() })
    }
}

type SentryRecord = (i32, i64, u32, Option<u32>, u64);
type ToyRecord = (u128, u64, u64, u64, Vec<SentryRecord>);

impl<const FROM_TURN: u64> Storable for Corrected<FROM_TURN> {
    type Record = ToyRecord;
    type EditRecord = Tweak;

    const GAME: GameNumber = GameNumber(99);
    const V1_CHOICES: &'static [&'static str] = &["walk", "hit"];
}

impl<const FROM_TURN: u64> Stored<ToyRecord> for Corrected<FROM_TURN> {
    fn store(&self) -> ToyRecord {
        let sentry = |sentry: &Sentry| {
            (sentry.x, sentry.hp, sentry.flags, sentry.enemy.store(), sentry.last_moved.0)
        };
        let sentries = self.sentries.iter().map(sentry).collect();
        (self.rng.store(), self.turn.0, self.actions, self.next.store(), sentries)
    }

    fn load((rng, turn, actions, next, sentries): ToyRecord) -> Loaded<Self> {
        let sentry = |(x, hp, flags, enemy, last_moved): SentryRecord| Sentry {
            x,
            hp,
            flags,
            enemy: enemy.map(ActorId),
            last_moved: Turn(last_moved),
        };
        let sentries = sentries.into_iter().map(sentry).collect();
        Ok(Self {
            rng: Rng::load(rng)?,
            turn: Turn(turn),
            actions,
            next: usize::load(next)?,
            sentries,
        })
    }
}

crate::stored_as! { Tweak as Tweak: Tweak::clone, Some; }

impl Migrated for ToyRecord {
    type V1 = Self;
    type V2 = Self;

    fn from_v1(old: Self) -> Loaded<Self> {
        Ok(old)
    }

    fn from_v2(old: Self) -> Loaded<Self> {
        Ok(old)
    }
}

impl Migrated for Tweak {
    type V1 = Self;
    type V2 = Self;

    fn from_v1(old: Self) -> Loaded<Self> {
        Ok(old)
    }

    fn from_v2(old: Self) -> Loaded<Self> {
        Ok(old)
    }
}
