//! Rewrites for the lints that have a mechanical cure.

use std::sync::Arc;

use watchpost_core::{explanation::Phrase, name::Origin, say};

use super::{
    counted_loops::count_through,
    rewrite::{Effect, Rewrite, Site},
    script_file::{Call, ScriptFile, TextEdit},
    side_effects::Aim,
};
use crate::{
    doctor::{
        flag_sums::FlagSum,
        lints::{dropped_by, missing_constants},
        remedy::spawn_line,
    },
    edit_script::calls::flag_sum,
    lua::dialect_check::Definitions,
    sim::AiFlags,
};

type Cure = fn(&Site, &Origin) -> Vec<Rewrite>;

/// The cure for a cause, if it has one, and what that is meant to change.
pub(super) fn cure_for(cause: &str) -> Option<(Cure, Aim)> {
    Some(match cause {
        "flag-overlap" => (name_each_flag_once, Aim::Flags),
        "collector-with-chest" => (stop_collecting, Aim::Creatures { starts: None }),
        "aborts-game" => (count_through_list, Aim::Wording),
        "undefined-constants" => (define_constants, Aim::Wording),
        "misplaced" => (use_the_given_cell, Aim::Placement),
        "explorer-move" => (wander_instead, Aim::Guess),
        "dropped-flags" => (repeat_dropped_flags, Aim::Guess),
        "timid-gate-guard" => (stand_firm, Aim::Guess),
        _ => return None,
    })
}

/// The finding's going away is all the effect that a lint's cure needs.
fn rewrite(summary: &Phrase, edits: impl IntoIterator<Item = TextEdit>) -> Vec<Rewrite> {
    let effect: Effect = Arc::new(|_| true);
    Rewrite::each(summary, &effect, [edits.into_iter().collect()])
}

/// The sums that start on a line, or are given to a call on it.
fn sums_on<'a>(site: &Site<'a>, line: &Origin) -> Vec<(ScriptFile<'a>, FlagSum<'a>)> {
    let Some(file) = site.files.get(&line.file) else { return Vec::new() };
    let is_on_line = |sum: &FlagSum| {
        sum.node.line() == line.line
            || sum.node.passed_to().is_some_and(|call| call.line() == line.line)
    };
    let sums = FlagSum::all_in(file.tree, &site.presets()).into_iter();
    sums.filter(is_on_line).map(|sum| (file, sum)).collect()
}

fn name_each_flag_once(site: &Site, line: &Origin) -> Vec<Rewrite> {
    let mut edits = Vec::new();
    for (file, sum) in sums_on(site, line) {
        // The largest terms stay as they were written.
        let mut order: Vec<_> = (0..sum.terms.len()).collect();
        order.sort_by_key(|&index| sum.terms[index].flags.bits().count_zeros());
        let mut named = AiFlags::empty();
        let mut kept = Vec::new();
        for index in order {
            let term = &sum.terms[index];
            if !term.flags.intersects(named) {
                kept.push((index, term.node.bytes().to_vec()));
            } else if !named.contains(term.flags) {
                kept.push((index, flag_sum(term.flags - named, &sum.table()).into()));
            }
            named |= term.flags;
        }
        kept.sort();
        let terms: Vec<_> = kept.into_iter().map(|(_, text)| text).collect();
        if !sum.twice().is_empty() {
            edits.push(file.replace(sum.node, terms.join(&b" + "[..])));
        }
    }
    rewrite(&say!["name each flag once"], edits)
}

fn wander_instead(site: &Site, line: &Origin) -> Vec<Rewrite> {
    let edits = sums_on(site, line).into_iter().filter_map(|(file, sum)| {
        let index = sum.terms.iter().position(|term| term.flags == AiFlags::EXPLORER_MOVE)?;
        let term = sum.terms[index].node;
        Some(if sum.meant().contains(AiFlags::RANDOM_MOVE) {
            file.without_term(&sum, index)
        } else {
            file.replace(term.child(1).unwrap_or(term), "RANDOM_MOVE")
        })
    });
    rewrite(&say!["use RANDOM_MOVE in place of EXPLORER_MOVE"], edits)
}

fn repeat_dropped_flags(site: &Site, line: &Origin) -> Vec<Rewrite> {
    let world = site.world();
    let mut edits = Vec::new();
    for template in world.bestiary.values() {
        let dropped =
            dropped_by(world, template).filter(|(set, _)| set.origin.as_ref() == Some(line));
        let Some((_, lost)) = dropped else { continue };
        // A sum that overlaps has lost them another way, and has its own cure.
        let is_its_own = |sum: &FlagSum| sum.meant() == template.flags;
        let sums = sums_on(site, line).into_iter().filter(|(_, sum)| is_its_own(sum));
        edits.extend(sums.map(|(file, sum)| file.add_to_sum(&sum, lost)));
    }
    rewrite(&say!["repeat the parent's flags in the child's :AI()"], edits)
}

fn stop_collecting(site: &Site, line: &Origin) -> Vec<Rewrite> {
    clear_on_line(site, line, AiFlags::ALLOW_PICK_UP)
}

fn stand_firm(site: &Site, line: &Origin) -> Vec<Rewrite> {
    clear_on_line(site, line, AiFlags::COWARD)
}

fn clear_on_line(site: &Site, line: &Origin, flags: AiFlags) -> Vec<Rewrite> {
    let mut made =
        site.world().living().filter(|creature| spawn_line(creature).as_ref() == Some(line));
    let guard = made.find(|creature| creature.mind.has(flags));
    guard.map(|guard| site.clear_flags(guard, flags)).unwrap_or_default()
}

fn define_constants(site: &Site, _: &Origin) -> Vec<Rewrite> {
    let missing = missing_constants(&site.scripts.checked_remarks(), site.scripts.dialect);
    let lines: Vec<_> = missing.iter().map(|(name, value)| format!("{name} = {value}\n")).collect();
    let code = format!("-- The game does not give these to its scripts.\n{}\n", lines.concat());
    let entry = site.files.get(&site.scripts.sources.entry);
    let edit = entry.and_then(|file| Some(file.prepend(file.tree.root().child(0)?, code)));
    rewrite(&say!["define them before the other scripts are read"], edit)
}

fn count_through_list(site: &Site, line: &Origin) -> Vec<Rewrite> {
    let own = Definitions::of(&site.scripts.sources);
    let calls = site.files.calls_on(line);
    let edits = calls.iter().filter_map(|call| count_through(call, &own)).flatten();
    rewrite(&say!["count through the list, in place of ipairs"], edits)
}

/// Mends a call in a pattern's `function(x, y)` that begins `y, y`, `x, x` or `y, x`.
fn use_the_given_cell(site: &Site, line: &Origin) -> Vec<Rewrite> {
    let mended = |call: Call| {
        let parameters: Vec<_> = call.node.function()?.variables().collect();
        let [x, y] = parameters[..] else { return None };
        let [first, second, ..] = call.arguments[..] else { return None };
        let given = [first.declaration()?, second.declaration()?];
        [[y, y], [x, x], [y, x]]
            .contains(&given)
            .then(|| [call.file.replace(first, x.bytes()), call.file.replace(second, y.bytes())])
    };
    let edits = site.files.calls_on(line).into_iter().filter_map(mended).flatten();
    rewrite(&say!["put it on the cell that the pattern gave"], edits)
}
