//! What the inspector shows while nobody is selected.

use egui::{Label, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    explanation::Phrase,
    game::{Game, MapInfo},
};

use crate::window::{
    games::Presenter,
    session::{Request, Session},
    tools::{Tool, phrase},
    widgets::{Colours, fixed_width, heading, icon_text},
};

const STUCK_LISTED: usize = 8;
const DEAD_LISTED: usize = 4;

pub(super) fn show<G: Presenter>(
    ui: &mut Ui,
    session: &Session<G>,
    tools: &mut [Box<dyn Tool<G>>],
) {
    ScrollArea::vertical().id_salt("world").auto_shrink(false).show(ui, |ui| {
        ui.add(Label::new(RichText::new(&session.source.title).heading().strong()).truncate());
        ui.weak(format!(
            "{} alive at this {}. Click one to inspect it.",
            session.rows().len(),
            G::TURN
        ));
        for tool in tools {
            tool.verdict(ui, session);
        }
        stuck(ui, session);
        G::summary(ui, session);
        dead(ui, session);
        locations(ui, session);
    });
}

fn entry<G: Game>(ui: &mut Ui, session: &Session<G>, icon: RichText, text: &Phrase) {
    ui.horizontal_top(|ui| {
        ui.label(icon);
        ui.vertical(|ui| phrase(ui, session, text, Colours::of(ui).text));
    });
}

fn stuck<G: Game>(ui: &mut Ui, session: &Session<G>) {
    for (&actor, why) in session.stuck.iter().take(STUCK_LISTED) {
        if let Some(who) = session.game().who(actor) {
            let icon = icon_text(Icon::TriangleAlert).color(Colours::of(ui).bad);
            entry(ui, session, icon, &Phrase::default().and(who).and(": ").and(why.as_str()));
        }
    }
    if session.stuck.len() > STUCK_LISTED {
        ui.weak(format!("and {} more, in Findings", session.stuck.len() - STUCK_LISTED));
    }
}

fn dead<G: Game>(ui: &mut Ui, session: &Session<G>) {
    let dead = session.game().deaths().unwrap_or_default();
    if !dead.is_empty() {
        heading(ui, "The latest to die");
    }
    for dead in dead.into_iter().rev().take(DEAD_LISTED) {
        entry(ui, session, icon_text(Icon::Skull).weak(), &dead.story());
    }
}

fn locations<G: Game>(ui: &mut Ui, session: &Session<G>) {
    let colours = Colours::of(ui);
    let on = |map: &MapInfo| {
        let id = map.id;
        session.rows().iter().filter(move |row| row.vitals.spot.map == id)
    };
    let mut maps: Vec<_> = session.maps().iter().map(|map| (map, on(map).count())).collect();
    maps.sort_by_key(|&(_, alive)| std::cmp::Reverse(alive));
    heading(ui, "Locations");
    let name_width = ui.available_width() * 0.45;
    for (map, alive) in maps {
        ui.horizontal_top(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            let link = fixed_width(ui, name_width, |ui| ui.link(map.name.as_str()));
            if link.on_hover_text(map.title.as_str()).clicked() {
                session.send(Request::ShowMap(map.id));
            }
            fixed_width(ui, 64.0, |ui| ui.weak(format!("{alive} alive")));
            let stuck = on(map).filter(|row| session.stuck.contains_key(&row.who.id)).count();
            if stuck > 0 {
                ui.colored_label(colours.bad, format!("{stuck} stuck there"));
            }
        });
    }
}
