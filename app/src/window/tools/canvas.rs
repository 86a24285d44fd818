//! Drawing on the map in the coordinates of spots.

use std::{cell::RefCell, sync::Arc};

use egui::{Color32, Galley, Painter, Pos2, Rect, Response, Shape, Stroke, Ui, Vec2};
use lucide_icons::Icon;
use watchpost_core::simulation::Spot;

use crate::window::{
    session::{Camera, Framing, position},
    widgets::{Colours, describe_painted, place_label},
};

/// Something drawn on the map that the legend names and can switch off.
pub(crate) struct Layer {
    pub name: &'static str,
    pub explanation: &'static str,
    pub icon: Icon,
    pub colour: fn(Colours) -> Color32,
    pub starts_on: bool,
}

/// Around the text of a tag.
const TAG_PADDING: Vec2 = Vec2::new(4.0, 1.0);
/// A tag that has to move further than this gets a line to where it belongs.
const LEADER_DISTANCE: f32 = 14.0;

struct Tag {
    wanted: Rect,
    text: Arc<Galley>,
    colour: Color32,
}

pub(crate) struct Canvas {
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
    tags: RefCell<Vec<Tag>>,
}

impl Canvas {
    pub(crate) fn new(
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
            tags: RefCell::default(),
        }
    }

    pub(crate) fn shows(&self, layer: &Layer) -> bool {
        layer.starts_on != self.toggled.contains(&layer.name)
    }

    pub(crate) fn to_screen(&self, at: Pos2) -> Pos2 {
        self.response.rect.center() + (at - self.centre) * self.axes * self.scale
    }

    pub(crate) fn to_map(&self, point: Pos2) -> Pos2 {
        self.centre + (point - self.response.rect.center()) * self.axes / self.scale
    }

    pub(crate) fn rect_to_screen(&self, rect: Rect) -> Rect {
        Rect::from_two_pos(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    /// The part of the map that is in view.
    pub(crate) fn visible(&self) -> Rect {
        Rect::from_two_pos(self.to_map(self.response.rect.min), self.to_map(self.response.rect.max))
    }

    /// Where a spot is on the screen, if it is on this map.
    pub(crate) fn spot(&self, spot: Spot) -> Option<Pos2> {
        (spot.map == self.map).then(|| self.to_screen(position(spot)))
    }

    /// Draws an arrow between two points of the screen, stopping `gap` short of each.
    pub(crate) fn arrow(&self, from: Pos2, to: Pos2, gap: f32, stroke: Stroke) {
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

    /// Draws a dashed line through points of the screen.
    pub(crate) fn dashed(&self, points: &[Pos2], stroke: Stroke) {
        // A line to somewhere far off the map would be millions of dashes.
        let near = self.response.rect.expand(20_000.0);
        let points: Vec<_> = points.iter().map(|&point| near.clamp(point)).collect();
        self.painter.extend(Shape::dashed_line(&points, stroke, 6.0, 4.0));
    }

    /// Asks for a small caption, with its bottom left corner as near as can be to a point of the screen.
    pub(crate) fn tag(&self, at: Pos2, text: &str, colour: Color32) {
        let colour = self.colours.readable(colour, self.colours.backdrop);
        let widest = self.response.rect.width() - 4.0 * TAG_PADDING.x;
        let text =
            self.painter.layout(text.to_owned(), egui::FontId::proportional(11.5), colour, widest);
        let wanted = egui::Align2::LEFT_BOTTOM.anchor_size(at, text.size() + 2.0 * TAG_PADDING);
        // What is further off than this is out of view, and its caption would mislead.
        if self.response.rect.expand(wanted.height()).intersects(wanted) {
            self.tags.borrow_mut().push(Tag { wanted, text, colour });
        }
    }

    /// Paints the tags that were asked for, clear of each other and of what is `taken`.
    pub(crate) fn paint_tags(&self, mut taken: Vec<Rect>) {
        let view = self.response.rect.shrink(2.0);
        for (index, Tag { wanted, text, colour }) in self.tags.take().into_iter().enumerate() {
            let rect = place_label(wanted, view, &taken);
            taken.push(rect.expand(1.0));
            let anchor = wanted.left_bottom();
            if view.contains(anchor) && rect.distance_to_pos(anchor) > LEADER_DISTANCE {
                self.painter.line_segment([rect.clamp(anchor), anchor], Stroke::new(1.0, colour));
            }
            let node = self.response.id.with(("tag", index));
            describe_painted(&self.response.ctx, node, rect, text.text());
            self.painter.rect_filled(rect, 3.0, self.colours.backdrop.gamma_multiply(0.92));
            self.painter.galley(rect.min + TAG_PADDING, text, colour);
        }
    }

    /// The card that follows the pointer.
    pub(crate) fn card(&self, contents: impl FnOnce(&mut Ui)) {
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
