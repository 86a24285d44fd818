//! A world's templates: where each die came from, what it can roll, and how the living compare.

use std::collections::{BTreeMap, BTreeSet};

use egui::{RichText, Ui};
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{self, Measure, NoForecast},
    sim::{Creature, Stat, Template, World},
};
use watchpost_core::{explanation::Phrase, name::Name, simulation::ActorId};

use super::{
    dice_box::DiceBox,
    distribution,
    plot_data::{Marker, PlotData, Series, Shape},
};
use crate::window::{
    games::avanor::source::attach_button,
    session::{Panel, Request, Session, ShellRequest, ToolMessage},
    tools::{Tool, export_heading, phrase},
    widgets::{Cache, Colours, callout, choose, with_icon},
};

/// Shares of fewer creatures than this would dwarf the exact chances, and say little.
const FEW: usize = 30;

/// What the plot is of.
#[derive(Clone, PartialEq)]
struct Query {
    measure: Measure,
    levels: u32,
    with_living: bool,
    others: BTreeSet<Name>,
}

type PlotKey = (Name, Query, u64, Option<ActorId>);

pub(crate) struct Bestiary {
    search: String,
    /// `None` is the dice box.
    chosen: Option<Name>,
    /// The selection, when the list last followed it.
    followed: Option<ActorId>,
    has_been_shown: bool,
    query: Query,
    plot: Cache<PlotKey, Result<PlotData, NoForecast>>,
    dice_box: DiceBox,
}

impl Default for Bestiary {
    fn default() -> Self {
        let query = Query {
            measure: Measure::MaxHp,
            levels: 0,
            with_living: true,
            others: BTreeSet::new(),
        };
        let (search, plot, dice_box) = Default::default();
        Self { search, chosen: None, followed: None, has_been_shown: false, query, plot, dice_box }
    }
}

fn living<'a>(world: &'a World, template: &'a Template) -> impl Iterator<Item = &'a Creature> {
    world.living().filter(|creature| creature.nature.template == template.id)
}

impl Query {
    fn plot(
        &self,
        world: &World,
        template: &Template,
        selected: Option<&Creature>,
    ) -> Result<PlotData, NoForecast> {
        let Self { measure, levels, .. } = *self;
        let mut plot = distribution::plot(&template.id, template, measure, levels)?;
        // For a figure that grows, only creatures of the same level are comparable.
        let peers = living(world, template)
            .filter(|creature| !measure.grows() || analysis::levels_gained(creature) == levels);
        let mut counts = BTreeMap::<_, usize>::new();
        peers.for_each(|creature| *counts.entry(measure.of_bare(creature)).or_default() += 1);
        let total: usize = counts.values().sum();
        if self.with_living && total > 0 {
            plot.series.push(if total < FEW {
                let counts = counts.into_iter().map(|(value, count)| (value, count as f64));
                Series::new(
                    format!("{total} living, one mark each, without gear"),
                    Shape::Marks,
                    counts,
                )
            } else {
                let shares = counts
                    .into_iter()
                    .map(|(value, count)| (value, 100.0 * count as f64 / total as f64));
                Series::new(format!("{total} living, without gear"), Shape::Dots, shares)
            });
        }
        for other in self
            .others
            .iter()
            .filter_map(|id| world.bestiary.get(id))
            .filter(|other| other.id != template.id)
        {
            plot.series.push(distribution::series(
                &other.id,
                &analysis::forecast(other, measure, levels)?,
                Shape::Joined,
            ));
        }
        plot.marker = selected.map(|creature| Marker {
            name: creature.who().to_string(),
            x: measure.of_bare(creature),
            y: None,
        });
        Ok(plot)
    }

    fn controls(&mut self, ui: &mut Ui, world: &World) {
        ui.horizontal_wrapped(|ui| {
            choose(
                ui,
                "Figure",
                &mut self.measure,
                Measure::all().filter(|measure| measure.is_rolled()),
                Measure::name,
            );
            distribution::levels(ui, &mut self.levels);
            ui.checkbox(&mut self.with_living, "Living");
            let config = egui::containers::menu::MenuConfig::new()
                .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            egui::containers::menu::MenuButton::new("Overlay…").config(config).ui(ui, |ui| {
                egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                    for id in world.bestiary.keys() {
                        if ui.checkbox(&mut self.others.contains(id), id.as_str()).changed()
                            && !self.others.remove(id)
                        {
                            self.others.insert(id.clone());
                        }
                    }
                });
            });
        });
    }
}

