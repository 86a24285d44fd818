//! The stretch of time that the scrub bar and the lanes both show.

use egui::{Rangef, Response};
use watchpost_core::simulation::Turn;

/// However short the run or close the zoom, the axis spans this many turns.
const LEAST_TURNS: f64 = 10.0;
/// The least room for a numbered tick, in points.
const TICK_SPACING: f32 = 64.0;

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
pub(super) fn nearest_turn(time: f64) -> Turn {
    Turn(time.round() as u64)
}

/// Times are in turns, with fractions.
#[derive(Default)]
pub(super) struct TimeAxis {
    /// The start and the end of the branch.
    whole: [f64; 2],
    /// The times at the two edges, unless the whole branch is in view.
    zoomed: Option<[f64; 2]>,
    now: f64,
}

impl TimeAxis {
    /// Moves only when the present does, and then no further than keeps it in view.
    pub(super) fn update(&mut self, [first, now, last]: [Turn; 3]) {
        let [first, now, last] = [first, now, last].map(|turn| turn.0 as f64);
        self.whole = [first, (last + 1.0).max(first + LEAST_TURNS)];
        let has_moved = (now - std::mem::replace(&mut self.now, now)).abs() > 0.0;
        let Some([left, right]) = self.zoomed else { return };
        let span = right - left;
        let is_lost = has_moved && !(left..=right).contains(&now);
        self.show(
            if is_lost { now - span * if now < left { 0.2 } else { 0.8 } } else { left },
            span,
        );
    }

    fn show(&mut self, left: f64, span: f64) {
        let [start, end] = self.whole;
        let left = left.min(end - span).max(start);
        self.zoomed = (span < end - start).then_some([left, left + span]);
    }

    pub(super) fn view(&self) -> [f64; 2] {
        self.zoomed.unwrap_or(self.whole)
    }

    pub(super) fn whole(&self) -> [f64; 2] {
        self.whole
    }

    pub(super) fn is_zoomed(&self) -> bool {
        self.zoomed.is_some()
    }

    pub(super) fn fit(&mut self) {
        self.zoomed = None;
    }

    /// Magnifies around a time, which keeps its place if it is in view.
    pub(super) fn zoom(&mut self, factor: f64, around: f64) {
        let [left, right] = self.view();
        let around = around.clamp(left, right);
        let span = ((right - left) / factor).max(LEAST_TURNS);
        self.show(around - (around - left) * span / (right - left), span);
    }

    /// How many turns the further edge is from the present.
    pub(super) fn reach_turns(&self) -> u64 {
        let [left, right] = self.view();
        nearest_turn((self.now - left).max(right - self.now)).0
    }

    pub(super) fn across(&self, screen: Rangef) -> TimeScale {
        TimeScale { view: self.view(), screen }
    }

    /// Over this widget the wheel zooms, and scrolling sideways or a drag with another button pans.
    pub(super) fn follow_pointer(&mut self, widget: &Response, scale: TimeScale) {
        let Some(pointer) = widget.hover_pos() else { return };
        let (pinch, scroll) =
            widget.ctx.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
        let drag = if widget.dragged_by(egui::PointerButton::Primary) {
            0.0
        } else {
            widget.drag_delta().x
        };
        let factor = pinch * (scroll.y / 250.0).exp();
        let shift = scroll.x + drag;
        if shift == 0.0 && (factor - 1.0).abs() < f32::EPSILON {
            return;
        }
        self.zoom(factor.into(), scale.time_at(pointer.x));
        let [left, right] = self.view();
        self.show(left - f64::from(shift / scale.screen.span()) * (right - left), right - left);
        widget.ctx.request_repaint();
    }
}

/// The axis as it lies on the screen in one frame.
#[derive(Clone, Copy)]
pub(super) struct TimeScale {
    pub view: [f64; 2],
    pub screen: Rangef,
}

impl TimeScale {
    #[expect(clippy::cast_possible_truncation, reason = "it is a place on the screen")]
    pub(super) fn x_of(self, time: f64) -> f32 {
        let [left, right] = self.view;
        self.screen.min + self.screen.span() * ((time - left) / (right - left)) as f32
    }

    pub(super) fn time_at(self, x: f32) -> f64 {
        let [left, right] = self.view;
        left + f64::from((x - self.screen.min) / self.screen.span()) * (right - left)
    }

    /// The round turns in view that there is room to number.
    pub(super) fn ticks(self) -> impl Iterator<Item = Turn> {
        let [left, right] = self.view;
        let least = (right - left) * f64::from(TICK_SPACING / self.screen.span());
        let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = steps.find(|&step| step as f64 >= least).unwrap_or(u64::MAX);
        (nearest_turn(left.ceil()).0.div_ceil(step)..=nearest_turn(right.floor()).0 / step)
            .map(move |count| Turn(count * step))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(axis: &TimeAxis) -> Vec<u64> {
        axis.across(Rangef::new(0.0, 400.0)).ticks().map(|turn| turn.0).collect()
    }

    #[test]
    fn it_zooms_around_a_time_follows_the_present_and_stays_on_the_branch() {
        let mut axis = TimeAxis::default();
        axis.update([0, 500, 999].map(Turn));
        assert_eq!(ticks(&axis), [0, 200, 400, 600, 800, 1000]);
        axis.zoom(10.0, 500.0);
        assert_eq!(ticks(&axis), [460, 480, 500, 520, 540]);
        axis.update([0, 549, 999].map(Turn));
        assert_eq!(ticks(&axis), [460, 480, 500, 520, 540]);
        axis.update([0, 3, 999].map(Turn));
        assert_eq!(ticks(&axis), [0, 20, 40, 60, 80, 100]);
        axis.zoom(1e9, 0.0);
        assert_eq!(ticks(&axis), [0, 2, 4, 6, 8, 10]);
        axis.zoom(1e-9, 0.0);
        assert!(!axis.is_zoomed());
    }
}
