//! The Branches panel: every course of events, and the edits that led to each.

use egui::{Frame, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    explanation::Phrase,
    game::Game,
    timeline::{Branch, BranchId},
};

use super::comparison::{BranchComparison, GHOSTS};
use crate::window::{
    session::{Command, Panel, Request, Session, ToolMessage},
    tools::{
        canvas::{Canvas, Layer},
        common::{command_button::command_button, phrase::phrase},
        tool::Tool,
    },
    widgets::{Colours, empty, icon_button, with_icon},
};

enum RowAction {
    Switch,
    Compare,
    Rename(String),
    Delete,
}

pub(crate) struct Branches<G: Game> {
    comparison: Option<BranchComparison<G>>,
    /// Its Delete button has been clicked once.
    confirming_delete: Option<BranchId>,
}

impl<G: Game> Default for Branches<G> {
    fn default() -> Self {
        Self { comparison: None, confirming_delete: None }
    }
}

impl<G: Game> Branches<G> {
    fn row(&mut self, ui: &mut Ui, session: &Session<G>, branch: &Branch<G>) -> Option<RowAction> {
        let is_current = branch.id == session.timeline.branch().id;
        let mut name = branch.name.clone();
        let is_compared =
            self.comparison.as_ref().is_some_and(|comparison| comparison.other == branch.id);
        let mut action = None;
        let radio = ui.radio(is_current, "").on_hover_text("Go to this branch");
        radio.widget_info(|| {
            egui::WidgetInfo::selected(
                egui::Role::RadioButton,
                true,
                is_current,
                format!("Go to {name}"),
            )
        });
        if radio.clicked() && !is_current {
            action = Some(RowAction::Switch);
        }
        if ui.add(TextEdit::singleline(&mut name).char_limit(40).desired_width(96.0)).changed() {
            action = Some(RowAction::Rename(name));
        }
        if is_current {
            ui.weak(format!("to {} {}", G::TURN, branch.frontier().turn));
            return action;
        }
        let compare = ui.add(egui::Button::new("Compare").selected(is_compared));
        if compare
            .on_hover_text(
                "Find where it parts from the current branch, and show its creatures as ghosts",
            )
            .clicked()
        {
            action = Some(RowAction::Compare);
        }
        if self.confirming_delete == Some(branch.id) {
            let confirm = ui
                .button("Delete")
                .on_hover_text("This cannot be undone, and it empties the undo list");
            if confirm.clicked() || confirm.clicked_elsewhere() {
                (action, self.confirming_delete) =
                    (confirm.clicked().then_some(RowAction::Delete).or(action), None);
            }
        } else if branch.id != BranchId::ORIGINAL
            && icon_button(ui, Icon::Trash2, "Delete this branch", false).clicked()
        {
            self.confirming_delete = Some(branch.id);
        }
        action
    }

    fn carry_out(&mut self, id: BranchId, action: RowAction, session: &Session<G>) {
        let is_compared = self.comparison.as_ref().is_some_and(|comparison| comparison.other == id);
        match action {
            RowAction::Switch => {
                if is_compared {
                    self.comparison = Some(BranchComparison::with(session.timeline.branch().id));
                }
                session.send(Request::SwitchBranch(id));
            }
            RowAction::Compare => {
                self.comparison = (!is_compared).then(|| BranchComparison::with(id));
            }
            RowAction::Rename(name) => session.send(Request::RenameBranch(id, name)),
            RowAction::Delete => session.send(Request::DeleteBranch(id)),
        }
    }
}

