//! The row in which a new breakpoint is put together.

use std::mem::discriminant;

use egui::{Button, DragValue, TextEdit, Ui};
use watchpost_core::{
    debugging::Trigger,
    game::Game,
    simulation::Choice,
    timeline::{Breakpoint, Condition, Filter, Scope, flag_name},
};

use super::deeds::deeds;
use crate::window::{
    session::Session,
    widgets::{drop_down, set_accessible_name},
};

pub(super) struct Form {
    for_selection: bool,
    filter: Filter,
    condition: Condition,
}

impl Default for Form {
    fn default() -> Self {
        Self { for_selection: true, filter: Filter::default(), condition: Condition::LeavesArea }
    }
}

/// Whether two conditions are the same entry of the list, whatever their parameters.
fn is_same_kind<G: Game>(one: &Condition, other: &Condition) -> bool {
    let deed = |condition: &Condition| {
        deeds::<G>().position(|(deed, _)| Condition::Takes(deed) == *condition)
    };
    let trigger = |condition: &Condition| {
        if let Condition::Script(trigger) = condition { Some(discriminant(trigger)) } else { None }
    };
    discriminant(one) == discriminant(other)
        && trigger(one) == trigger(other)
        && deed(one) == deed(other)
}

/// Those that can fire in this game, with their names.
fn kinds<G: Game>() -> Vec<(Condition, String)> {
    let leaves = Condition::LeavesArea.describe::<G>().to_string();
    let overruled = Condition::Overruled.describe::<G>().to_string();
    let kinds = [
        (Condition::Takes(Choice::named::<G>("attack").unwrap_or(Choice(0))), "takes the choice"),
        (Condition::ANY_FLAG, "has a flag changed"),
        (Condition::LeavesArea, &leaves),
        (Condition::Overruled, &overruled),
        (Condition::Idle(20), "has not moved for"),
        (Condition::GainsEnemy, "gains an enemy"),
        (Condition::HpBelow(5), "falls under"),
        (Condition::Dies, "dies"),
        (Condition::Acts, "acts"),
        (Condition::Expression(String::new()), "Lua expression"),
        (Condition::Script(Trigger::Error), "a script fails"),
        (Condition::Script(Trigger::Hook("".into())), "a hook is called"),
        (Condition::Script(Trigger::Change("".into())), "a variable or quest changes"),
    ];
    let deeds = deeds::<G>().map(|(choice, verb)| (Condition::Takes(choice), verb.to_owned()));
    let possible = kinds.into_iter().filter(|(kind, _)| kind.applies_to::<G>());
    deeds.chain(possible.map(|(kind, name)| (kind, name.to_owned()))).collect()
}

