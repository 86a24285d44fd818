//! The prompt for a question that a script asks.
//!
//! A run never waits for the user. A step that meets a question with no answer stops, and is taken
//! back and given again once there is one.

use egui::{Context, RichText};
use watchpost_avanor::AvanorSimulation;
use watchpost_core::{explanation::Topic, lua::Value, name::Name};

use crate::window::{
    session::{Request, Session},
    widgets::{Answer, dialog},
};

pub(super) fn show(ctx: &Context, session: &Session<AvanorSimulation>) {
    let play = session.game().world().play.as_ref();
    let Some((question, step)) =
        play.and_then(|play| play.unanswered.as_ref()).zip(session.last_order())
    else {
        return;
    };
    let asked_on = play.and_then(|play| play.results.last()).map(|(_, turn)| *turn);
    let mut chosen = None;
    let answer = dialog::<()>(ctx, "The hero is asked", &[], |ui| {
        let of_the_turn = session
            .events
            .iter()
            .filter(|event| Some(event.turn) == asked_on && event.topic == Topic::Script);
        let before = of_the_turn
            .map(|event| event.text.to_string())
            .take_while(|text| !text.ends_with(question.text.as_str()));
        before.for_each(|text| _ = ui.weak(text));
        ui.label(RichText::new(question.text.as_str()).size(16.0).strong());
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            for (key, label) in &question.choices {
                let is_a_key = key.chars().count() == 1 && key != label;
                let button = egui::Button::new(label.as_str()).shortcut_text(if is_a_key { key.as_str() } else { "" });
                let is_typed = |event: &egui::Event| matches!(event, egui::Event::Text(text) if text == key.as_str());
                if ui.add(button).clicked() || ui.input(|input| input.events.iter().any(is_typed)) {
                    chosen = Some(key.clone());
                }
            }
        });
        false
    });
    match (chosen, answer) {
        (Some(key), _) => session.send(Request::OrderInstead(Some(with_answer(step, key)))),
        (None, Some(Answer::Cancelled)) => session.send(Request::OrderInstead(None)),
        _ => {}
    }
}

fn with_answer(step: &Value, answer: Name) -> Value {
    let answers = Value::list(step.field("answers").items().cloned().chain([answer.into()]));
    let others = step.entries().iter().filter(|(key, _)| *key != "answers".into()).cloned();
    Value::Table(others.chain([("answers".into(), answers)]).collect())
}
