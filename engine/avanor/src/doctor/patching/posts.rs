//! Rewrites of where a creature starts, and of the post that it keeps.

use watchpost_core::{lua::syntax::Kind, name::Name, say};

use super::{
    rewrite::{GENERATED, Rewrite, Rewrites, Share, Site, if_made},
    script_file::{Call, TextEdit},
    statements::{plus, takes_a_term},
};
use crate::{
    doctor::remedy::spawn_line,
    edit_script::calls,
    sim::{Creature, Place, Post, Rect},
};

const NOT_SCRIPTED: &str = "no line of the scripts makes it";

/// Which argument is the x of a call's rectangle.
fn rect_argument(call: &Call) -> Option<usize> {
    match call.function {
        "SetGuardArea" => Some(0),
        "Creature" => Some(1),
        "Guardian" | "GuardianClass" => Some(2),
        _ => None,
    }
}

fn with_rect(call: &Call, old: Rect, new: Rect) -> Option<Vec<TextEdit>> {
    match rect_argument(call) {
        Some(first) => call.with_rect_at(first, old, new),
        None => call.with_numbers_of(old, new),
    }
}

fn is_one_cell(rect: Rect) -> bool {
    (rect.width(), rect.height()) == (1, 1)
}

impl Site<'_> {
    pub(crate) fn set_post(&self, guard: &Creature, post: Post) -> Rewrites {
        let spawn = guard.nature.spawn.as_ref().ok_or(NOT_SCRIPTED)?;
        let (old, map) = (guard.mind.post, &self.world()[post.location]);
        let is_the_authors = [spawn.rect, old.rect.intersection(map.bounds())].contains(&post.rect);
        let is_fixed = || post.rect.cells().all(|cell| self.is_fixed(post.location.at(cell)));
        if !self.is_placed_alike(guard) || !(is_the_authors || is_fixed()) {
            return Err(GENERATED);
        }
        let location = map.id.clone();
        let summary = say!["make its post ", post.rect.to_string(), " in ", &location];
        let mut ways = self.post_in_place(guard, post);
        for call in self.spawn_calls(&[guard]) {
            let made = self.siblings(guard);
            let Some(arguments) = self.post_arguments(&call, guard, post) else { continue };
            ways.extend(
                call.followed_by(|name| if_made(&made, name, calls::set_post(name, &arguments))),
            );
        }
        let effect = self.effect_on_line(guard, Share::Any, move |world, made| {
            made.mind.post.rect == post.rect && world[made.mind.post.location].id == location
        });
        Ok(Rewrite::each(&summary, &effect, ways))
    }

    /// Changes the call that gave it its post, unless that serves other lines too.
    fn post_in_place(&self, guard: &Creature, post: Post) -> Vec<Vec<TextEdit>> {
        let (world, old) = (self.world(), guard.mind.post);
        let Some(line) = &guard.mind.post_origin else { return Vec::new() };
        let mut posted =
            world.living().filter(|other| other.mind.post_origin.as_ref() == Some(line));
        if posted.any(|other| spawn_line(other) != spawn_line(guard)) {
            return Vec::new();
        }
        let mut calls = self.files.calls_on(line);
        calls.sort_by_key(|call| call.function != "SetGuardArea");
        let rewritten = |call: &Call| {
            let mut edits = with_rect(call, old.rect, post.rect)?;
            if post.location != old.location {
                let names_it =
                    |&index: &usize| call.string(index).as_ref() == Some(&world[old.location].id);
                let argument = call.arguments[(0..call.arguments.len()).rfind(names_it)?];
                edits.push(call.file.replace(argument, self.literal(&world[post.location].id)));
            }
            Some(edits)
        };
        calls.iter().filter_map(rewritten).collect()
    }

    /// Writes the arguments of `SetGuardArea`. Where a line runs for several places, they follow the
    /// call's own x and y.
    fn post_arguments(&self, call: &Call, guard: &Creature, post: Post) -> Option<String> {
        let spawn = guard.nature.spawn.as_ref()?;
        let others: Vec<_> = self
            .siblings(guard)
            .into_iter()
            .filter_map(|made| made.nature.spawn.as_ref())
            .collect();
        let Post { location, rect } = post;
        let location = self.literal(&self.world()[location].id);
        if others.iter().any(|other| other.place.location != spawn.place.location) {
            return None;
        }
        if others.iter().all(|other| other.rect == spawn.rect) {
            return Some(calls::post(rect, &location));
        }
        let first = rect_argument(call)?;
        let follows = |argument: usize, by: i32| {
            let value = *call.arguments.get(argument)?;
            let text = str::from_utf8(value.bytes()).ok()?;
            // A call in it, such as Rand, would give another number the second time.
            let is_plain =
                takes_a_term(value) && value.descendants().all(|node| node.kind() != Kind::Call);
            is_plain.then(|| format!("{text}{}", plus(by)))
        };
        let x = follows(first, rect.left - spawn.rect.left)?;
        let y = follows(first + 1, rect.top - spawn.rect.top)?;
        Some(calls::post_at(&format!("{x}, {y}"), rect, &location))
    }

    /// The patient's post has to stay where it is; anyone else's may follow it.
    pub(crate) fn start_at(&self, creature: &Creature, to: Place, is_patient: bool) -> Rewrites {
        let spawn = creature.nature.spawn.as_ref().ok_or("no line places the one in its way")?;
        if to.location != spawn.place.location {
            return Err("it would have to be made where another location is built");
        }
        let post = creature.mind.post.rect;
        let who = if is_patient { say!["it"] } else { say![creature.who()] };
        let starts_in = |rect: Rect| {
            self.effect_on_line(creature, Share::Any, move |_, made| {
                rect.contains(made.place.cell) && (!is_patient || made.mind.post.rect == post)
            })
        };
        let mut rewrites = Vec::new();
        if is_one_cell(spawn.rect) {
            let keeps_post = is_patient.then(|| {
                self.effect_on_line(creature, Share::Any, move |_, made| {
                    made.mind.post.rect == post
                })
            });
            for mut rewrite in self.move_marker(&who, spawn.place, to) {
                rewrite.effects.extend(keeps_post.clone().filter(|_| self.is_fixed(to)));
                rewrites.push(rewrite);
            }
        }
        let (rect, summary) = if is_one_cell(spawn.rect) || !is_patient {
            (Rect::sized(to.cell.x, to.cell.y, 1, 1), say!["start ", who, " at ", to])
        } else {
            (post, say!["start it inside its post"])
        };
        let is_known = !is_one_cell(rect) || self.is_fixed(to);
        if !is_known || !self.is_placed_alike(creature) {
            return if rewrites.is_empty() { Err(GENERATED) } else { Ok(rewrites) };
        }
        // Several that share a rectangle cannot share one cell.
        let shares_rect = |other: &&Creature| {
            other.id != creature.id
                && other.nature.spawn.as_ref().is_some_and(|made| {
                    made.rect == spawn.rect && made.place.location == to.location
                })
        };
        if !is_one_cell(rect) || !self.siblings(creature).iter().any(shares_rect) {
            let calls = self.spawn_calls(&[creature]);
            let ways = calls.iter().filter_map(|call| with_rect(call, spawn.rect, rect));
            rewrites.extend(Rewrite::each(&summary, &starts_in(rect), ways));
        }
        Ok(rewrites)
    }

    /// A script cannot read a post back, so the handler that restores it has to hold its numbers.
    pub(crate) fn keep_post(&self, guard: &Creature) -> Rewrites {
        let made = self.siblings(guard);
        let post = guard.mind.post;
        if made.iter().any(|other| other.mind.post != post) || !self.is_placed_alike(guard) {
            return Err("a script cannot read a post back to restore it, and this line gives many");
        }
        if made.iter().any(|other| other.nature.handler.is_some()) {
            return Err("only a handler could restore its post, and it has one already");
        }
        if self.may_be_looked_up(&guard.nature.group) {
            return Err(
                "a handler that restored its post would undo any that a script gives its group later",
            );
        }
        let (location, rect) = (&self.world()[post.location].id, post.rect);
        let word = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
        let name: String =
            format!("KeepPost_{location}_{}_{}", rect.left, rect.top).chars().map(word).collect();
        let calls = self.spawn_calls(&made);
        let call = calls.first().filter(|_| calls.len() == 1).ok_or(NOT_SCRIPTED)?;
        let indent = if call.file.tree.source().contains(&b'\t') { "\t" } else { "    " };
        let arguments = self.post_arguments(call, guard, post).ok_or(NOT_SCRIPTED)?;
        let handler = [
            "-- Rousing a group takes GUARD_AREA away, and SetGuardArea gives it back.",
            &format!("function {name}(event, guard)"),
            &format!("{indent}if event == LuaEvent.AI_TURN then"),
            &format!("{indent}{indent}{}", calls::set_post("guard", &arguments)),
            &format!("{indent}end"),
            &format!("{indent}return 0"),
            "end",
        ]
        .join("\n");
        let edits = call.followed_by(|variable| {
            [
                format!("SetEventHandler({variable}, \"{name}\")"),
                format!("EnableMoveHandler({variable})"),
            ]
            .into_iter()
            .flat_map(|statement| if_made(&made, variable, statement))
            .collect()
        });
        let edits = edits.map(|edits| [edits, vec![call.file.add_function(&handler)]].concat());
        let effect = self.effect_on_line(guard, Share::All, |_, made| made.nature.handles_moves);
        Ok(Rewrite::each(
            &say!["give it a handler that restores its post every turn"],
            &effect,
            edits,
        ))
    }

    fn may_be_looked_up(&self, group: &Name) -> bool {
        let mut searches =
            self.files.all_calls().filter(|call| call.function.starts_with("FindCreature"));
        searches.any(|call| call.string(1).is_none_or(|sought| sought == *group))
    }
}
