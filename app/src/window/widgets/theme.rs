//! Fonts, spacing and colours, in dark and light.

use std::sync::Arc;

use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, Style, TextStyle,
    Theme, Ui, vec2,
};

/// Colours by what they mean.
#[derive(Clone, Copy)]
pub(crate) struct Colours {
    pub dark: bool,
    /// Behind the tabs, the top bar and the map.
    pub backdrop: Color32,
    pub panel: Color32,
    /// Buttons and cards.
    pub raised: Color32,
    pub line: Color32,
    pub strong: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub bad: Color32,
    pub sight: Color32,
    pub violet: Color32,
}

pub(crate) const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// WCAG's ratio between two opaque colours, from 1 to 21.
pub(crate) fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other].map(|colour| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    });
    one.max(other) / one.min(other)
}

impl Colours {
    /// The least contrast that WCAG asks of small text.
    pub(crate) const READABLE_CONTRAST: f32 = 4.5;

    pub(crate) const DARK: Self = Self {
        dark: true,
        backdrop: rgb(0x0C_0E12),
        panel: rgb(0x15_181E),
        raised: rgb(0x23_2832),
        line: rgb(0x2D_333F),
        strong: rgb(0xFF_FFFF),
        text: rgb(0xD9_DEE7),
        weak: rgb(0x96_9FAF),
        accent: rgb(0x6C_B2FF),
        good: rgb(0x5F_D68E),
        warning: rgb(0xFF_B84D),
        bad: rgb(0xFF_7470),
        sight: rgb(0xFF_E680),
        violet: rgb(0xCC_96FF),
    };

    pub(crate) const LIGHT: Self = Self {
        dark: false,
        backdrop: rgb(0xE6_E9EE),
        panel: rgb(0xFB_FBFD),
        raised: rgb(0xD8_DDE6),
        line: rgb(0xC8_CFDA),
        strong: rgb(0x00_0000),
        text: rgb(0x14_181F),
        weak: rgb(0x50_5967),
        accent: rgb(0x0B_5CC4),
        good: rgb(0x0E_7A3C),
        warning: rgb(0xA3_5400),
        bad: rgb(0xC2_2420),
        sight: rgb(0xB8_8A00),
        violet: rgb(0x7B_35C4),
    };

    pub(crate) fn of(ui: &Ui) -> Self {
        if ui.visuals().dark_mode { Self::DARK } else { Self::LIGHT }
    }

    /// `colour`, made just light or dark enough to be read on `ground`.
    pub(crate) fn readable(self, colour: Color32, ground: Color32) -> Color32 {
        self.with_contrast(colour, ground, Self::READABLE_CONTRAST)
    }

    pub(crate) fn with_contrast(self, colour: Color32, ground: Color32, least: f32) -> Color32 {
        let opaque = ground.blend(colour);
        let mut shades =
            (0..20_u8).map(|step| opaque.lerp_to_gamma(self.strong, f32::from(step) / 20.0));
        shades.find(|&shade| contrast(shade, ground) >= least).unwrap_or(self.strong)
    }

    /// A faint wash of `colour` over the panel.
    pub(crate) fn tint(self, colour: Color32) -> Color32 {
        self.panel.lerp_to_gamma(colour, if self.dark { 0.2 } else { 0.14 })
    }
}

pub(crate) fn install(ctx: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert(
        "icons".to_owned(),
        Arc::new(FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES)),
    );
    // The monospace face has the arrows and mathematical signs that the proportional one lacks.
    let fallback =
        fonts.families.get(&FontFamily::Monospace).and_then(|faces| faces.first().cloned());
    if let Some(faces) = fonts.families.get_mut(&FontFamily::Proportional) {
        faces.splice(1..1, std::iter::once("icons".to_owned()).chain(fallback));
    }
    ctx.set_fonts(fonts);
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, Colours::DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, Colours::LIGHT));
}

fn restyle(style: &mut Style, colours: Colours) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
        (TextStyle::Heading, FontId::proportional(18.0)),
    ]);
    style.spacing.item_spacing = vec2(7.0, 4.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.tooltip_width = 380.0;
    // Otherwise nothing shows that a panel holds more.
    style.spacing.scroll.dormant_handle_opacity = 0.4;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (colours.panel, colours.panel);
    visuals.extreme_bg_color = if colours.dark { colours.backdrop } else { Color32::WHITE };
    visuals.faint_bg_color = colours.panel.lerp_to_gamma(colours.raised, 0.3);
    visuals.window_stroke = Stroke::new(1.0, colours.line);
    visuals.weak_text_color = Some(colours.weak);
    (visuals.hyperlink_color, visuals.warn_fg_color, visuals.error_fg_color) =
        (colours.accent, colours.warning, colours.bad);
    visuals.selection.bg_fill = colours.panel.lerp_to_gamma(colours.accent, 0.28);
    visuals.selection.stroke = Stroke::new(1.0, colours.strong);

    let hovered = colours.raised.lerp_to_gamma(colours.text, 0.12);
    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, colours.panel, colours.text),
        (&mut widgets.inactive, colours.raised, colours.text),
        (&mut widgets.hovered, hovered, colours.strong),
        (&mut widgets.active, hovered, colours.strong),
        (&mut widgets.open, colours.raised, colours.strong),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(4), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colours.line);
}
