//! The set-up as the user edits it.

use egui::{Button, DragValue, RichText, TextEdit, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    experiment::{Grouping, Offer, Setup, SetupError, Subject, parse_arguments},
    findings::{Sweep, USUAL_SEEDS},
    game::Game,
    name::Name,
};

use super::variations::{Choices, Variations};
use crate::window::{
    session::Session,
    widgets::{cell, drop_down, icon_button, set_accessible_name, with_icon},
};

const LABEL_WIDTH: f32 = 70.0;
const MOST_ON_A_SIDE: u32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    FromStart,
    FromNow,
    Duel,
    Scenario,
    Simulation,
    StuckGuards,
}

/// Each kind of question keeps its own set-up, so that a look at another loses nothing.
pub(super) struct Form {
    pub question: Question,
    world: Setup,
    duel: Setup,
    /// Its subject is the scenario that was last on screen, or that the file kept.
    scenario: Setup,
    simulation: Setup,
    sweep: Setup,
    /// Each side has so many of each of these templates.
    sides: [Vec<(u32, String)>; 2],
    simulation_id: String,
    arguments: String,
    variations: Variations,
}

fn read_side(text: &str) -> Vec<(u32, String)> {
    let read_part = |part: &str| {
        let counted =
            part.split_once('*').and_then(|(count, name)| Some((count.trim().parse().ok()?, name)));
        let (count, template) = counted.unwrap_or((1, part));
        (count, template.trim().to_owned())
    };
    text.split('+').map(read_part).collect()
}

fn write_side(parts: &[(u32, String)]) -> String {
    let write_part = |(count, template): &(u32, String)| match count {
        1 => template.clone(),
        _ => format!("{count}*{template}"),
    };
    parts.iter().map(write_part).collect::<Vec<_>>().join("+")
}

impl Form {
    pub(super) fn new(offer: &Offer, kept: Option<&Setup>) -> Self {
        let template =
            |name: Option<&Name>| vec![(1, name.map(Name::to_string).unwrap_or_default())];
        let mut form = Self {
            question: Question::FromStart,
            world: Setup::default(),
            duel: Setup::new(Subject::Duel(Default::default())),
            scenario: Setup::default(),
            simulation: Setup::default(),
            sweep: Setup {
                seeds: USUAL_SEEDS,
                turns: Some(Sweep::USUAL_TURNS),
                ..Setup::default()
            },
            sides: [offer.templates.first(), offer.templates.last()].map(template),
            simulation_id: offer
                .simulations
                .first()
                .map(|(id, _)| id.to_string())
                .unwrap_or_default(),
            arguments: String::new(),
            variations: Variations::default(),
        };
        if let Some(kept) = kept {
            form.take_subject(&kept.subject);
            *form.edited() = kept.clone();
        }
        form
    }

    pub(super) fn take_subject(&mut self, subject: &Subject) {
        self.question = match subject {
            Subject::FromStart => Question::FromStart,
            Subject::FromNow => Question::FromNow,
            Subject::Duel(sides) => {
                self.sides = sides.each_ref().map(|side| read_side(side));
                Question::Duel
            }
            Subject::Scenario(_) => {
                self.scenario.subject = subject.clone();
                Question::Scenario
            }
            Subject::Simulation { id, arguments } => {
                self.simulation_id.clone_from(id);
                self.arguments =
                    arguments.iter().map(i32::to_string).collect::<Vec<_>>().join(", ");
                Question::Simulation
            }
        };
    }

    fn edited(&mut self) -> &mut Setup {
        match self.question {
            Question::FromStart | Question::FromNow => &mut self.world,
            Question::Duel => &mut self.duel,
            Question::Scenario => &mut self.scenario,
            Question::Simulation => &mut self.simulation,
            Question::StuckGuards => &mut self.sweep,
        }
    }

