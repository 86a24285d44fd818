//! The saves that are built into the program. `cargo samples` remakes them.

use lucide_icons::Icon;

pub(crate) struct Sample {
    pub title: &'static str,
    pub summary: &'static str,
    pub icon: Icon,
    /// The template of the actor to select first.
    pub first_selected: &'static str,
    pub save: &'static [u8],
    /// The text of a scenario to try in it.
    pub scenario: Option<&'static str>,
}

pub(crate) const SHOWCASE: Sample = Sample {
    title: "Wardenford",
    summary: "A walled town, a raid at its gate, and three guards who are stuck.",
    icon: Icon::Castle,
    first_selected: "toll_keeper",
    save: include_bytes!("../../../samples/showcase.wpsave"),
    scenario: Some(include_str!("../../../samples/showcase.lua")),
};

pub(crate) const SAMPLES: &[Sample] = &[
    SHOWCASE,
    Sample {
        title: "Tour of the flags",
        summary: "A room for each AI flag: one creature has it, and its twin does not.",
        icon: Icon::Flag,
        first_selected: "with ALLOW_PICK_UP",
        save: include_bytes!("../../../samples/tour.wpsave"),
        scenario: None,
    },
    Sample {
        title: "Outpost",
        summary: "A Quake 2 base with patrols, an ambush, a turret and two faults.",
        icon: Icon::Crosshair,
        first_selected: "monster_soldier",
        save: include_bytes!("../../../samples/outpost.wpsave"),
        scenario: None,
    },
];
