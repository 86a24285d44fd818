//! The selection: a card that stays in view, and tabs below it.

use egui::{Align2, FontId, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use watchpost_core::{
    explanation::{Phrase, Who},
    game::Game,
};

use super::{decision::DecisionTab, world_summary};
use crate::window::{
    games::Presenter,
    session::{Command, Request, Session, Tab},
    tools::{Tool, command_button, phrase},
    widgets::{Colours, callout},
};

/// In a panel too short for the card and this much more, the card scrolls too.
const LEAST_TAB_HEIGHT: f32 = 130.0;

#[derive(Default)]
pub(super) struct Inspector {
    pub decision: DecisionTab,
}

impl Inspector {
    pub(super) fn show<G: Presenter>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        view: &mut G::View,
        tools: &mut [Box<dyn Tool<G>>],
    ) {
        let Some(who) = session.selected_who() else {
            return world_summary::show(ui, session, tools);
        };
        let is_alive = session.game().vitals(who.id).is_some();
        let corner = ui.max_rect().right_top() - vec2(28.0, 0.0);
        let mut button = ui.new_child(
            egui::UiBuilder::new().max_rect(egui::Rect::from_min_size(corner, vec2(28.0, 22.0))),
        );
        ScrollArea::vertical()
            .id_salt("card")
            .auto_shrink([false, true])
            .max_height(ui.available_height() - LEAST_TAB_HEIGHT)
            .show(ui, |ui| {
                if !is_alive {
                    return absence(ui, session, who);
                }
                G::identity(ui, who.id, session);
                for tool in &mut *tools {
                    tool.verdict(ui, session);
                }
                G::glance(ui, who.id, session);
            });
        command_button(&mut button, session, Command::Deselect, true);

        let tabs = if is_alive { G::tabs(who.id, session) } else { &[] };
        let tab = if tabs.contains(&session.tab) { session.tab } else { Tab::Decision };
        tab_bar(ui, session, tabs, tab, session.highlights.lit().and_then(G::tab_of));
        ScrollArea::vertical().id_salt(tab).auto_shrink(false).show(ui, |ui| {
            if tab == Tab::Decision {
                self.decision.show(ui, session);
                for tool in tools {
                    tool.inspect(ui, session);
                }
            }
            if is_alive {
                G::details(view, ui, tab, who.id, session);
            }
        });
    }
}

fn absence<G: Game>(ui: &mut Ui, session: &Session<G>, who: &Who) {
    let colours = Colours::of(ui);
    let dead =
        session.game().deaths().unwrap_or_default().into_iter().rfind(|dead| dead.who.id == who.id);
    ui.heading(dead.as_ref().map_or(who, |dead| &dead.who).to_string());
    let unknown =
        || format!("It is not alive at this {}. Move through time to where it is.", G::TURN);
    let icon = if dead.is_some() { Icon::Skull } else { Icon::Info };
    let why = match dead {
        Some(dead) => dead.story(),
        None => Phrase::default().and(session.game().absence(who.id).unwrap_or_else(unknown)),
    };
    callout(ui, icon, colours.weak, |ui| drop(phrase(ui, session, &why, colours.text)));
}

/// `lit` holds the source of what the pointer is on.
fn tab_bar<G: Game>(ui: &mut Ui, session: &Session<G>, tabs: &[Tab], shown: Tab, lit: Option<Tab>) {
    let colours = Colours::of(ui);
    ui.add_space(2.0);
    let bar = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &tab in [Tab::Decision].iter().chain(tabs) {
            let font = FontId::proportional(13.5);
            let width = ui
                .painter()
                .layout_no_wrap(tab.title().to_owned(), font.clone(), colours.text)
                .size()
                .x;
            let (rect, response) = ui.allocate_exact_size(vec2(width + 18.0, 24.0), Sense::click());
            let is_shown = tab == shown;
            response.widget_info(|| {
                WidgetInfo::selected(Role::Tab, true, is_shown, format!("{} tab", tab.title()))
            });
            if lit == Some(tab) && !is_shown {
                ui.painter().rect_filled(rect.shrink(2.0), 4.0, colours.tint(colours.sight));
            } else if response.hovered() || response.has_focus() {
                ui.painter().rect_filled(rect.shrink(2.0), 4.0, colours.raised);
            }
            let colour = if is_shown || lit == Some(tab) { colours.strong } else { colours.weak };
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, tab.title(), font, colour);
            if is_shown {
                ui.painter().hline(
                    rect.x_range(),
                    rect.bottom() - 1.0,
                    Stroke::new(2.0, colours.accent),
                );
            }
            if response.clicked() {
                session.send(Request::ShowTab(tab));
            }
        }
    });
    let rule = Stroke::new(1.0, colours.line);
    ui.painter().hline(ui.max_rect().x_range(), bar.response.rect.bottom() + 0.5, rule);
    ui.add_space(2.0);
}

pub(super) fn offers<G: Game>(command: Command, session: &Session<G>) -> bool {
    matches!(command, Command::Deselect | Command::NextTab | Command::PreviousTab)
        && session.selected().is_some()
}

pub(super) fn run<G: Presenter>(command: Command, session: &mut Session<G>) {
    let Some(actor) = session.selected() else { return };
    let tabs = [&[Tab::Decision], G::tabs(actor, session)].concat();
    let index = tabs.iter().position(|&tab| tab == session.tab).unwrap_or(0);
    match command {
        Command::NextTab => session.tab = tabs[(index + 1) % tabs.len()],
        Command::PreviousTab => session.tab = tabs[(index + tabs.len() - 1) % tabs.len()],
        _ => session.deselect(),
    }
}
