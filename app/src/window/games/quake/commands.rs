//! The commands that only Quake 2 has, and the session's short way to edit a level.

use watchpost_quake::sim::{Edit, World};

use crate::window::session::{About, Command, OwnCommand, Request, Session, own_commands};

own_commands! {
    PLACE_PLAYER after Deselect: "Place the player", UserRound, NONE P;
    ADD_PLAYER after Deselect: "Add another player", UserRoundPlus, SHIFT P;
    WALK_PLAYER after Deselect: "Walk the player", Footprints, NONE W;
    MAKE_NOISE after Deselect: "Make a noise", Volume2, NONE N;
    NOTARGET after Deselect: "Switch the player's notarget", EyeOff, SHIFT N;
    HURT after Deselect: "Damage the selection", Swords, NONE X;
    SLICE_UP after PreviousMap: "Raise the height slice", ArrowUpToLine, SHIFT PageUp;
    SLICE_DOWN after PreviousMap: "Lower the height slice", ArrowDownToLine, SHIFT PageDown;
}

impl Session<World> {
    pub(super) fn change(&self, edit: Edit) {
        self.send(Request::Edit(vec![edit]));
    }
}
