//! Below the table of the living: the dead, the unspawned, and whatever else a search finds.

use egui::{Button, Frame, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    death::DeathRecord,
    game::{Bystander, Game},
    name::Name,
};

use crate::window::{
    session::{Request, Session, ShellRequest, ToolMessage},
    widgets::with_icon,
};

const ROW_HEIGHT: f32 = 19.0;

#[derive(Default)]
pub(super) struct OtherMatches {
    /// The dead and the unspawned are listed without a search.
    lists_the_dead: bool,
}

enum Match {
    Dead(DeathRecord),
    Bystander(Bystander),
    Template(Name),
}

impl Match {
    /// The latest to die come first, and templates last.
    fn all<G: Game>(session: &Session<G>) -> Vec<Self> {
        let filter = &session.filter;
        let dead = session
            .game()
            .deaths()
            .unwrap_or_default()
            .into_iter()
            .rev()
            .filter(|dead| filter.accepts_dead(dead));
        let templates =
            if filter.search.trim().is_empty() { Vec::new() } else { session.game().templates() };
        let templates = templates
            .into_iter()
            .filter(|(id, name)| filter.finds(&format!("{id} {name} template")));
        let is_found = |other: &Bystander| {
            let state = if other.is_unspawned { "not spawned" } else { "" };
            let alias = other.alias.as_deref().unwrap_or_default();
            (other.is_unspawned || !filter.search.trim().is_empty())
                && filter.finds(&format!("{} {alias} {state}", other.who))
        };
        let bystanders = session.game().bystanders().into_iter().filter(is_found);
        dead.map(Self::Dead)
            .chain(bystanders.map(Self::Bystander))
            .chain(templates.map(|(id, _)| Self::Template(id)))
            .collect()
    }

    fn go_to<G: Game>(&self, session: &Session<G>) {
        session.send(match self {
            Self::Dead(dead) => Request::Select(dead.who.id),
            Self::Bystander(other) => Request::Select(other.who.id),
            Self::Template(id) => {
                Request::Shell(ShellRequest::TellTools(ToolMessage::ShowTemplate(id.clone())))
            }
        });
    }

    fn show<G: Game>(&self, ui: &mut Ui, session: &Session<G>) {
        let (text, kind, hint, is_selected) = match self {
            Self::Dead(dead) => (
                with_icon(Icon::Skull, &dead.who.to_string()),
                "dead",
                dead.story().to_string(),
                session.selected() == Some(dead.who.id),
            ),
            Self::Bystander(Bystander { who, alias, is_unspawned }) => (
                with_icon(
                    if *is_unspawned { Icon::Hourglass } else { Icon::Tag },
                    &who.to_string(),
                ),
                alias.as_deref().unwrap_or_default(),
                if *is_unspawned { "It has not spawned" } else { "It has this name" }.to_owned(),
                session.selected() == Some(who.id),
            ),
            Self::Template(id) => (
                with_icon(Icon::BookOpen, id),
                "template",
                "Show it in the Bestiary".to_owned(),
                false,
            ),
        };
        let button =
            Button::selectable(is_selected, text).right_text(RichText::new(kind).weak()).truncate();
        if ui.add_sized([ui.available_width(), ROW_HEIGHT], button).on_hover_text(hint).clicked() {
            self.go_to(session);
        }
    }
}

/// `2 dead, 3 not spawned`, for what is listed without a search.
fn tally(matches: &[Match]) -> String {
    let dead = matches.iter().filter(|found| matches!(found, Match::Dead(_))).count();
    let parts = [(dead, "dead"), (matches.len() - dead, "not spawned")];
    let parts = parts.iter().filter(|(count, _)| *count > 0);
    parts.map(|(count, state)| format!("{count} {state}")).collect::<Vec<_>>().join(", ")
}

impl OtherMatches {
    pub(super) fn go_to_first<G: Game>(session: &Session<G>) {
        if let Some(first) = Match::all(session).first() {
            first.go_to(session);
        }
    }

    /// Lists them at the foot of the panel, with more room if no living creature is listed above.
    pub(super) fn show<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>, is_alone: bool) {
        let matches = Match::all(session);
        if matches.is_empty() {
            return;
        }
        let has_search = !session.filter.search.trim().is_empty();
        let listed = if has_search || self.lists_the_dead { matches.len() } else { 0 };
        let room = ui.available_height() * if is_alone { 0.75 } else { 0.4 };
        let height = ((listed + usize::from(!has_search)) as f32 * ROW_HEIGHT + 6.0).min(room);
        egui::Panel::bottom("other matches")
            .resizable(false)
            .exact_size(height)
            .frame(Frame::new())
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add_space(4.0);
                if !has_search {
                    let icon =
                        if self.lists_the_dead { Icon::ChevronDown } else { Icon::ChevronRight };
                    let title = RichText::new(with_icon(icon, &tally(&matches))).weak();
                    self.lists_the_dead ^=
                        ui.add(Button::new(title).frame_when_inactive(false)).clicked();
                }
                ScrollArea::vertical().min_scrolled_height(0.0).show_rows(
                    ui,
                    ROW_HEIGHT,
                    listed,
                    |ui, rows| {
                        matches[rows].iter().for_each(|found| found.show(ui, session));
                    },
                );
            });
    }
}
