//! Figures of a level's monsters, tick by tick.

use std::collections::BTreeMap;

use strum::IntoEnumIterator as _;
use watchpost_core::{
    progress::{Cancelled, Progress},
    simulation::{ActorId, Simulation as _, Turn},
    table::{Datum, Table},
    timeline::Recording,
};

use crate::sim::{
    World,
    monster::{Life, Mode, Monster},
    space::whole,
};

/// A long run is sampled at about this many ticks.
const MOST_SAMPLES: u64 = 400;

/// What a plot shows of the monsters over time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum Measure {
    #[default]
    Distance,
    Height,
    Health,
    States,
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Distance => "Distance to goal",
            Self::Height => "Height",
            Self::Health => "Health",
            Self::States => "Monsters in each state",
        }
    }

    fn of(self, world: &World, monster: &Monster) -> Option<f64> {
        match self {
            Self::Distance => Some(world.goal_of(monster)?.level_distance(monster.origin)),
            Self::Height => Some(monster.origin.z),
            Self::Health => Some(monster.health.into()),
            Self::States => None,
        }
    }
}

/// One line of a plot.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub monster: Option<ActorId>,
    /// Each point is a tick and a value.
    pub points: Vec<[f64; 2]>,
}

/// Replays from `first` to `last`. There is a series for each monster, or for each state.
pub fn history(
    mut recording: Recording<World>,
    [first, last]: [Turn; 2],
    measure: Measure,
    progress: &Progress,
) -> Result<Vec<Series>, Cancelled> {
    let stride = last.since(first) / MOST_SAMPLES + 1;
    let turns = (0..).map(|index| first + index * stride).take_while(|turn| *turn < last);
    let mut series = BTreeMap::<_, Vec<_>>::new();
    for turn in turns.chain([last]) {
        recording.go_to(turn, progress)?;
        let world = recording.sim();
        let tick = world.turn().0 as f64;
        let monsters =
            || world.state().monsters.iter().filter(|monster| monster.life != Life::Unspawned);
        if measure == Measure::States {
            for mode in Mode::iter() {
                let count = monsters().filter(|monster| monster.mode() == mode).count();
                series
                    .entry((None, mode.name().to_owned()))
                    .or_default()
                    .push([tick, count as f64]);
            }
        }
        for monster in monsters().filter(|monster| monster.life == Life::Alive) {
            if let Some(value) = measure.of(world, monster) {
                series
                    .entry((Some(monster.id), world.name(monster.id).to_string()))
                    .or_default()
                    .push([tick, value]);
            }
        }
    }
    Ok(series
        .into_iter()
        .map(|((monster, name), points)| Series { name, monster, points })
        .collect())
}

pub fn history_table(series: &[Series]) -> Table {
    let rows = series.iter().flat_map(|series| {
        series.points.iter().map(|&[tick, value]| {
            [Datum::from(series.name.as_str()), i64::from(whole(tick)).into(), value.into()]
        })
    });
    Table::new(["series", "tick", "value"], rows)
}

#[cfg(test)]
mod tests {
    use watchpost_core::{explanation::Log, timeline::Timeline};

    use super::*;
    use crate::sim::tests::sketch::Sketch;

    #[test]
    fn a_patrol_s_distance_falls_by_its_stride() {
        let world = Sketch::floor()
            .monster("gunner", "target=a", 0, 0)
            .corner("targetname=a", 400, 0)
            .start();
        let mut timeline = Timeline::new(world);
        _ = timeline.seek(Turn(2), &mut Log::default());
        let series = history(
            timeline.recording(),
            [Turn(0), Turn(2)],
            Measure::Distance,
            &Progress::default(),
        );
        assert_eq!(series.unwrap()[0].points, [[0.0, 400.0], [1.0, 395.0], [2.0, 390.0]]);
    }
}
