//! Saving the whole timeline as a `.wpsave`.

use std::path::PathBuf;

use egui::Context;
use watchpost_core::{
    files::has_extension,
    timeline::Lineage,
    wpsave::{EXTENSION, check_destination},
};

use crate::window::{
    command::Command,
    game::Game,
    job::Job,
    session::{Notice, Session},
    tool::Tool,
    widgets::{Destination, dialog},
};

/// The file that was written, and the branches that it holds.
type Written = Result<(PathBuf, Vec<Lineage>), String>;

#[derive(Default)]
pub struct Saving {
    /// The file that Save writes without asking: one that the user has saved to before.
    path: Option<PathBuf>,
    asking: Option<Destination>,
    writing: Option<Job<Written>>,
}

impl Saving {
    fn write<G: Game>(&mut self, ctx: &Context, session: &Session<G>, path: PathBuf) {
        let (archive, lineages) = (session.timeline.archive(), session.timeline.lineages());
        self.writing =
            Some(Job::spawn(ctx, move |progress| match archive.write(&path, progress) {
                Ok(()) => Ok((path, lineages)),
                Err(error) => Err(format!("Cannot write {}: {error}.", path.display())),
            }));
    }
}

impl<G: Game> Tool<G> for Saving {
    fn offers(&self, command: Command, _: &Session<G>) -> bool {
        matches!(command, Command::Save | Command::SaveAs)
            && self.asking.is_none()
            && self.writing.is_none()
    }

    fn run(&mut self, command: Command, ctx: &Context, session: &mut Session<G>) {
        session.stop();
        if let Some(path) = self.path.clone().filter(|_| command == Command::Save) {
            return self.write(ctx, session, path);
        }
        let opened = session.source.path.as_deref();
        let own = self.path.as_deref().or(opened.filter(|path| has_extension(path, &[EXTENSION])));
        self.asking = Some(own.map_or_else(
            || Destination::beside(opened, &format!(".{EXTENSION}")),
            Destination::at,
        ));
    }

    fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    fn tick(&mut self, ctx: &Context, session: &mut Session<G>) {
        match Job::take_result(&mut self.writing) {
            Some(Ok((path, lineages))) => {
                session.timeline.mark_saved(lineages);
                session.notify(Notice::Done(format!("Saved {}.", path.display())));
                self.path = Some(path);
            }
            Some(Err(error)) => session.notify(Notice::Error(error)),
            None => {}
        }
        let Some(destination) = &mut self.asking else { return };
        let path = destination.path();
        let refusal = check_destination(&path).err();
        let buttons = [(destination.verb("Save"), (), refusal.is_none())];
        let answer = dialog(ctx, "Save for Watchpost", &buttons, |ui| {
            ui.weak("The file holds the world, its scripts, and every edit, branch, bookmark and breakpoint.");
            ui.add_space(8.0);
            let is_entered = destination.show(ui);
            if let Some(refusal) = &refusal {
                ui.colored_label(ui.visuals().error_fg_color, refusal.to_string());
            }
            is_entered
        });
        if let Some(answer) = answer {
            self.asking = None;
            if answer.chosen().is_some() {
                self.write(ctx, session, path);
            }
        }
    }
}
