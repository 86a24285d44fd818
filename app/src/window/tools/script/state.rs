//! The State panel: the quests, their flags, and the scripts' own variables.

use egui::{Context, Response, ScrollArea, TextEdit, Ui};
use watchpost_core::{
    debugging::{Trigger, VariableGroup, Write, changes},
    game::Game,
    timeline::{Breakpoint, Condition, Scope},
};

use super::variables::VariableRows;
use crate::window::{
    session::{Command, Notice, Panel, Request, Session, ToolMessage},
    system::Job,
    tools::tool::Tool,
    widgets::{empty, set_accessible_name},
};

const LEAST_COLUMN_WIDTH: f32 = 280.0;

#[derive(Default)]
pub(crate) struct StateTool {
    /// The session's revision that is shown, or is being read.
    revision: u64,
    groups: Option<Vec<VariableGroup>>,
    /// What differs from the last time that anything did.
    changed: Vec<Write>,
    reading: Option<Job<Vec<VariableGroup>>>,
    search: String,
}

impl<G: Game> Tool<G> for StateTool {
    fn has_panel(&self, panel: Panel, session: &Session<G>) -> bool {
        panel == Panel::State && session.has_scripts()
    }

    fn tick(&mut self, _: &Context, session: &Session<G>) {
        let Some(groups) = session.take_result(&mut self.reading) else { return };
        let all = |groups: &[VariableGroup]| {
            groups.iter().flat_map(|group| group.variables.clone()).collect::<Vec<_>>()
        };
        self.changed = self
            .groups
            .as_ref()
            .map(|before| changes(&all(before), &all(&groups)))
            .unwrap_or_default();
        self.groups = Some(groups);
    }

    fn is_busy(&self) -> bool {
        self.reading.is_some()
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        let is_settled = !session.is_running() || session.is_playing();
        if self.revision != session.revision() && self.reading.is_none() && is_settled {
            let game = session.game().clone();
            self.revision = session.revision();
            self.reading =
                Some(Job::spawn(ui.ctx(), "Reading the scripts' variables", move |_| {
                    game.script_variables()
                }));
        }
        let Some(groups) = &self.groups else { return drop(ui.spinner()) };
        if groups.is_empty() {
            return empty(ui, "The scripts keep no quests or variables.");
        }
        ui.horizontal(|ui| {
            let field = ui.add(
                TextEdit::singleline(&mut self.search)
                    .hint_text("Find a name")
                    .desired_width(160.0),
            );
            set_accessible_name(&field, "Find a variable");
            ui.weak("Click a name to see who changed it, or right-click to stop when it changes.");
        });
        let (search, has_changed) = (self.search.trim().to_lowercase(), |path: &str| {
            self.changed.iter().any(|write| write.touches(path))
        });
        let on_name = |name: Response, path: &str| ask_about(name, path, session);
        let count = (1..=groups.len())
            .rfind(|&count| ui.available_width() / count as f32 >= LEAST_COLUMN_WIDTH)
            .unwrap_or(1);
        ui.columns(count, |columns| {
            for (index, (ui, groups)) in
                columns.iter_mut().zip(groups.chunks(groups.len().div_ceil(count))).enumerate()
            {
                ui.with_layout(egui::Layout::top_down(egui::Align::LEFT), |ui| {
                    ScrollArea::vertical()
                        .id_salt(index)
                        .auto_shrink(false)
                        .min_scrolled_height(20.0)
                        .show(ui, |ui| {
                            ui.spacing_mut().item_spacing.y = 0.0;
                            ui.spacing_mut().interact_size.y = 18.0;
                            for group in groups {
                                ui.strong(group.title);
                                let rows = VariableRows {
                                    session,
                                    holds_words: group.holds_words,
                                    has_changed: &has_changed,
                                    on_name: &on_name,
                                };
                                for variable in group.variables.iter().filter(|variable| {
                                    variable.name.to_lowercase().contains(&search)
                                }) {
                                    rows.show(ui, &variable.name, &variable.name, &variable.value);
                                }
                                ui.add_space(6.0);
                            }
                        });
                });
            }
        });
    }

    fn offers(&self, command: Command, session: &Session<G>) -> bool {
        command == Command::ShowState && session.has_scripts()
    }

    fn run(&mut self, _: Command, _: &Context, session: &Session<G>) {
        session.reveal(Panel::State);
    }
}

fn ask_about<G: Game>(name: Response, path: &str, session: &Session<G>) {
    let (change, name) =
        (|| Trigger::Change(path.into()), name.on_hover_cursor(egui::CursorIcon::PointingHand));
    let mut is_asked = name.clicked();
    name.context_menu(|ui| {
        is_asked |= ui.button("Who changed this?").clicked();
        if ui.button("Stop when it changes").clicked() {
            let added = Breakpoint::new(Scope::ANYONE, Condition::Script(change()));
            session.send(Request::SetBreakpoints(
                session.timeline.breakpoints.iter().cloned().chain([added]).collect(),
            ));
            session.notify(Notice::Done(format!("A run will stop when {path} changes.")));
        }
    });
    if is_asked {
        session.tell_tools(ToolMessage::FindCall(change()));
    }
}
