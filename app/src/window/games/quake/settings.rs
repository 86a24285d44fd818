//! The rules in force, the skill and the level of an archive, in the top bar.

use egui::{RadioButton, Ui};
use lucide_icons::Icon;
use strum::IntoEnumIterator as _;
use watchpost_core::game::Options;
use watchpost_quake::sim::{
    Edit, World,
    rules::{Rulings, Skill},
};

use crate::window::{
    session::{Request, SAMPLES, Session, ShellRequest},
    widgets::with_icon,
};

/// `None` for a level that was recovered after a crash, and is in no file.
fn reopening(session: &Session<World>, options: Options) -> Option<ShellRequest> {
    if let Some(path) = &session.source.path {
        return Some(ShellRequest::Open(path.clone(), options));
    }
    let sample = SAMPLES.iter().find(|sample| sample.title == session.source.title)?;
    Some(ShellRequest::OpenSampleWith(sample, options))
}

/// The choice of level, in an archive that has several.
fn level_menu(ui: &mut Ui, session: &Session<World>) {
    let levels @ [_, _, ..] = session.game().archived_levels() else { return };
    let title = format!("{}, of {} levels", session.game().scene().level.file, levels.len());
    ui.menu_button(with_icon(Icon::Package, &title), |ui| {
        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for level in levels {
                let level = Some(level.to_string());
                let label = level.clone().unwrap_or_default();
                if ui.radio(session.source.options.level == level, label).clicked()
                    && let Some(request) =
                        reopening(session, Options { level, ..session.source.options.clone() })
                {
                    session.send(Request::Shell(request));
                }
            }
        });
    });
}

pub(super) fn menus(ui: &mut Ui, session: &Session<World>) {
    level_menu(ui, session);
    let rules = session.game().state().rules;
    let skill = session.game().scene().skill;
    let title = format!("rules: {}, skill {}", rules.rulings.name(), skill as u8);
    ui.menu_button(with_icon(Icon::Scale, &title), |ui| {
        ui.set_max_width(340.0);
        ui.label(rules.rulings.summary());
        ui.separator();
        ui.weak("Open it again under");
        for other in Rulings::iter() {
            let options =
                Options { rules: Some(other.name().to_owned()), ..session.source.options.clone() };
            let request = reopening(session, options);
            let radio = RadioButton::new(other == rules.rulings, other.name());
            if ui.add_enabled(request.is_some(), radio).on_hover_text(other.summary()).clicked()
                && let Some(request) = request
            {
                session.send(Request::Shell(request));
            }
        }
        ui.separator();
        let mut on = rules.visibility_cache;
        let cache = ui.checkbox(&mut on, "Visibility cache");
        if cache.on_hover_text("Monsters look for their enemy only every half second.").changed() {
            session.change(Edit::VisibilityCache { on });
        }
        let Some(path) = &session.source.path else { return };
        ui.separator();
        ui.weak("Open the level again at");
        for other in Skill::iter() {
            if ui.radio(other == skill, other.to_string()).clicked() {
                let options =
                    Options { skill: Some(other as u8), ..session.source.options.clone() };
                session.send(Request::Shell(ShellRequest::Open(path.clone(), options)));
            }
        }
    });
}
