//! Filtering and counting events, for the window and the `events` command alike.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    explanation::{Event, Span, Topic, Who},
    name::Name,
    simulation::ActorId,
    table::{Datum, Table},
};

/// Each map's number and id.
pub type MapNames = [(u16, Name)];

impl Event {
    /// In a world of one map, everything happens there.
    pub fn location<'a>(&self, maps: &'a MapNames) -> Option<&'a Name> {
        match maps {
            [(_, only)] => Some(only),
            _ => maps.iter().find(|(map, _)| Some(*map) == self.map).map(|(_, name)| name),
        }
    }

    /// The actors that its text names.
    pub fn named(&self) -> impl Iterator<Item = &Who> {
        self.text
            .spans()
            .iter()
            .filter_map(|span| if let Span::Actor(who) = span { Some(who) } else { None })
    }
}

/// The default one accepts every event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EventFilter {
    pub hidden: BTreeSet<Topic>,
    pub location: Option<Name>,
    /// It happened to this actor, or names it.
    pub actor: Option<ActorId>,
    /// Part of the text, in either case.
    pub search: String,
}

impl EventFilter {
    pub fn accepts(&self, event: &Event, maps: &MapNames) -> bool {
        !self.hidden.contains(&event.topic)
            && self.location.as_ref().is_none_or(|wanted| event.location(maps) == Some(wanted))
            && self.actor.is_none_or(|actor| {
                event.subject == Some(actor) || event.named().any(|who| who.id == actor)
            })
            && (self.search.is_empty()
                || event.text.to_string().to_lowercase().contains(&self.search.to_lowercase()))
    }
}

/// What events are counted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum CountBy {
    Kind,
    Location,
    /// The one that it happened to.
    Creature,
}

impl CountBy {
    pub fn name(self) -> &'static str {
        match self {
            Self::Kind => "kind",
            Self::Location => "location",
            Self::Creature => "creature",
        }
    }

    /// The commonest first. Events that have no such thing are counted under `none`.
    pub fn count<'a>(
        self,
        events: impl IntoIterator<Item = &'a Event>,
        maps: &MapNames,
    ) -> Vec<(Span, usize)> {
        let mut counts = BTreeMap::<_, (Option<&Who>, usize)>::new();
        for event in events {
            let key = match self {
                Self::Kind => (None, event.topic.name()),
                Self::Location => (None, event.location(maps).map_or("none", Name::as_str)),
                Self::Creature => (event.subject, "none"),
            };
            let (who, count) = counts.entry(key).or_default();
            *who = who.or_else(|| event.named().find(|who| Some(who.id) == key.0));
            *count += 1;
        }
        let label = |(id, name): (Option<ActorId>, &str), who: Option<&Who>| match id {
            Some(id) => Span::Actor(who.cloned().unwrap_or(Who { id, name: "creature".into() })),
            None => Span::Text(name.to_owned()),
        };
        let mut counts: Vec<_> =
            counts.into_iter().map(|(key, (who, count))| (label(key, who), count)).collect();
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        counts
    }
}

pub fn count_table(tallies: &[CountBy], events: &[&Event], maps: &MapNames) -> Table {
    let rows = tallies.iter().flat_map(|by| {
        let counts = by.count(events.iter().copied(), maps).into_iter();
        counts
            .map(|(label, count)| [by.name().into(), label.to_string().into(), Datum::from(count)])
    });
    Table::new(["by", "name", "count"], rows)
}

pub fn event_table(events: &[&Event], maps: &MapNames) -> Table {
    let row = |event: &&Event| -> [Datum; 5] {
        [
            event.turn.0.into(),
            event.topic.name().into(),
            event.location(maps).map_or("", Name::as_str).into(),
            event.subject.map_or("".into(), |actor| actor.0.into()),
            event.text.to_string().into(),
        ]
    };
    Table::new(["turn", "kind", "location", "guid", "text"], events.iter().map(row))
}
