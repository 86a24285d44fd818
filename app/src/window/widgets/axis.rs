//! The scales, marks and numbers of a plot's axes.

use egui_plot::{GridInput, GridMark};

/// How counts are turned into heights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Scale {
    #[default]
    Linear,
    /// A logarithmic scale for bars, on which a count of 1 still stands above the axis.
    Log,
}

impl Scale {
    pub(crate) fn height(self, count: f64) -> f64 {
        match self {
            Self::Linear => count,
            Self::Log => (2.0 * count).max(1.0).log10(),
        }
    }

    pub(crate) fn count(self, height: f64) -> f64 {
        match self {
            Self::Linear => height,
            Self::Log => 10_f64.powf(height) / 2.0,
        }
    }

    pub(crate) fn marks(self, input: &GridInput) -> Vec<GridMark> {
        if self == Self::Linear {
            return whole_marks(input);
        }
        let counts =
            (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        counts.map(|count| GridMark { value: self.height(count), step_size: 1.0 }).collect()
    }
}

/// Writes a number to three places at most, or in powers of ten if that would show nothing.
pub(crate) fn short(value: f64) -> String {
    if value != 0.0 && value.abs() < 0.001 {
        return format!("{value:.1e}");
    }
    format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// There is no sight radius of 3.5, so these are at whole numbers unless the whole view is narrower
/// than a lone bar.
pub(crate) fn whole_marks(input: &GridInput) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    marks_apart(input, if high - low >= 0.8 { 1.0 } else { 0.0 })
}

pub(crate) fn round_marks(input: &GridInput) -> Vec<GridMark> {
    marks_apart(input, 0.0)
}

/// Grid lines at 1, 2 or 5 times a power of ten, and at least `least` apart.
fn marks_apart(input: &GridInput, least: f64) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let least = (input.base_step_size * 5.0).max(least);
    let power = 10_f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0, 10.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(1.0);
    let values = (0..200).map(|index| ((low / step).ceil() + f64::from(index)) * step);
    // A mark is labelled only if it claims a wide step.
    values
        .take_while(|&value| value <= high)
        .map(|value| GridMark { value: value + 0.0, step_size: step * 2.0 })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_bar_has_only_its_own_number_under_it() {
        let marks = whole_marks(&GridInput { bounds: (30.54, 31.46), base_step_size: 0.01 });
        assert_eq!(marks.iter().map(|mark| short(mark.value)).collect::<Vec<_>>(), ["31"]);
    }

    #[test]
    fn on_the_log_scale_one_creature_has_a_bar_and_none_has_not() {
        assert!(Scale::Log.height(0.0) <= 0.0 && Scale::Log.height(1.0) > 0.3);
        assert_eq!(short(Scale::Log.count(Scale::Log.height(50.0))), "50");
    }
}
