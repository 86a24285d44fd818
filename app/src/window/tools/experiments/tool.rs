//! The tab as a whole: the form beside the results, and the work that they start.

use egui::{Button, Context, Frame, Margin, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;
use watchpost_core::{
    experiment::{Basis, Experiment, Halt, Offer, SetupError, Subject},
    game::Game,
    timeline::Lineage,
};

use super::{
    focus::Focus,
    form::{Form, Question},
    live_experiment::LiveExperiment,
    opened_run::{self, Opening},
    results,
    sweep::Swept,
};
use crate::window::{
    session::{Command, Notice, Panel, Request, Session, ToolMessage},
    system::{Job, progress_bar},
    tools::{common::command_button::command_button, tool::Tool},
    widgets::{Cache, Colours, callout, with_icon},
};

const FORM_WIDTH: f32 = 264.0;
/// In a narrower panel, the form and the results take turns.
const SIDE_BY_SIDE_WIDTH: f32 = 860.0;

/// An experiment, with the build of the world that it began from.
type Prepared<G> = (Experiment<G>, Option<Lineage>);

pub(crate) struct Experiments<G: Game> {
    /// It is made when it is first needed, from the set-up that the file kept.
    form: Option<Form>,
    /// This is worked out once for each revision of the session.
    offer: Cache<u64, Offer>,
    refusal: Option<SetupError>,
    preparing: Option<Job<Result<Prepared<G>, SetupError>>>,
    live: Option<LiveExperiment<G>>,
    focus: Focus,
    sweeping: Option<Job<Result<Swept<G>, SetupError>>>,
    swept: Option<Swept<G>>,
    opening: Option<Opening<G>>,
    /// A narrow panel shows either the results or the form.
    shows_results: bool,
}

impl<G: Game> Default for Experiments<G> {
    fn default() -> Self {
        Self {
            form: None,
            offer: Cache::default(),
            refusal: None,
            preparing: None,
            live: None,
            focus: Focus::default(),
            sweeping: None,
            swept: None,
            opening: None,
            shows_results: false,
        }
    }
}

impl<G: Game> Experiments<G> {
    fn form(&mut self, session: &Session<G>) -> (&mut Form, &Offer) {
        let offer = self.offer.get(session.revision(), || session.game().offer());
        (self.form.get_or_insert_with(|| Form::new(offer, session.experiment.as_ref())), offer)
    }

    fn is_running(&self) -> bool {
        self.preparing.is_some()
            || self.sweeping.is_some()
            || self.live.as_ref().is_some_and(LiveExperiment::is_running)
    }

    fn cancel(&mut self) {
        self.preparing = None;
        self.sweeping.iter().for_each(Job::cancel);
        self.live.iter().for_each(LiveExperiment::cancel);
    }

    fn start(&mut self, ctx: &Context, session: &Session<G>) {
        self.cancel();
        session.reveal(Panel::Experiments);
        // Otherwise a field of the form would keep the keys.
        ctx.memory_mut(egui::Memory::stop_text_input);
        let (form, _) = self.form(session);
        let is_sweep = form.question == Question::StuckGuards;
        match form.setup() {
            Err(refusal) => return self.refusal = Some(refusal),
            Ok(setup) if is_sweep => self.sweeping = Some(Swept::spawn(ctx, session, setup)),
            Ok(setup) => {
                let basis = Basis::of(&session.timeline);
                let build = session.timeline.lineages().first().copied();
                self.preparing =
                    Some(Job::spawn(ctx, "Preparing the experiment", move |progress| {
                        Ok((Experiment::prepare(&basis, &setup, progress)?, build))
                    }));
            }
        }
        self.refusal = None;
        self.shows_results = true;
    }

    fn show_form(&mut self, ui: &mut Ui, session: &Session<G>) {
        let foot = Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO });
        egui::Panel::bottom("run the experiment").frame(foot).show(ui, |ui| {
            if let Some(refusal) = &self.refusal {
                callout(ui, Icon::TriangleAlert, Colours::of(ui).bad, |ui| {
                    ui.label(format!("It cannot be run: {refusal}"));
                });
            }
            ui.horizontal(|ui| {
                let label = with_icon(Icon::Play, "Run the experiment");
                let button = Button::new(RichText::new(label).strong()).selected(true);
                let button = button.shortcut_text(Command::RunExperiment.keys(ui.ctx()));
                if ui.add_sized(vec2(ui.available_width() - 38.0, 28.0), button).clicked() {
                    session.command(Command::RunExperiment);
                }
                command_button(ui, session, Command::WidenExperiments, true);
            });
        });
        let (form, offer) = self.form(session);
        let before = form.setup();
        ScrollArea::vertical().id_salt("form").auto_shrink(false).show(ui, |ui| {
            form.show(ui, session, offer);
        });
        if form.setup() != before {
            self.keep_setup(session);
        }
    }

    /// Gives the set-up to the session, which saves it with the timeline.
    fn keep_setup(&mut self, session: &Session<G>) {
        let (form, _) = self.form(session);
        if let Ok(setup) = form.setup()
            && form.question != Question::StuckGuards
        {
            session.send(Request::SetExperiment(setup));
        }
    }

    fn show_results(&mut self, ui: &mut Ui, session: &Session<G>) {
        let (form, _) = self.form(session);
        let is_sweep = form.question == Question::StuckGuards;
        let setup = form.setup().ok();
        if let Some(sweeping) = &self.sweeping {
            if progress_bar(ui, "Sweeping…", sweeping.fraction()) {
                self.cancel();
            }
            ui.ctx().request_repaint_after_secs(0.1);
        }
        Job::show_progress(&mut self.preparing, ui, "Preparing…");
        let is_idle = !self.is_running();
        let opening = match (&self.swept, &mut self.live) {
            (Some(swept), _) if is_sweep => swept.show(ui, session),
            (_, Some(live)) if !is_sweep => {
                let wanted = results::show(ui, session, live, &mut self.focus, setup.as_ref());
                let open = |(wanted, snapshot): (opened_run::WantedRun, _)| {
                    wanted.open(ui.ctx(), live.experiment.clone(), snapshot)
                };
                wanted.zip(live.snapshot.as_ref()).map(open)
            }
            _ if is_idle => return introduction::<G>(ui, is_sweep),
            _ => None,
        };
        self.opening = opening.or(self.opening.take());
    }
}

