//! What a monster would do if it thought now.

use super::{
    monster::{Monster, Obstacle},
    space::{Vec3, Yaw},
};

/// One direction that a monster tried to step in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    pub from: Vec3,
    pub heading: Yaw,
    pub refusal: Option<Obstacle>,
}

/// What one thought came to. A monster that both steps and attacks has attacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deed {
    Stayed,
    Stepped,
    /// It began an attack, struck or fired.
    Attacked,
}

impl Deed {
    /// The word that the commands print, which scripts rely on.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stayed => "stay",
            Self::Stepped => "step",
            Self::Attacked => "attack",
        }
    }
}

/// What a monster would do in its next think.
#[derive(Clone, Debug)]
pub struct Preview {
    pub outcome: Deed,
    /// The monster as it would be afterwards.
    pub monster: Monster,
    /// What would keep it from the step that it meant to take.
    pub stopped_by: Option<Obstacle>,
}
