//! What runs beside the creatures' own decisions: generators, timers, objects and shops.

use watchpost_core::{name::Name, say};

use super::{Sim, report};
use crate::sim::{AiFlags, Answer, Classes, FlagCause, Hook, LocationId, Place, Runner, narrow};

impl Sim<'_> {
    pub(super) fn run_generator(&mut self, index: u32) {
        let generator = self.world.generators[index as usize].clone();
        let location = generator.location;
        self.world.state.schedule.add(Runner::Generator(index), generator.period);
        if self.world.bestiary.is_empty() {
            self.need_scripts(|world| say!["a generator in ", &world[location].id]);
            return;
        }
        let locals = self
            .world
            .living()
            .filter(|local| local.place.location == location && !local.is_hero());
        let present: Vec<_> = locals.map(|local| local.nature.class.bit).collect();
        let is_scarce = |class: &Classes| {
            let count = present.iter().filter(|&local| local == class).count();
            count < usize::try_from(generator.cap_per_class).unwrap_or(0)
        };
        let scarce = generator.classes.each().filter(is_scarce).collect();
        let area = generator.area.unwrap_or(self.world[location].bounds());
        if let Some(template) = self.world.pick_template(scarce, generator.highest_rank)
            && let Some(place) = self.world.random_place_on(location, area, &generator.born_on)
            && let Ok(id) = self.spawn(&template, place, &Name::default())
        {
            if !generator.stays_on.is_empty() {
                self.world[id].nature_mut().stays_on = generator.stays_on;
            }
            report!(self, Spawn, id, " appears at ", place, " in ", &self.world[place.location].id);
            // Unlike a script's calls, a generator leaves a PEACEFUL creature its enemy classes.
            self.world[id].mind.enemy_classes = self.world.content.default_enemies();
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
        let repeats = self.world.timer_goes_on(answer);
        if self.world.schedule.entries().any(|due| due.runner == runner) {
            // The function set a new timer.
        } else if repeats {
            self.world.state.schedule.add(runner, timer.period);
        } else {
            self.world.location_mut(location).timer = None;
        }
    }

    /// An object waits as long as its function answers, and vanishes without an answer.
    pub(super) fn run_object(&mut self, place: Place) {
        let Some(script) = self.world.feature(place).and_then(|feature| feature.script.clone())
        else {
            return;
        };
        // A save that was opened without its scripts keeps its objects as they are.
        let Some(kind) = self.world.content.object_kinds.get(&script.kind) else {
            return self.need_scripts(|_| say!["the map object ", &script.kind]);
        };
        let answer = match kind.on_run.clone() {
            Some(function) => self.call(Hook::Object { function, place }),
            None => Answer::Nothing,
        };
        if self.world.schedule.entries().any(|due| due.runner == Runner::Object(place)) {
            // The function put a new object in its place.
        } else if let Answer::Number(wait) = answer {
            self.world.schedule_object(place, narrow(wait));
        } else if self.world.feature(place).is_some_and(|feature| feature.script.is_some()) {
            self.world.set_feature(place, None);
        }
    }
}
