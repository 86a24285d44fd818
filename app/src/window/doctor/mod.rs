//! The doctor in the window. It examines the world by itself: on opening, and after each edit.

mod detail;
mod evidence;
mod list;
mod sweep;
mod verdict;

use egui::{Context, Ui};
pub use sweep::Sweeper;
use watchpost_core::{
    findings::{Finding, Fix, Report, Severity},
    progress::Cancelled,
    simulation::{ActorId, Turn},
    timeline::{Lineage, Mark, Target},
};

use super::{
    command::Command,
    game::Game,
    job::Job,
    layout::Panel,
    map::{Canvas, Layer},
    session::{Request, Session},
    tool::Tool,
};

/// Earlier examinations are kept, so that an undo or a change of branch needs no new one.
const EXAMS_KEPT: usize = 8;

struct Exam<E> {
    report: Report<E>,
    from: Mark,
    lineage: Lineage,
}

impl<E: Clone> Exam<E> {
    /// The examination may have begun in the middle of its first turn.
    fn target(&self, turn: Turn) -> Target {
        if turn <= self.from.turn { Target::Moment(self.from.moment) } else { Target::Turn(turn) }
    }

    /// The turn to show a finding on.
    fn onset(&self, finding: &Finding<E>) -> Option<Turn> {
        let since = finding.since?;
        // Its last step was on that turn, so by the next it stands where it is stuck.
        Some(since + u64::from(since > self.from.turn && finding.severity == Severity::Stuck))
    }

    fn go_to<G: Game<Edit = E>>(&self, finding: &Finding<E>, session: &Session<G>) {
        if let Some(turn) = self.onset(finding) {
            session.send(Request::Seek(self.target(turn)));
        }
        match (finding.actor_id(), finding.spot) {
            (Some(actor), _) => session.send(Request::Select(actor)),
            (None, Some(spot)) => session.send(Request::Locate(spot)),
            (None, None) => {}
        }
    }

    fn apply<G: Game<Edit = E>>(&self, fix: &Fix<E>, session: &Session<G>) {
        session.send(Request::Seek(self.target(fix.at)));
        session.send(Request::Edit(fix.edits.clone()));
    }
}

/// What the right half of the panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Chosen {
    Finding(usize),
    Switches,
    /// The selection's fix, which has yet to be put into the scripts.
    Applied,
}

pub struct Doctor<G: Game> {
    turns: u64,
    /// The last is the newest.
    exams: Vec<Exam<G::Edit>>,
    job: Option<Job<Result<Exam<G::Edit>, Cancelled>>>,
    /// The world that was last sent to be examined, and the turn up to which that answers for it.
    asked: Option<(Lineage, Turn)>,
    /// The examination whose marks are on screen.
    shown: Option<(Lineage, Mark)>,
    chosen: Option<Chosen>,
    /// The list should bring what is chosen into view.
    scrolls: bool,
    selected: Option<ActorId>,
}

impl<G: Game> Default for Doctor<G> {
    fn default() -> Self {
        Self {
            turns: G::USUAL_TURNS,
            exams: Vec::new(),
            job: None,
            asked: None,
            shown: None,
            chosen: None,
            scrolls: false,
            selected: None,
        }
    }
}

impl<G: Game> Doctor<G> {
    /// The examination of the world on screen.
    fn exam(&self, session: &Session<G>) -> Option<&Exam<G::Edit>> {
        self.exams.iter().rfind(|exam| exam.lineage == session.timeline.lineage())
    }

    fn chosen_finding(&self, session: &Session<G>) -> Option<&Finding<G::Edit>> {
        let Chosen::Finding(index) = self.chosen? else { return None };
        self.exam(session)?.report.findings.get(index)
    }

    fn chosen_fix(&self, session: &Session<G>) -> Option<&Fix<G::Edit>> {
        self.chosen_finding(session)?.fix.as_ref().filter(|fix| !fix.edits.is_empty())
    }

    /// A fix for the selection that has been made on this branch.
    fn applied_fix(&self, session: &Session<G>) -> Option<&Fix<G::Edit>> {
        let (actor, made) = (session.selected()?, session.timeline.interventions_so_far());
        let mut fixes =
            self.exams.iter().rev().filter_map(|exam| exam.report.about(actor)?.fix.as_ref());
        fixes.find(|fix| made.iter().any(|it| it.edits == fix.edits))
    }

    fn examine(&mut self, ctx: &Context, session: &Session<G>) {
        let (patient, turns) = (session.game().fork(), self.turns);
        let (from, lineage) = (session.timeline.now(), session.timeline.lineage());
        self.asked = Some((lineage, from.turn + turns));
        self.job = Some(Job::spawn(ctx, move |progress| {
            Ok(Exam { report: patient.examine(turns, progress)?, from, lineage })
        }));
    }

