//! The game's sixteen colours, made readable in both themes, and its glyphs.

use egui::{Color32, FontId, Rect, Stroke, vec2};
use watchpost_avanor::sim::{Cell, Colour, LocationId, World};

use super::cells::{centre, square};
use crate::window::{
    tools::Canvas,
    widgets::{Colours, rgb},
};

/// Below this many points a cell, glyphs are too small to read.
pub(super) const GLYPH_SCALE: f32 = 9.0;

/// WCAG's enhanced level, since a creature's glyph is small and matters most.
const CREATURE_CONTRAST: f32 = 7.0;

/// The game's colours are in CGA order. Each has a shade for a dark ground, and one for a light.
const COLOURS: [(u32, u32); 16] = [
    (0x9A_A2B2, 0x20_2020),
    (0x6A_8CFF, 0x1B_3CC4),
    (0x52_B861, 0x1C_7A2C),
    (0x45_BFC7, 0x0B_7C84),
    (0xE8_5D55, 0xB8_2018),
    (0xCC_6FD6, 0x93_249E),
    (0xCF_9452, 0x8A_5312),
    (0xBD_C3CE, 0x4E_5562),
    (0xA9_B1C0, 0x33_3842),
    (0x7F_B4FF, 0x1E_6BDB),
    (0x86_EB8C, 0x1F_9333),
    (0x8A_EEF2, 0x0A_8F99),
    (0xFF_8F86, 0xD9_3A30),
    (0xF5_9BFF, 0xB8_35C7),
    (0xFF_E066, 0x99_7300),
    (0xFF_FFFF, 0x5E_6675),
];

pub(super) fn theme_colour(colour: Colour, colours: Colours) -> Color32 {
    let (on_dark, on_light) = COLOURS[usize::from(colour.number())];
    colours.readable(rgb(if colours.dark { on_dark } else { on_light }), colours.panel)
}

/// Dims a colour for what shows through a hole in the floor.
pub(super) fn dimmed(colour: Color32, colours: Colours) -> Color32 {
    colour.lerp_to_gamma(colours.backdrop, 0.6)
}

/// `size` is a share of the cell. `colour` must be readable on what is there.
pub(super) fn glyph(canvas: &Canvas, cell: Cell, glyph: char, size: f32, colour: Color32) {
    // Whole sizes only: each size is another set of glyphs in the font atlas.
    let font = FontId::monospace((canvas.scale * size).round());
    let text = canvas.painter.layout_no_wrap(glyph.into(), font, colour);
    let corner = canvas.to_screen(centre(cell)) - text.size() / 2.0;
    // Smoothing leaves a thin stroke well short of its colour, and a second coat makes up for that.
    for _ in 0..2 {
        canvas.painter.galley(corner, text.clone(), colour);
    }
}

/// The disc of a creature of this colour, and its glyph on that.
fn token_colours(colour: Color32, colours: Colours) -> [Color32; 2] {
    let disc = colours.panel.lerp_to_gamma(colour, 0.12);
    [disc, colours.with_contrast(colour, disc, CREATURE_CONTRAST)]
}

pub(super) fn creatures(canvas: &Canvas, world: &World) {
    let colours = canvas.colours;
    let here = LocationId(canvas.map);
    let visible = canvas.visible().expand(1.0);
    let in_view = world.living().filter(|creature| {
        let cell = creature.place.cell;
        visible.contains(centre(cell))
            && [here, world.floor_shown(here.at(cell))].contains(&creature.place.location)
    });
    for creature in in_view {
        let cell = creature.place.cell;
        let look = creature.nature.look;
        let rect = square(cell, canvas);
        let colour = theme_colour(look.colour, colours);
        let is_below = creature.place.location != here;
        let colour = if is_below { dimmed(colour, colours) } else { colour };
        if canvas.scale < GLYPH_SCALE {
            canvas.painter.circle(
                rect.center(),
                (canvas.scale * 0.5).max(2.5),
                colour,
                Stroke::new(1.0, colours.backdrop),
            );
            continue;
        }
        let [token, ink] = token_colours(colour, colours);
        canvas.painter.circle(
            rect.center(),
            canvas.scale * 0.48,
            token,
            Stroke::new(1.0, colour.gamma_multiply(0.8)),
        );
        glyph(canvas, cell, look.glyph, 0.72, if is_below { dimmed(ink, colours) } else { ink });
        if !is_below && creature.hp < creature.max_hp() {
            let health = (creature.hp as f32 / creature.max_hp().max(1) as f32).clamp(0.0, 1.0);
            let bar = |share: f32| {
                Rect::from_min_size(
                    rect.left_bottom() - vec2(0.0, 2.0),
                    vec2(rect.width() * share, 2.5),
                )
            };
            canvas.painter.rect_filled(bar(1.0), 0.0, colours.backdrop);
            canvas.painter.rect_filled(
                bar(health),
                0.0,
                if health < 1.0 / 3.0 { colours.bad } else { colours.good },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use watchpost_avanor::sim::Look;

    use super::*;
    use crate::window::widgets::theme::contrast;

    #[test]
    fn every_colour_of_the_game_is_readable_in_both_themes() {
        for colours in [Colours::DARK, Colours::LIGHT] {
            for number in 0..16 {
                let colour = theme_colour(Look::new('x', number).colour, colours);
                let [disc, ink] = token_colours(colour, colours);
                assert!(contrast(colour, colours.panel) >= 4.5, "colour {number} in a table");
                assert!(contrast(ink, disc) >= 7.0, "colour {number} on the map");
            }
        }
    }
}
