//! Which creatures the plots count, and saying so when that is not all of them.

use std::collections::BTreeSet;

use egui::Ui;
use lucide_icons::Icon;
use watchpost_avanor::{
    AvanorSimulation,
    sim::{AiFlags, Creature},
};
use watchpost_core::simulation::ActorId;

use crate::window::{
    session::{Filter, Request, Session},
    widgets::{Colours, with_icon},
};

/// The filter, less the creatures picked from a plot: a click on a bar must not empty the others.
pub(super) fn plotted(session: &Session<AvanorSimulation>) -> Filter {
    Filter { only: None, ..session.filter.clone() }
}

pub(super) fn creatures(session: &Session<AvanorSimulation>) -> Vec<&Creature> {
    let filter = plotted(session);
    let ids: BTreeSet<_> =
        session.rows().iter().filter(|row| filter.accepts(row)).map(|row| row.who.id).collect();
    session.game().world().living().filter(|creature| ids.contains(&creature.id.guid)).collect()
}

/// Narrows the table to these creatures, and selects the first. None clears the pick.
pub(super) fn pick(session: &Session<AvanorSimulation>, picked: BTreeSet<ActorId>) {
    if let Some(&first) = picked.first() {
        session.send(Request::Select(first));
    }
    let only = if picked.is_empty() { None } else { Some(picked) };
    session.send(Request::SetFilter(Filter { only, ..session.filter.clone() }));
}

pub(super) fn show(ui: &mut Ui, session: &Session<AvanorSimulation>) {
    let Filter { search, flag, map, group, template, only } = &session.filter;
    let causes = [
        (!search.trim().is_empty()).then(|| format!("the search “{}”", search.trim())),
        flag.map(|bit| format!("the flag {}", AiFlags::BIT_NAMES[bit])),
        map.and_then(|map| session.map(map)).map(|map| format!("the location {}", map.name)),
        group.as_ref().map(|group| format!("the group {group}")),
        template.as_ref().map(|template| format!("the template {template}")),
    ];
    let causes: Vec<_> = causes.into_iter().flatten().collect();
    if !causes.is_empty() {
        ui.horizontal_wrapped(|ui| {
            let text = format!(
                "Narrowed to {} of {} by {}.",
                creatures(session).len(),
                session.rows().len(),
                causes.join(" and ")
            );
            ui.colored_label(Colours::of(ui).warning, with_icon(Icon::Funnel, &text));
            if ui.link("Count everyone").clicked() {
                session.send(Request::SetFilter(Filter::default()));
            }
        });
    }
    if let Some(picked) = only {
        ui.horizontal_wrapped(|ui| {
            ui.weak(format!("The table lists only the {} that you clicked.", picked.len()));
            if ui.link("List them all again").clicked() {
                pick(session, BTreeSet::new());
            }
        });
    }
}
