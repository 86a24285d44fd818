//! The commands that move through time, and their buttons in the top bar.

use egui::{RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::{game::Game, timeline::Timeline};

use crate::window::{
    session::{Command, Goal, Notice, Pace, Session},
    system::progress_bar,
    widgets::{drop_down, icon_button},
};

/// How far back to look for the selection's previous action.
const LOOK_BACK_TURNS: u64 = 500;

pub(super) fn offers<G: Game>(command: Command, session: &Session<G>) -> bool {
    let timeline = &session.timeline;
    let has_past = timeline.now() > timeline.origin();
    match command {
        Command::PlayPause
        | Command::StepAction
        | Command::StepTurn
        | Command::StepMany
        | Command::Faster
        | Command::Slower => true,
        Command::Stop => session.is_going_somewhere(),
        Command::StepSelected => {
            session.selected().is_some_and(|actor| session.game().vitals(actor).is_some())
        }
        Command::BackAction | Command::BackTurn | Command::ToStart => has_past,
        Command::BackSelected => has_past && session.selected().is_some(),
        Command::ToEnd => timeline.now() < timeline.frontier(),
        Command::Undo => timeline.undoable().is_some(),
        Command::Redo => timeline.redoable().is_some(),
        _ => false,
    }
}

pub(super) fn run<G: Game>(command: Command, session: &mut Session<G>) {
    let turn = session.game().turn();
    let speed = session.pace.turns_per_second;
    match command {
        Command::PlayPause if !session.is_going_somewhere() => {
            session.run_toward(Goal::Playing(1.0));
        }
        Command::PlayPause | Command::Stop => session.stop(),
        Command::StepAction => session.run_toward(Goal::Action(None)),
        Command::StepSelected => session.run_toward(Goal::Action(session.selected())),
        Command::StepTurn => session.run_toward(Goal::Turn(turn + 1)),
        Command::StepMany => session.run_toward(Goal::Turn(turn + session.pace.many_turns)),
        Command::BackAction => session.seek(session.timeline.previous_action()),
        Command::BackTurn => session.seek(session.timeline.previous_turn()),
        Command::BackSelected => {
            match session
                .selected()
                .and_then(|actor| session.timeline.previous_action_of(actor, LOOK_BACK_TURNS))
            {
                Some(target) => session.seek(target),
                None => session.notify(Notice::Done(format!(
                    "It has no earlier action in the last {LOOK_BACK_TURNS} {}s.",
                    G::TURN
                ))),
            }
        }
        Command::ToStart => session.seek(session.timeline.origin().into()),
        Command::ToEnd => session.seek(session.timeline.frontier().into()),
        Command::Undo => session.travel(Timeline::undo),
        Command::Redo => session.travel(Timeline::redo),
        Command::Faster => {
            session.pace.turns_per_second =
                Pace::SPEEDS.into_iter().find(|&other| other > speed).unwrap_or(speed);
        }
        Command::Slower => {
            session.pace.turns_per_second =
                Pace::SPEEDS.into_iter().rfind(|&other| other < speed).unwrap_or(speed);
        }
        _ => {}
    }
}

pub(super) fn show<G: Game>(ui: &mut Ui, session: &mut Session<G>) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for command in [
            Command::ToStart,
            Command::BackTurn,
            Command::BackAction,
            Command::PlayPause,
            Command::StepAction,
            Command::StepSelected,
            Command::StepTurn,
            Command::StepMany,
        ] {
            let pauses = command == Command::PlayPause && session.is_playing();
            let icon = if pauses { Icon::Pause } else { command.about().icon };
            let button = ui.add_enabled_ui(offers(command, session), |ui| {
                icon_button(ui, icon, command.about().label, pauses)
            });
            if button
                .inner
                .on_hover_text(format!("{}  ({})", command.about().label, command.keys(ui.ctx())))
                .clicked()
            {
                session.command(command);
            }
        }
        let many =
            egui::DragValue::new(&mut session.pace.many_turns).range(1..=1_000_000).prefix("+");
        ui.add(many).on_hover_text(format!("How many {}s the button on the left steps", G::TURN));
    });
    let per_second = |speed| format!("{speed} {}{}/s", G::TURN, if speed == 1 { "" } else { "s" });
    let speed = &mut session.pace.turns_per_second;
    drop_down(ui, "Speed", per_second(*speed), |ui| {
        for choice in Pace::SPEEDS {
            ui.selectable_value(speed, choice, per_second(choice));
        }
    });
    ui.separator();
    ui.label(RichText::new(format!("{} {}", G::TURN, session.game().turn())).strong().size(15.0));
    if session.is_preparing() {
        ui.spinner();
        ui.weak("Running the scripts up to here…");
    } else if let Some(done) = session.progress()
        && progress_bar(ui, "", done)
    {
        session.command(Command::Stop);
    }
}
