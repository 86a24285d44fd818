//! Keeps the selection's track up to date around the present, on another thread.

use watchpost_core::{
    progress::Cancelled,
    simulation::ActorId,
    timeline::{Lineage, Track},
};

use crate::window::{game::Game, job::Job, session::Session};

/// How far back the heat map goes, and the least that is kept.
pub const MEMORY_TURNS: u64 = 1000;

#[derive(Default)]
pub struct Follower {
    wanted: Option<(ActorId, Lineage)>,
    /// After a change of branch the old one stays on screen until the new one is ready.
    track: Option<(Track, Lineage)>,
    job: Option<Job<Result<Track, Cancelled>>>,
}

impl Follower {
    pub fn track(&self) -> Option<&Track> {
        self.track.as_ref().map(|(track, _)| track)
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Sees that the track covers `reach` turns on either side of now.
    pub fn update<G: Game>(&mut self, ctx: &egui::Context, session: &Session<G>, reach: u64) {
        let timeline = &session.timeline;
        let wanted = session.selected().map(|actor| (actor, timeline.lineage()));
        if wanted != self.wanted {
            (self.wanted, self.job) = (wanted, None);
            self.track.take_if(|(track, _)| Some(track.actor) != session.selected());
        }
        let Some((actor, lineage)) = wanted else { return };
        if let Some(Ok(track)) = Job::take_result(&mut self.job) {
            self.track = Some((track, lineage));
        }
        if self.job.is_some() || session.progress().is_some() {
            return;
        }
        let now = timeline.now().turn;
        let (from, to) =
            (now.back(reach.max(MEMORY_TURNS)).max(timeline.first_turn()), now + reach);
        let usable = self.track.as_ref().filter(|(track, of)| {
            *of == lineage && (track.start().turn..=track.end().turn).contains(&from)
        });
        if usable
            .is_some_and(|(track, _)| track.end() >= timeline.frontier() || track.end().turn > to)
        {
            return;
        }
        let (known, mut recording) = (usable.map(|(track, _)| track.clone()), timeline.recording());
        // The margin saves starting again at every step back or forth.
        let (from, to) = (from.back(reach), to + reach);
        self.job = Some(Job::spawn(ctx, move |progress| match known {
            Some(mut track) => {
                track.trim(from);
                track.extended(&mut recording, to, progress)
            }
            None => Track::record(&mut recording, actor, [from, to], progress),
        }));
    }
}