impl Form {
    /// Returns a breakpoint when the user adds one.
    pub(super) fn show<G: Game>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
    ) -> Option<Breakpoint> {
        if !self.condition.applies_to::<G>() {
            self.condition = Condition::GainsEnemy;
        }
        ui.label("Stop when");
        let selection = session.selected_who();
        let one = selection.filter(|_| self.for_selection);
        let shown = one.map_or("anyone".to_owned(), ToString::to_string);
        drop_down(ui, "Whom", shown, |ui| {
            if let Some(who) = selection {
                ui.selectable_value(&mut self.for_selection, true, who.to_string());
            }
            ui.selectable_value(&mut self.for_selection, false, "anyone");
        });
        if one.is_none() {
            self.filter(ui, session);
        }
        self.kind::<G>(ui, session.game().evaluator().is_some());
        let entered = self.parameter::<G>(ui);
        let is_whole = match &self.condition {
            Condition::Expression(source) => !source.trim().is_empty(),
            Condition::Script(Trigger::Hook(name) | Trigger::Change(name)) => {
                !name.trim().is_empty()
            }
            _ => true,
        };
        let added = ui.add_enabled(is_whole, Button::new("Add")).clicked() || entered && is_whole;
        let scope =
            || one.map_or_else(|| Scope::All(self.filter.clone()), |who| Scope::One(who.id));
        added.then(|| Breakpoint::new(scope(), self.condition.clone()))
    }

    fn filter<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        let Filter { name, flags, with_area, map } = &mut self.filter;
        let field = ui.add(
            TextEdit::singleline(name).hint_text("any name").char_limit(60).desired_width(80.0),
        );
        set_accessible_name(&field, "Name");
        flag_choice::<G>(ui, "Having", flags, (0, "any flags"));
        let name_of = |id| session.map(id).map_or("", |map| &map.name);
        drop_down(ui, "Where", map.map_or("anywhere", name_of), |ui| {
            ui.selectable_value(map, None, "anywhere");
            for known in session.maps() {
                ui.selectable_value(map, Some(known.id), known.name.as_str());
            }
        });
        if let Some(area) = G::TERMS.area {
            ui.checkbox(with_area, format!("with a {area}"));
        }
    }

    fn kind<G: Game>(&mut self, ui: &mut Ui, has_lua: bool) {
        let current = self.condition.clone();
        let shown = kinds::<G>().into_iter().find(|(kind, _)| is_same_kind::<G>(kind, &current));
        drop_down(ui, "Condition", shown.map(|(_, name)| name).unwrap_or_default(), |ui| {
            for (kind, name) in kinds::<G>() {
                let is_current = is_same_kind::<G>(&kind, &current);
                let is_offered =
                    has_lua || !matches!(kind, Condition::Expression(_) | Condition::Script(_));
                if is_offered && ui.selectable_label(is_current, name).clicked() && !is_current {
                    self.for_selection &= !matches!(kind, Condition::Script(_));
                    self.condition = kind;
                }
            }
        });
    }

    /// Whether Enter was pressed in it.
    fn parameter<G: Game>(&mut self, ui: &mut Ui) -> bool {
        let is_deed = deeds::<G>().any(|(deed, _)| Condition::Takes(deed) == self.condition);
        match &mut self.condition {
            Condition::Takes(choice) if !is_deed => {
                let shown = choice.name::<G>();
                drop_down(ui, "Choice", shown, |ui| {
                    for (number, name) in (0..).zip(G::CHOICES) {
                        ui.selectable_value(choice, Choice(number), *name);
                    }
                });
            }
            Condition::FlagChanges(mask) => {
                flag_choice::<G>(ui, "Changed flag", mask, (u32::MAX, "any flag"));
            }
            Condition::Idle(turns) => drop(
                ui.add(DragValue::new(turns).range(1..=1_000_000).suffix(format!(" {}s", G::TURN))),
            ),
            Condition::HpBelow(hp) => {
                drop(ui.add(DragValue::new(hp).range(1..=1_000_000).suffix(" HP")));
            }
            Condition::Expression(source) => {
                let field =
                    TextEdit::singleline(source).code_editor().lock_focus(false).char_limit(2000);
                let field =
                    ui.add(field.hint_text("self.hp < self.max_hp / 2").desired_width(220.0));
                return field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            }
            Condition::Script(Trigger::Hook(name) | Trigger::Change(name)) => {
                let mut typed = name.to_string();
                let field = ui.add(
                    TextEdit::singleline(&mut typed)
                        .code_editor()
                        .lock_focus(false)
                        .hint_text("its name")
                        .desired_width(180.0),
                );
                set_accessible_name(&field, "Its name in the scripts");
                *name = typed.trim().into();
                return field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            }
            _ => {}
        }
        false
    }
}

/// One flag, or `any`.
fn flag_choice<G: Game>(ui: &mut Ui, id: &str, mask: &mut u32, any: (u32, &str)) {
    let bits = || (0..16).map(|bit| (1 << bit, flag_name::<G>(bit)));
    let shown = bits().find(|(bit, _)| bit == mask).map_or(any.1.to_owned(), |(_, name)| name);
    drop_down(ui, id, shown, |ui| {
        ui.selectable_value(mask, any.0, any.1);
        for (bit, name) in bits() {
            ui.selectable_value(mask, bit, name);
        }
    });
}
