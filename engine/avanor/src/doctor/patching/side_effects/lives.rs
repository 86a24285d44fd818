//! Who lives and who dies, with a patch and without it.

use std::collections::BTreeMap;

use watchpost_core::{
    explanation::Phrase,
    name::{Name, Origin},
    say,
};

use super::named;
use crate::doctor::patching::proof::Trial;

/// With fewer seeds than this, chance cannot be told from the patch.
const FEWEST_SEEDS: usize = 5;

/// What became of the creatures of one spawn line.
struct Toll {
    name: Name,
    location: Name,
    made: usize,
    dead: usize,
}

/// The toll of each spawn line in one run.
pub(crate) struct Lives(BTreeMap<Origin, Toll>);

impl Lives {
    pub(crate) fn of(trial: &Trial) -> Self {
        let (start, end) = (trial.survey.start.world(), trial.survey.observation.world());
        let mut tolls = BTreeMap::new();
        for creature in start.living() {
            let Some(line) = trial.built().line_of(creature) else { continue };
            let toll = tolls.entry(line).or_insert_with(|| Toll {
                name: creature.nature.name.clone(),
                location: start[creature.place.location].id.clone(),
                made: 0,
                dead: 0,
            });
            toll.made += 1;
            toll.dead += usize::from(end.find(creature.id.guid).is_none());
        }
        Self(tolls)
    }
}

/// `runs` has each seed without the patch and with it. Any patch changes the dice of a run, so a
/// line counts only if its toll moves the same way in every seed, and by a quarter of its creatures
/// in all. In a location that `is_near` the patch, one seed may disagree.
pub(crate) fn changed_lives(
    runs: &[(&Lives, Lives)],
    is_near: impl Fn(&Name) -> bool,
) -> Vec<Phrase> {
    let mut by_line = BTreeMap::<_, Vec<_>>::new();
    for (before, after) in runs {
        for (line, old) in &before.0 {
            by_line.entry(line).or_default().extend(after.0.get(line).map(|new| (old, new)));
        }
    }
    let changed = by_line.into_iter().filter_map(|(line, tolls)| {
        let (first, _) = tolls.first().filter(|_| tolls.len() >= FEWEST_SEEDS)?;
        let worse = tolls.iter().filter(|(old, new)| new.dead > old.dead).count();
        let better = tolls.iter().filter(|(old, new)| new.dead < old.dead).count();
        let (made, were_dead, are_dead) = tolls.iter().fold((0, 0, 0), |sums, (old, new)| {
            (sums.0 + new.made, sums.1 + old.dead, sums.2 + new.dead)
        });
        let is_steady = worse.max(better) + usize::from(is_near(&first.location)) >= tolls.len();
        (is_steady && 4 * usize::abs_diff(are_dead, were_dead) >= made).then(|| {
            say![
                named(&first.name, Some(line.clone())),
                if are_dead > were_dead { " dies more often: " } else { " dies less often: " },
                are_dead,
                " of ",
                made,
                " died, against ",
                were_dead,
                " without the patch"
            ]
        })
    });
    changed.collect()
}
