//! The rules in force and the skill, in the top bar.

use egui::Ui;
use lucide_icons::Icon;
use watchpost_engine::open::Options;
use watchpost_quake::sim::{Edit, World, rules::Skill};

use crate::window::{
    session::{Request, Session, ShellRequest},
    widgets::with_icon,
};

pub fn menus(ui: &mut Ui, session: &Session<World>) {
    let rules = session.game().state().rules;
    let skill = session.game().scene().skill;
    let title = format!("rules: wiki, skill {}", skill as u8);
    ui.menu_button(with_icon(Icon::Scale, &title), |ui| {
        ui.label("The wiki page's rules are in force, not the retail game's.");
        let mut on = rules.visibility_cache;
        let cache = ui.checkbox(&mut on, "Visibility cache");
        if cache.on_hover_text("Monsters look for their enemy only every half second.").changed() {
            session.change(Edit::VisibilityCache { on });
        }
        let Some(path) = &session.source.path else { return };
        ui.separator();
        ui.weak("Open the level again at");
        for other in Skill::ALL {
            if ui.radio(other == skill, other.to_string()).clicked() {
                let options =
                    Options { skill: Some(other as u8), ..session.source.options.clone() };
                session.send(Request::Shell(ShellRequest::Open(path.clone(), options)));
            }
        }
    });
}
