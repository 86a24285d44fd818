//! The panel as a whole: its buttons, the steps, and what came of the latest one.

use egui::{Context, Frame, Margin, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    explanation::{Event, Topic},
    game::Game,
    lua::Value,
    scenario::{Playthrough, Scenario, StepState},
    simulation::ActorId,
    timeline::Lineage,
};

use super::{
    files::{self, Files},
    steps::Steps,
    testing::Testing,
};
use crate::window::{
    session::{Command, Panel, Request, Session, ToolMessage},
    tools::{common::phrase::phrase, tool::Tool},
    widgets::{Cache, Colours, callout, with_icon},
};

/// No more than this many of the latest events are listed.
const MOST_EVENTS: usize = 60;

pub(crate) struct ScenarioTool<G: Game> {
    /// The user has asked for the panel, though there may be nobody to play yet.
    is_wanted: bool,
    /// The panel has been brought to the front for this step that went wrong.
    revealed: Option<(Lineage, usize)>,
    /// He is remembered after his death, so that the events which led to it stay listed.
    player: Option<ActorId>,
    steps: Steps,
    files: Files,
    testing: Testing<G>,
    /// These are by the session's revision and its selection.
    facts: Cache<(u64, Option<ActorId>), Vec<String>>,
}

impl<G: Game> Default for ScenarioTool<G> {
    fn default() -> Self {
        Self {
            is_wanted: false,
            revealed: None,
            player: None,
            steps: Steps::default(),
            files: Files::default(),
            testing: Testing::default(),
            facts: Cache::default(),
        }
    }
}

impl<G: Game> ScenarioTool<G> {
    fn buttons(&mut self, ui: &mut Ui, session: &Session<G>) {
        let command = |ui: &mut Ui, command: Command, label: &str, is_offered: bool| {
            let button = ui
                .add_enabled(is_offered, egui::Button::new(with_icon(command.about().icon, label)));
            if button
                .on_hover_text(format!("{}  ({})", command.about().label, command.keys(ui.ctx())))
                .clicked()
            {
                session.command(command);
            }
        };
        let has_steps = self.offers(Command::PlayScenario, session);
        ui.menu_button(with_icon(Icon::FolderOpen, "Open"), |ui| self.files.menu(ui, session));
        command(ui, Command::SaveScenario, "Save…", has_steps);
        command(ui, Command::PlayScenario, "Play again", has_steps);
        command(ui, Command::TestScenario, "Test", has_steps);
        ui.add_enabled_ui(session.playing.shown.is_some(), |ui| {
            ui.menu_button(with_icon(Icon::Target, "Expect"), |ui| self.expect_menu(ui, session));
        });
        if has_steps {
            ui.add(
                egui::Label::new(RichText::new(session.playing.name.as_str()).strong()).truncate(),
            );
        }
    }

    fn expect_menu(&mut self, ui: &mut Ui, session: &Session<G>) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.weak("These are true now. Select a creature for more.");
        let key = (session.revision(), session.selected());
        let facts = self.facts.get(key, || session.game().facts(session.selected()));
        ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
            for fact in facts {
                if ui.button(RichText::new(fact).monospace()).clicked() {
                    session.send(Request::Order(Value::record([("expect", fact.as_str().into())])));
                }
            }
        });
    }
}

/// Why a step went wrong, and then what the player has seen and heard lately.
fn show_latest<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    played: &Playthrough,
    player: Option<ActorId>,
) {
    let colours = Colours::of(ui);
    let troubles = (1..).zip(&played.steps).filter_map(|(number, step)| match &step.state {
        StepState::Failed(why) => Some(format!("Step {number} fails: {why}.")),
        StepState::Stopped(why) => Some(format!("Step {number} cannot be done: {why}.")),
        StepState::Pending | StepState::Done => None,
    });
    if let Some(trouble) = troubles.last().filter(|_| !session.is_running()) {
        callout(ui, Icon::TriangleAlert, colours.bad, |ui| drop(ui.label(trouble)));
    }
    let concerns_him = |event: &&Event| match event.topic {
        Topic::Script | Topic::Error => true,
        Topic::Edit | Topic::Mind => false,
        _ => player.is_some_and(|player| event.subject == Some(player) || event.text.names(player)),
    };
    let latest: Vec<_> =
        session.events.iter().rev().filter(concerns_him).take(MOST_EVENTS).collect();
    let list =
        ScrollArea::vertical().id_salt("latest").auto_shrink(false).min_scrolled_height(20.0);
    list.stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for event in latest.into_iter().rev() {
            let is_recent = session.game().turn().since(event.turn) <= 2;
            let colour = match event.topic {
                Topic::Error => colours.bad,
                _ if is_recent => colours.strong,
                _ => colours.weak,
            };
            phrase(ui, session, &event.text, colour);
        }
    });
}

