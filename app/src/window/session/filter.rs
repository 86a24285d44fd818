//! Which actors the table lists and the plots count.

use std::collections::BTreeSet;

use watchpost_core::{name::Name, simulation::ActorId};

use super::game::Row;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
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
    pub fn accepts(&self, row: &Row) -> bool {
        let is_found = || {
            let text = format!("{} {} {}", row.who, row.template, row.group).to_lowercase();
            self.search.to_lowercase().split_whitespace().all(|word| text.contains(word))
        };
        self.flag.is_none_or(|bit| row.vitals.flags >> bit & 1 == 1)
            && self.map.is_none_or(|map| row.vitals.spot.map == map)
            && self.group.as_ref().is_none_or(|group| row.group == *group)
            && self.template.as_ref().is_none_or(|template| row.template == *template)
            && self.only.as_ref().is_none_or(|actors| actors.contains(&row.who.id))
            && (self.search.is_empty() || is_found())
    }
}
