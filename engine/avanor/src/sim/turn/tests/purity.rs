//! A run depends on its start and its seed, and on nothing else.

use std::collections::BTreeSet;

use proptest::{prelude::*, test_runner::RngSeed};
use strum::IntoEnumIterator as _;
use watchpost_core::{
    explanation::{Focus, Log},
    rng::Rng,
};

use super::sword;
use crate::sim::{
    AiFlags, Cell, NoScripts, Rect, Room, Rules, Rung, ScriptStep, Sim, Stats, StockSpell, Switch,
    World,
};

fn brawl(seed: u64, flags: [u16; 6], rules: Rules) -> Room {
    let mut room = Room::with_levels(rules, &["a.!.+..b .P.^#.~. c..>#..d", "<.e.. ..=.f"]);
    room.hates('a', 'b').hates('c', 'd').hates('e', 'f').guard('a', 'P', 2, 2).give('b', sword(50));
    room.creature('c').training_mut().learn_spell(StockSpell::FireBolt.spell());
    room.creature('c').rolled_pp = 20;
    for (mark, flags) in ('a'..).zip(flags) {
        room.flags(mark, AiFlags::from_bits_retain(flags.into()));
    }
    *room.world.rng() = Rng::new(seed);
    room
}

fn any_set() -> impl Strategy<Value = Rules> {
    prop::sample::select(Rules::SETS.map(|set| set.rules).to_vec())
}

fn run(world: &mut World, steps: usize, log: &mut Log) {
    for _ in 0..steps {
        Sim::new(world, &mut NoScripts, log).step(|_| ());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 72, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn tracing_and_restoring_change_nothing(seed: u64, flags: [u16; 6], rules in any_set()) {
        let mut quiet = brawl(seed, flags, rules).world;
        let (mut traced, mut log) = (quiet.clone(), Log::new(Focus::Everyone).with_events());
        run(&mut quiet, 600, &mut Log::default());
        run(&mut traced, 300, &mut log);
        traced = World::new(traced.state().clone()).unwrap();
        run(&mut traced, 300, &mut log);
        prop_assert_eq!(log.decisions.len() as u64, quiet.actions);
        prop_assert_eq!(quiet.state_hash(), traced.state_hash());
    }

    #[test]
    fn undoing_an_action_leaves_no_trace(seed: u64, flags: [u16; 6], rules in any_set()) {
        let mut world = brawl(seed, flags, rules).world;
        for _ in 0..60 {
            run(&mut world, 3, &mut Log::default());
            let mut copy = world.undoable_copy();
            for creature in world.living() {
                Sim::new(&mut copy, &mut NoScripts, &mut Log::default()).act(creature.id);
                copy.undo(&world);
                prop_assert!(copy.state() == world.state());
            }
            let places = world.maps().flat_map(|(id, map)| map.bounds().cells().map(move |cell| id.at(cell)));
            for place in places {
                let seen_in = |world: &World| (world.ground(place), world.creature_at(place).map(|creature| creature.id));
                prop_assert_eq!(seen_in(&copy), seen_in(&world));
            }
        }
    }

    #[test]
    fn extreme_figures_never_overflow(
        flags: [u16; 6],
        rules in any_set(),
        figures in prop::array::uniform16(prop::sample::select(vec![i32::MIN, -1, 0, 1, i32::MAX])),
    ) {
        let mut room = brawl(1, flags, rules);
        for (index, mark) in ('a'..='f').enumerate() {
            let mut figures = figures.iter().copied().cycle().skip(index);
            let mut next = || figures.next().unwrap();
            let id = room.id(mark);
            room.world.gear_mut(id).load = next();
            let it = room.creature(mark);
            it.stats = Stats([(); 8].map(|()| next()));
            (it.hp, it.pp, it.experience) = (next().into(), next().into(), next().into());
            (it.rolled_hp, it.rolled_pp, it.level) = (next(), next(), next());
            it.mind.post.rect = Rect { left: next(), top: next(), right: next(), bottom: next() };
            it.mind.hunting = Some(Cell::new(next(), next()));
            it.training_mut().skills.fill_with(|| Some(next()));
            let nature = it.nature_mut();
            (nature.dv, nature.pv, nature.to_hit, nature.turn_length) = (next(), next(), next(), next());
            (nature.base_exp, nature.dice.sides, nature.dice.bonus) = (next().into(), next().into(), next().into());
            nature.resistances.0[..16].fill_with(&mut next);
        }
        run(&mut room.world, 400, &mut Log::new(Focus::Everyone).with_events());
        for creature in room.world.living() {
            prop_assert!(!crate::sim::formulas::sheet(creature, room.world.rules).is_empty());
        }
        prop_assert!(World::new(room.world.state().clone()).is_ok());
    }
}

#[test]
fn another_seed_gives_another_run() {
    let [first, second] = [1, 2].map(|seed| {
        let mut room = brawl(seed, [0x1000; 6], Rules::V85);
        room.run(20);
        room.world.living().map(|creature| creature.place).collect::<Vec<_>>()
    });
    assert_ne!(first, second);
}

/// A brawl in which each condition of `is_at_leisure` is, for someone, the only one that fails.
fn busy_brawl(seed: u64, rules: Rules) -> Room {
    let mut dice = Rng::new(seed);
    let flags = [(); 6].map(|()| u16::try_from(dice.below(1 << 16)).unwrap());
    let mut room = brawl(seed, flags, rules);
    let (leader, post) = (room.id('a'), room.creature('a').place);
    room.creature('d').mind.companion = Some(leader);
    room.creature('b').mind.hunting = Some(post.cell);
    room.creature('c').training_mut().learn_spell(StockSpell::CureLight.spell());
    room.creature('c').hp = 1;
    let (walker, steps) = (room.id('e'), vec![ScriptStep::MovePoint(post)]);
    Sim::new(&mut room.world, &mut NoScripts, &mut Log::default())
        .start_errand(walker, steps, None);
    room.give('f', sword(80));
    room
}

/// A traced action climbs the whole ladder, and an untraced one may skip to its foot.
#[test]
fn skipping_the_upper_rungs_changes_nothing_under_any_rule_set_or_switch() {
    let sets = Rules::SETS.map(|set| set.rules);
    let flipped =
        sets.iter().flat_map(|&set| Switch::iter().map(move |one| set.with(one, !set.has(one))));
    let mut taken = BTreeSet::new();
    for (seed, rules) in (0..).zip(sets.repeat(10).into_iter().chain(flipped)) {
        let mut quiet = busy_brawl(seed, rules).world;
        let mut traced = quiet.clone();
        for _ in 0..200 {
            let quick =
                Sim::new(&mut quiet, &mut NoScripts, &mut Log::default()).step(|action| *action);
            let full = Sim::new(&mut traced, &mut NoScripts, &mut Log::new(Focus::Everyone))
                .step(|action| *action);
            let [quick, full] =
                [quick, full].map(|step| step.action().and_then(|action| action.rung));
            assert_eq!(quick, full, "{rules}, seed {seed}");
            assert!(quiet.state() == traced.state(), "{rules}, seed {seed}");
            taken.extend(full);
        }
    }
    assert_eq!(taken, Rung::iter().collect(), "the room must reach every rung");
}
