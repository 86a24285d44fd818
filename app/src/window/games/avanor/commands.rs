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
    CHOOSE_HERO after Scenario: "Place or change the hero…", UserRoundPlus, NONE H;
    TALK after Scenario: "Talk to the selection, or to a neighbour", MessageCircle, NONE C;
    PICK_UP after Scenario: "Pick up", Hand, NONE G;
    TAKE_STAIRS after Scenario: "Take the stairs", DoorOpen, NONE T;
    PAY after Scenario: "Pay the shopkeeper", Coins, NONE P;
    FIGHT after Scenario: "Fight every enemy in reach", Swords, NONE X;
    SAVE_AND_LOAD after Scenario: "Save and load, as the game does", HardDriveDownload, SHIFT L;
}

pub(super) const FOR_THE_HERO: [Command; 7] =
    [TALK, PICK_UP, TAKE_STAIRS, PAY, FIGHT, SAVE_AND_LOAD, CHOOSE_HERO];

impl Session<AvanorSimulation> {
    pub(super) fn selected_creature(&self) -> Option<&Creature> {
        self.game().world().find(self.selected()?)
    }

    pub(super) fn change(&self, edit: Edit) {
        self.send(Request::Edit(vec![edit.into()]));
    }
}
