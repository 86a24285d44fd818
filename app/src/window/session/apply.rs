//! Carrying out the views' requests.

use watchpost_core::{game::Game, timeline::Lineage};

use super::{
    goal::Goal,
    request::{Notice, Request, ShellRequest},
    source::HistoryFile,
    state::Session,
};
use crate::window::system::OutputFile;

impl<G: Game> Session<G> {
    /// Carries out the requests made so far, and returns those for the shell.
    pub(crate) fn apply_requests(&mut self, ctx: &egui::Context) -> Vec<ShellRequest> {
        let mut for_shell = Vec::new();
        while let requests = self.requests.take()
            && !requests.is_empty()
        {
            ctx.request_repaint();
            for request in requests {
                self.apply(request, &mut for_shell);
            }
        }
        for_shell
    }

    fn apply(&mut self, request: Request<G>, for_shell: &mut Vec<ShellRequest>) {
        match request {
            Request::Select(actor) => self.select(actor),
            Request::Locate(spot) => self.camera.locate(spot),
            Request::ShowMap(map) => self.camera.show_map(map),
            Request::ShowTab(tab) => self.tab = tab,
            Request::SetSliceHeight(height) => self.camera.slice_height = Some(height),
            Request::SetFilter(filter) => self.filter = filter,
            Request::Seek(target) => self.seek(target),
            Request::RunToward(goal) => self.run_toward(goal),
            Request::Stop => self.stop(),
            Request::Announce(stop) => self.announce(&stop),
            Request::Edit(edits) => self.edit(edits),
            Request::Order(step) => self.order(step),
            Request::OrderInstead(step) => self.order_instead(step),
            Request::Cast(scenario) => _ = self.add_to_scenario(&scenario),
            Request::Play(scenario) => self.play(&scenario),
            Request::NameScenario(name, path) => {
                (self.playing.name, self.playing.path) = (name, path.or(self.playing.path.take()));
            }
            Request::SetBreakpoints(breakpoints) => {
                self.timeline.breakpoints = breakpoints;
                // A run watches the breakpoints that it began with.
                if self.is_playing() {
                    self.run_toward(Goal::Playing(0.0));
                }
            }
            Request::AddBookmark(name) => self.timeline.add_bookmark(name),
            Request::UpdateBookmark(bookmark) => self.timeline.put_bookmark(bookmark),
            Request::RemoveBookmark(moment) => self.timeline.remove_bookmark(moment),
            Request::SwitchBranch(id) => self.travel(|timeline, log| timeline.switch_to(id, log)),
            Request::RenameBranch(id, name) => self.timeline.rename_branch(id, name),
            Request::DeleteBranch(id) => _ = self.timeline.delete_branch(id),
            Request::SetStuck(stuck) => self.stuck = stuck,
            Request::SetOnset(onset) => self.onset = onset,
            Request::MarkSaved(file, lineages) => self.mark_saved(file, lineages),
            Request::Replace(rebuilt) => self.replace(*rebuilt),
            Request::SetExperiment(setup) => self.experiment = Some(setup),
            Request::OpenRun(run) => self.opened_run = Some(run),
            Request::Shell(request) => for_shell.push(request),
        }
    }

    fn edit(&mut self, edits: Vec<G::Edit>) {
        self.finish_seek();
        self.stop();
        let mut log = self.log();
        let outcome = self.timeline.edit(edits, &mut log);
        self.notify(match outcome {
            Ok(change) => Notice::Done(change.to_string()),
            Err(refusal) => Notice::Error(format!("That cannot be done: {refusal}.")),
        });
        self.refresh(log);
    }

    fn mark_saved(&mut self, file: OutputFile, lineages: Vec<Lineage>) {
        // A rebuild may have replaced the timeline while the file was being written.
        if lineages.first() == self.timeline.lineages().first() {
            self.timeline.mark_saved(lineages);
            self.history_file = Some(HistoryFile::SavedTo(file));
        }
    }
}
