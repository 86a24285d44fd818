//! Where a label goes, so that it covers nothing and stays in view.

use egui::{Rect, Vec2, vec2};

/// How far apart the places that are tried lie, in points.
const STEP: f32 = 8.0;
/// How many steps a label may move along each axis.
const MOST_STEPS: i8 = 12;

/// The place nearest to `wanted` that is inside `view` and clear of all that is `taken`.
/// In a crowd, it is the one that covers least.
pub(crate) fn place_label(wanted: Rect, view: Rect, taken: &[Rect]) -> Rect {
    let slack = (view.size() - wanted.size()).max(Vec2::ZERO);
    let centres = Rect::from_center_size(view.center(), slack);
    let moved =
        |shift| Rect::from_center_size(centres.clamp(wanted.center() + shift), wanted.size());
    let nearest = moved(Vec2::ZERO);
    if !taken.iter().any(|other| other.intersects(nearest)) {
        return nearest;
    }
    let reach = nearest.expand(STEP * f32::from(MOST_STEPS));
    let near: Vec<_> = taken.iter().filter(|other| other.intersects(reach)).collect();
    let cost = |place: Rect| {
        let overlaps = near.iter().map(|other| other.intersect(place)).filter(Rect::is_positive);
        let covered: f32 = overlaps.map(|overlap| overlap.area()).sum();
        (covered, place.center().distance(wanted.center()))
    };
    let steps = || (-MOST_STEPS..=MOST_STEPS).map(|steps| STEP * f32::from(steps));
    let places = steps().flat_map(|y| steps().map(move |x| moved(vec2(x, y))));
    let best = places
        .map(|place| (cost(place), place))
        .min_by(|(one, _), (other, _)| one.0.total_cmp(&other.0).then(one.1.total_cmp(&other.1)));
    best.map_or(nearest, |(_, place)| place)
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    const VIEW: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(400.0, 300.0));

    fn label(x: f32, y: f32) -> Rect {
        Rect::from_min_size(pos2(x, y), vec2(80.0, 16.0))
    }

    #[test]
    fn a_label_with_room_stays_and_one_over_an_edge_comes_inside() {
        assert_eq!(place_label(label(50.0, 50.0), VIEW, &[]), label(50.0, 50.0));
        assert_eq!(place_label(label(380.0, -9.0), VIEW, &[]), label(320.0, 0.0));
        assert_eq!(place_label(label(-30.0, 299.0), VIEW, &[]), label(0.0, 284.0));
    }

    #[test]
    fn labels_for_one_corner_avoid_a_creature_and_each_other() {
        let mut taken = vec![Rect::from_min_size(pos2(350.0, 0.0), Vec2::splat(20.0))];
        for _ in 0..6 {
            let place = place_label(label(340.0, 2.0), VIEW, &taken);
            assert!(VIEW.contains_rect(place), "{place:?}");
            assert!(taken.iter().all(|other| !other.intersect(place).is_positive()), "{place:?}");
            taken.push(place);
        }
    }
}
