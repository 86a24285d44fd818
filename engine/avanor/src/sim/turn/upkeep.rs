//! What runs beside the creatures' own decisions: generators, timers and shops.

use watchpost_core::name::Name;

use super::{Sim, report};
use crate::sim::{
    AiFlags, Answer, AreaKind, Cell, Classes, Controller, CreatureId, FeatureKind, FlagCause, Hook,
    LocationId, Post, Rect, Runner, catalogue,
};

impl Sim<'_> {
    pub(super) fn run_generator(&mut self, index: u32) {
        let generator = self.world.generators[index as usize];
        self.world.state.schedule.add(Runner::Generator(index), generator.period);
        if self.world.bestiary.is_empty() {
            return;
        }
        let mut counts = [0; 32];
        for local in self
            .world
            .living()
            .filter(|it| it.place.location == generator.location && !it.is_hero())
        {
            counts[local.nature.class.bits().checked_ilog2().unwrap_or(0) as usize] += 1;
        }
        let is_scarce = |class: &Classes| {
            counts[class.bits().trailing_zeros() as usize % 32] < generator.cap_per_class
        };
        let bounds = self.world[generator.location].bounds();
        if let Some(template) = self.world.pick_template(
            generator.classes.iter().filter(is_scarce).collect(),
            generator.highest_rank,
        ) && let Some(place) = self.world.random_free_place(generator.location, bounds)
            && let Ok(id) = self.world.spawn(&template, place, &Name::default())
        {
            report!(self, Spawn, id, " appears at ", place, " in ", &self.world[place.location].id);
            // Unlike a script's calls, a generator leaves a PEACEFUL creature its enemy classes.
            self.world[id].mind.enemy_classes = Classes::DEFAULT_ENEMIES;
            self.set_flags(
                id,
                template.flags | AiFlags::ALLOW_MOVE_WAY_DOWN,
                FlagCause::Generator,
                None,
            );
        }
    }

    pub(super) fn run_timer(&mut self, location: LocationId) {
        let Some(timer) = self.world[location].timer.clone() else { return };
        let answer = self.call(Hook::Timer { function: timer.function, location });
        let runner = Runner::Timer(location);
        if self.world.schedule.entries().any(|due| due.runner == runner) {
            // The function set a new timer.
        } else if matches!(answer, Answer::Nothing | Answer::Number(0) | Answer::Bool(_)) {
            self.world.state.locations[location.index()].timer = None;
        } else {
            self.world.state.schedule.add(runner, timer.period);
        }
    }

    /// A keeper restocks now and then, and on its first turn takes its place inside the door.
    pub(super) fn mind_shop(&mut self, id: CreatureId) {
        let here = self.world[id].place;
        let shop = self.world[here.location].areas.iter().find_map(|area| match area.kind {
            AreaKind::Shop { keeper, stock } if keeper == Some(id.guid) => Some((area.rect, stock)),
            _ => None,
        });
        let Some((floor, stock)) = shop else { return };
        if self.world.pile(here).is_empty()
            && self.world.rng().chance(1, 50)
            && floor.contains(here.cell)
            && let Some(item) = catalogue::random_item(self.world, stock, None)
        {
            self.world.drop_item(here, item);
        }
        if self.world[id].mind.controller == (Controller::Shopkeeper { settled: false }) {
            self.world[id].mind.controller = Controller::Shopkeeper { settled: true };
            if let Some(Cell { x, y }) = self.threshold(here.location, floor) {
                self.world[id].mind.post =
                    Post { location: here.location, rect: Rect::sized(x - 1, y - 1, 3, 3) };
            }
        }
    }

    /// The cell of a shop's floor that is next to its door.
    fn threshold(&self, location: LocationId, floor: Rect) -> Option<Cell> {
        floor.intersection(self.world[location].bounds()).cells().next()?;
        let inside = |cell: Cell| {
            Cell::new(
                cell.x.clamp(floor.left, floor.right - 1),
                cell.y.clamp(floor.top, floor.bottom - 1),
            )
        };
        let doors = self.world[location]
            .features
            .iter()
            .filter(|(_, it)| matches!(it.kind, FeatureKind::Door { .. }));
        doors
            .map(|(&door, _)| (door, inside(door)))
            .find(|(door, step)| door.steps_to(*step) == 1)
            .map(|(_, step)| step)
    }
}
