//! Named moments of the current branch.

use egui::{PopupCloseBehavior, TextEdit, Ui};
use lucide_icons::Icon;
use watchpost_core::{game::Game, timeline::Mark};

use crate::window::{
    session::{Command, Request, Session},
    widgets::icon_button,
};

/// The bookmark that `command` leads to, if it leads to one.
pub(super) fn neighbour<G: Game>(command: Command, session: &Session<G>) -> Option<Mark> {
    let now = session.timeline.moment();
    let mut marks = session.timeline.branch().bookmarks.iter().map(|bookmark| bookmark.at);
    match command {
        Command::NextBookmark => marks.find(|mark| mark.moment > now),
        Command::PreviousBookmark => marks.rfind(|mark| mark.moment < now),
        _ => None,
    }
}

pub(super) fn toggle<G: Game>(session: &Session<G>) {
    let now = session.timeline.moment();
    let bookmarks = &session.timeline.branch().bookmarks;
    if bookmarks.iter().any(|bookmark| bookmark.at.moment == now) {
        session.send(Request::RemoveBookmark(now));
    } else {
        session.send(Request::AddBookmark(format!("Bookmark {}", bookmarks.len() + 1)));
    }
}

pub(super) fn menu<G: Game>(ui: &mut Ui, session: &Session<G>) {
    let button = icon_button(ui, Icon::List, "Bookmarks", false).on_hover_text("Bookmarks");
    egui::Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let bookmarks = session.timeline.branch().bookmarks.clone();
        if bookmarks.is_empty() {
            ui.weak(format!(
                "No bookmarks. Press {} to add one.",
                Command::Bookmark.keys(ui.ctx())
            ));
        }
        for mut bookmark in bookmarks {
            ui.horizontal(|ui| {
                let at = bookmark.at;
                if ui
                    .add(
                        TextEdit::singleline(&mut bookmark.name)
                            .char_limit(60)
                            .desired_width(170.0),
                    )
                    .changed()
                {
                    session.send(Request::UpdateBookmark(bookmark));
                }
                if icon_button(ui, Icon::X, "Remove this bookmark", false).clicked() {
                    session.send(Request::RemoveBookmark(at.moment));
                }
                if ui.link(format!("{} {}", G::TURN, at.turn)).clicked() {
                    session.send(Request::Seek(at.into()));
                }
            });
        }
    });
}
