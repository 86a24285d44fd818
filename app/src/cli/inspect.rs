//! `watchpost inspect`: what a file holds.

use std::path::PathBuf;

use watchpost_core::game::{ActorName, Opened};

use super::{
    Console, Status,
    input::Common,
    opening::{GameCommand, open_and_run},
    presenter::Presenter,
};

/// List the locations and creatures, or show one creature's figures with their working
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  watchpost inspect avanor.svg.zst
  watchpost inspect avanor.svg.zst --creature 518
  watchpost inspect avanor.svg.zst --creature hero
  watchpost inspect world/ --json")]
pub(super) struct Args {
    /// A save, a world folder or a Quake 2 map
    path: PathBuf,
    /// Only this creature, in full
    #[arg(long, value_name = "ID|NAME|hero")]
    creature: Option<ActorName>,
}

impl Args {
    pub(super) fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        open_and_run(&self.path, &self, common, console)
    }
}

impl GameCommand for Args {
    fn run_on<G: Presenter>(
        &self,
        input: Opened<G>,
        common: &Common,
        console: &mut Console,
    ) -> anyhow::Result<Status> {
        let Opened { game, notes, .. } = input;
        let creature = self.creature.as_ref().map(|name| name.resolve(&game)).transpose()?;
        let actors = game.select(creature)?;
        if common.json {
            console.json_with_notes(game.inspect_json(&actors), &notes);
        } else {
            console.line(game.headline());
            console.line("");
            match creature {
                Some(actor) => game.print_actor(actor, console),
                None => game.print_actors(&actors, console),
            }
            console.notes(notes);
        }
        Ok(Status::Success)
    }
}
