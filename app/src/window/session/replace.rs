//! Putting a rebuilt world in the place of the one on screen.

use watchpost_core::{
    debugging::{Trigger, moved_line},
    game::Game,
    timeline::{self, Breakpoint, Condition, Scope},
};

use super::{
    camera::Camera,
    counterparts::Counterparts,
    goal::Goal,
    request::{Notice, Rebuilt},
    state::Session,
};

impl<G: Game> Session<G> {
    /// Everything that names an actor or a map by its id is carried over to the new id here.
    pub(super) fn replace(&mut self, rebuilt: Rebuilt<G>) {
        let Rebuilt { mut timeline, log, notes, attachment, playthroughs } = rebuilt;
        let counterparts = Counterparts::between(&self.timeline, &timeline);
        let mut switched_off = 0;
        let (mut breakpoints, rebuilt_game) =
            (std::mem::take(&mut self.timeline.breakpoints), timeline.sim());
        for breakpoint in &mut breakpoints {
            if !(self.carry_over(breakpoint, &counterparts)
                & self.follow_line(breakpoint, rebuilt_game))
            {
                breakpoint.enabled = false;
                switched_off += 1;
            }
        }
        timeline.breakpoints = breakpoints;
        self.filter.map = self.filter.map.and_then(|map| counterparts.map(map));
        if let Some(picked) = &mut self.filter.only {
            *picked = picked.iter().filter_map(|&actor| counterparts.actor(actor)).collect();
        }
        let is_on_player = self.selected().is_some() && self.selected() == self.game().hero();
        let selected = self.selected().and_then(|actor| counterparts.actor(actor));
        let selected = timeline.sim().hero().filter(|_| is_on_player).or(selected);
        let camera = self.camera.clone();
        let was_playing = self.is_playing();

        self.timeline = timeline;
        self.source.notes = notes;
        self.source.attachment = attachment;
        self.playing.branches = playthroughs;
        self.history_file = None;
        self.running = None;
        self.events.clear();
        self.deselect();
        self.refresh(log);

        if let Some(actor) = selected {
            self.select(actor);
        }
        let map = counterparts.map(camera.map).or(self.maps().first().map(|map| map.id));
        self.camera = Camera { map: map.unwrap_or_default(), ..camera };
        if was_playing {
            self.run_toward(Goal::Playing(0.0));
        }
        let played = self.playing.shown.as_ref().filter(|played| !played.steps.is_empty());
        let trouble = played.and_then(|played| played.first_trouble()).map(|(index, _)| index + 1);
        let done = match (played, trouble) {
            (_, Some(step)) => format!("Rebuilt. The scenario now goes wrong at step {step}."),
            (Some(_), None) => "Rebuilt, and the scenario has been played again.".to_owned(),
            (None, None) => {
                format!("Rebuilt, and run to {} {} again.", G::TURN, self.game().turn())
            }
        };
        self.notify(match switched_off {
            0 if trouble.is_some() => Notice::Error(done),
            0 => Notice::Done(done),
            1 => Notice::Error(format!("{done} A breakpoint is switched off: what it watched was not found again.")),
            count => Notice::Error(format!("{done} {count} breakpoints are switched off: what they watched was not found again.")),
        });
    }

    /// Moves a breakpoint on a line to where that line now is. False if the line is gone.
    fn follow_line(&self, breakpoint: &mut Breakpoint, rebuilt: &G) -> bool {
        let Condition::Script(Trigger::Line { at, .. }) = &mut breakpoint.condition else {
            return true;
        };
        let files = self.game().source_file(&at.file).zip(rebuilt.source_file(&at.file));
        let moved = files.and_then(|(old, new)| moved_line(&old.text, &new.text, at.line));
        at.line = moved.unwrap_or(at.line);
        moved.is_some()
    }

    /// Points a breakpoint at the rebuilt world. If its actor or map has no counterpart there, it is
    /// widened so that it keeps no old id, and the result is false.
    fn carry_over(&self, breakpoint: &mut Breakpoint, counterparts: &Counterparts) -> bool {
        match &mut breakpoint.scope {
            Scope::One(actor) => {
                if let Some(counterpart) = counterparts.actor(*actor) {
                    *actor = counterpart;
                    return true;
                }
                let name =
                    self.game().who(*actor).map(|who| who.name.to_string()).unwrap_or_default();
                breakpoint.scope = Scope::All(timeline::Filter { name, ..Default::default() });
                false
            }
            Scope::All(filter) => {
                let Some(map) = filter.map else { return true };
                filter.map = counterparts.map(map);
                filter.map.is_some()
            }
        }
    }
}