impl<G: Game> Tool<G> for ScenarioTool<G> {
    fn has_panel(&self, panel: Panel, session: &Session<G>) -> bool {
        panel == Panel::Scenario && (self.is_wanted || session.playing.shown.is_some())
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        let Some(played) = &session.playing.shown else {
            ui.horizontal(|ui| self.buttons(ui, session));
            ui.add_space(12.0);
            ui.label("What the player does is recorded here. It is played again whenever the world is rebuilt, and can be kept as a test.");
            if ui.button(with_icon(Icon::UserRoundPlus, "Place the player…")).clicked() {
                session.tell_tools(ToolMessage::ChoosePlayer(None));
            }
            return;
        };
        let beside = Frame::new().inner_margin(Margin { left: 8, ..Margin::ZERO });
        egui::Panel::right("what came of it")
            .frame(beside)
            .exact_size(ui.available_width() * 0.42)
            .show(ui, |ui| {
                let result =
                    ScrollArea::vertical().id_salt("test").max_height(ui.available_height() * 0.7);
                result.min_scrolled_height(0.0).show(ui, |ui| self.testing.show(ui, session));
                show_latest(ui, session, played, self.player);
            });
        ui.horizontal(|ui| self.buttons(ui, session));
        let below = Frame::new().inner_margin(Margin { top: 4, right: 8, ..Margin::ZERO });
        let new_step = egui::Panel::bottom("a new step").frame(below).show_separator_line(false);
        new_step.show(ui, |ui| self.steps.show_new_step(ui, session));
        self.steps.show_list(ui, session, played);
    }

    fn tick(&mut self, ctx: &Context, session: &Session<G>) {
        self.player = session.game().hero().or(self.player);
        self.files.tick(ctx, session);
        self.testing.tick(session);
        let trouble = session.playing.shown.as_ref().and_then(Playthrough::first_trouble);
        if let Some((index, _)) = trouble.filter(|_| !session.is_running()) {
            let trouble = (session.timeline.branch().lineage(), index);
            if self.revealed.replace(trouble) != Some(trouble) {
                session.reveal(Panel::Scenario);
            }
        }
    }

    fn is_busy(&self) -> bool {
        self.testing.is_busy()
    }

    fn offers(&self, command: Command, session: &Session<G>) -> bool {
        let has_steps =
            session.playing.shown.as_ref().is_some_and(|played| !played.steps.is_empty());
        command == Command::Scenario
            || has_steps
                && matches!(
                    command,
                    Command::PlayScenario | Command::TestScenario | Command::SaveScenario
                )
    }

    fn run(&mut self, command: Command, ctx: &Context, session: &Session<G>) {
        match (command, session.scenario()) {
            (Command::PlayScenario, Some(scenario)) => {
                session.send(Request::Play(Box::new(scenario)));
            }
            (Command::TestScenario, Some(scenario)) => self.testing.start(ctx, session, scenario),
            (Command::SaveScenario, _) => self.files.ask_to_save(session),
            _ => self.is_wanted = true,
        }
        session.reveal(Panel::Scenario);
    }

    fn receive(&mut self, message: &ToolMessage, _: &Context, session: &Session<G>) {
        if let ToolMessage::OpenScenario(file) = message {
            self.is_wanted = true;
            files::play(session, Scenario::open(file));
        }
    }
}
