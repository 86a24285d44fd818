//! The Events panel: keeping the log up to the present, and filtering it.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use egui::{RichText, TextEdit, Ui};
use lucide_icons::Icon;
use strum::IntoEnumIterator as _;
use watchpost_core::{
    death::DeathRecord,
    explanation::{Event, Span, Topic},
    game::Game,
    name::Name,
    progress::Cancelled,
    table::Table,
    timeline::{CountBy, EventFilter, EventLog, Moment, count_table, event_table},
};

use super::views;
use crate::window::{
    session::{ExportOffer, Panel, Request, Session, ShellRequest},
    system::Job,
    tools::tool::Tool,
    widgets::{drop_down, empty, icon_button, set_accessible_name},
};

/// A shorter replay is over before its progress could be read.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Default, PartialEq)]
enum View {
    #[default]
    Log,
    Counts,
    Dead,
}

/// What passes the filter.
#[derive(Default)]
struct Found {
    maps: Vec<(u16, Name)>,
    /// Into the log.
    indices: Vec<usize>,
    /// Hidden topics are counted too.
    by_topic: BTreeMap<Topic, usize>,
    /// There is a list for each of [`CountBy::iter()`], once they are asked for.
    counts: Option<Vec<Vec<(Span, usize)>>>,
    dead: Option<Vec<DeathRecord>>,
}

#[derive(Default)]
pub(crate) struct Events {
    view: View,
    filter: EventFilter,
    only_selection: bool,
    log: EventLog,
    replaying: Option<Job<Result<EventLog, Cancelled>>>,
    replay_began: Option<Instant>,
    /// The replay was cancelled or failed in this revision of the world, and is not begun again in it.
    stopped_in: Option<u64>,
    found: Found,
    found_for: Option<(u64, Option<Moment>, EventFilter)>,
}

impl Events {
    /// It starts with lights and timers hidden.
    pub(crate) fn new() -> Self {
        let filter = EventFilter { hidden: [Topic::Ambient].into(), ..EventFilter::default() };
        Self { filter, ..Self::default() }
    }

    fn collect<G: Game>(&mut self, session: &Session<G>) {
        if self.log.follow(&session.timeline) {
            self.replaying = None;
        }
        match session.take_outcome(&mut self.replaying) {
            Some(Ok(Ok(later))) => self.log.append(later),
            Some(_) => self.stopped_in = Some(session.revision()),
            None => {}
        }
    }

    /// It is called only while the panel is in view, so that a hidden log costs nothing.
    fn catch_up<G: Game>(&mut self, ctx: &egui::Context, session: &Session<G>) {
        self.collect(session);
        let timeline = &session.timeline;
        let after = self.log.until();
        let now = timeline.now();
        let may_begin = self.replaying.is_none()
            && session.progress().is_none()
            && self.stopped_in != Some(session.revision());
        if may_begin && after < Some(now.moment) {
            self.replay_began = Some(Instant::now());
            ctx.request_repaint_after(PATIENCE);
            let mut recording = timeline.recording();
            self.replaying = Some(Job::spawn(ctx, "Replaying the events", move |progress| {
                EventLog::record(&mut recording, after, now, progress)
            }));
        }
    }

    fn is_long_replay(&self) -> bool {
        self.replaying.is_some()
            && self.replay_began.is_some_and(|began| began.elapsed() >= PATIENCE)
    }

    fn search<G: Game>(&mut self, session: &Session<G>) {
        self.filter.actor = if self.only_selection { session.selected() } else { None };
        let key = Some((session.revision(), self.log.until(), self.filter.clone()));
        if self.found_for == key {
            return;
        }
        self.found_for = key;
        let maps: Vec<_> = session.maps().iter().map(|map| (map.id, map.name.clone())).collect();
        let any_topic = EventFilter { hidden: [].into(), ..self.filter.clone() };
        let mut found = Found { dead: session.game().deaths(), ..Found::default() };
        for (index, event) in self.log.up_to(session.timeline.moment()).enumerate() {
            if any_topic.accepts(event, &maps) {
                *found.by_topic.entry(event.topic).or_default() += 1;
                if !self.filter.hidden.contains(&event.topic) {
                    found.indices.push(index);
                }
            }
        }
        if let Some(dead) = &mut found.dead {
            dead.retain(|death| any_topic.accepts(&death.to_event(), &maps));
        }
        self.found = Found { maps, ..found };
    }

    fn events(&self) -> Vec<&Event> {
        self.found
            .indices
            .iter()
            .filter_map(|&index| self.log.get(index))
            .map(|(_, event)| event)
            .collect()
    }

