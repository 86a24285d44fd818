//! The three lists of the Events panel.

use egui::{Color32, ScrollArea, Ui};
use strum::IntoEnumIterator as _;
use watchpost_core::{
    death::DeathRecord,
    explanation::{Phrase, Span, Topic},
    game::Game,
    name::Name,
    say,
    timeline::{CountBy, EventLog, MapNames},
};

use crate::window::{
    session::{Request, Session},
    tools::common::phrase::phrase,
    widgets::{Colours, fixed_width},
};

const TURN_WIDTH: f32 = 46.0;
const LOCATION_WIDTH: f32 = 110.0;

fn colour_of(topic: Topic, colours: Colours) -> Color32 {
    match topic {
        Topic::Death | Topic::Error => colours.bad,
        Topic::Combat | Topic::Shooting => colours.warning,
        Topic::Flight | Topic::Magic => colours.accent,
        Topic::Mind | Topic::Edit => colours.violet,
        Topic::Spawn | Topic::Script => colours.good,
        Topic::Items | Topic::Travel | Topic::Ambient => colours.weak,
    }
}

/// Only the rows in view are laid out.
fn rows(ui: &mut Ui, area: ScrollArea, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let height = ui.spacing().interact_size.y;
    ui.spacing_mut().item_spacing.y = 0.0;
    area.auto_shrink(false).show_rows(ui, height, count, |ui, indices| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        for index in indices {
            ui.horizontal_top(|ui| {
                ui.set_height(height);
                row(ui, index);
            });
        }
    });
}

pub(super) fn log<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    log: &EventLog,
    indices: &[usize],
    maps: &MapNames,
) {
    let colours = Colours::of(ui);
    rows(
        ui,
        ScrollArea::vertical().id_salt("log").stick_to_bottom(true),
        indices.len(),
        |ui, row| {
            let Some((moment, event)) = log.get(indices[row]) else { return };
            if fixed_width(ui, TURN_WIDTH, |ui| ui.link(event.turn.to_string())).clicked() {
                session.send(Request::Seek((*moment).into()));
            }
            fixed_width(ui, 50.0, |ui| {
                ui.colored_label(colour_of(event.topic, colours), event.topic.name())
            });
            if maps.len() > 1 {
                fixed_width(ui, LOCATION_WIDTH, |ui| {
                    ui.weak(event.location(maps).map_or("", Name::as_str))
                });
            }
            phrase(ui, session, &event.text, colours.text);
        },
    );
}

/// A column for each of [`CountBy::iter()`].
pub(super) fn counts<G: Game>(ui: &mut Ui, session: &Session<G>, counts: &[Vec<(Span, usize)>]) {
    let colours = Colours::of(ui);
    ui.columns(counts.len(), |columns| {
        for ((ui, by), counts) in columns.iter_mut().zip(CountBy::iter()).zip(counts) {
            ui.weak(format!("By {}", by.name()));
            rows(ui, ScrollArea::vertical().id_salt(by.name()), counts.len(), |ui, row| {
                let (label, count) = &counts[row];
                fixed_width(ui, TURN_WIDTH, |ui| ui.strong(count.to_string()));
                phrase(ui, session, &Phrase::from_iter([label.clone()]), colours.text);
            });
        }
    });
}

pub(super) fn dead<G: Game>(ui: &mut Ui, session: &Session<G>, dead: &[DeathRecord]) {
    let colours = Colours::of(ui);
    let wide = ((ui.available_width() - TURN_WIDTH) / 4.0 - 2.0 * ui.spacing().item_spacing.x)
        .clamp(60.0, 260.0);
    ui.horizontal_top(|ui| {
        fixed_width(ui, TURN_WIDTH, |ui| ui.weak(G::TURN));
        for title in ["who", "killer", "cause", "where"] {
            fixed_width(ui, wide, |ui| ui.weak(title));
        }
    });
    rows(
        ui,
        ScrollArea::vertical().id_salt("dead").stick_to_bottom(true),
        dead.len(),
        |ui, row| {
            let death = &dead[row];
            let turn = fixed_width(ui, TURN_WIDTH, |ui| ui.link(death.turn.to_string()));
            if turn.on_hover_text(format!("Select it, at the start of that {}", G::TURN)).clicked()
            {
                session.send(Request::Seek(death.turn.into()));
                session.send(Request::Select(death.who.id));
            }
            let map = session.map(death.spot.map).map(|map| say![&map.name, " "]);
            let killer = death.killer.clone().map_or(say!["nobody"], |killer| say![killer]);
            for text in [say![death.who.clone()], killer, say![&death.cause], say![map, death.spot]]
            {
                fixed_width(ui, wide, |ui| phrase(ui, session, &text, colours.text));
            }
        },
    );
}
