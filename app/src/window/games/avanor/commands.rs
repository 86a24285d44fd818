//! The commands that only Avanor has, and the session's short ways to its creatures.

use watchpost_avanor::{
    AvanorSimulation,
    sim::{Creature, Edit},
};

use crate::window::session::{About, Command, OwnCommand, Request, Session, own_commands};

own_commands! {
    ATTACH_WORLD after OpenFolder: "Attach a world folder…", FolderSymlink, CTRL_SHIFT A;
    EXPORT after SaveAs: "Export to the game…", Gamepad2, CTRL E;
    COPY_EDIT_AS_LUA after Redo: "Copy the last edit as Lua", Code, CTRL K;
    CONSOLE after ApplyFix: "Lua console", SquareTerminal, CTRL L;
}

impl Session<AvanorSimulation> {
    pub(super) fn selected_creature(&self) -> Option<&Creature> {
        self.game().world().find(self.selected()?)
    }

    pub(super) fn change(&self, edit: Edit) {
        self.send(Request::Edit(vec![edit.into()]));
    }
}
