//! The Script tab as a whole: which call it shows, its buttons, and the stack below the source.

use egui::{Button, Context, Frame, Margin, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    debugging::{Aim, ScriptCall, Trigger, Triggered},
    game::Game,
    lua::sandbox,
    name::{Name, Origin},
    say,
    simulation::ActorId,
    timeline::{Lineage, Mark},
};

use super::{
    calls::CallList,
    coverage::CoverageView,
    opened::OpenedCall,
    source::{SourceView, toggle_breakpoint},
    variables::{VariableRows, is_of_use},
};
use crate::window::{
    session::{Command, Notice, Panel, Request, Session, ToolMessage},
    system::Job,
    tools::{
        common::{command_button::command_button, phrase::phrase},
        tool::Tool,
    },
    widgets::{Colours, drop_down, empty, with_icon},
};

const STEPS: [Command; 5] = [
    Command::LineBackInto,
    Command::LineBack,
    Command::LineOver,
    Command::LineInto,
    Command::LineOut,
];

/// What a search was for, and what it found. A call that built the world has no moment.
type Found = (Trigger, Option<(Option<Mark>, Triggered)>);

#[derive(Default)]
pub(crate) struct ScriptTool {
    list: CallList,
    opened: Option<OpenedCall>,
    /// The user chose the open call at this moment, with this selection. It stays until either changes.
    chosen_at: Option<(Mark, Option<ActorId>)>,
    /// A call has just been chosen, and the timeline may still be on its way there.
    is_arriving: bool,
    source: Option<SourceView>,
    /// The listing is to go to this line.
    goal: Option<Origin>,
    coverage: CoverageView,
    searching: Option<Job<Found>>,
    /// The first branch of the build that all this is about.
    build: Option<Lineage>,
    /// The latest call was last taken from this run. Another may have one that only looks the same.
    followed_in: Option<Lineage>,
}

impl ScriptTool {
    fn open(&mut self, ctx: &Context, call: ScriptCall, aim: Aim) {
        (self.opened, self.is_arriving, self.coverage.covered) =
            (Some(OpenedCall::new(ctx, call, aim)), true, None);
    }

    fn search<G: Game>(&mut self, ctx: &Context, session: &Session<G>, trigger: Trigger) {
        let (mut recording, building) =
            (session.timeline.recording(), session.game().building_calls());
        self.searching = Some(Job::spawn(ctx, "The search for a call", move |progress| {
            let latest = recording
                .latest_calls(1, progress, |call| trigger.test(call, progress))
                .unwrap_or_default()
                .pop();
            let at_the_start = || {
                Some((None, building.iter().rev().find_map(|call| trigger.test(call, progress))?))
            };
            let found = latest.map(|(at, triggered)| (Some(at), triggered)).or_else(at_the_start);
            (trigger, found)
        }));
    }

    fn announce<G: Game>((trigger, found): Found, session: &Session<G>) {
        let Some((at, Triggered { call, aim, text })) = found else {
            return session.notify(Notice::Done(match trigger {
                Trigger::Change(name) => {
                    format!("No script has changed {name} since the world was opened.")
                }
                other => format!("There is no moment so far at which {}.", other.describe()),
            }));
        };
        let when = at
            .map_or("as the world is built".to_owned(), |at| format!("on {} {}", G::TURN, at.turn));
        session.notify(Notice::Done(format!("{text}, {when}.")));
        if let Some(at) = at {
            session.send(Request::Seek(at.into()));
        }
        session.show_call(&call, aim);
    }

    fn show_file<G: Game>(&mut self, session: &Session<G>, file: &Name) {
        if self.source.as_ref().is_none_or(|source| source.file != *file) {
            self.source = session
                .game()
                .source_file(file)
                .map(|source| SourceView::new(file.clone(), &source.text));
        }
    }

