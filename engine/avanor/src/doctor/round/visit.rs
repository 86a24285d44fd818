//! Everything in a world that a script answers for, as a place for the hero to go.

use std::collections::BTreeSet;

use watchpost_core::{
    explanation::{Phrase, Who},
    lua::Value,
    name::Name,
    say,
};

use crate::sim::{AreaKind, Place, World};

/// A world with more than this many is visited only so far.
const MOST_VISITS: usize = 2000;
/// A second talk may go on from where the first left a quest.
const TALKS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Errand {
    /// These hold the creature's template.
    Talk(Name),
    Give(Name),
    /// He goes from just outside an event place through these cells.
    Walk(Vec<Place>),
    Use,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Visit {
    pub errand: Errand,
    pub function: Name,
    pub who: Option<Who>,
    /// He starts here, or beside it if someone is there.
    pub place: Place,
}

pub(super) fn site(world: &World, place: Place) -> Value {
    Value::list([world[place.location].id.clone().into(), place.cell.x.into(), place.cell.y.into()])
}

impl Visit {
    /// Describes it in words that follow "the hero".
    pub(super) fn describe(&self, world: &World) -> Phrase {
        let place = world.name_place(self.place);
        match self.errand {
            Errand::Talk(_) => say!["talks to ", self.who.clone()],
            Errand::Give(_) => say!["gives something to ", self.who.clone()],
            Errand::Walk(_) => say!["crosses the event place beside ", place],
            Errand::Use => say!["uses the object at ", place],
        }
    }

    /// The fields of each step. `spare` names what he has to give.
    pub(super) fn steps(&self, world: &World, spare: &[String]) -> Vec<Vec<(&'static str, Value)>> {
        let near = || ("near", site(world, self.place));
        match &self.errand {
            Errand::Talk(who) => vec![vec![("talk", who.clone().into()), near()]; TALKS],
            Errand::Give(who) => spare
                .iter()
                .map(|item| {
                    vec![("give", item.as_str().into()), ("to", who.clone().into()), near()]
                })
                .collect(),
            Errand::Walk(cells) => {
                cells.iter().map(|&cell| vec![("walk", site(world, cell))]).collect()
            }
            Errand::Use => vec![vec![("use", site(world, self.place))]],
        }
    }
}

/// A cell outside an event place, and a way in from it, one step on, and out again.
fn crossing(
    world: &World,
    inside: impl Iterator<Item = Place>,
    holds: impl Fn(Place) -> bool,
) -> Option<(Place, Vec<Place>)> {
    let is_free = |place: &Place| world.has_place(*place) && world.is_free(*place);
    let around = |place: Place| {
        place.cell.neighbours().map(move |cell| place.location.at(cell)).filter(is_free)
    };
    let (edge, outside) = inside
        .filter(is_free)
        .find_map(|edge| Some((edge, around(edge).find(|&other| !holds(other))?)))?;
    let further = around(edge).find(|&other| holds(other));
    Some((outside, [edge].into_iter().chain(further).chain([outside]).collect()))
}

/// Of creatures that share a handler and a template, one stands for all.
pub(super) fn all_in(world: &World) -> Vec<Visit> {
    let (mut visits, mut seen) = (Vec::new(), BTreeSet::new());
    for creature in world.living().filter(|creature| !creature.is_hero()) {
        let (template, place) = (&creature.nature.template, creature.place);
        let has_room = place
            .cell
            .neighbours()
            .map(|cell| place.location.at(cell))
            .any(|beside| world.has_place(beside) && world.is_free(beside));
        if let Some(function) = creature
            .nature
            .handler
            .as_ref()
            .filter(|&function| has_room && seen.insert((function, template)))
        {
            let visit = |errand| Visit {
                errand,
                function: function.clone(),
                who: Some(creature.who()),
                place,
            };
            visits.extend(
                [Errand::Talk(template.clone()), Errand::Give(template.clone())].map(visit),
            );
        }
    }
    for (id, location) in world.maps() {
        for area in location.areas.iter() {
            let (AreaKind::Event { function } | AreaKind::Shop { handler: Some(function), .. }) =
                &area.kind
            else {
                continue;
            };
            let inside = area.rect.intersection(location.bounds()).cells().map(|cell| id.at(cell));
            let way = crossing(world, inside, |place| area.rect.contains(place.cell));
            visits.extend(way.map(|(place, cells)| Visit {
                errand: Errand::Walk(cells),
                function: function.clone(),
                who: None,
                place,
            }));
        }
    }
    visits.extend(world.uses.objects.iter().map(|(&place, function)| Visit {
        errand: Errand::Use,
        function: function.clone(),
        who: None,
        place,
    }));
    visits.truncate(MOST_VISITS);
    visits
}