fn introduction<G: Game>(ui: &mut Ui, is_sweep: bool) {
    let (title, text) = match (is_sweep, G::SIDES_FIGHT) {
        (true, _) => (
            "How often does someone get stuck?",
            "A sweep builds the world once for each seed, and counts\nhow often each spawn line gives a stuck guard.",
        ),
        (false, true) => (
            "How often does it happen, and what if I change this?",
            "An experiment runs the world under many seeds, beside changed copies of it.\nClick any bar of its plots, and that very run opens in the debugger.",
        ),
        (false, false) => (
            "How often does each patrol finish, and how long is its lap?",
            "An experiment runs the level under many seeds, beside changed copies of it.\nClick any bar of its plots, and that very run opens in the debugger.",
        ),
    };
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 90.0).max(0.0));
        ui.label(RichText::new(Icon::FlaskConical.unicode()).size(40.0).weak());
        ui.add_space(6.0);
        ui.label(RichText::new(title).heading().strong());
        ui.weak(text);
        ui.add_space(6.0);
        ui.weak(format!("Press {} to run it.", Command::RunExperiment.keys(ui.ctx())));
    });
}

impl<G: Game> Tool<G> for Experiments<G> {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Experiments
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        if ui.available_width() < SIDE_BY_SIDE_WIDTH {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_results, false, "Set-up");
                ui.selectable_value(&mut self.shows_results, true, "Results");
            });
            ui.separator();
            return if self.shows_results {
                self.show_results(ui, session);
            } else {
                self.show_form(ui, session);
            };
        }
        let side = Frame::new().inner_margin(Margin { right: 10, ..Margin::ZERO });
        let form = egui::Panel::left("experiment form")
            .default_size(FORM_WIDTH)
            .size_range(FORM_WIDTH..=480.0);
        form.frame(side).show(ui, |ui| self.show_form(ui, session));
        let rest = Frame::new().inner_margin(Margin { left: 12, ..Margin::ZERO });
        rest.show(ui, |ui| self.show_results(ui, session));
    }

    fn tick(&mut self, ctx: &Context, session: &Session<G>) {
        let prepared = session.take_result(&mut self.preparing).map(|prepared| {
            prepared.map(|(experiment, build)| {
                self.live = Some(LiveExperiment::start(ctx, experiment, build));
            })
        });
        let swept = session
            .take_result(&mut self.sweeping)
            .map(|swept| swept.map(|swept| self.swept = Some(swept)));
        if let Some(refusal) = prepared.into_iter().chain(swept).find_map(Result::err) {
            self.refusal = Some(refusal);
            self.shows_results = false;
        }
        self.live.iter_mut().for_each(|live| live.collect(session));
        match session.take_result(&mut self.opening) {
            Some(Ok(run)) => session.send(Request::OpenRun(Box::new(run))),
            Some(Err(Halt::Failed(reason))) => {
                session.notify(Notice::Error(format!("That run cannot be opened: {reason}")));
            }
            Some(Err(Halt::Cancelled)) | None => {}
        }
        if self.opening.is_some() {
            let card = egui::Area::new(egui::Id::unique("opening a run"))
                .anchor(egui::Align2::CENTER_TOP, vec2(0.0, 104.0));
            card.show(ctx, |ui| {
                Frame::popup(ui.style()).show(ui, |ui| {
                    Job::show_progress(&mut self.opening, ui, "Making that run again…");
                });
            });
        }
    }

    fn works_while_set_aside(&self) -> bool {
        true
    }

    fn is_busy(&self) -> bool {
        self.is_running()
            || self.opening.is_some()
            || self.live.as_ref().is_some_and(LiveExperiment::is_busy)
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &Session<G>) {
        if self.is_running()
            && ui
                .button(with_icon(Icon::FlaskConical, "running"))
                .on_hover_text("An experiment is under way")
                .clicked()
        {
            session.reveal(Panel::Experiments);
        }
    }

    fn banner(&mut self, ui: &mut Ui, session: &Session<G>) {
        opened_run::banner(ui, session);
    }

    fn offers(&self, command: Command, _: &Session<G>) -> bool {
        matches!(command, Command::RunExperiment | Command::Sweep)
            || command == Command::CancelExperiment && self.is_running()
    }

    fn run(&mut self, command: Command, ctx: &Context, session: &Session<G>) {
        match command {
            Command::CancelExperiment => return self.cancel(),
            Command::Sweep => self.form(session).0.question = Question::StuckGuards,
            _ => self.keep_setup(session),
        }
        self.start(ctx, session);
    }

    fn receive(&mut self, message: &ToolMessage, ctx: &Context, session: &Session<G>) {
        if let ToolMessage::Duel(templates) = message {
            let sides = templates.each_ref().map(ToString::to_string);
            self.form(session).0.take_subject(&Subject::Duel(sides));
            self.run(Command::RunExperiment, ctx, session);
        }
    }
}
