//! Which map is in view, and which part of it.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Pos2, Rect, Vec2, pos2};
use watchpost_core::simulation::Spot;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Framing {
    pub centre: Pos2,
    /// Points of the screen for each unit of the map.
    pub scale: f32,
}

impl Framing {
    pub(crate) fn fitting(bounds: Rect, screen: Vec2) -> Self {
        Self {
            centre: bounds.center(),
            scale: ((screen - Vec2::splat(16.0)) / bounds.size()).min_elem().max(1e-3),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Camera {
    pub map: u16,
    /// It keeps the selection in view, across stairs too.
    pub follows: bool,
    /// The spot that a link last pointed at.
    pub marker: Option<Spot>,
    /// A map that has storeys is cut at this height.
    pub slice_height: Option<f64>,
    /// The layers that the user has switched from their default.
    pub toggled: BTreeSet<&'static str>,
    /// A map without one is fitted to the panel.
    pub framings: BTreeMap<u16, Framing>,
    /// The point to bring into view in the next frame.
    pub must_show: Option<Pos2>,
    pub pending_zoom: Option<f32>,
}

impl Camera {
    pub(crate) fn show_map(&mut self, map: u16) {
        (self.map, self.follows) = (map, false);
    }

    pub(crate) fn locate(&mut self, spot: Spot) {
        self.show_map(spot.map);
        (self.marker, self.must_show) = (Some(spot), Some(position(spot)));
    }
}

pub(crate) fn position(spot: Spot) -> Pos2 {
    pos2(spot.x as f32, spot.y as f32)
}