impl Bestiary {
    fn follow(&mut self, session: &Session<AvanorSimulation>) {
        if self.has_been_shown && self.followed == session.selected() {
            return;
        }
        (self.has_been_shown, self.followed) = (true, session.selected());
        let bestiary = &session.game().world().bestiary;
        match session
            .selected_creature()
            .filter(|creature| bestiary.contains_key(&creature.nature.template))
        {
            Some(creature) => {
                self.chosen = Some(creature.nature.template.clone());
                self.query.levels = analysis::levels_gained(creature);
            }
            None => self.chosen = self.chosen.take().or_else(|| bestiary.keys().next().cloned()),
        }
    }

    fn list(&mut self, ui: &mut Ui, world: &World) {
        ui.selectable_value(&mut self.chosen, None, "Dice box");
        ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Find a template"));
        let search = self.search.to_lowercase();
        let found = |template: &&Template| {
            format!("{} {} {}", template.id, template.name, template.class)
                .to_lowercase()
                .contains(&search)
        };
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            for template in world.bestiary.values().filter(found) {
                ui.selectable_value(
                    &mut self.chosen,
                    Some(template.id.clone()),
                    template.id.as_str(),
                );
            }
        });
    }

    fn template(&mut self, ui: &mut Ui, template: &Template, session: &Session<AvanorSimulation>) {
        let world = session.game().world();
        let selected =
            session.selected_creature().filter(|creature| creature.nature.template == template.id);
        let height = (ui.available_height() * 0.55).max(200.0);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - 10.0);
            self.lineage(ui, template, session);
            self.query.controls(ui, world);
            let key = (
                template.id.clone(),
                self.query.clone(),
                session.revision(),
                selected.map(|creature| creature.id.guid),
            );
            distribution::show(
                ui,
                session,
                self.plot.get(key, || self.query.plot(world, template, selected)),
                height,
            );
            if let Some(creature) = selected {
                standing(ui, template, creature, self.query.measure);
            }
            for creature in living(world, template) {
                impossibilities(ui, template, creature, session);
            }
            ui.add_space(6.0);
            self.dice(ui, template, session);
        });
    }

    fn lineage(&mut self, ui: &mut Ui, template: &Template, session: &Session<AvanorSimulation>) {
        let world = session.game().world();
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(template.name.as_str()).strong().size(15.0));
            ui.weak(format!("{}, {} alive", template.class, living(world, template).count()));
            let parents = std::iter::successors(template.parent.as_ref(), |id| {
                world.bestiary.get(*id)?.parent.as_ref()
            });
            // A template that is defined again may name itself as its parent.
            for parent in parents.take(8) {
                ui.weak("from");
                if ui.link(parent.as_str()).clicked() {
                    self.chosen = Some(parent.clone());
                }
            }
            duel_button(ui, template, session);
        });
        ui.weak(template.flags.shorthand(world.rules));
    }

    fn dice(&mut self, ui: &mut Ui, template: &Template, session: &Session<AvanorSimulation>) {
        let rolled: Vec<_> = Measure::all().filter(|measure| measure.is_rolled()).collect();
        let table =
            || analysis::forecast_table(template, &rolled, self.query.levels).unwrap_or_default();
        export_heading(ui, session, &format!("Dice of {}", template.id), None, table);
        let stats = Stat::ALL.map(|stat| (stat.name(), Measure::Stat(stat)));
        let others = [
            ("rolled HP", Measure::MaxHp),
            ("rolled PP", Measure::MaxPp),
            ("rolled DV", Measure::Dv),
            ("rolled PV", Measure::Pv),
            ("rolled to-hit", Measure::ToHit),
        ];
        let bestiary = &session.game().world().bestiary;
        let ancestors = std::iter::successors(Some(template), |ancestor| {
            bestiary.get(ancestor.parent.as_ref()?)
        })
        .take(9);
        egui::Grid::new("dice").striped(true).num_columns(4).spacing([14.0, 3.0]).show(ui, |ui| {
            for (name, measure) in stats.into_iter().chain(others) {
                let dice = measure.dice(template)[0].1;
                ui.selectable_value(&mut self.query.measure, measure, name);
                ui.monospace(dice.value.to_string());
                ui.label(format!("{} to {}", dice.value.min(), dice.value.max()));
                let giver = ancestors
                    .clone()
                    .take_while(|ancestor| measure.dice(ancestor)[0].1 == dice)
                    .last();
                let inherited = giver
                    .filter(|ancestor| ancestor.id != template.id)
                    .map(|ancestor| format!(", from {}", ancestor.id));
                match dice.origin.clone() {
                    Some(origin) => drop(phrase(
                        ui,
                        session,
                        &Phrase::default().and(origin).and(inherited),
                        Colours::of(ui).weak,
                    )),
                    None => drop(ui.weak("never set")),
                }
                ui.end_row();
            }
        });
        if ui.button("Try these in the dice box").clicked() {
            let stats = Stat::ALL.map(|stat| (stat.keyword(), template.stats[stat as usize].value));
            let all =
                stats.into_iter().chain([("HP", template.hp.value), ("PP", template.pp.value)]);
            let written = all.map(|(name, dice)| match dice.thrown() {
                0 => format!("{name} 0d0{:+}", dice.bonus),
                _ => format!("{name} {dice}"),
            });
            (self.dice_box.text, self.chosen) = (written.collect::<Vec<_>>().join(" "), None);
        }
    }
}

