//! The part of a cell's menu that makes a creature there.

use egui::{
    Button, Key, PopupCloseBehavior, RichText, ScrollArea, TextEdit, Ui,
    containers::menu::{MenuConfig, SubMenuButton},
};
use watchpost_avanor::{
    AvanorSimulation, Edit,
    sim::{Place, Template},
};

use crate::window::{
    games::avanor::paint::theme_colour,
    session::{Request, Session},
    widgets::{Colours, set_accessible_name},
};

const TITLE: &str = "Spawn";

pub(super) fn show(
    ui: &mut Ui,
    session: &Session<AvanorSimulation>,
    place: Place,
    search: &mut String,
) {
    let world = session.game().world();
    let obstacle = match () {
        () if world.bestiary.is_empty() => {
            Some("a save holds no templates: open it with its world folder")
        }
        () if !world.is_free(place) || world.feature(place).is_some() => {
            Some("the cell is not free")
        }
        () => None,
    };
    if let Some(obstacle) = obstacle {
        ui.add_enabled(false, Button::new(TITLE).shortcut_text(obstacle));
        return;
    }
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    SubMenuButton::new(TITLE).config(stays_open).ui(ui, |ui| {
        let field =
            ui.add(TextEdit::singleline(search).hint_text("Search templates").desired_width(200.0));
        set_accessible_name(&field, "Search templates");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        field.request_focus();
        let wanted = search.trim().to_lowercase();
        let is_found = |template: &&Template| {
            [&template.id, &template.name].iter().any(|name| name.to_lowercase().contains(&wanted))
        };
        let mut templates: Vec<_> = world.bestiary.values().filter(is_found).collect();
        templates.sort_by_key(|template| !template.id.eq_ignore_ascii_case(&wanted));
        if templates.is_empty() {
            ui.weak("No template matches.");
        }
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for (index, template) in templates.into_iter().enumerate() {
                let glyph = RichText::new(template.look.glyph)
                    .monospace()
                    .color(theme_colour(template.look.colour, Colours::of(ui)));
                if ui.button((glyph, template.id.as_str())).clicked() || is_entered && index == 0 {
                    session.send(Request::Edit(vec![Edit::spawn(world, &template.id, place)]));
                    egui::Popup::close_all(ui.ctx());
                }
            }
        });
    });
}
