//! The dialog that places the hero, or changes who he is.

use egui::{Context, DragValue, TextEdit, Ui};
use strum::IntoEnumIterator;
use watchpost_avanor::{
    AvanorSimulation,
    sim::{Place, Profession, Race},
};
use watchpost_core::{lua::Value, name::is_named, scenario::Fields};

use crate::window::{
    session::{Panel, Request, Session},
    widgets::{Answer, PathField, Pick, dialog, drop_down, property, set_accessible_name},
};

/// The dialog sets these keys of `hero`, and leaves the others as they were.
const OWN_KEYS: [&str; 7] = ["race", "profession", "from", "level", "gold", "gear", "at"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Who {
    /// The hero that the save has.
    Own,
    New,
    FromSave,
}

pub(super) struct Choosing {
    /// The scenario's `hero` as it stands.
    before: Value,
    who: Who,
    race: Race,
    profession: Profession,
    save: PathField,
    level: Option<i32>,
    gold: Option<i32>,
    gear: String,
    at: Value,
    refusal: Option<String>,
}

fn read_choice<T: IntoEnumIterator + Copy + Default + Into<&'static str>>(value: &Value) -> T {
    T::iter()
        .find(|&one| value.text().is_some_and(|name| is_named(one.into(), &name)))
        .unwrap_or_default()
}

impl Choosing {
    pub(super) fn new(session: &Session<AvanorSimulation>, place: Option<Place>) -> Self {
        let cast = session.playing.shown.as_ref().and_then(|played| played.cast.first());
        let before = cast.map(|(_, hero)| hero.clone()).unwrap_or_default();
        let from = before.field("from").text();
        let who = match session.game().world().hero() {
            _ if from.is_some() => Who::FromSave,
            Some(_) if *before.field("race") == Value::Nil => Who::Own,
            _ => Who::New,
        };
        let gear: Vec<_> = before
            .field("gear")
            .items()
            .filter_map(Value::text)
            .map(|name| name.to_string())
            .collect();
        Self {
            who,
            race: read_choice(before.field("race")),
            profession: read_choice(before.field("profession")),
            save: PathField::at(from.unwrap_or_default().as_str().as_ref()),
            level: Fields::integer(before.field("level")),
            gold: Fields::integer(before.field("gold")),
            gear: gear.join(", "),
            at: place.map_or_else(
                || before.field("at").clone(),
                |place| session.game().world().site_of(place),
            ),
            refusal: None,
            before,
        }
    }

    /// Whether it is still open.
    pub(super) fn show(&mut self, ctx: &Context, session: &Session<AvanorSimulation>) -> bool {
        let mut scenario = session.scenario().unwrap_or_default();
        let has_steps = !scenario.steps.is_empty();
        let buttons = [(if has_steps { "Play again as him" } else { "Place him" }, (), true)];
        match dialog(ctx, "The hero", &buttons, |ui| self.fields(ui, session)) {
            None => return true,
            Some(Answer::Cancelled) => return false,
            Some(Answer::Chosen(())) => scenario.cast = vec![("hero".into(), self.hero())],
        }
        if let Err(error) = watchpost_core::game::Game::scenario_edit(session.game(), &scenario) {
            self.refusal = Some(error.message);
            return true;
        }
        let scenario = Box::new(scenario);
        session.send(if has_steps { Request::Play(scenario) } else { Request::Cast(scenario) });
        session.reveal(Panel::Scenario);
        false
    }

    /// Whether Enter was pressed.
    fn fields(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) -> bool {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            if session.game().world().hero().is_some() && *self.before.field("race") == Value::Nil {
                ui.selectable_value(&mut self.who, Who::Own, "As he is");
            }
            ui.selectable_value(&mut self.who, Who::New, "A new hero");
            ui.selectable_value(&mut self.who, Who::FromSave, "The hero of a save");
        });
        ui.add_space(4.0);
        match self.who {
            Who::Own => {}
            Who::FromSave => _ = self.save.show(ui, "Save", Pick::File),
            Who::New => {
                choice(ui, "Race", &mut self.race);
                choice(ui, "Profession", &mut self.profession);
            }
        }
        optional(ui, "Level", &mut self.level, 1, 1..=1000);
        optional(ui, "Gold", &mut self.gold, 100, 0..=i32::MAX);
        property(ui, "More gear", |ui| {
            let field =
                TextEdit::singleline(&mut self.gear).hint_text("long sword, potion of healing");
            set_accessible_name(&ui.add(field.desired_width(f32::INFINITY)), "More gear");
        });
        property(ui, "Starts at", |ui| match &self.at {
            Value::Nil => {
                drop(ui.label("the usual place. Right-click a cell to place him there instead."));
            }
            at => drop(ui.monospace(watchpost_core::scenario::to_lua(at))),
        });
        if let Some(why) = &self.refusal {
            ui.colored_label(ui.visuals().error_fg_color, why);
        }
        ui.input(|input| input.key_pressed(egui::Key::Enter))
    }

    fn hero(&self) -> Value {
        let name = |name: &'static str| if self.who == Who::New { name.into() } else { Value::Nil };
        let save = std::path::absolute(self.save.path()).unwrap_or_default();
        let gear = self.gear.split(',').map(str::trim).filter(|name| !name.is_empty());
        let gear = Value::list(gear.map(Value::from));
        let values: [Value; 7] = [
            name(self.race.into()),
            name(self.profession.into()),
            (self.who == Who::FromSave).then(|| Value::from(&*save.to_string_lossy())).into(),
            self.level.into(),
            self.gold.into(),
            if gear.entries().is_empty() { Value::Nil } else { gear },
            self.at.clone(),
        ];
        let own = OWN_KEYS
            .into_iter()
            .map(Value::from)
            .zip(values)
            .filter(|(_, value)| *value != Value::Nil);
        let others = self
            .before
            .entries()
            .iter()
            .filter(|(key, _)| !OWN_KEYS.iter().any(|&own| *key == own.into()));
        Value::Table(own.chain(others.cloned()).collect())
    }
}

fn choice<T: IntoEnumIterator + Copy + PartialEq + Into<&'static str>>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut T,
) {
    property(ui, label, |ui| {
        drop_down(ui, label, (*chosen).into() as &str, |ui| {
            for one in T::iter() {
                ui.selectable_value(chosen, one, one.into() as &str);
            }
        });
    });
}

/// A number that is left to the game unless its box is ticked.
fn optional(
    ui: &mut Ui,
    label: &str,
    number: &mut Option<i32>,
    usual: i32,
    range: std::ops::RangeInclusive<i32>,
) {
    property(ui, label, |ui| {
        ui.horizontal(|ui| {
            let mut is_set = number.is_some();
            let tick = ui.checkbox(&mut is_set, if number.is_some() { "" } else { "set it" });
            set_accessible_name(&tick, &format!("Set his {}", label.to_lowercase()));
            *number = is_set.then(|| number.unwrap_or(usual));
            if let Some(number) = number {
                set_accessible_name(&ui.add(DragValue::new(number).range(range).speed(0.2)), label);
            }
        });
    });
}
