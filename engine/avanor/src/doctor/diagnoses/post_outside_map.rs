//! The post's centre is off the map, or its location does not exist.

use watchpost_core::{findings::Cause, say};

use super::no_rectangle::intended_post;
use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard, Symptom},
        remedy::Remedy,
    },
    sim::{Post, Rect},
};

const CAUSE: Cause = Cause::new("post-outside-map", "Its post is not on any map");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let (world, Post { location, rect }) = (observed.world, observed.post());
    if world.has_place(observed.post().centre()) || observed.symptom()? != Symptom::Away {
        return None;
    }
    let map = &world[location];
    let (message, location) = if map.exists() {
        let size = format!("{}×{}", map.width, map.height);
        let centre = rect.centre().to_string();
        (
            say![
                "The centre of its post, ",
                centre,
                ", is outside ",
                &map.id,
                ", which is ",
                size,
                "."
            ],
            location,
        )
    } else {
        (
            say!["Its post is in \"", &map.id, "\", and there is no such location."],
            observed.guard.place.location,
        )
    };
    let transposed = Rect::sized(rect.top, rect.left, rect.width(), rect.height());
    let on_map = [rect, transposed].map(|rect| rect.intersection(world[location].bounds()));
    let posts = on_map.into_iter().filter(|rect| rect.width() > 0 && rect.height() > 0);
    let posts = posts.take(1).map(|rect| Post { location, rect }).chain([intended_post(observed)]);
    let remedies = posts.map(|post| Remedy::set_post(world, observed.guard, "make its post", post));
    Some(observed.diagnosis(CAUSE, message).trying(remedies))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    const HALL: &str = "########## #g.....P.# #........# ##########";

    fn hall(rules: Rules, width: i32) -> Room {
        let mut room = Room::new(rules, HALL);
        room.guard('g', 'P', width, 2);
        room
    }

    #[test]
    fn a_post_that_overhangs_the_map_is_clipped() {
        for rules in BOTH {
            let finding = cured(&hall(rules, 40), "post-outside-map");
            assert!(
                matches!(&edits(&finding)[..], [Edit::Post(_, post)] if post.rect == Rect::sized(7, 1, 3, 2))
            );
            assert_quiet(&hall(rules, 2));
        }
    }

    #[test]
    fn a_misspelt_location_is_named() {
        for rules in BOTH {
            let mut room = hall(rules, 2);
            room.creature('g').mind.post.location = room.world.name_location("LEVLE1").unwrap();
            insta::allow_duplicates!(assert_snapshot!(
                cured(&room, "post-outside-map").message,
                @r#"Its post is in "LEVLE1", and there is no such location."#
            ));
        }
    }

    #[test]
    fn a_post_at_the_end_of_the_integers_does_not_overflow() {
        let mut room = hall(Rules::V85, 2);
        room.creature('g').mind.post.rect = Rect::sized(i32::MAX - 1, i32::MIN, 5, 5);
        cured(&room, "post-outside-map");
    }
}