    fn table(&self) -> (&'static str, Table) {
        let maps = &self.found.maps;
        match self.view {
            View::Log => ("events", event_table(&self.events(), maps)),
            View::Counts => (
                "event counts",
                count_table(&CountBy::iter().collect::<Vec<_>>(), &self.events(), maps),
            ),
            View::Dead => ("the dead", DeathRecord::table(self.found.dead.iter().flatten(), maps)),
        }
    }

    fn controls<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        ui.selectable_value(&mut self.view, View::Log, format!("Log {}", self.found.indices.len()));
        ui.selectable_value(&mut self.view, View::Counts, "Counts");
        if let Some(dead) = &self.found.dead {
            ui.selectable_value(&mut self.view, View::Dead, format!("The dead {}", dead.len()));
        }
        ui.separator();
        let search = ui.add(
            TextEdit::singleline(&mut self.filter.search)
                .hint_text("Search events")
                .desired_width(130.0),
        );
        set_accessible_name(&search, "Search events");
        if self.found.maps.len() > 1 {
            let location = &mut self.filter.location;
            drop_down(
                ui,
                "Location of events",
                location.as_deref().unwrap_or("anywhere").to_owned(),
                |ui| {
                    ui.selectable_value(location, None, "anywhere");
                    for (_, name) in &self.found.maps {
                        ui.selectable_value(location, Some(name.clone()), format!("in {name}"));
                    }
                },
            );
        }
        ui.checkbox(&mut self.only_selection, "Selection only");
        if icon_button(ui, Icon::Download, "Export these", false)
            .on_hover_text("Export what passes the filters…")
            .clicked()
        {
            let (title, table) = self.table();
            let offer = ExportOffer {
                markdown: None,
                title: title.to_owned(),
                table: Some(table),
                json: None,
                has_picture: false,
            };
            session.send(Request::Shell(ShellRequest::Export(offer)));
        }
        if self.is_long_replay() {
            Job::show_progress(&mut self.replaying, ui, "Replaying…");
            if self.replaying.is_none() {
                self.stopped_in = Some(session.revision());
            }
        } else if self.stopped_in == Some(session.revision()) {
            if ui.button("Some turns are missing: replay them").clicked() {
                self.stopped_in = None;
            }
        } else if self.log.has_dropped() {
            ui.weak(format!("Only the latest {} are kept.", EventLog::MOST_KEPT));
        }
    }

    fn topics(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (&topic, count) in &self.found.by_topic {
            let is_shown = !self.filter.hidden.contains(&topic);
            let name = RichText::new(format!("{} {count}", topic.name())).size(12.0);
            let name = if is_shown { name } else { name.weak().strikethrough() };
            let chip = ui.add(egui::Button::new(name).frame_when_inactive(is_shown));
            let chip =
                chip.on_hover_text("Click to show or hide these, and right-click for these alone");
            if chip.secondary_clicked() {
                self.filter.hidden = Topic::iter().filter(|&other| other != topic).collect();
            } else if chip.clicked() && !self.filter.hidden.remove(&topic) {
                self.filter.hidden.insert(topic);
            }
        }
        if self.found.by_topic.keys().any(|topic| self.filter.hidden.contains(topic))
            && ui.small_button("Show all kinds").clicked()
        {
            self.filter.hidden.clear();
        }
    }
}

impl<G: Game> Tool<G> for Events {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Events
    }

    fn tick(&mut self, _: &egui::Context, session: &Session<G>) {
        self.collect(session);
    }

    fn is_busy(&self) -> bool {
        self.replaying.is_some()
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        self.catch_up(ui.ctx(), session);
        self.search(session);
        ui.horizontal_wrapped(|ui| self.controls(ui, session));
        if self.view != View::Dead && !self.found.by_topic.is_empty() {
            ui.horizontal_wrapped(|ui| self.topics(ui));
        }
        let is_filtered = self.filter != EventFilter::default();
        match (self.view, self.found.dead.as_deref()) {
            (View::Dead, Some([])) if is_filtered => empty(ui, "No death passes these filters."),
            (View::Dead, Some([])) => empty(ui, "Nobody has died since it was opened."),
            (View::Dead, Some(dead)) => views::dead(ui, session, dead),
            _ if self.found.indices.is_empty() && is_filtered => {
                empty(ui, "No event passes these filters.");
            }
            _ if self.found.indices.is_empty() && self.is_long_replay() => {}
            _ if self.found.indices.is_empty() => {
                let advice = format!("Press → to step a {}, or Space to play.", G::TURN);
                empty(ui, &format!("Nothing has happened since it was opened. {advice}"));
            }
            (View::Counts, _) => {
                let counts = self.found.counts.take().unwrap_or_else(|| {
                    CountBy::iter().map(|by| by.count(self.events(), &self.found.maps)).collect()
                });
                views::counts(ui, session, self.found.counts.insert(counts));
            }
            _ => views::log(ui, session, &self.log, &self.found.indices, &self.found.maps),
        }
    }
}
