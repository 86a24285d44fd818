//! The doctor in the window. It examines the world by itself: on opening, and after each edit.

use egui::{Align, Context, DragValue, Label, Layout, ScrollArea, Ui, vec2};
use lucide_icons::Icon;
use watchpost_core::{
    findings::{Finding, Fix, Identity, Severity, Wanted},
    game::Game,
    progress::Cancelled,
    simulation::{ActorId, Turn},
    timeline::{Lineage, Mark},
};

use super::{
    detail, evidence,
    examination::Examination,
    filter::Filter,
    list::{Chosen, List},
    other_seeds::add_other_seeds,
    patching::Patching,
    summary,
};
use crate::window::{
    session::{Command, ExportOffer, Panel, Request, Session, ShellRequest},
    system::Job,
    tools::{
        canvas::{Canvas, Layer},
        tool::Tool,
    },
    widgets::{empty, icon_button, with_icon},
};

const MOST_TURNS: u64 = 1_000_000;
/// Earlier examinations are kept, so that an undo or a change of branch needs no new one.
const EXAMS_KEPT: usize = 8;

pub(crate) struct Doctor<G: Game> {
    turns: u64,
    /// The last is the newest.
    exams: Vec<Examination<G::Edit>>,
    job: Option<Job<Result<Examination<G::Edit>, Cancelled>>>,
    /// The world that `job` examines, if its patches are then to be proven, and whether it is unedited.
    unpatched: Option<(G, bool)>,
    /// Gives the newest examination its other seeds and its patches, which take longer than its findings.
    proving: Option<Job<Result<Examination<G::Edit>, Cancelled>>>,
    /// The world that was last sent to be examined, and the last turn that the examination covers.
    asked: Option<(Lineage, Turn)>,
    /// The examination whose marks are on screen.
    shown: Option<(Lineage, Mark)>,
    chosen: Option<Chosen>,
    /// The list should bring what is chosen into view.
    scrolls: bool,
    selected: Option<ActorId>,
    patching: Patching,
    filter: Filter,
    /// The first branch of the build that the examinations are of.
    build: Option<Lineage>,
}

impl<G: Game> Default for Doctor<G> {
    fn default() -> Self {
        Self {
            turns: G::USUAL_TURNS,
            exams: Vec::new(),
            job: None,
            unpatched: None,
            proving: None,
            asked: None,
            shown: None,
            chosen: None,
            scrolls: false,
            selected: None,
            patching: Patching::default(),
            filter: Filter::default(),
            build: None,
        }
    }
}

impl<G: Game> Doctor<G> {
    /// The examination of the world on screen.
    fn exam(&self, session: &Session<G>) -> Option<&Examination<G::Edit>> {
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
        let actor = session.selected()?;
        let made = session.timeline.interventions_so_far();
        let mut fixes =
            self.exams.iter().rev().filter_map(|exam| exam.report.about(actor)?.fix.as_ref());
        fixes.find(|fix| made.iter().any(|edit| edit.edits == fix.edits))
    }

    fn examine(&mut self, ctx: &Context, session: &Session<G>) {
        let world = session.game().fork();
        let turns = self.turns;
        let from = session.timeline.now();
        let lineage = session.timeline.lineage();
        self.asked = Some((lineage, from.turn + turns));
        let is_unedited = session.timeline.interventions_so_far().is_empty();
        self.unpatched = world.proves_patches_later().then(|| (world.fork(), is_unedited));
        self.proving = None;
        self.job = Some(Job::spawn(ctx, "The doctor", move |progress| {
            Ok(Examination { report: world.examine(turns, progress)?, from, lineage })
        }));
    }

    fn prove_patches(&mut self, ctx: &Context, exam: &Examination<G::Edit>) {
        let Some((world, is_unedited)) = self.unpatched.take() else { return };
        let mut exam = exam.clone();
        self.proving = Some(Job::spawn(ctx, "The trial of patches", move |progress| {
            if is_unedited {
                exam.report = add_other_seeds(&world, exam.report, progress)?;
            }
            Ok(Examination {
                report: world.add_patches(exam.report, Wanted::All, progress)?,
                ..exam
            })
        }));
    }

    fn keep(&mut self, exam: Examination<G::Edit>) {
        self.exams.retain(|old| old.lineage != exam.lineage);
        self.exams.drain(..self.exams.len().saturating_sub(EXAMS_KEPT));
        self.exams.push(exam);
    }

