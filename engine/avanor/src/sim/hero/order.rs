//! What the hero can be told to do. Everything is named in words, so an order outlasts a rebuild.

use watchpost_core::{name::Name, scenario::Expectation};

use crate::sim::{Cell, ItemKind, Place, World};

/// The eight directions by their names, with the straight ones first.
pub const COMPASS: [(&str, (i32, i32)); 8] = [
    ("N", (0, -1)),
    ("E", (1, 0)),
    ("S", (0, 1)),
    ("W", (-1, 0)),
    ("NE", (1, -1)),
    ("SE", (1, 1)),
    ("SW", (-1, 1)),
    ("NW", (-1, -1)),
];

/// A cell of the location that has this id.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub location: Name,
    pub cell: Cell,
}

impl Site {
    pub(crate) fn find(&self, world: &World) -> Result<Place, String> {
        let maps = world.maps().map(|(id, location)| (id, location.id.as_str()));
        let found = watchpost_core::name::find_named(&self.location, maps, |(_, name)| name);
        let (location, _) =
            found.ok_or_else(|| format!("there is no location {}", self.location))?;
        let place = location.at(self.cell);
        if world.has_place(place) {
            Ok(place)
        } else {
            Err(format!("{} is off the map of {}", self.cell, self.location))
        }
    }
}

/// A creature, by its name or its template or a part of either.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub name: Name,
    /// Of several that match, the one nearest to this is meant; or else the one nearest to the hero.
    pub near: Option<Site>,
}

/// Where a walk ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Cell(Site),
    Beside(Target),
}

/// What is done with an item in the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Handling {
    /// This is whichever of eating, drinking, reading and wearing suits the item.
    Use,
    Eat,
    Drink,
    Read,
    Drop,
    Sacrifice,
}

impl Handling {
    /// The kinds of item that it can be done with.
    pub fn kinds(self) -> ItemKind {
        match self {
            Self::Eat => ItemKind::FOOD,
            Self::Drink => ItemKind::POTION,
            Self::Read => ItemKind::SCROLL | ItemKind::BOOK,
            Self::Use | Self::Drop | Self::Sacrifice => ItemKind::all(),
        }
    }
}

/// One step of a scenario, understood.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// Into a creature that is not his enemy, this swaps places.
    Step((i32, i32)),
    Attack((i32, i32)),
    /// He shuts the door that is beside him in this direction.
    Shut((i32, i32)),
    Stairs,
    /// With no name, he takes all that he can of what is underfoot.
    PickUp(Option<Name>),
    Pay,
    Walk(Goal),
    Talk(Target),
    Give {
        item: Name,
        to: Target,
    },
    /// `at` is for a scroll that attacks.
    Handle {
        how: Handling,
        item: Name,
        at: Option<Target>,
    },
    UseObject(Site),
    Shoot(Target),
    Cast {
        spell: Name,
        at: Option<Target>,
    },
    /// With no target, he fights every enemy in reach.
    Fight(Option<Target>),
    /// He lets this many of his actions pass.
    Wait(u32),
    Wear(Name),
    TakeOff(Name),
    Lua(Name),
    SaveAndLoad,
    Expect(Expectation),
}

impl Order {
    /// Whether it takes none of the hero's time.
    pub(crate) fn is_instant(&self) -> bool {
        matches!(
            self,
            Self::Wear(_)
                | Self::TakeOff(_)
                | Self::Lua(_)
                | Self::SaveAndLoad
                | Self::Expect(_)
                | Self::Wait(0)
        )
    }
}
