//! Which actors the table lists and the plots count.

use std::collections::BTreeSet;

use watchpost_core::{death::DeathRecord, game::Row, name::Name, simulation::ActorId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    /// Each word must be in the name, id, template or group.
    pub search: String,
    /// The number of a bit that must be set.
    pub flag: Option<usize>,
    pub map: Option<u16>,
    pub group: Option<Name>,
    pub template: Option<Name>,
    /// Actors picked elsewhere, as by a click on a plot.
    pub only: Option<BTreeSet<ActorId>>,
}

impl Filter {
    /// Whether each word of the search is in `text`.
    pub(crate) fn finds(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    /// The dead have no flags or group to pass a filter by. A search for `dead` finds them all.
    pub(crate) fn accepts_dead(&self, dead: &DeathRecord) -> bool {
        self.flag.is_none()
            && self.group.is_none()
            && self.only.is_none()
            && self.map.is_none_or(|map| dead.spot.map == map)
            && self.template.as_ref().is_none_or(|template| dead.template == *template)
            && (self.search.is_empty()
                || self.finds(&format!("{} {} dead", dead.who, dead.template)))
    }

    pub(crate) fn accepts(&self, row: &Row) -> bool {
        self.flag.is_none_or(|bit| row.vitals.flags >> bit & 1 == 1)
            && self.map.is_none_or(|map| row.vitals.spot.map == map)
            && self.group.as_ref().is_none_or(|group| row.group == *group)
            && self.template.as_ref().is_none_or(|template| row.template == *template)
            && self.only.as_ref().is_none_or(|actors| actors.contains(&row.who.id))
            && (self.search.is_empty()
                || self.finds(&format!("{} {} {}", row.who, row.template, row.group)))
    }
}