impl<G: Game> Tool<G> for Branches<G> {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Branches
    }

    fn tick(&mut self, ctx: &egui::Context, session: &Session<G>) {
        let timeline = &session.timeline;
        let exists = |id| {
            id != timeline.branch().id && timeline.branches().iter().any(|branch| branch.id == id)
        };
        self.comparison.take_if(|comparison| !exists(comparison.other));
        if let Some(comparison) = &mut self.comparison {
            comparison.update(ctx, session);
        }
    }

    fn is_busy(&self) -> bool {
        self.comparison.as_ref().is_some_and(BranchComparison::is_busy)
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &Session<G>) {
        if session.timeline.branches().len() > 1 {
            let button = ui.button(with_icon(Icon::GitBranch, &session.timeline.branch().name));
            if button.on_hover_text("The branch on screen").clicked() {
                session.reveal(Panel::Branches);
            }
        }
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        if session.timeline.branches().len() == 1 && session.timeline.redoable().is_none() {
            return empty(
                ui,
                "Edit anything to start a branch: click a flag, drag something on the map, or right-click it.\nThe old future is kept, to go back to and to compare with.",
            );
        }
        let mut actions = Vec::new();
        let list =
            egui::Panel::left("branch list").frame(Frame::new()).resizable(false).exact_size(250.0);
        list.show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for branch in session.timeline.branches() {
                    let row = ui.push_id(branch.id, |ui| {
                        ui.horizontal(|ui| self.row(ui, session, branch)).inner
                    });
                    actions.extend(row.inner.map(|action| (branch.id, action)));
                }
                ui.horizontal(|ui| {
                    command_button(
                        ui,
                        session,
                        Command::Undo,
                        session.timeline.undoable().is_some(),
                    );
                    command_button(
                        ui,
                        session,
                        Command::Redo,
                        session.timeline.redoable().is_some(),
                    );
                });
            });
        });
        Frame::new().inner_margin(egui::Margin { left: 10, ..egui::Margin::ZERO }).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match &mut self.comparison {
                Some(comparison) => comparison.show(ui, session),
                None => edits(ui, session),
            });
        });
        for (id, action) in actions {
            self.carry_out(id, action, session);
        }
    }

    fn layers(&self) -> &'static [Layer] {
        if self.comparison.is_some() { &[GHOSTS] } else { &[] }
    }

    fn paint_map(&mut self, canvas: &Canvas, session: &Session<G>) {
        if let Some(comparison) = self.comparison.as_ref().filter(|_| canvas.shows(&GHOSTS)) {
            comparison.paint(canvas, session);
        }
    }

    fn offers(&self, command: Command, session: &Session<G>) -> bool {
        match command {
            Command::NextBranch => session.timeline.branches().len() > 1,
            Command::CompareBranches => {
                session.timeline.branch().parent.is_some() || self.comparison.is_some()
            }
            _ => false,
        }
    }

    fn run(&mut self, command: Command, _: &egui::Context, session: &Session<G>) {
        let current = session.timeline.branch();
        if command == Command::NextBranch {
            let later = session
                .timeline
                .branches()
                .iter()
                .skip_while(|branch| branch.id != current.id)
                .nth(1);
            self.carry_out(
                later.map_or(BranchId::ORIGINAL, |branch| branch.id),
                RowAction::Switch,
                session,
            );
        } else if self.comparison.take().is_none() {
            self.comparison = current.parent.map(|(parent, _)| BranchComparison::with(parent));
            session.reveal(Panel::Branches);
        }
    }
}

fn edits<G: Game>(ui: &mut Ui, session: &Session<G>) {
    let colours = Colours::of(ui);
    let branch = session.timeline.branch();
    let parent = branch.parent.and_then(|(id, at)| {
        Some((session.timeline.branches().iter().find(|branch| branch.id == id)?, at))
    });
    let Some((parent, at)) = parent else {
        ui.weak("This branch is the world as it runs without any edit.");
        return;
    };
    let title =
        Phrase::default().and(format!("{} leaves {} on ", branch.name, parent.name)).and(at.turn);
    phrase(ui, session, &title, colours.strong);
    for (index, edit) in branch.interventions().iter().enumerate() {
        let text = Phrase::default().and(edit.at.turn).and(": ").and(edit.description.clone());
        let colour =
            if edit.at.moment <= session.timeline.moment() { colours.text } else { colours.weak };
        ui.horizontal_top(|ui| {
            if G::WRITES_EDITS_AS_LUA && ui.small_button("Copy as Lua").clicked() {
                session.tell_tools(ToolMessage::CopyEditAsLua(index));
            }
            ui.vertical(|ui| phrase(ui, session, &text, colour));
        });
    }
}
