//! The one place where the commands ask which game a file belongs to.

use std::path::Path;

use watchpost_engine::open::{Document, Opened};

use super::{
    Console, Status,
    game::{GameCommand, Input},
    input::Common,
};

/// Opens `path`, and runs `command` on the game that it holds.
pub fn open_and_run(
    path: &Path,
    command: &impl GameCommand,
    common: &Common,
    console: &mut Console,
) -> anyhow::Result<Status> {
    let opened = common.open(path)?;
    let history_warning = opened.history_warning();
    let notices = opened.notices();
    let Opened { document, notes, history, attachment, .. } = opened;
    let world = common.world.clone().or(attachment.found);
    match document {
        Document::Avanor(avanor) => {
            let input = Input {
                game: avanor.run,
                original: avanor.save,
                notes,
                notices,
                world,
                history,
                history_warning,
            };
            command.run_on(input, common, console)
        }
        Document::Quake(level) => {
            let input = Input {
                game: *level,
                original: (),
                notes,
                notices,
                world,
                history,
                history_warning,
            };
            command.run_on(input, common, console)
        }
    }
}
