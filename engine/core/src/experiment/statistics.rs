//! 95% intervals.

use distrs::StudentsT;

use super::Unit;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, which keeps a width when something never or always happened.
    pub fn of_share(share: f64, count: u64) -> Self {
        let count = count.max(1) as f64;
        let pull = Z * Z / count;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach = Z * ((share * (1.0 - share) + pull / 4.0) / count).sqrt() / (1.0 + pull);
        Self {
            mean: share,
            low: if share > 0.0 { (centre - reach).max(0.0) } else { 0.0 },
            high: if share < 1.0 { (centre + reach).min(1.0) } else { 1.0 },
        }
    }

    /// Student's interval. One value has no spread to go by, and is given alone.
    pub(super) fn around(mean: f64, standard_error: f64, count: u64) -> Self {
        let reach = if count > 1 { student(count - 1) * standard_error } else { 0.0 };
        Self { mean, low: mean - reach, high: mean + reach }
    }

    pub(super) fn within(self, least: f64, most: f64) -> Self {
        Self { low: self.low.max(least), high: self.high.min(most), ..self }
    }

    /// `54.6% (51.5–57.7)`.
    pub fn text(self, unit: Unit) -> String {
        let [mean, low, high] = [self.mean, self.low, self.high].map(|value| unit.digits(value));
        let joint = if self.low < 0.0 { " to " } else { "–" };
        let sign = if unit == Unit::Share { "%" } else { "" };
        if low == high { mean + sign } else { format!("{mean}{sign} ({low}{joint}{high})") }
    }
}

/// The 97.5th percentile of Student's distribution.
fn student(freedom: u64) -> f64 {
    StudentsT::ppf(0.975, freedom as f64)
}

/// The count, mean and spread of some values, in constant memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Moments {
    pub count: u64,
    sum: f64,
    /// This is the sum of the squared distances from the mean, kept by Welford's method.
    squares: f64,
}

impl Moments {
    pub(super) fn add(&mut self, value: f64, times: u64) {
        let (earlier, step) = (self.count as f64, value - self.mean());
        self.count += times;
        self.sum += value * times as f64;
        if earlier > 0.0 {
            self.squares += step * step * earlier * times as f64 / self.count as f64;
        }
    }

    pub(super) fn mean(&self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    pub(super) fn estimate(&self) -> Estimate {
        let count = self.count.max(2) as f64;
        Estimate::around(self.mean(), (self.squares / (count - 1.0) / count).sqrt(), self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_have_their_textbook_values() {
        for (freedom, table) in [(5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((student(freedom) - table).abs() < 1e-3, "{freedom}");
        }
        assert_eq!(Estimate::of_share(0.0, 1000).text(Unit::Share), "0.0% (0.0–0.4)");
        assert_eq!(Estimate::of_share(0.5, 100).text(Unit::Share), "50.0% (40.4–59.6)");
        assert_eq!(Unit::Share.digits(12.0 / 66_000.0), "0.018");
        let mut moments = Moments::default();
        for (value, times) in [(2.0, 1), (4.0, 3), (5.0, 2), (7.0, 1), (9.0, 1)] {
            moments.add(value, times);
        }
        assert_eq!(moments.estimate().text(Unit::Number), "5.00 (3.21–6.79)");
    }
}
