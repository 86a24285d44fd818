//! Saving the whole timeline as a `.wpsave`.

use egui::Context;
use watchpost_core::{
    game::Game,
    timeline::Lineage,
    wpsave::{EXTENSION, check_destination},
};
use watchpost_games::OutputKind;

use super::tool::Tool;
use crate::window::{
    session::{Command, HistoryFile, Notice, Request, Session},
    system::{Job, OutputFile},
    widgets::{Destination, dialog},
};

/// The file that was written, and the branches that it holds.
type Written = Result<(OutputFile, Vec<Lineage>), String>;

#[derive(Default)]
pub(super) struct Saving {
    asking: Option<Destination>,
    writing: Option<Job<Written>>,
}

impl Saving {
    fn write<G: Game>(&mut self, ctx: &Context, session: &Session<G>, file: OutputFile) {
        let archive = session.archive();
        let lineages = session.timeline.lineages();
        self.writing = Some(Job::spawn(ctx, "Saving", move |progress| {
            Ok((file.write(|path| archive.write(path, progress))?, lineages))
        }));
    }
}

impl<G: Game> Tool<G> for Saving {
    fn offers(&self, command: Command, _: &Session<G>) -> bool {
        matches!(command, Command::Save | Command::SaveAs)
            && self.asking.is_none()
            && self.writing.is_none()
    }

    fn run(&mut self, command: Command, ctx: &Context, session: &Session<G>) {
        session.send(Request::Stop);
        match &session.history_file {
            Some(HistoryFile::SavedTo(file))
                if command == Command::Save && file.is_still_approved() =>
            {
                self.write(ctx, session, file.clone());
            }
            Some(own) => self.asking = Some(Destination::own(own.file())),
            None => {
                self.asking = Some(Destination::beside(
                    session.source.original_path(),
                    &format!(".{EXTENSION}"),
                    OutputKind::WatchpostSave,
                ));
            }
        }
    }

    fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    fn tick(&mut self, ctx: &Context, session: &Session<G>) {
        match session.take_result(&mut self.writing) {
            Some(Ok((file, lineages))) => {
                session.notify(Notice::Done(format!("Saved {}.", file.path().display())));
                session.send(Request::MarkSaved(file, lineages));
            }
            Some(Err(error)) => session.notify(Notice::Error(error)),
            None => {}
        }
        let Some(destination) = &mut self.asking else { return };
        let path = destination.path();
        let refusal = check_destination(&path).err();
        let buttons = [(destination.verb("Save"), (), refusal.is_none())];
        let answer = dialog(ctx, "Save for Watchpost", &buttons, |ui| {
            ui.weak("The file holds the world, its scripts, every edit, branch, bookmark and breakpoint, and the experiment's set-up.");
            ui.add_space(8.0);
            let is_entered = destination.show(ui);
            if let Some(refusal) = &refusal {
                ui.colored_label(ui.visuals().error_fg_color, refusal.to_string());
            }
            is_entered
        });
        if let Some(answer) = answer {
            let file = destination.approve();
            self.asking = None;
            if answer.chosen().is_some() {
                self.write(ctx, session, file);
            }
        }
    }
}
