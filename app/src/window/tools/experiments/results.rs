//! The results' heading, with progress, and their pages.

use egui::{Label, ProgressBar, RichText, ScrollArea, Sides, Ui};
use lucide_icons::Icon;
use watchpost_core::{experiment::Setup, game::Game};

use super::{
    counts, figures,
    focus::{Focus, Page},
    live_experiment::{EXPORT_TITLE, LiveExperiment},
    opened_run::WantedRun,
    overview, runs,
    snapshot::Snapshot,
};
use crate::window::{
    session::{Command, Session},
    widgets::{Colours, callout, drop_down, heading, property, with_icon},
};

/// The rest are on the page of caveats.
const WARNINGS_SHOWN: usize = 2;

/// `setup` is what the form holds now.
pub(super) fn show<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    live: &mut LiveExperiment<G>,
    focus: &mut Focus,
    setup: Option<&Setup>,
) -> Option<WantedRun> {
    live.refresh(ui.ctx(), focus.differences(live.snapshot.as_ref()));
    session.place_picture(ui, EXPORT_TITLE, ui.available_rect_before_wrap().expand(6.0));
    show_heading(ui, session, live, setup);
    let snapshot = live.snapshot.as_ref()?;
    focus.variant = focus.variant.min(snapshot.results.variants.len() - 1);
    ui.horizontal_wrapped(|ui| choose_page(ui, snapshot, focus));
    ui.separator();
    if !live.is_running() && focus.page != Page::Caveats {
        warnings(ui, snapshot, focus);
    }
    match focus.page {
        Page::Overview => return overview::show(ui, session, snapshot, focus),
        Page::Figures => figures::show(ui, snapshot, focus),
        Page::Deaths => return counts::deaths(ui, snapshot, focus.variant),
        Page::Decisions => return counts::decisions(ui, snapshot, focus.variant),
        Page::Runs => return runs::show(ui, session, snapshot, focus),
        Page::Caveats => caveats::<G>(ui, snapshot),
    }
    None
}

fn show_heading<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    live: &mut LiveExperiment<G>,
    setup: Option<&Setup>,
) {
    let Some(snapshot) = &live.snapshot else { return };
    let colours = Colours::of(ui);
    let results = &snapshot.results;
    let headline = results.headline();
    let done = results.runs_done();
    let planned = results.runs_planned();
    let failed = snapshot.failed_runs();
    let outdated = if live.build == session.timeline.lineages().first().copied() {
        (setup != Some(&results.setup)).then_some("The set-up has changed since.")
    } else {
        Some("The world has been rebuilt since.")
    };
    let words = |ui: &mut Ui| {
        ui.add(Label::new(RichText::new(headline).strong().size(16.0)).truncate());
        outdated
            .map(|why| ui.add(Label::new(RichText::new(why).color(colours.warning)).truncate()));
    };
    let buttons = |ui: &mut Ui| {
        if live.is_running() {
            if ui.button("Cancel").on_hover_text("The runs that have finished are kept").clicked() {
                session.command(Command::CancelExperiment);
            }
            ui.visuals_mut().extreme_bg_color = colours.raised;
            ui.add(
                ProgressBar::new(done as f32 / planned as f32)
                    .desired_width(130.0)
                    .desired_height(8.0),
            );
        } else {
            if ui.button(with_icon(Icon::Download, "Export the results…")).clicked() {
                live.export(ui.ctx());
            }
            if done < planned && ui.button(with_icon(Icon::Play, "Go on")).clicked() {
                live.go_on(ui.ctx());
            }
        }
        if failed > 0 {
            ui.colored_label(colours.bad, format!("{failed} failed"));
        }
        ui.weak(if done < planned {
            format!("{done} of {planned} runs")
        } else {
            format!("{done} runs")
        });
    };
    Sides::new().shrink_left().show(ui, words, buttons);
}

fn choose_page(ui: &mut Ui, snapshot: &Snapshot, focus: &mut Focus) {
    let variants = &snapshot.results.variants;
    let caveats = match snapshot.results.caveats.len() {
        0 => "Not simulated".to_owned(),
        count => format!("Not simulated ({count})"),
    };
    ui.spacing_mut().item_spacing.x = 2.0;
    for (page, title) in [
        (Page::Overview, "Overview"),
        (Page::Figures, "All figures"),
        (Page::Deaths, "Deaths"),
        (Page::Decisions, "Decisions"),
        (Page::Runs, "Runs"),
        (Page::Caveats, &caveats),
    ] {
        if page != Page::Decisions || variants.iter().any(|variant| !variant.decisions.is_empty()) {
            ui.selectable_value(&mut focus.page, page, title);
        }
    }
    let shown = match focus.page {
        Page::Overview | Page::Caveats => variants.len(),
        Page::Figures => focus.listed_variants(snapshot).len(),
        Page::Deaths | Page::Decisions | Page::Runs => 1,
    };
    if shown < variants.len() {
        ui.add_space(12.0);
        drop_down(ui, "Variant shown", &variants[focus.variant].variant.name, |ui| {
            for (index, results) in variants.iter().enumerate() {
                ui.selectable_value(&mut focus.variant, index, &results.variant.name);
            }
        });
    }
}

fn warnings(ui: &mut Ui, snapshot: &Snapshot, focus: &mut Focus) {
    if snapshot.warnings.is_empty() {
        return;
    }
    callout(ui, Icon::TriangleAlert, Colours::of(ui).warning, |ui| {
        for warning in snapshot.warnings.iter().take(WARNINGS_SHOWN) {
            ui.add(Label::new(warning).truncate());
        }
        let more = snapshot.warnings.len().saturating_sub(WARNINGS_SHOWN);
        if more > 0 && ui.link(format!("{more} more")).clicked() {
            focus.page = Page::Caveats;
        }
    });
}

fn caveats<G: Game>(ui: &mut Ui, snapshot: &Snapshot) {
    let colours = Colours::of(ui);
    ScrollArea::vertical().id_salt("caveats").auto_shrink(false).show(ui, |ui| {
        for warning in &snapshot.warnings {
            callout(ui, Icon::TriangleAlert, colours.warning, |ui| drop(ui.label(warning)));
        }
        if !snapshot.results.caveats.is_empty() {
            heading(ui, "What these results rest on");
        }
        for caveat in &snapshot.results.caveats {
            callout(ui, Icon::Info, colours.accent, |ui| drop(ui.label(caveat)));
        }
        heading(ui, "Where else Watchpost differs from the game");
        for &(topic, difference) in G::NOT_SIMULATED {
            if !snapshot.results.caveats.iter().any(|caveat| caveat.contains(difference)) {
                property(ui, topic, |ui| drop(ui.label(difference)));
            }
        }
    });
}
