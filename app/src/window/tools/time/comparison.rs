//! The current branch beside another: the first action at which they part, and the other's ghosts.

use egui::{Align2, FontId, Stroke, Ui, vec2};
use lucide_icons::Icon;
use watchpost_core::{
    explanation::{Line, Phrase, Verdict},
    game::{Game, Row},
    progress::Cancelled,
    timeline::{Branch, BranchId, Comparison, Lineage, Moment, Recording, Side},
};

use crate::window::{
    session::{Request, Session},
    system::Job,
    tools::{
        canvas::{Canvas, Layer},
        common::{ladder::ladder, phrase::phrase},
    },
    widgets::Colours,
};

pub(super) const GHOSTS: Layer = Layer {
    name: "Ghosts",
    explanation: "Where the compared branch has each creature at this time, if that is somewhere else.",
    icon: Icon::Ghost,
    colour: |colours| colours.violet,
    starts_on: true,
};

pub(super) struct BranchComparison<G: Game> {
    pub other: BranchId,
    /// These were the two branches' lineages when the work below began.
    lineages: Option<[Lineage; 2]>,
    comparison: Option<Comparison>,
    /// Tests that both branches skip alike are shown too.
    shows_every_test: bool,
    search: Option<Job<Result<Comparison, Cancelled>>>,
    ghosts: Vec<Row>,
    ghosts_at: Option<Moment>,
    /// This is kept from one moment to the next, so that it need only step on.
    ghost_run: Option<Recording<G>>,
    aligning: Option<Job<Result<Recording<G>, Cancelled>>>,
}

impl<G: Game> BranchComparison<G> {
    pub(super) fn with(other: BranchId) -> Self {
        Self {
            other,
            lineages: None,
            comparison: None,
            shows_every_test: false,
            search: None,
            ghosts: Vec::new(),
            ghosts_at: None,
            ghost_run: None,
            aligning: None,
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.search.is_some() || self.aligning.is_some()
    }

    fn other_branch<'a>(&self, session: &'a Session<G>) -> Option<&'a Branch<G>> {
        session.timeline.branches().iter().find(|branch| branch.id == self.other)
    }

    pub(super) fn update(&mut self, ctx: &egui::Context, session: &Session<G>) {
        let timeline = &session.timeline;
        let lineages =
            self.other_branch(session).map(|other| [timeline.lineage(), other.lineage()]);
        // The branches may differ in turns that were run after the search ended.
        let is_outrun =
            matches!(self.comparison, Some(Comparison::Alike(end)) if end < timeline.last_turn());
        if (lineages != self.lineages || is_outrun)
            && let Some(mut theirs) = timeline.recording_of(self.other)
        {
            let mut ours = timeline.recording();
            let search = Job::spawn(ctx, "Comparing the branches", move |progress| {
                ours.compare(&mut theirs, progress)
            });
            *self = Self { lineages, search: Some(search), ..Self::with(self.other) };
        }
        if let Some(Ok(comparison)) = session.take_result(&mut self.search) {
            self.comparison = Some(comparison);
        }
        if let Some(Ok(run)) = session.take_result(&mut self.aligning) {
            (self.ghosts, self.ghost_run) = (run.sim().rows(), Some(run));
        }
        if self.aligning.is_none()
            && self.ghosts_at != Some(timeline.moment())
            && let Some(mut theirs) =
                self.ghost_run.take().or_else(|| timeline.recording_of(self.other))
        {
            let ours = timeline.recording();
            self.ghosts_at = Some(timeline.moment());
            self.aligning = Some(Job::spawn(ctx, "Comparing the branches", move |progress| {
                ours.align(&mut theirs, progress).map(|()| theirs)
            }));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session<G>) {
        let Some(other) = self.other_branch(session) else { return };
        let colours = Colours::of(ui);
        match &self.comparison {
            None if self.search.is_some() => {
                Job::show_progress(&mut self.search, ui, "Looking for the first difference…");
            }
            None => drop(ui.weak("The search for the first difference was stopped.")),
            Some(Comparison::Alike(end)) => {
                ui.label(format!(
                    "Every action is the same on both branches, up to {} {end}.",
                    G::TURN
                ));
            }
            Some(Comparison::Parted(sides)) => {
                ui.horizontal(|ui| {
                    let first = &sides[0];
                    let title = Phrase::default()
                        .and("They part on ")
                        .and(first.at.turn.min(sides[1].at.turn));
                    phrase(ui, session, &title, colours.strong);
                    if let Some(act) = first.act
                        && ui.button("Go to that action").clicked()
                    {
                        session.send(Request::Seek(first.at.into()));
                        session.send(Request::Select(act.actor));
                    }
                    ui.checkbox(&mut self.shows_every_test, "Tests that both skip");
                });
                let names = [&session.timeline.branch().name, &other.name];
                let is_shown = |line: &Line| {
                    let skips = |side: &Side| {
                        side.decision.as_ref().is_some_and(|decision| decision.lines.contains(line))
                    };
                    self.shows_every_test
                        || line.verdict != Verdict::Skipped
                        || !sides.iter().all(skips)
                };
                ui.columns(2, |columns| {
                    for ((ui, name), side) in columns.iter_mut().zip(names).zip(sides.iter()) {
                        show_side(ui, session, name, side, &is_shown);
                    }
                });
            }
        }
    }

    pub(super) fn paint(&self, canvas: &Canvas, session: &Session<G>) {
        let colour = (GHOSTS.colour)(canvas.colours);
        let size = canvas.actor_size.max(6.0);
        for ghost in &self.ghosts {
            let Some(at) = canvas.spot(ghost.vitals.spot) else { continue };
            let here = session.game().vitals(ghost.who.id).map(|vitals| vitals.spot);
            if here == Some(ghost.vitals.spot) {
                continue;
            }
            let is_selected = session.selected() == Some(ghost.who.id);
            let faded = colour.gamma_multiply(if is_selected { 1.0 } else { 0.6 });
            canvas.painter.circle(
                at,
                size * 0.48,
                canvas.colours.backdrop.gamma_multiply(0.6),
                Stroke::new(1.0, faded),
            );
            canvas.painter.text(
                at,
                Align2::CENTER_CENTER,
                ghost.glyph,
                FontId::monospace((size * 0.7).round().min(40.0)),
                faded,
            );
            if is_selected && let Some(other) = self.other_branch(session) {
                if let Some(here) = here.and_then(|spot| canvas.spot(spot)) {
                    canvas.dashed(&[here, at], Stroke::new(1.0, colour));
                }
                canvas.tag(at + vec2(size, -size) * 0.5, &other.name, colour);
            }
        }
    }
}

fn show_side<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    name: &str,
    side: &Side,
    is_shown: &dyn Fn(&Line) -> bool,
) {
    let what = match (side.act, &side.decision) {
        (Some(act), Some(decision)) => {
            let choice = act.choice.name::<G>();
            let went = if act.to == act.from { ", stays at " } else { ", goes to " };
            Phrase::default().and(decision.who.clone()).and(", ").and(choice).and(went).and(act.to)
        }
        (Some(act), None) => Phrase::default().and(format!("{} acts", act.actor)),
        (None, _) => Phrase::default().and("nobody acts again"),
    };
    phrase(ui, session, &Phrase::default().and(name).and(": ").and(what), Colours::of(ui).strong);
    if let Some(decision) = &side.decision {
        let lines: Vec<_> = decision.lines.iter().filter(|line| is_shown(line)).cloned().collect();
        ladder(ui, session, &lines);
    }
}
