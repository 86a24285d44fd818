//! What a save of the game does not keep, and attaching the scripts that supply some of it.

use egui::{Context, Ui};
use watchpost_avanor::{
    AvanorSimulation,
    lua::{RemarkKind, ScriptState},
    sim::Creature,
};
use watchpost_engine::open::Options;

use crate::window::{
    session::{Command, Request, Session, ShellRequest},
    tools::Tool,
    widgets::{Answer, PathField, dialog, with_icon},
};

pub const NOT_KEPT: &str = "not kept in a save";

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
            self.source.save.is_some() || self.game().script_state().is_none_or(is_attached);
        world_is && creature.nature.spawn.is_none()
    }

    fn can_attach_scripts(&self) -> bool {
        self.source.save.is_some() && self.source.path.is_some()
    }
}

/// Shown where the scripts are missed.
pub fn attach_button(ui: &mut Ui, session: &Session<AvanorSimulation>) {
    let about = Command::AttachWorld.about();
    if session.can_attach_scripts() && ui.button(with_icon(about.icon, about.label)).clicked() {
        session.command(Command::AttachWorld);
    }
}

/// The dialog that asks for the folder, while it is open.
#[derive(Default)]
pub struct AttachWorld(Option<PathField>);

impl Tool<AvanorSimulation> for AttachWorld {
    fn offers(&self, command: Command, session: &Session<AvanorSimulation>) -> bool {
        command == Command::AttachWorld && session.can_attach_scripts()
    }

    fn run(&mut self, _: Command, _: &Context, session: &Session<AvanorSimulation>) {
        self.0 =
            Some(PathField::focused(&session.source.options.world.clone().unwrap_or_default()));
    }

    fn tick(&mut self, ctx: &Context, session: &Session<AvanorSimulation>) {
        let Some(field) = &mut self.0 else { return };
        let is_named = !field.path().as_os_str().is_empty();
        let answer = dialog(ctx, "Attach the game's scripts", &[("Attach", (), is_named)], |ui| {
            ui.label("A save holds no templates or Lua functions. Name the world/ folder of the game that wrote it, and the save opens again with them.");
            field.show(ui, "World folder", rfd::FileDialog::pick_folder)
        });
        if let (Some(Answer::Chosen(())), Some(save)) = (answer, session.source.path.clone()) {
            let options = Options { world: Some(field.path()), ..session.source.options.clone() };
            session.send(Request::Shell(ShellRequest::Open(save, options)));
        }
        if answer.is_some() {
            self.0 = None;
        }
    }
}
