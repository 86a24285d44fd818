//! What the ground does to a creature: the tiles that it keeps to, and those that burn it.

use watchpost_core::{
    explanation::{Stage, Verdict},
    name::Name,
    say,
};

use super::{Sim, damage::Means, detail, magic::SURE_HIT};
use crate::sim::{
    Action, CreatureId, DIRECTIONS, Ground, Hazard, LocationId, Place, Rect, Switch, Tile, World,
    formulas, limits,
};

const STAYS_ON: Stage = Stage::named("stays on");
/// No map is wider than this, so nothing that is thrown farther can land on one.
const MAX_SPIT_RANGE: i32 = limits::MAP_SIDE as i32;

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

    /// The hot tiles around a creature that has had its turn act on it.
    pub(super) fn suffer_hot_ground(&mut self, id: CreatureId) {
        if !self.world.rules.has(Switch::HotGround) {
            return;
        }
        let here = self.world[id].place;
        let Some(reach) = self.world.grid(here.location).hazard_reach.map(i32::from) else {
            return;
        };
        let around = Rect::around(here.cell, reach, reach);
        let spits_at_cell = self.world.rules.has(Switch::SpitAtCell);
        let in_reach = self.world.hazards_in(here.location, around).filter(|(source, hazard)| {
            source.cell.steps_to(here.cell) <= hazard.reach.into()
                && (hazard.radiates.is_some() || !spits_at_cell)
        });
        let nearest = in_reach.min_by_key(|(source, _)| source.cell.steps_to(here.cell));
        let nearest = nearest.and_then(|(source, _)| self.world.hot_tile(source));
        if let Some(hot) = &nearest {
            self.radiate(hot, id);
        }
        if spits_at_cell {
            let spitting = self
                .world
                .hazards_in(here.location, around)
                .filter(|(_, hazard)| hazard.can_spit());
            let sources: Vec<_> = spitting.map(|(source, _)| source).collect();
            let source = self.world.rng().pick(&sources).copied();
            if let Some(hot) = source.and_then(|source| self.world.hot_tile(source)) {
                self.spit(&hot);
            }
        } else if let Some(hot) = nearest.filter(|hot| hot.hazard.can_spit()) {
            self.spit(&hot);
        }
    }

    fn radiate(&mut self, HotTile { source, name, hazard }: &HotTile, id: CreatureId) {
        let effect = hazard.radiates.as_ref().and_then(|effect| self.world.content.effect(effect));
        let Some(effect) = effect else { return };
        let steps = i64::from(hazard.reach) + 1;
        let distance = i64::from(source.cell.steps_to(self.world[id].place.cell));
        let power = i64::from(hazard.power) * (steps - distance) / steps;
        if power > 0 || !self.world.rules.has(Switch::SpitAtCell) {
            detail!(
                self,
                "the ",
                name,
                " at ",
                *source,
                " casts ",
                &effect.id,
                " on it, at power ",
                power
            );
            self.work_on(id, &effect, power, &Means::Ground(name.clone()));
        }
    }

    /// Now and then throws the tile's effect in one of the eight directions.
    fn spit(&mut self, HotTile { source, name, hazard }: &HotTile) {
        if !self.world.rng().chance(1, hazard.spit_one_in.into()) {
            return;
        }
        let Some(&direction) = self.world.rng().pick(&DIRECTIONS) else { return };
        let effect = hazard.spits.as_ref().and_then(|effect| self.world.content.effect(effect));
        let Some(effect) = effect else { return };
        let power = i64::from(hazard.power);
        let mut line =
            std::iter::successors(Some(source.cell), |cell| Some(cell.offset(direction)))
                .skip(1)
                .map(|cell| source.location.at(cell));
        let victim = if self.world.rules.has(Switch::SpitAtCell) {
            let passed = self.world.rng().below(hazard.spit_range.clamp(1, MAX_SPIT_RANGE).into());
            let aim = line.nth(usize::try_from(passed).unwrap_or(0));
            let victim = aim.and_then(|aim| Some(self.world.creature_at(aim)?.id));
            let range = formulas::effect_range(&effect, power);
            victim
                .filter(|&victim| !effect.is_bolt() || self.fly(*source, victim, range, SURE_HIT).0)
        } else {
            line.take(usize::try_from(hazard.spit_range).unwrap_or(0))
                .take_while(|&place| !self.world.ground(place).contains(Ground::BLOCKS_MISSILES))
                .find_map(|place| Some(self.world.creature_at(place)?.id))
        };
        if let Some(victim) = victim {
            self.work_on(victim, &effect, power, &Means::Ground(name.clone()));
        }
    }
}

/// A copy of what a tile's harm depends on, as doing that harm may change the world.
struct HotTile {
    source: Place,
    name: Name,
    hazard: Hazard,
}

impl Hazard {
    fn can_spit(&self) -> bool {
        self.spits.is_some() && self.spit_one_in > 0
    }
}

impl World {
    fn hazards_in(
        &self,
        location: LocationId,
        rect: Rect,
    ) -> impl Iterator<Item = (Place, &Hazard)> {
        let places = rect.cells().map(move |cell| location.at(cell));
        places.filter_map(|place| Some((place, self.tile(place)?.hazard.as_ref()?)))
    }

    fn hot_tile(&self, source: Place) -> Option<HotTile> {
        let tile = self.tile(source)?;
        Some(HotTile { source, name: tile.name().into(), hazard: tile.hazard.clone()? })
    }
}