    /// Returns false for a world whose examination was cancelled, so that it stays cancelled.
    fn needs_exam(&self, session: &Session<G>) -> bool {
        let lineage = session.timeline.lineage();
        let turn = session.game().turn();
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
    fn follow(&mut self, session: &Session<G>) {
        let exam = self.exam(session);
        let shown = exam.map(|exam| (exam.lineage, exam.from));
        if (shown, session.selected()) == (self.shown, self.selected) {
            return;
        }
        let findings = exam.map_or(&[][..], |exam| &exam.report.findings);
        let stuck = findings.iter().filter(|finding| finding.severity == Severity::Stuck);
        let stuck = stuck
            .filter_map(|finding| Some((finding.actor_id()?, finding.cause.title.to_owned())))
            .collect();
        let about = findings.iter().position(|finding| {
            finding.actor.is_some() && finding.actor_id() == session.selected()
        });
        let is_new = shown != self.shown;

        let applied = self.applied_fix(session).map(|_| Chosen::Applied);
        let kept = self.chosen.filter(|&chosen| !is_new && chosen != Chosen::Applied);
        let fallback = (!findings.is_empty()).then_some(Chosen::Finding(0));
        self.chosen = applied.or(about.map(Chosen::Finding)).or(kept).or(fallback);

        (self.shown, self.selected, self.scrolls) = (shown, session.selected(), true);
        session.send(Request::SetStuck(stuck));
    }
}

impl<G: Game> Doctor<G> {
    fn show_panel(&mut self, ui: &mut Ui, session: &Session<G>) {
        let mut patching = std::mem::take(&mut self.patching);
        ui.horizontal(|ui| {
            patching.offer_undo(ui, session);
            self.narrow_and_export(ui, session);
            self.controls(ui, session);
        });
        ui.separator();
        self.show_findings(ui, session, &mut patching);
        self.patching = patching;
    }

    fn show_findings(&mut self, ui: &mut Ui, session: &Session<G>, patching: &mut Patching) {
        let scrolls = std::mem::take(&mut self.scrolls);
        let Some(exam) = self.exam(session) else {
            let waiting = self.job.is_some() || session.is_running();
            return empty(
                ui,
                if waiting {
                    "The doctor is watching a copy of the world."
                } else {
                    "This world has not been examined."
                },
            );
        };
        if exam.report.findings.is_empty() {
            return match self.applied_fix(session) {
                Some(fix) => detail::applied(ui, session, fix),
                None => empty(ui, "Nobody is stuck, and the lints found nothing."),
            };
        }
        let size = ui.available_size();
        let mut clicked = None;
        ui.horizontal_top(|ui| {
            let list_size = vec2((size.x * 0.42).min(520.0), size.y);
            ui.allocate_ui_with_layout(list_size, Layout::top_down_justified(Align::LEFT), |ui| {
                ScrollArea::vertical().id_salt("findings").auto_shrink(false).show(ui, |ui| {
                    clicked = List { filter: &self.filter, chosen: self.chosen, scrolls }
                        .show(ui, &exam.report);
                });
            });
            ui.separator();
            ui.vertical(|ui| {
                ScrollArea::vertical().id_salt("finding").auto_shrink(false).show(ui, |ui| {
                    let applied = match self.chosen {
                        Some(Chosen::Applied) => self.applied_fix(session),
                        _ => None,
                    };
                    match (applied, self.chosen_finding(session)) {
                        (Some(fix), _) => detail::applied(ui, session, fix),
                        (None, Some(finding)) => {
                            detail::finding(ui, session, exam, finding, patching);
                        }
                        (None, None) => detail::switches(ui, session, exam),
                    }
                });
            });
        });
        match clicked {
            Some(Chosen::Finding(index)) => self.choose(index, session),
            Some(Chosen::Switches | Chosen::Applied) => self.chosen = clicked,
            None => {}
        }
    }

    fn narrow_and_export(&mut self, ui: &mut Ui, session: &Session<G>) {
        let exam = self.exams.iter().rfind(|exam| exam.lineage == session.timeline.lineage());
        let Some(report) =
            exam.map(|exam| &exam.report).filter(|report| !report.findings.is_empty())
        else {
            return;
        };
        self.filter.show(ui, report);
        if icon_button(ui, Icon::Download, "Export the findings", false)
            .on_hover_text("Export these findings as Markdown")
            .clicked()
        {
            let markdown = Some(self.filter.applied_to(report).to_markdown(&session.source.title));
            let offer = ExportOffer {
                title: "findings".to_owned(),
                table: None,
                json: None,
                markdown,
                has_picture: false,
            };
            session.send(Request::Shell(ShellRequest::Export(offer)));
        }
    }