    fn subject(&self) -> Result<Subject, SetupError> {
        Ok(match self.question {
            Question::FromStart | Question::StuckGuards => Subject::FromStart,
            Question::FromNow => Subject::FromNow,
            Question::Duel => Subject::Duel(self.sides.each_ref().map(|side| write_side(side))),
            Question::Scenario => self.scenario.subject.clone(),
            Question::Simulation => {
                let words = self.arguments.split([',', ' ']).filter(|word| !word.is_empty());
                let arguments = words.map(parse_arguments).collect::<Result<Vec<_>, _>>()?.concat();
                Subject::Simulation { id: self.simulation_id.clone(), arguments }
            }
        })
    }

    /// Less the lines that were left empty.
    pub(super) fn setup(&mut self) -> Result<Setup, SetupError> {
        let mut setup = Setup { subject: self.subject()?, ..self.edited().clone() };
        setup.variations.retain(|line| !line.trim().is_empty());
        setup.measures.retain(|line| !line.trim().is_empty());
        Ok(setup)
    }

    pub(super) fn show<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>, offer: &Offer) {
        if let Some(scenario) = session.scenario().filter(|scenario| !scenario.steps.is_empty()) {
            self.scenario.subject = Subject::Scenario(Box::new(scenario));
        }
        self.choose_question(ui, session, offer);
        ui.separator();
        match self.question {
            Question::Duel => self.choose_sides(ui, offer, G::PLAYER),
            Question::Simulation => self.choose_simulation(ui, offer),
            _ => {}
        }
        let question = self.question;
        numbers::<G>(ui, self.edited(), question);
        if question == Question::StuckGuards {
            return;
        }
        if question != Question::Duel && G::SIDES_FIGHT {
            sides(ui, self.edited(), offer);
        }
        let templates = match question {
            Question::Duel => {
                self.sides.iter().flatten().map(|(_, template)| template.as_str().into()).collect()
            }
            Question::Scenario => {
                G::PLAYER.map(Name::from).into_iter().chain(offer.templates.clone()).collect()
            }
            _ => offer.templates.clone(),
        };
        let mut variations = std::mem::take(&mut self.variations);
        let has_branches = matches!(question, Question::FromStart | Question::FromNow);
        variations.show(ui, session, &Choices { offer, templates, has_branches }, self.edited());
        self.variations = variations;
    }

    fn choose_question<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>, offer: &Offer) {
        let from_now = format!("From {} {}, on screen", G::TURN, session.game().turn());
        let no_templates = session
            .game()
            .templates()
            .is_empty()
            .then_some("A save holds no templates. Attach its world folder, under File.");
        let no_simulations =
            offer.simulations.is_empty().then_some("This world's scripts declare no Simulation.");
        let no_scenario = (self.scenario.subject == Subject::FromStart)
            .then_some("Play or open one first, under Play.");
        let questions = [
            (Question::FromStart, Icon::Globe, "From the start", None),
            (Question::FromNow, Icon::Clock, from_now.as_str(), None),
            (Question::Duel, Icon::Swords, "A duel", no_templates),
            (Question::Scenario, Icon::ListChecks, "The scenario", no_scenario),
            (
                Question::Simulation,
                Icon::ScrollText,
                "One of the world's simulations",
                no_simulations,
            ),
            (Question::StuckGuards, Icon::Stethoscope, "A sweep for who gets stuck", None),
        ];
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (question, icon, title, lack) in questions {
                if !G::SIDES_FIGHT && matches!(question, Question::Duel | Question::Simulation) {
                    continue;
                }
                let button = Button::selectable(self.question == question, with_icon(icon, title));
                let button = ui.add_enabled(lack.is_none(), button);
                if button.on_disabled_hover_text(lack.unwrap_or_default()).clicked() {
                    self.question = question;
                }
            }
        });
    }

    fn choose_sides(&mut self, ui: &mut Ui, offer: &Offer, player: Option<&str>) {
        for (side, parts) in ["One side", "The other"].into_iter().zip(&mut self.sides) {
            let mut change = None;
            for (index, (count, template)) in parts.iter_mut().enumerate() {
                let name = if index == 0 {
                    side.to_owned()
                } else {
                    format!("{side}, part {}", index + 1)
                };
                row(ui, if index == 0 { side } else { "and" }, |ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    let field = ui.add(
                        DragValue::new(count).range(1..=MOST_ON_A_SIDE).speed(0.1).suffix(" ×"),
                    );
                    set_accessible_name(&field, &format!("{name}: how many"));
                    ui.scope(|ui| {
                        ui.set_max_width(ui.available_width() - 34.0);
                        drop_down(ui, &format!("{name}: template"), template.clone(), |ui| {
                            for other in
                                player.into_iter().chain(offer.templates.iter().map(Name::as_str))
                            {
                                ui.selectable_value(template, other.to_owned(), other);
                            }
                        });
                    });
                    let (icon, verb) = if index == 0 {
                        (Icon::Plus, "add another kind")
                    } else {
                        (Icon::X, "remove")
                    };
                    if icon_button(ui, icon, &format!("{name}: {verb}"), false)
                        .on_hover_text(verb)
                        .clicked()
                    {
                        change = Some(index);
                    }
                });
            }
            match change {
                Some(0) => parts.push((1, parts[0].1.clone())),
                Some(index) => drop(parts.remove(index)),
                None => {}
            }
        }
    }

    fn choose_simulation(&mut self, ui: &mut Ui, offer: &Offer) {
        row(ui, "Simulation", |ui| {
            drop_down(ui, "Which simulation", self.simulation_id.clone(), |ui| {
                for (id, _) in &offer.simulations {
                    ui.selectable_value(&mut self.simulation_id, id.to_string(), id.as_str());
                }
            });
        });
        let chosen = offer.simulations.iter().find(|(id, _)| id.as_str() == self.simulation_id);
        if let Some((_, question)) = chosen.filter(|(_, question)| !question.is_empty()) {
            ui.label(RichText::new(question.as_str()).weak().italics());
        }
        row(ui, "Arguments", |ui| {
            let field = TextEdit::singleline(&mut self.arguments).hint_text("4, 8 or 0..20:5");
            set_accessible_name(&ui.add(field.desired_width(f32::INFINITY)), "Arguments");
        });
    }
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        cell(ui, LABEL_WIDTH, |ui| ui.weak(label));
        contents(ui);
    });
}

