//! Drawing on the map in the coordinates of spots.

use egui::{Color32, Painter, Pos2, Rect, Response, Shape, Stroke, Ui, Vec2};
use lucide_icons::Icon;
use watchpost_core::simulation::Spot;

use crate::window::{
    session::{Camera, Framing, position},
    widgets::Colours,
};

/// Something drawn on the map that the legend names and can switch off.
pub struct Layer {
    pub name: &'static str,
    pub explanation: &'static str,
    pub icon: Icon,
    pub colour: fn(Colours) -> Color32,
    pub starts_on: bool,
}

pub struct Canvas {
    pub painter: Painter,
    pub response: Response,
    pub colours: Colours,
    pub map: u16,
    /// Points of the screen for each unit of the map.
    pub scale: f32,
    /// About how wide an actor is on the screen.
    pub actor_size: f32,
    pub slice_height: Option<f64>,
    centre: Pos2,
    axes: Vec2,
    toggled: Vec<&'static str>,
}

impl Canvas {
    pub fn new(
        ui: &Ui,
        response: Response,
        camera: &Camera,
        framing: Framing,
        axes: Vec2,
        actor_size: f32,
    ) -> Self {
        Self {
            painter: ui.painter_at(response.rect),
            response,
            colours: Colours::of(ui),
            map: camera.map,
            scale: framing.scale,
            actor_size: actor_size * framing.scale,
            slice_height: camera.slice_height,
            centre: framing.centre,
            axes,
            toggled: camera.toggled.iter().copied().collect(),
        }
    }

    pub fn shows(&self, layer: &Layer) -> bool {
        layer.starts_on != self.toggled.contains(&layer.name)
    }

    pub fn to_screen(&self, at: Pos2) -> Pos2 {
        self.response.rect.center() + (at - self.centre) * self.axes * self.scale
    }

    pub fn to_map(&self, point: Pos2) -> Pos2 {
        self.centre + (point - self.response.rect.center()) * self.axes / self.scale
    }

    pub fn rect_to_screen(&self, rect: Rect) -> Rect {
        Rect::from_two_pos(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    /// The part of the map that is in view.
    pub fn visible(&self) -> Rect {
        Rect::from_two_pos(self.to_map(self.response.rect.min), self.to_map(self.response.rect.max))
    }

    /// Where a spot is on the screen, if it is on this map.
    pub fn spot(&self, spot: Spot) -> Option<Pos2> {
        (spot.map == self.map).then(|| self.to_screen(position(spot)))
    }

    /// Between two points of the screen, stopping `gap` short of each.
    pub fn arrow(&self, from: Pos2, to: Pos2, gap: f32, stroke: Stroke) {
        let along = (to - from).normalized();
        let tail = from + along * gap;
        let tip = to - along * gap / 3.0;
        let head = (self.actor_size * 0.3).clamp(3.0, 9.0);
        let neck = tip - along * head;
        self.painter.line_segment([tail, neck], stroke);
        let barbs = along.rot90() * head * 0.55;
        self.painter.add(Shape::convex_polygon(
            vec![tip, neck - barbs, neck + barbs],
            stroke.color,
            Stroke::NONE,
        ));
    }

    /// Through points of the screen.
    pub fn dashed(&self, points: &[Pos2], stroke: Stroke) {
        // A line to somewhere far off the map would be millions of dashes.
        let near = self.response.rect.expand(20_000.0);
        let points: Vec<_> = points.iter().map(|&point| near.clamp(point)).collect();
        self.painter.extend(Shape::dashed_line(&points, stroke, 6.0, 4.0));
    }

    /// A small caption with a backing, whose bottom left corner is at a point of the screen.
    pub fn tag(&self, at: Pos2, text: &str, colour: Color32) {
        let galley =
            self.painter.layout_no_wrap(text.to_owned(), egui::FontId::proportional(11.5), colour);
        let rect = egui::Align2::LEFT_BOTTOM.anchor_size(at, galley.size() + Vec2::new(8.0, 2.0));
        self.painter.rect_filled(rect, 3.0, self.colours.backdrop.gamma_multiply(0.88));
        self.painter.galley(rect.min + Vec2::new(4.0, 1.0), galley, colour);
    }

    /// The card that follows the pointer.
    pub fn card(&self, contents: impl FnOnce(&mut Ui)) {
        egui::Tooltip::always_open(
            self.response.ctx.clone(),
            self.response.layer_id,
            self.response.id,
            egui::PopupAnchor::Pointer,
        )
        .gap(18.0)
        .show(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            contents(ui);
        });
    }
}
