//! What the ground does to a creature: the tiles that it keeps to, and those that burn it.

use watchpost_core::{
    explanation::{Stage, Verdict},
    name::Name,
    say,
};

use super::{Sim, damage::Means, detail};
use crate::sim::{Action, CreatureId, DIRECTIONS, Ground, Hazard, Place, Rect, Switch, Tile};

const STAYS_ON: Stage = Stage::named("stays on");

impl Sim<'_> {
    /// Cancels a step off the tiles that it keeps to. One that is off them already moves freely.
    pub(super) fn keep_to_ground(&mut self, action: &mut Action) {
        let creature = &self.world[action.creature];
        let (here, tiles) = (creature.place, &creature.nature.stays_on);
        if !self.world.rules.has(Switch::StaysOn) || tiles.is_empty() {
            return;
        }
        let is_its_own =
            |place| self.world.tile_id(place).is_some_and(|tile| tiles.contains(&tile));
        let chosen = action.chosen;
        let is_blow = self.world.creature_at(chosen).is_some();
        if !is_its_own(here) {
            self.log.line(STAYS_ON, Verdict::Skipped, || say!["it is off its tiles already"]);
        } else if is_its_own(chosen) || is_blow {
            self.log.line(STAYS_ON, Verdict::Skipped, || say!["it is not stepping off its tiles"]);
        } else {
            self.log.line(STAYS_ON, Verdict::Taken, || {
                let tile = self.world.tile(chosen).map_or("off the map".to_owned(), Tile::name);
                say![
                    chosen,
                    " is ",
                    tile,
                    ", which it does not stay on, so the step is cancelled (an inferred rule)"
                ]
            });
            (action.kept_off, action.chosen) = (Some(chosen.cell), here);
        }
    }

    /// The nearest hot tile within its reach acts on a creature that has had its turn.
    pub(super) fn suffer_hot_ground(&mut self, id: CreatureId) {
        if !self.world.rules.has(Switch::HotGround) {
            return;
        }
        let here = self.world[id].place;
        let Some(reach) = self.world.grid(here.location).hazard_reach.map(i32::from) else {
            return;
        };
        let hot = Rect::around(here.cell, reach, reach).cells().filter_map(|cell| {
            let tile = self.world.tile(here.location.at(cell))?;
            let distance = cell.steps_to(here.cell);
            let hazard = tile.hazard.as_ref().filter(|hazard| distance <= hazard.reach.into())?;
            Some((distance, here.location.at(cell), tile, hazard))
        });
        let Some((distance, source, tile, hazard)) = hot.min_by_key(|found| found.0) else {
            return;
        };
        let (tile, hazard) = (Name::from(tile.name()), hazard.clone());
        if let Some(effect) =
            hazard.radiates.as_ref().and_then(|effect| self.world.content.effect(effect))
        {
            let steps = i64::from(hazard.reach) + 1;
            let power = i64::from(hazard.power) * (steps - i64::from(distance)) / steps;
            detail!(
                self,
                "the ",
                &tile,
                " at ",
                source,
                " casts ",
                &effect.id,
                " on it, at power ",
                power
            );
            self.work_on(id, &effect, power, &Means::Ground(tile.clone()));
        }
        if hazard.spits.is_some()
            && hazard.spit_one_in > 0
            && self.world.rng().chance(1, hazard.spit_one_in.into())
        {
            self.spit(source, &hazard, tile);
        }
    }

    /// Strikes the first creature in a random direction.
    fn spit(&mut self, source: Place, hazard: &Hazard, tile: Name) {
        let Some(&direction) = self.world.rng().pick(&DIRECTIONS) else { return };
        let cells = std::iter::successors(Some(source.cell), |cell| Some(cell.offset(direction)));
        let victim = (cells.skip(1).take(usize::try_from(hazard.spit_range).unwrap_or(0)))
            .map(|cell| source.location.at(cell))
            .take_while(|&place| !self.world.ground(place).contains(Ground::BLOCKS_MISSILES))
            .find_map(|place| Some(self.world.creature_at(place)?.id));
        let effect = hazard.spits.as_ref().and_then(|effect| self.world.content.effect(effect));
        if let Some((victim, effect)) = victim.zip(effect) {
            self.work_on(victim, &effect, hazard.power.into(), &Means::Ground(tile));
        }
    }
}
