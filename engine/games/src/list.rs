//! The one list of games. A new game gets a line in each item here, and the compiler then asks for
//! its presenters.

use watchpost_core::game::Opened;

/// A run of Avanor.
pub type Avanor = watchpost_avanor::AvanorSimulation;
/// A run of Quake 2.
pub type Quake = watchpost_quake::sim::World;

/// The kinds of file that can be opened, for whoever gives another.
pub(crate) const INPUTS: &str = "an Avanor save, a Watchpost save, a world folder or Lua file, or a \
                                 Quake 2 .map, .bsp, .ent, .pak or .pk3";

/// An opened world of any game.
#[derive(Clone)]
pub enum Document {
    Avanor(Box<Opened<Avanor>>),
    Quake(Box<Opened<Quake>>),
}

impl From<Opened<Avanor>> for Document {
    fn from(opened: Opened<Avanor>) -> Self {
        Self::Avanor(Box::new(opened))
    }
}

impl From<Opened<Quake>> for Document {
    fn from(opened: Opened<Quake>) -> Self {
        Self::Quake(Box::new(opened))
    }
}

/// Evaluates an expression with whichever game's boxed [`Opened`] a [`Document`] holds.
#[macro_export]
macro_rules! with_game {
    ($document:expr, $opened:ident => $result:expr) => {
        match $document {
            $crate::Document::Avanor($opened) => $result,
            $crate::Document::Quake($opened) => $result,
        }
    };
}

/// Makes an array by evaluating an expression once for each game, with its type under a name.
#[macro_export]
macro_rules! for_each_game {
    ($game:ident => $result:expr) => {
        [
            {
                type $game = $crate::Avanor;
                $result
            },
            {
                type $game = $crate::Quake;
                $result
            },
        ]
    };
}
