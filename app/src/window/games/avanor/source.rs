//! What a save of the game does not keep, and attaching the scripts that supply some of it.

use egui::{Align, Context, Label, Layout, Ui};
use lucide_icons::Icon;
use watchpost_avanor::{
    AvanorSimulation,
    lua::{RemarkKind, ScriptState},
    sim::Creature,
};
use watchpost_core::game::Options;

use super::commands;
use crate::window::{
    session::{Command, Notice, Request, Session, ShellRequest},
    tools::Tool,
    widgets::{Answer, Colours, PathField, Pick, callout, dialog, icon_button, with_icon},
};

pub(super) const NOT_KEPT: &str = "not kept in a save";

impl Session<AvanorSimulation> {
    pub(super) fn lacks_scripts(&self) -> bool {
        self.game().script_state().is_none()
    }

    /// Whether it was read from a save of the game, which forgets much about it.
    pub(super) fn is_from_a_save(&self, creature: &Creature) -> bool {
        // Scripts that were attached to a save have made none of its locations.
        let is_attached = |scripts: &ScriptState| {
            scripts.current_location.is_none()
                && scripts.remarks.iter().all(|remark| remark.kind != RemarkKind::NoLocation)
        };
        let world_is =
            self.original.is_some() || self.game().script_state().is_none_or(is_attached);
        world_is && creature.nature.spawn.is_none()
    }

    fn can_attach_scripts(&self) -> bool {
        self.source.path.is_some() && (self.original.is_some() || self.lacks_scripts())
    }
}

/// Shown where the scripts are missed.
pub(super) fn attach_button(ui: &mut Ui, session: &Session<AvanorSimulation>) {
    let about = commands::ATTACH_WORLD.about();
    if session.can_attach_scripts() && ui.button(with_icon(about.icon, about.label)).clicked() {
        session.command(commands::ATTACH_WORLD);
    }
}

/// Says which scripts a save has, warns if they are missing or do not match, and asks for others.
#[derive(Default)]
pub(super) struct AttachWorld {
    /// The folder in the dialog, while that is open.
    asking: Option<PathField>,
    has_announced: bool,
    is_dismissed: bool,
}

/// The sentences of the banner. There are none if the save has its own scripts, or wants none.
fn warnings(session: &Session<AvanorSimulation>) -> Vec<String> {
    let source = &session.source;
    let mut warnings = Vec::new();
    if session.lacks_scripts() && !source.options.without_scripts {
        let effect = match session.game().world().scripted_parts() {
            Some(parts) => format!("so these do not run: {parts}"),
            None => "so it has no templates, and bare attacks do not poison or burn".to_owned(),
        };
        warnings.push(format!("This save is open without its scripts, {effect}."));
    }
    if source.attachment.found.is_none() {
        warnings.extend(source.attachment.mismatches.iter().map(ToString::to_string));
    }
    warnings
}

impl Tool<AvanorSimulation> for AttachWorld {
    fn offers(&self, command: Command, session: &Session<AvanorSimulation>) -> bool {
        command == commands::ATTACH_WORLD && session.can_attach_scripts()
    }

    fn run(&mut self, _: Command, _: &Context, session: &Session<AvanorSimulation>) {
        let Options { world, last_world, .. } = session.source.options.clone();
        self.asking = Some(PathField::focused(&world.or(last_world).unwrap_or_default()));
    }

    fn banner(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        if self.is_dismissed || !session.can_attach_scripts() {
            return;
        }
        let warnings = warnings(session);
        if warnings.is_empty() {
            return;
        }
        callout(ui, Icon::TriangleAlert, Colours::of(ui).warning, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                self.is_dismissed = icon_button(ui, Icon::X, "Hide this warning", false).clicked();
                if ui.button("Attach…").clicked() {
                    session.command(commands::ATTACH_WORLD);
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    for warning in warnings {
                        ui.add(Label::new(warning).wrap());
                    }
                });
            });
        });
    }

    fn tick(&mut self, ctx: &Context, session: &Session<AvanorSimulation>) {
        if !std::mem::replace(&mut self.has_announced, true)
            && let Some(announcement) = session.source.attachment.announcement()
        {
            session.notify(Notice::Done(announcement));
        }
        let Some(field) = &mut self.asking else { return };
        let is_named = !field.path().as_os_str().is_empty();
        let answer = dialog(ctx, "Attach the game's scripts", &[("Attach", (), is_named)], |ui| {
            ui.label("A save holds no templates or Lua functions. Name the world/ folder of the game that wrote it, and the save opens again with them.");
            field.show(ui, "World folder", Pick::Folder)
        });
        if let (Some(Answer::Chosen(())), Some(save)) = (answer, session.source.path.clone()) {
            let options = Options { world: Some(field.path()), ..session.source.options.clone() };
            session.send(Request::Shell(ShellRequest::Open(save, options)));
        }
        if answer.is_some() {
            self.asking = None;
        }
    }
}