fn duel_button(ui: &mut Ui, template: &Template, session: &Session<AvanorSimulation>) {
    ui.menu_button(with_icon(lucide_icons::Icon::Swords, "Duel against…"), |ui| {
        egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for id in session.game().world().bestiary.keys() {
                if ui.button(id.as_str()).clicked() {
                    let duel = ToolMessage::Duel([template.id.clone(), id.clone()]);
                    session.send(Request::Shell(ShellRequest::TellTools(duel)));
                }
            }
        });
    });
}

fn standing(ui: &mut Ui, template: &Template, creature: &Creature, measure: Measure) {
    let Ok(standing) = analysis::standing(template, creature, measure) else { return };
    let rank = if standing.is_possible {
        format!("at percentile {:.0} for level {}", standing.percentile, creature.level)
    } else {
        "which this template cannot give".to_owned()
    };
    ui.label(format!("{} has {measure} {} without gear, {rank}.", creature.who(), standing.value));
}

fn impossibilities(
    ui: &mut Ui,
    template: &Template,
    creature: &Creature,
    session: &Session<AvanorSimulation>,
) {
    let reasons = Phrase::joined(
        analysis::impossible_rolls(template, creature, session.game().world().turn()),
        "; ",
    );
    if !reasons.is_empty() {
        let colours = Colours::of(ui);
        callout(ui, lucide_icons::Icon::Dices, colours.warning, |ui| {
            let text = Phrase::default()
                .and(creature.who())
                .and(" could not have been rolled from ")
                .and(&template.id);
            phrase(ui, session, &text.and(": ").and(reasons), colours.text);
        });
    }
}

impl Tool<AvanorSimulation> for Bestiary {
    fn has_panel(&self, panel: Panel, _: &Session<AvanorSimulation>) -> bool {
        panel == Panel::Bestiary
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        self.follow(session);
        let world = session.game().world();
        if world.bestiary.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.label("A save holds no templates.");
                attach_button(ui, session);
            });
        } else {
            let side = egui::Panel::left("templates").default_size(130.0).frame(
                egui::Frame::new().inner_margin(egui::Margin { right: 6, ..Default::default() }),
            );
            side.show(ui, |ui| self.list(ui, world));
        }
        let margin = egui::Margin {
            left: if world.bestiary.is_empty() { 0 } else { 8 },
            ..Default::default()
        };
        egui::Frame::new().inner_margin(margin).show(ui, |ui| {
            match self.chosen.as_ref().and_then(|id| world.bestiary.get(id)) {
                Some(template) => self.template(ui, template, session),
                None => self.dice_box.show(ui, session),
            }
        });
    }

    fn receive(
        &mut self,
        message: &ToolMessage,
        _: &egui::Context,
        session: &Session<AvanorSimulation>,
    ) {
        if let ToolMessage::ShowTemplate(id) = message {
            self.follow(session);
            self.chosen = Some(id.clone());
            self.query.levels = 0;
            session.reveal(Panel::Bestiary);
        }
    }

    fn inspect(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        if let Some(creature) = session.selected_creature()
            && let Some(template) = session.game().world().bestiary.get(&creature.nature.template)
        {
            impossibilities(ui, template, creature, session);
        }
    }
}