    fn controls(&mut self, ui: &mut Ui, session: &Session<G>) {
        if self.job.is_some() {
            return Job::show_progress(&mut self.job, ui, "Examining…");
        }
        if self.proving.is_some() {
            return Job::show_progress(&mut self.proving, ui, "Trying more seeds…");
        }
        let hint = format!(
            "Watch a copy of the world from this {} on ({})",
            G::TURN,
            Command::Examine.keys(ui.ctx())
        );
        if ui.button(with_icon(Icon::Stethoscope, "Examine")).on_hover_text(hint).clicked() {
            session.command(Command::Examine);
        }
        ui.add(
            DragValue::new(&mut self.turns)
                .range(1..=MOST_TURNS)
                .speed(10)
                .suffix(format!(" {}s", G::TURN)),
        );
        if let Some(report) = self.exam(session).map(|exam| &exam.report) {
            let watched = report.watched;
            let from = report.from;
            let to = report.to;
            ui.add(
                Label::new(format!(
                    "Watched {watched} from {} {from} to {to}: {}.",
                    G::TURN,
                    report.summary()
                ))
                .truncate(),
            );
        }
    }
}

impl<G: Game> Tool<G> for Doctor<G> {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Findings
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        self.show_panel(ui, session);
    }

    fn tick(&mut self, ctx: &Context, session: &Session<G>) {
        let build = session.timeline.lineages().first().copied();
        if std::mem::replace(&mut self.build, build) != build {
            self.filter.before =
                self.exams.last().map(|exam| exam.report.singles().map(Identity::of).collect());
        }
        if let Some(Ok(exam)) = session.take_result(&mut self.job) {
            self.prove_patches(ctx, &exam);
            self.keep(exam);
            (self.shown, self.asked) = (None, None);
        }
        if let Some(Ok(exam)) = session.take_result(&mut self.proving) {
            // A finding with no patch may be put down to a rule, and so move in the list.
            let chosen = self.chosen_finding(session).map(|finding| finding.message.clone());
            let is_chosen = |finding: &Finding<_>| Some(&finding.message) == chosen.as_ref();
            let index = exam.report.findings.iter().position(is_chosen);
            if exam.lineage == session.timeline.lineage() {
                self.chosen = index.map(Chosen::Finding).or(self.chosen);
            }
            self.keep(exam);
        }
        if !session.is_running() && self.needs_exam(session) {
            self.examine(ctx, session);
        }
        self.follow(session);
        let onset = self
            .exam(session)
            .zip(self.chosen_finding(session))
            .and_then(|(exam, finding)| finding.actor_id().zip(exam.onset(finding)));
        if onset != session.onset {
            session.send(Request::SetOnset(onset));
        }
    }

    fn is_busy(&self) -> bool {
        self.job.is_some() || self.proving.is_some()
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &Session<G>) {
        summary::count(ui, session, self.exam(session), self.job.is_some());
    }

    fn verdict(&mut self, ui: &mut Ui, session: &Session<G>) {
        summary::verdict(ui, session, self.exam(session), self.job.is_some());
    }

    fn inspect(&mut self, ui: &mut Ui, session: &Session<G>) {
        summary::of_selection(ui, session, self.exam(session));
    }

    fn layers(&self) -> &'static [Layer] {
        &[evidence::LAYER]
    }

    fn paint_map(&mut self, canvas: &Canvas, session: &Session<G>) {
        let is_in_focus = |finding: &&Finding<G::Edit>| {
            finding.actor.is_none() || finding.actor_id() == session.selected()
        };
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

    fn run(&mut self, command: Command, ctx: &Context, session: &Session<G>) {
        session.reveal(Panel::Findings);
        let count = self.exam(session).map_or(1, |exam| exam.report.findings.len().max(1));
        // The first finding is chosen before anyone has gone to it.
        let is_visited = self.chosen_finding(session).is_some_and(|finding| {
            finding.actor.is_none() || finding.actor_id() == session.selected()
        });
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
