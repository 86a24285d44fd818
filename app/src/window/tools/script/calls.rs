//! The calls that have been made so far, to choose from.

use egui::{Context, Popup, PopupCloseBehavior, Response, ScrollArea, TextEdit, Ui};
use watchpost_core::{
    debugging::ScriptCall,
    game::Game,
    simulation::ActorId,
    timeline::{Lineage, Moment},
};

use crate::window::{
    session::Session,
    system::Job,
    widgets::{Colours, set_accessible_name},
};

const MOST_LISTED: usize = 300;

/// Which calls are listed.
#[derive(Clone, PartialEq, Eq)]
struct Wanted {
    until: (Lineage, Moment),
    actor: Option<ActorId>,
    only_notable: bool,
    search: String,
}

#[derive(Default)]
pub(super) struct CallList {
    /// Everyone's calls are listed, though a creature is selected.
    lists_everyone: bool,
    only_notable: bool,
    search: String,
    wanted: Option<Wanted>,
    finding: Option<Job<Vec<ScriptCall>>>,
    /// These are latest first, and end with the calls that built the world.
    calls: Vec<ScriptCall>,
}

/// Whether it said something, wrote something or failed.
fn is_notable(call: &ScriptCall) -> bool {
    call.said.is_some() || call.error.is_some() || !call.writes.is_empty()
}

impl CallList {
    pub(super) fn is_busy(&self) -> bool {
        self.finding.is_some()
    }

    /// Looks for the calls again, if what is wanted has changed.
    pub(super) fn update<G: Game>(&mut self, ctx: &Context, session: &Session<G>) {
        let wanted = Wanted {
            until: (session.timeline.lineage(), session.timeline.moment()),
            actor: session.selected().filter(|_| !self.lists_everyone),
            only_notable: self.only_notable,
            search: self.search.trim().to_lowercase(),
        };
        if session.is_running() || self.wanted.replace(wanted.clone()).as_ref() == Some(&wanted) {
            return;
        }
        let (mut recording, building) =
            (session.timeline.recording(), session.game().building_calls());
        self.finding = Some(Job::spawn(ctx, "Looking for calls", move |progress| {
            let is_wanted = |call: &ScriptCall| {
                wanted.actor.is_none_or(|actor| call.actors.contains(&actor))
                    && (!wanted.only_notable || is_notable(call))
                    && call.function.to_lowercase().contains(&wanted.search)
            };
            let found = recording
                .latest_calls(MOST_LISTED, progress, |call| is_wanted(call).then(|| call.clone()));
            let mut calls: Vec<_> =
                found.unwrap_or_default().into_iter().map(|(_, call)| call).collect();
            let unlisted: Vec<_> =
                building.into_iter().rev().filter(|call| !calls.contains(call)).collect();
            calls.extend(unlisted);
            calls
        }));
    }

    /// Makes the next update look again.
    pub(super) fn forget(&mut self) {
        self.wanted = None;
    }

    /// Whether a new list has come.
    pub(super) fn collect<G: Game>(&mut self, session: &Session<G>) -> bool {
        session.take_result(&mut self.finding).map(|calls| self.calls = calls).is_some()
    }

    /// The call to show if the user has chosen none: the latest, or a notable one just before it.
    pub(super) fn latest(&self) -> Option<&ScriptCall> {
        const RECENT_TURNS: u64 = 10;
        let last = self.calls.first()?;
        let is_recent = |call: &&ScriptCall| {
            last.turn.zip(call.turn).is_some_and(|(last, own)| last.since(own) <= RECENT_TURNS)
        };
        self.calls.iter().take_while(is_recent).find(|call| is_notable(call)).or(Some(last))
    }

    /// The call before or after this one.
    pub(super) fn beside(&self, call: &ScriptCall, is_earlier: bool) -> Option<&ScriptCall> {
        match self.calls.iter().position(|listed| listed == call) {
            Some(index) if is_earlier => self.calls.get(index + 1),
            Some(index) => self.calls.get(index.checked_sub(1)?),
            None => self
                .calls
                .iter()
                .find(|listed| listed.scripts.position() < call.scripts.position())
                .filter(|_| is_earlier),
        }
    }

    /// The list, as a menu of `button`. Returns the call that was clicked.
    pub(super) fn menu<G: Game>(
        &mut self,
        button: &Response,
        session: &Session<G>,
        shown: Option<&ScriptCall>,
    ) -> Option<ScriptCall> {
        let popup = Popup::menu(button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .width(560.0);
        let chosen = popup.show(|ui| {
            ui.horizontal(|ui| {
                let field = ui.add(
                    TextEdit::singleline(&mut self.search)
                        .hint_text("Any function")
                        .desired_width(140.0),
                );
                set_accessible_name(&field, "Find a function");
                if let Some(who) = session.selected_who() {
                    ui.selectable_value(&mut self.lists_everyone, false, who.to_string());
                    ui.selectable_value(&mut self.lists_everyone, true, "everyone");
                }
                ui.checkbox(&mut self.only_notable, "that said, wrote or failed");
            });
            ui.separator();
            self.rows(ui, session, shown)
        });
        chosen?.inner
    }

    fn rows<G: Game>(
        &self,
        ui: &mut Ui,
        session: &Session<G>,
        shown: Option<&ScriptCall>,
    ) -> Option<ScriptCall> {
        let mut chosen = None;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let list =
            ScrollArea::vertical().max_height(380.0).min_scrolled_height(380.0).auto_shrink(false);
        list.show_rows(ui, ui.spacing().interact_size.y, self.calls.len(), |ui, rows| {
            for call in &self.calls[rows] {
                let when =
                    call.turn.map_or("the start".to_owned(), |turn| format!("{} {turn}", G::TURN));
                let what = match (&call.error, &call.said, call.writes.first()) {
                    (Some(error), ..) => format!("  fails: {}", error.message),
                    (_, Some(said), _) => format!("  {said}"),
                    (.., Some(write)) => format!("  writes {}", write.name),
                    _ => String::new(),
                };
                let text = egui::RichText::new(format!(
                    "{}{what}",
                    call.title(&|handle| session.game().name_handle(handle))
                ));
                let text =
                    if call.error.is_some() { text.color(Colours::of(ui).bad) } else { text };
                if ui
                    .add(egui::Button::selectable(Some(call) == shown, text).shortcut_text(when))
                    .clicked()
                {
                    chosen = Some(call.clone());
                    ui.close();
                }
            }
        });
        chosen
    }
}