fn numbers<G: Game>(ui: &mut Ui, setup: &mut Setup, question: Question) {
    row(ui, "Seeds", |ui| {
        let seeds = ui.add(DragValue::new(&mut setup.seeds).range(1..=Setup::MOST_SEEDS));
        set_accessible_name(&seeds, "Seeds");
        ui.weak("from");
        let first = DragValue::new(&mut setup.first_seed)
            .range(0..=u32::MAX)
            .clamp_existing_to_range(false);
        set_accessible_name(&ui.add(first), "First seed");
    });
    row(ui, "At most", |ui| {
        if matches!(question, Question::Simulation | Question::Scenario) {
            let mut is_limited = setup.turns.is_some();
            ui.checkbox(&mut is_limited, if setup.turns.is_some() { "" } else { "as it says" });
            setup.turns = is_limited.then(|| setup.turns.unwrap_or(G::RUN_TURNS));
            if !is_limited {
                return;
            }
        }
        let mut turns = setup.turns.unwrap_or(G::RUN_TURNS);
        let field = DragValue::new(&mut turns).range(0..=Setup::MOST_TURNS).speed(5);
        let field = ui.add(field.suffix(format!(" {}s", G::TURN)));
        set_accessible_name(&field, "Length of a run");
        if field.changed() {
            setup.turns = Some(turns);
        }
    });
}

fn sides(ui: &mut Ui, setup: &mut Setup, offer: &Offer) {
    row(ui, "Sides by", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.selectable_value(&mut setup.by, Grouping::Group, "group");
        ui.selectable_value(&mut setup.by, Grouping::Template, "template");
    });
    row(ui, "Location", |ui| {
        let shown = setup.location.clone().unwrap_or_else(|| "all".to_owned());
        drop_down(ui, "Location reported", shown, |ui| {
            ui.selectable_value(&mut setup.location, None, "all");
            for location in &offer.locations {
                ui.selectable_value(
                    &mut setup.location,
                    Some(location.to_string()),
                    location.as_str(),
                );
            }
        });
    });
}