    fn call_row<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        for command in [Command::EarlierCall, Command::LaterCall] {
            command_button(ui, session, command, self.offers(command, session));
        }
        let call = self.opened.as_ref().map(|opened| opened.call.clone());
        let title = call.as_ref().map_or("Choose a call".to_owned(), |call| {
            call.title(&|handle| session.game().name_handle(handle)).to_string()
        });
        let choose = |ui: &mut Ui| {
            let button = ui.add(
                Button::new(RichText::new(with_icon(Icon::ChevronDown, &title)).strong())
                    .truncate(),
            );
            self.list.menu(&button, session, call.as_ref())
        };
        let when = |ui: &mut Ui| {
            let turn = call.as_ref().and_then(|call| call.turn);
            turn.map(|turn| phrase(ui, session, &say![turn], Colours::of(ui).weak));
        };
        if let Some(chosen) = egui::Sides::new().shrink_left().show(ui, choose, when).0 {
            let aim = Aim::usual(&chosen);
            self.open(ui.ctx(), chosen, aim);
        }
    }

    fn step_row<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for command in STEPS {
            command_button(ui, session, command, self.offers(command, session));
        }
        ui.spacing_mut().item_spacing.x = 8.0;
        if let Some((opened, trace)) =
            self.opened.as_ref().and_then(|opened| Some((opened, opened.trace()?)))
        {
            let place = ui.weak(format!(
                " line {} of {}",
                (opened.step + 1).min(trace.length),
                trace.length
            ));
            if trace.steps.len() < trace.length {
                let kept = format!(
                    "values for {} to {}",
                    trace.first + 1,
                    trace.first + trace.steps.len()
                );
                place.union(ui.weak(kept)).on_hover_text("A long call keeps its values only near the line that you are on. Step on, and others are fetched.");
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.menu_button("Coverage", |ui| self.coverage.menu(ui, session));
            let shown = self.source.as_ref().map(|source| source.file.clone()).unwrap_or_default();
            drop_down(ui, "Script shown", shown.as_str(), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for file in session.game().script_files() {
                    if ui.selectable_label(file == shown, file.as_str()).clicked() {
                        self.goal = Some(Origin { file, line: 1 });
                    }
                }
            });
        });
    }
}

fn show_stack<G: Game>(ui: &mut Ui, session: &Session<G>, opened: &mut OpenedCall) {
    let (colours, names) = (Colours::of(ui), |handle| session.game().name_handle(handle));
    let summary = opened.trace().map(|trace| say!["; ", trace.summary(&names)]);
    let colour = if opened.call.error.is_some() { colours.bad } else { colours.text };
    phrase(ui, session, &say!["It ", opened.call.outcome(&names), summary], colour);
    let column = |ui: &mut Ui, title: &str, contents: &mut dyn FnMut(&mut Ui)| {
        ui.with_layout(egui::Layout::top_down(egui::Align::LEFT), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 18.0;
            ui.label(RichText::new(title).small().weak());
            ScrollArea::vertical()
                .id_salt(title)
                .auto_shrink(false)
                .min_scrolled_height(20.0)
                .show(ui, contents);
        });
    };
    ui.columns_const(|[stack, locals, upvalues]| {
        let outermost = opened.frames.len().saturating_sub(1);
        column(stack, "Stack", &mut |ui| {
            for (index, sandbox::Frame { function, at, first_line, .. }) in
                opened.frames.iter().enumerate()
            {
                let name = match function {
                    _ if *first_line == 0 => "the file",
                    Some(name) => name,
                    None if index == outermost => &opened.call.function,
                    None => "a function",
                };
                let file = at.file.rsplit('/').next().unwrap_or_default();
                if ui
                    .add(
                        Button::selectable(
                            index == opened.frame,
                            format!("{name}  {file}:{}", at.line),
                        )
                        .small()
                        .truncate(),
                    )
                    .clicked()
                {
                    (opened.frame, opened.goal) = (index, Some(at.clone()));
                }
            }
        });
        let Some(frame) = opened.frames.get(opened.frame) else { return };
        let before = opened
            .trace()
            .and_then(|trace| trace.step(opened.step.checked_sub(1)?))
            .filter(|_| opened.frame == 0);
        let has_changed = |path: &str| {
            before.is_some_and(|before| before.set.iter().any(|set| *set.name == *path))
        };
        let rows = VariableRows {
            session,
            holds_words: false,
            has_changed: &has_changed,
            on_name: &|_, _| {},
        };
        for (ui, title, variables) in
            [(locals, "Locals", &frame.locals), (upvalues, "Upvalues", &frame.upvalues)]
        {
            column(ui, title, &mut |ui| {
                for (slot, variable) in variables.iter().filter(|it| is_of_use(it)).enumerate() {
                    ui.push_id(slot, |ui| {
                        rows.show(ui, &variable.name, &variable.name, &variable.value);
                    });
                }
            });
        }
    });
}

impl<G: Game> Tool<G> for ScriptTool {
    fn has_panel(&self, panel: Panel, session: &Session<G>) -> bool {
        panel == Panel::Script && session.has_scripts()
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        self.list.update(ui.ctx(), session);
        ui.horizontal(|ui| self.call_row(ui, session));
        ui.horizontal(|ui| self.step_row(ui, session));
        Job::show_progress(&mut self.coverage.measuring, ui, "Measuring the coverage…");
        let below = egui::Panel::bottom("below the script")
            .frame(Frame::new().inner_margin(Margin { top: 4, ..Margin::ZERO }));
        below.resizable(true).default_size(132.0).min_size(60.0).show(ui, |ui| {
            match (&self.coverage.covered, &mut self.opened) {
                (Some(covered), _) => self.goal = covered.show(ui).or(self.goal.take()),
                (None, Some(opened)) => show_stack(ui, session, opened),
                (None, None) => empty(ui, ""),
            }
        });
        let goal = self.goal.take().or_else(|| self.opened.as_mut()?.goal.take());
        if let Some(goal) = &goal {
            self.show_file(session, &goal.file);
        }
        let line = goal.map(|goal| goal.line);
        match (&mut self.source, &self.coverage.covered, &mut self.opened) {
            (Some(source), Some(covered), _) => {
                let file = covered.files.get(&source.file).cloned().unwrap_or_default();
                source.show_coverage(ui, session, &file, line);
            }
            (.., Some(OpenedCall { trace: Some(Err(error)), .. })) => {
                empty(ui, &format!("This call cannot be made again: {error}"));
            }
            (Some(source), None, Some(opened)) => {
                if let Some(aim) = source.show_call(ui, session, opened, line) {
                    opened.go(ui.ctx(), aim);
                }
            }
            (None, _, Some(opened)) if !opened.is_busy() => {
                empty(ui, "This line is in no file of the world's. Step on to reach one.");
            }
            _ => empty(ui, "Following the call…"),
        }
    }

