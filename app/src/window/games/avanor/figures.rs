//! A creature's stats and rolls, and every figure derived from them with its working.

use egui::{Label, RichText, Role, Ui, WidgetInfo};
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{Input, Measure},
    sim::{Creature, Edit, Stat, formulas},
};

use super::{what_if, working};
use crate::window::{
    session::{Highlight, Session},
    tools::{lit_row, phrase, value},
    widgets::{Colours, fixed_width, heading, number_field},
};

const NAME_WIDTH: f32 = 76.0;
const NUMBER_WIDTH: f32 = 48.0;

pub(super) fn tab(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    ui.scope(|ui| inputs(ui, session, creature));
    what_if::values(ui, session, creature);
    heading(ui, "Figures");
    ui.weak("Division drops the remainder.");
    if let Some(doubt) = session.game().world().unsure_figures() {
        ui.colored_label(Colours::of(ui).warning, doubt);
    }
    derived(ui, session, creature);
}

fn inputs(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let spacing = ui.spacing_mut();
    spacing.item_spacing = egui::vec2(4.0, 3.0);
    spacing.button_padding.y = 0.0;
    spacing.interact_size = egui::vec2(NUMBER_WIDTH - 12.0, 0.0);
    ui.horizontal_top(|ui| {
        for (title, width) in [("", NAME_WIDTH), ("base", NUMBER_WIDTH), ("geared", NUMBER_WIDTH)] {
            fixed_width(ui, width, |ui| ui.add(Label::new(RichText::new(title).weak()).extend()));
        }
        ui.weak("its template's dice");
    });
    for stat in Stat::ALL {
        let hint = format!(
            "{} feeds {}. The game stores it as {}.",
            stat.keyword(),
            stat.feeds(),
            creature.stats.stored(stat)
        );
        input_row(ui, session, creature, Input::Stat(stat), [stat.name(), &hint], |ui| {
            let name = format!("Set {}", stat.name());
            let base = creature.stats.get(stat);
            let points = fixed_width(ui, NUMBER_WIDTH, |ui| {
                number_field(ui, &name, "", base, 0..=Edit::LARGEST_STAT)
            });
            if let Some(points) = points {
                session.change(Edit::Stat(creature.id.guid, stat, points));
            }
            fixed_width(ui, NUMBER_WIDTH, |ui| {
                value(ui, session, stat.keyword(), creature.stat(stat))
            });
        });
    }
    for (name, measure, rolled) in [
        ("rolled HP", Measure::MaxHp, creature.rolled_hp),
        ("rolled PP", Measure::MaxPp, creature.rolled_pp),
        ("rolled DV", Measure::Dv, creature.nature.dv),
        ("rolled PV", Measure::Pv, creature.nature.pv),
        ("rolled to-hit", Measure::ToHit, creature.nature.to_hit),
    ] {
        let input = Input::Roll(measure);
        input_row(ui, session, creature, input, [name, &input.describe(creature)], |ui| {
            let width = 2.0 * NUMBER_WIDTH + ui.spacing().item_spacing.x;
            fixed_width(ui, width, |ui| {
                ui.add_space(ui.spacing().button_padding.x);
                value(ui, session, name, rolled)
            });
        });
    }
}

fn input_row(
    ui: &mut Ui,
    session: &Session<AvanorSimulation>,
    creature: &Creature,
    input: Input,
    [name, hint]: [&str; 2],
    numbers: impl FnOnce(&mut Ui),
) {
    lit_row(ui, session, Highlight::Term(input.key()), |ui| {
        ui.horizontal_top(|ui| {
            fixed_width(ui, NAME_WIDTH, |ui| ui.label(name)).on_hover_text(hint);
            numbers(ui);
            ui.vertical(|ui| {
                ui.add_space(1.0);
                ui.style_mut()
                    .text_styles
                    .insert(egui::TextStyle::Body, egui::FontId::proportional(12.0));
                phrase(ui, session, &working::dice(session, creature, input), Colours::of(ui).weak);
            });
        });
    });
}

fn derived(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let name_width = (ui.available_width() * 0.26).max(NAME_WIDTH);
    let world = session.game().world();
    for (name, figure) in formulas::sheet(creature, world.rules) {
        let mark = if world.is_unsure(&name) { "?" } else { "" };
        let row = ui.horizontal_top(|ui| {
            fixed_width(ui, name_width, |ui| {
                ui.add(Label::new(RichText::new(&name).weak()).wrap())
            });
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = egui::vec2(4.0, 1.0);
                ui.spacing_mut().interact_size.y = 0.0;
                ui.horizontal_wrapped(|ui| {
                    value(ui, session, &name, format!("{}{mark}", figure.value));
                    if !figure.terms.is_empty() {
                        working::show(ui, session, creature, &name, &figure);
                    }
                });
                if !figure.reasons.is_empty() {
                    ui.label(RichText::new(figure.reasons.join("; ")).small().weak());
                }
            });
        });
        let whole = || format!("{name} {}{mark} {}", figure.value, working::text(&figure));
        row.response.widget_info(|| WidgetInfo::labeled(Role::Label, true, whole()));
    }
}
