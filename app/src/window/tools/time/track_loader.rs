//! Keeps the selection's track up to date around the present, on another thread.

use watchpost_core::{
    game::Game,
    progress::Cancelled,
    simulation::ActorId,
    timeline::{Lineage, Track},
};

use crate::window::{session::Session, system::Job};

/// How far back the heat map goes, and the least that is kept.
pub(super) const HEAT_TURNS: u64 = 1000;

#[derive(Default)]
pub(super) struct TrackLoader {
    wanted: Option<(ActorId, Lineage)>,
    /// After a change of branch the old one stays on screen until the new one is ready.
    track: Option<(Track, Lineage)>,
    job: Option<Job<Result<Track, Cancelled>>>,
    /// The replay panicked, and would again for the same actor and branch.
    has_failed: bool,
}

impl TrackLoader {
    pub(super) fn track(&self) -> Option<&Track> {
        self.track.as_ref().map(|(track, _)| track)
    }

    pub(super) fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub(super) fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Sees that the track covers `reach` turns on either side of now.
    pub(super) fn update<G: Game>(
        &mut self,
        ctx: &egui::Context,
        session: &Session<G>,
        reach: u64,
    ) {
        let timeline = &session.timeline;
        let wanted = session.selected().map(|actor| (actor, timeline.lineage()));
        if wanted != self.wanted {
            self.wanted = wanted;
            self.job = None;
            self.has_failed = false;
            self.track.take_if(|(track, _)| Some(track.actor) != session.selected());
        }
        let Some((actor, lineage)) = wanted else { return };
        match session.take_outcome(&mut self.job) {
            Some(Ok(Ok(track))) => self.track = Some((track, lineage)),
            Some(Err(_)) => self.has_failed = true,
            _ => {}
        }
        if self.has_failed || self.job.is_some() || session.progress().is_some() {
            return;
        }
        let now = timeline.now().turn;
        let from = now.back(reach.max(HEAT_TURNS)).max(timeline.first_turn());
        let to = now + reach;
        let usable = self.track.as_ref().filter(|(track, of)| {
            *of == lineage && (track.start().turn..=track.end().turn).contains(&from)
        });
        if usable
            .is_some_and(|(track, _)| track.end() >= timeline.frontier() || track.end().turn > to)
        {
            return;
        }
        let known = usable.map(|(track, _)| track.clone());
        let mut recording = timeline.recording();
        // The margin saves starting again at every step back or forth.
        let from = from.back(reach);
        let to = to + reach;
        self.job = Some(Job::spawn(ctx, "Replaying the selection", move |progress| match known {
            Some(mut track) => {
                track.trim(from);
                track.extended(&mut recording, to, progress)
            }
            None => Track::record(&mut recording, actor, [from, to], progress),
        }));
    }
}