    fn tick(&mut self, ctx: &Context, session: &Session<G>) {
        let build = session.timeline.lineages().first().copied();
        if std::mem::replace(&mut self.build, build).is_some_and(|before| Some(before) != build) {
            *self = Self { build, list: std::mem::take(&mut self.list), ..Self::default() };
        }
        let here = Some((session.timeline.now(), session.selected()));
        if self.is_arriving && !session.is_running() {
            (self.is_arriving, self.chosen_at) = (false, here);
        }
        if self.list.collect(session)
            && !self.is_arriving
            && self.chosen_at != here
            && let Some(latest) = self.list.latest()
        {
            let lineage = session.timeline.lineage();
            let is_another_run = self.followed_in.replace(lineage) != Some(lineage);
            if is_another_run || self.opened.as_ref().is_none_or(|opened| opened.call != *latest) {
                self.opened = Some(OpenedCall::new(ctx, latest.clone(), Aim::usual(latest)));
            }
        }
        self.opened.iter_mut().for_each(|opened| opened.tick(ctx, session));
        self.coverage.tick(session);
        session
            .take_result(&mut self.searching)
            .into_iter()
            .for_each(|found| Self::announce(found, session));
    }

    fn is_busy(&self) -> bool {
        self.list.is_busy()
            || self.searching.is_some()
            || self.coverage.measuring.is_some()
            || self.opened.as_ref().is_some_and(OpenedCall::is_busy)
    }

    fn banner(&mut self, ui: &mut Ui, _: &Session<G>) {
        Job::show_progress(&mut self.searching, ui, "Looking back through the scripts' calls…");
    }

    fn receive(&mut self, message: &ToolMessage, ctx: &Context, session: &Session<G>) {
        match message {
            ToolMessage::ShowCall(call, aim) => {
                self.open(ctx, (**call).clone(), aim.clone());
                session.reveal(Panel::Script);
            }
            ToolMessage::FindCall(trigger) => self.search(ctx, session, trigger.clone()),
            _ => {}
        }
    }

    fn offers(&self, command: Command, session: &Session<G>) -> bool {
        let opened = self.opened.as_ref();
        match command {
            Command::ShowScript => session.has_scripts(),
            Command::ShowSpawn => session.has_scripts() && session.selected().is_some(),
            Command::EarlierCall | Command::LaterCall => opened.is_some_and(|opened| {
                self.list.beside(&opened.call, command == Command::EarlierCall).is_some()
            }),
            Command::ToggleLineBreakpoint => {
                opened.is_some_and(|opened| opened.current().is_some())
            }
            _ => opened.is_some_and(|opened| opened.aim_of(command).is_some()),
        }
    }

    fn run(&mut self, command: Command, ctx: &Context, session: &Session<G>) {
        match (command, &mut self.opened) {
            (Command::ShowScript, _) => {
                (self.chosen_at, self.coverage.covered) = (None, None);
                self.list.forget();
            }
            (Command::ShowSpawn, _) => {
                match session.selected().and_then(|actor| session.game().birth_of(actor)) {
                    Some((call, aim)) => self.open(ctx, call, aim),
                    None => {
                        return session.notify(Notice::Done(
                            "No line of a script was given this creature as it was made."
                                .to_owned(),
                        ));
                    }
                }
            }
            (Command::EarlierCall | Command::LaterCall, Some(opened)) => {
                if let Some(call) =
                    self.list.beside(&opened.call, command == Command::EarlierCall).cloned()
                {
                    let aim = Aim::usual(&call);
                    self.open(ctx, call, aim);
                }
            }
            (Command::ToggleLineBreakpoint, Some(opened)) => {
                if let Some(step) = opened.current() {
                    toggle_breakpoint(session, &step.at);
                }
            }
            (_, Some(opened)) => {
                if let Some(aim) = opened.aim_of(command) {
                    opened.go(ctx, aim);
                }
            }
            (_, None) => {}
        }
        session.reveal(Panel::Script);
    }
}