    /// False for a world whose examination was cancelled, so that it stays cancelled.
    fn needs_exam(&self, session: &Session<G>) -> bool {
        let (lineage, turn) = (session.timeline.lineage(), session.game().turn());
        let is_asked = self.asked.is_some_and(|(asked, until)| asked == lineage && turn <= until);
        !is_asked && self.exam(session).is_none_or(|exam| turn > exam.report.to)
    }

    fn choose(&mut self, index: usize, session: &Session<G>) {
        let Some(exam) = self.exam(session) else { return };
        let Some(finding) = exam.report.findings.get(index) else { return };
        exam.go_to(finding, session);
        self.selected = finding.actor_id().or(self.selected);
        (self.chosen, self.scrolls) = (Some(Chosen::Finding(index)), true);
    }

    /// Keeps the marks and the chosen finding in step with the world and the selection.
    fn follow(&mut self, session: &mut Session<G>) {
        let exam = self.exam(session);
        let shown = exam.map(|exam| (exam.lineage, exam.from));
        if (shown, session.selected()) == (self.shown, self.selected) {
            return;
        }
        let findings = exam.map_or(&[][..], |exam| &exam.report.findings);
        let stuck = findings.iter().filter(|it| it.severity == Severity::Stuck);
        let stuck =
            stuck.filter_map(|it| Some((it.actor_id()?, it.cause.title.to_owned()))).collect();
        let about = findings
            .iter()
            .position(|it| it.actor.is_some() && it.actor_id() == session.selected());
        let is_new = shown != self.shown;

        let applied = self.applied_fix(session).map(|_| Chosen::Applied);
        let kept = self.chosen.filter(|&it| !is_new && it != Chosen::Applied);
        let fallback = (!findings.is_empty()).then_some(Chosen::Finding(0));
        self.chosen = applied.or(about.map(Chosen::Finding)).or(kept).or(fallback);

        (self.shown, self.selected, self.scrolls) = (shown, session.selected(), true);
        session.stuck = stuck;
    }
}

impl<G: Game> Tool<G> for Doctor<G> {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Findings
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &mut Session<G>) {
        self.show_panel(ui, session);
    }

    fn tick(&mut self, ctx: &Context, session: &mut Session<G>) {
        if let Some(Ok(exam)) = Job::take_result(&mut self.job) {
            self.exams.retain(|old| old.lineage != exam.lineage);
            self.exams.drain(..self.exams.len().saturating_sub(EXAMS_KEPT));
            self.exams.push(exam);
            (self.shown, self.asked) = (None, None);
        }
        if !session.is_running() && self.needs_exam(session) {
            self.examine(ctx, session);
        }
        self.follow(session);
        session.onset = self
            .exam(session)
            .zip(self.chosen_finding(session))
            .and_then(|(exam, finding)| finding.actor_id().zip(exam.onset(finding)));
    }

    fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &Session<G>) {
        verdict::count(ui, session, self.exam(session), self.job.is_some());
    }

    fn inspect(&mut self, ui: &mut Ui, session: &Session<G>) {
        verdict::of_selection(ui, session, self.exam(session));
    }

    fn layers(&self) -> &'static [Layer] {
        &[evidence::LAYER]
    }

    fn paint_map(&mut self, canvas: &Canvas, session: &Session<G>) {
        let is_in_focus =
            |it: &&Finding<G::Edit>| it.actor.is_none() || it.actor_id() == session.selected();
        if let Some(finding) = self.chosen_finding(session).filter(is_in_focus) {
            evidence::paint(canvas, finding);
        }
    }

    fn offers(&self, command: Command, session: &Session<G>) -> bool {
        match command {
            Command::Examine => true,
            Command::NextFinding | Command::PreviousFinding => {
                self.exam(session).is_some_and(|exam| !exam.report.findings.is_empty())
            }
            Command::ApplyFix => self.chosen_fix(session).is_some(),
            _ => false,
        }
    }

    fn run(&mut self, command: Command, ctx: &Context, session: &mut Session<G>) {
        session.reveal(Panel::Findings);
        let count = self.exam(session).map_or(1, |exam| exam.report.findings.len().max(1));
        // The first finding is chosen before anyone has gone to it.
        let is_visited = self
            .chosen_finding(session)
            .is_some_and(|it| it.actor.is_none() || it.actor_id() == session.selected());
        let index = if let Some(Chosen::Finding(index)) = self.chosen { index } else { 0 };
        match command {
            Command::NextFinding => self.choose((index + usize::from(is_visited)) % count, session),
            Command::PreviousFinding => self.choose((index + count - 1) % count, session),
            Command::ApplyFix => {
                if let Some((exam, fix)) = self.exam(session).zip(self.chosen_fix(session)) {
                    exam.apply(fix, session);
                }
            }
            _ => self.examine(ctx, session),
        }
    }
}
