//! Running a command on whichever game a file belongs to.

use std::path::Path;

use anyhow::Result;
use watchpost_core::game::Opened;
use watchpost_games::with_game;

use super::{Console, Status, input::Common, presenter::Presenter};

/// A command that works on any game.
pub(super) trait GameCommand {
    fn run_on<G: Presenter>(
        &self,
        input: Opened<G>,
        common: &Common,
        console: &mut Console,
    ) -> Result<Status>;
}

/// Opens `path`, and runs `command` on the game that it holds.
pub(super) fn open_and_run(
    path: &Path,
    command: &impl GameCommand,
    common: &Common,
    console: &mut Console,
) -> Result<Status> {
    with_game!(common.open(path)?, opened => command.run_on(*opened, common, console))
}
