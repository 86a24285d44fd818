//! How a user says which creature is meant: by its id, by its name, or as `hero`.

use std::{collections::BTreeMap, convert::Infallible, fmt::Write as _, str::FromStr};

use super::Game;
use crate::{
    explanation::Who,
    name::{Name, is_named},
    simulation::{ActorId, Refusal},
};

/// More matches than this are counted, and not listed.
const MOST_LISTED: usize = 30;

/// A creature as the user wrote it, which may turn out to be nobody, or several.
#[derive(Clone, Debug)]
pub enum ActorName {
    Id(ActorId),
    /// A name or a template, or part of one, in either case.
    Words(String),
}

impl FromStr for ActorName {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let text = text.trim();
        // Commands print a creature as `orc #7`, and that can be pasted back.
        let id = text.rfind(" #").map_or(text, |start| &text[start + 1..]);
        let number = id.strip_prefix('#').unwrap_or(id).parse();
        Ok(number.map_or_else(|_| Self::Words(text.to_owned()), |id| Self::Id(ActorId(id))))
    }
}

impl ActorName {
    /// Those of `everyone` who have `words` as a name or a template, or else as a part of one.
    pub fn best_matches<T>(
        words: &str,
        mut everyone: impl Iterator<Item = T> + Clone,
        names: impl Fn(&T) -> [Option<Name>; 2],
    ) -> Vec<T> {
        let wanted = words.trim().to_lowercase();
        let matching =
            |everyone: &mut dyn Iterator<Item = T>, fits: &dyn Fn(&str) -> bool| -> Vec<_> {
                let is_match =
                    |one: &T| names(one).iter().flatten().any(|name| fits(&name.to_lowercase()));
                everyone.filter(is_match).collect()
            };
        let matches = matching(&mut everyone.clone(), &|name| name == wanted);
        // With no hero in the world, `hero` must not settle for an "orc hero".
        if matches.is_empty() && !wanted.is_empty() && wanted != "hero" {
            return matching(&mut everyone, &|name| name.contains(&wanted));
        }
        matches
    }

    pub fn resolve(&self, game: &impl Game) -> Result<ActorId, Refusal> {
        match self {
            Self::Id(id) => Ok(*id),
            Self::Words(words) => self.find(game, [])?.ok_or_else(|| {
                Refusal(format!("no creature is called `{words}`; `watchpost inspect PATH` lists those there are"))
            }),
        }
    }

    /// Looks among the game's actors and some `others`, such as the dead. Several matches are an error.
    pub fn find(
        &self,
        game: &impl Game,
        others: impl IntoIterator<Item = Who>,
    ) -> Result<Option<ActorId>, Refusal> {
        let words = match self {
            Self::Id(id) => return Ok(Some(*id)),
            Self::Words(words) => words,
        };
        if is_named("hero", words)
            && let Some(hero) = game.hero()
        {
            return Ok(Some(hero));
        }
        let mut listed = game.select(None)?;
        game.for_each_actor(&mut |id, _| listed.push(id));
        let everyone = listed.into_iter().filter_map(|id| game.who(id)).chain(others);
        let everyone: BTreeMap<_, _> = everyone.map(|who| (who.id, who)).collect();
        let names = |who: &&Who| [Some(who.name.clone()), game.template_of(who.id)];
        let matches = Self::best_matches(words, everyone.values(), names);
        if matches.len() > 1 {
            return Err(Refusal(format!(
                "{} creatures match `{words}`; give the id of one:{}",
                matches.len(),
                list(game, &matches)
            )));
        }
        Ok(matches.first().map(|who| who.id))
    }
}

fn list(game: &impl Game, matches: &[&Who]) -> String {
    let maps = game.map_names();
    let mut text = String::new();
    for who in matches.iter().take(MOST_LISTED) {
        let place = game.vitals(who.id).map_or("not alive".to_owned(), |vitals| {
            let map = maps.iter().find(|(id, _)| *id == vitals.spot.map);
            map.map_or(format!("at {}", vitals.spot), |(_, name)| {
                format!("at {name} {}", vitals.spot)
            })
        });
        let _ = write!(text, "\n  {who}, {place}");
    }
    if matches.len() > MOST_LISTED {
        let _ = write!(text, "\n  and {} more", matches.len() - MOST_LISTED);
    }
    text
}
