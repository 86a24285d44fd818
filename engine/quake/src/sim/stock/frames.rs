//! How far each stock class goes in each frame, as measured in yquake2. The soldiers' frames are
//! the same under both rule sets, and are with their other figures.

/// A lead-in that is played once, and the loop that follows it. Distances are units a tick.
pub(super) type Distances = (&'static [f64], &'static [f64]);

pub(super) struct Frames {
    pub class: &'static str,
    pub scale: f64,
    pub view_height: f64,
    pub stand: &'static [Distances],
    pub walk: &'static [Distances],
    pub run: &'static [Distances],
}

/// A `misc_insane` with spawnflag 4 walks and runs like this.
pub(crate) const CRAWL: &[f64] = &[0.0, 1.5, 2.1, 3.6, 2.0, 0.9, 3.0, 3.4, 2.4];

#[rustfmt::skip]
pub(super) const FRAMES: &[Frames] = &[
    Frames {
        class: "monster_infantry", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 22])],
        walk: &[(&[], &[5.0, 4.0, 4.0, 5.0, 4.0, 5.0, 6.0, 4.0, 4.0, 4.0, 4.0, 5.0])],
        run: &[(&[], &[10.0, 20.0, 5.0, 7.0, 30.0, 35.0, 2.0, 6.0])],
    },
    Frames {
        class: "monster_gunner", scale: 1.15, view_height: 25.0,
        stand: &[(&[], &[0.0; 30])],
        walk: &[(&[], &[0.0, 3.0, 4.0, 5.0, 7.0, 2.0, 6.0, 4.0, 2.0, 7.0, 5.0, 7.0, 4.0])],
        run: &[(&[], &[26.0, 9.0, 9.0, 9.0, 15.0, 10.0, 13.0, 6.0])],
    },
    Frames {
        class: "monster_berserk", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 5])],
        walk: &[(&[], &[9.1, 6.3, 4.9, 6.7, 6.0, 8.2, 7.2, 6.1, 4.9, 4.7, 4.7])],
        run: &[(&[], &[21.0, 11.0, 21.0, 25.0, 18.0, 19.0])],
    },
    Frames {
        class: "monster_brain", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 30])],
        walk: &[(&[], &[7.0, 2.0, 3.0, 3.0, 1.0, 0.0, 0.0, 9.0, -4.0, -1.0, 2.0])],
        run: &[(&[], &[9.0, 2.0, 3.0, 3.0, 1.0, 0.0, 0.0, 10.0, -4.0, -1.0, 2.0])],
    },
    Frames {
        class: "monster_chick", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 30])],
        walk: &[(&[], &[6.0, 8.0, 13.0, 5.0, 7.0, 4.0, 11.0, 5.0, 9.0, 7.0])],
        run: &[(&[1.0, 0.0, 0.0, -1.0, -1.0, 0.0, 1.0, 3.0, 6.0, 3.0], &[6.0, 8.0, 13.0, 5.0, 7.0, 4.0, 11.0, 5.0, 9.0, 7.0])],
    },
    Frames {
        class: "monster_parasite", scale: 1.0, view_height: 16.0,
        stand: &[(&[], &[0.0; 17])],
        walk: &[(&[0.0, 30.0], &[30.0, 30.0, 22.0, 19.0, 24.0, 28.0, 25.0])],
        run: &[(&[0.0, 30.0], &[30.0, 30.0, 22.0, 19.0, 24.0, 28.0, 25.0])],
    },
    Frames {
        class: "monster_medic", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 90])],
        walk: &[(&[], &[6.2, 18.1, 1.0, 9.0, 10.0, 9.0, 11.0, 11.6, 2.0, 9.9, 14.0, 9.3])],
        run: &[(&[], &[18.0, 22.5, 25.4, 23.4, 24.0, 35.6])],
    },
    Frames {
        class: "monster_mutant", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 51])],
        walk: &[(&[5.0, 5.0, -2.0, 1.0], &[3.0, 1.0, 5.0, 10.0, 13.0, 10.0, 0.0, 5.0, 6.0, 16.0, 15.0, 6.0])],
        run: &[(&[], &[40.0, 40.0, 24.0, 5.0, 17.0, 10.0])],
    },
    Frames {
        class: "monster_gladiator", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 7])],
        walk: &[(&[], &[15.0, 7.0, 6.0, 5.0, 2.0, 0.0, 2.0, 8.0, 12.0, 8.0, 5.0, 5.0, 2.0, 2.0, 1.0, 8.0])],
        run: &[(&[], &[23.0, 14.0, 14.0, 21.0, 12.0, 13.0])],
    },
    Frames {
        class: "monster_tank", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 30])],
        walk: &[(&[], &[4.0, 5.0, 3.0, 2.0, 5.0, 5.0, 4.0, 4.0, 3.0, 5.0, 4.0, 5.0, 7.0, 7.0, 6.0, 6.0])],
        run: &[(&[0.0, 6.0, 6.0, 11.0], &[4.0, 5.0, 3.0, 2.0, 5.0, 5.0, 4.0, 4.0, 3.0, 5.0, 4.0, 5.0, 7.0, 7.0, 6.0, 6.0])],
    },
    Frames {
        class: "monster_tank_commander", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 30])],
        walk: &[(&[], &[4.0, 5.0, 3.0, 2.0, 5.0, 5.0, 4.0, 4.0, 3.0, 5.0, 4.0, 5.0, 7.0, 7.0, 6.0, 6.0])],
        run: &[(&[0.0, 6.0, 6.0, 11.0], &[4.0, 5.0, 3.0, 2.0, 5.0, 5.0, 4.0, 4.0, 3.0, 5.0, 4.0, 5.0, 7.0, 7.0, 6.0, 6.0])],
    },
    Frames {
        class: "monster_supertank", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 60])],
        walk: &[(&[], &[4.0; 18])],
        run: &[(&[], &[12.0; 18])],
    },
    Frames {
        class: "monster_jorg", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 19.0, 11.0, 0.0, 0.0, 6.0, 9.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -2.0, -17.0, 0.0, -12.0, -14.0])],
        walk: &[(&[], &[17.0, 0.0, 0.0, 0.0, 12.0, 8.0, 10.0, 33.0, 0.0, 0.0, 0.0, 9.0, 9.0, 9.0])],
        run: &[(&[], &[17.0, 0.0, 0.0, 0.0, 12.0, 8.0, 10.0, 33.0, 0.0, 0.0, 0.0, 9.0, 9.0, 9.0])],
    },
    Frames {
        class: "monster_makron", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 60])],
        walk: &[(&[], &[3.0, 12.0, 8.0, 8.0, 8.0, 6.0, 12.0, 9.0, 6.0, 12.0])],
        run: &[(&[], &[3.0, 12.0, 8.0, 8.0, 8.0, 6.0, 12.0, 9.0, 6.0, 12.0])],
    },
    Frames {
        class: "monster_flyer", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 45])],
        walk: &[(&[], &[5.0; 45])],
        run: &[(&[], &[10.0; 45])],
    },
    Frames {
        class: "monster_floater", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 52]),
            (&[], &[0.0; 52])],
        walk: &[(&[], &[5.0; 52])],
        run: &[(&[], &[13.0; 52])],
    },
    Frames {
        class: "monster_hover", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 30])],
        walk: &[(&[], &[4.0; 35])],
        run: &[(&[], &[10.0; 35])],
    },
    Frames {
        class: "monster_boss2", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 21])],
        walk: &[(&[], &[8.0; 20])],
        run: &[(&[], &[8.0; 20])],
    },
    Frames {
        class: "monster_flipper", scale: 1.0, view_height: 10.0,
        stand: &[(&[], &[0.0])],
        walk: &[(&[], &[4.0; 24])],
        run: &[(&[8.0; 11], &[24.0; 24])],
    },
    Frames {
        class: "misc_insane", scale: 1.0, view_height: 25.0,
        stand: &[(&[], &[0.0; 30]),
            (&[], &[0.0; 6])],
        walk: &[(&[], &[0.0, 3.4, 3.6, 2.9, 2.2, 2.6, 0.0, 0.7, 4.8, 5.3, 1.1, 2.0, 0.5, 0.0, 0.0, 4.9, 6.7, 3.8, 2.0, 0.2, 0.0, 3.4, 6.4, 5.0, 1.8, 0.0]),
            (&[], &[0.0, 2.5, 3.5, 1.7, 2.3, 2.4, 2.2, 4.2, 5.6, 3.3, 2.4, 0.9, 0.0])],
        run: &[(&[], &[0.0, 3.4, 3.6, 2.9, 2.2, 2.6, 0.0, 0.7, 4.8, 5.3, 1.1, 2.0, 0.5, 0.0, 0.0, 4.9, 6.7, 3.8, 2.0, 0.2, 0.0, 3.4, 6.4, 5.0, 1.8, 0.0]),
            (&[], &[0.0, 2.5, 3.5, 1.7, 2.3, 2.4, 2.2, 4.2, 5.6, 3.3, 2.4, 0.9, 0.0])],
    },
];
