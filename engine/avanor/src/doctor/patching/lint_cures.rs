//! Rewrites for the lints whose cure takes no judgement.

use std::sync::Arc;

use watchpost_core::{explanation::Phrase, name::Origin, say};

use super::{
    rewrite::{Effect, Rewrite, Site},
    script_file::{Call, ScriptFile, TextEdit},
};
use crate::{
    doctor::{
        flag_sums::{FlagSum, spell},
        lints::dropped_by,
        remedy::spawn_line,
    },
    sim::AiFlags,
};

type Cure = fn(&Site, &Origin) -> Vec<Rewrite>;

/// The cure for a cause, if it has one.
pub fn cure_for(cause: &str) -> Option<Cure> {
    Some(match cause {
        "flag-overlap" => name_each_flag_once,
        "explorer-move" => wander_instead,
        "dropped-flags" => repeat_dropped_flags,
        "collector-with-chest" => |site, line| clear_on_line(site, line, AiFlags::ALLOW_PICK_UP),
        "timid-gate-guard" => |site, line| clear_on_line(site, line, AiFlags::COWARD),
        "aborts-game" => count_through_list,
        "missing-function" => clear_flag_by_method,
        "misplaced" => use_the_given_cell,
        _ => return None,
    })
}

/// The finding's going away is all the effect that a lint's cure needs.
fn rewrite(summary: &Phrase, edits: impl IntoIterator<Item = TextEdit>) -> Vec<Rewrite> {
    let effect: Effect = Arc::new(|_| true);
    Rewrite::each(summary, &effect, [edits.into_iter().collect()])
}

fn sums_on<'a>(site: &Site<'a>, line: &Origin) -> Vec<(&'a ScriptFile<'a>, FlagSum)> {
    let Some(file) = site.files.0.get(&line.file) else { return Vec::new() };
    let tokens = file.line(line.line);
    let rest = tokens.start
        ..file.statement_around(&tokens).end.max(tokens.end).min(file.code.token_count());
    let sums = FlagSum::all_in(&file.code, rest, &site.presets()).into_iter();
    sums.filter(|sum| sum.tokens().start <= tokens.end).map(|sum| (file, sum)).collect()
}

fn name_each_flag_once(site: &Site, line: &Origin) -> Vec<Rewrite> {
    let mut edits = Vec::new();
    for (file, sum) in sums_on(site, line) {
        // The largest terms stay as they were written.
        let mut order: Vec<_> = (0..sum.0.len()).collect();
        order.sort_by_key(|&index| sum.0[index].flags.bits().count_zeros());
        let mut named = AiFlags::empty();
        let mut kept = Vec::new();
        for index in order {
            let term = &sum.0[index];
            if !term.flags.intersects(named) {
                kept.push((index, file.bytes[file.span(&term.tokens)].to_vec()));
            } else if !named.contains(term.flags) {
                kept.push((index, spell(term.flags - named, &sum.table(&file.code)).into()));
            }
            named |= term.flags;
        }
        kept.sort();
        let terms: Vec<_> = kept.into_iter().map(|(_, text)| text).collect();
        if !sum.twice().is_empty() {
            edits.push(file.replace(&sum.tokens(), terms.join(&b" + "[..])));
        }
    }
    rewrite(&say!["name each flag once"], edits)
}

fn wander_instead(site: &Site, line: &Origin) -> Vec<Rewrite> {
    let edits = sums_on(site, line).into_iter().filter_map(|(file, sum)| {
        let index = sum.0.iter().position(|term| term.flags == AiFlags::EXPLORER_MOVE)?;
        let end = sum.0[index].tokens.end;
        Some(if sum.meant().contains(AiFlags::RANDOM_MOVE) {
            file.without_term(&sum, index)
        } else {
            file.replace(&(end - 1..end), "RANDOM_MOVE")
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

fn clear_on_line(site: &Site, line: &Origin, flags: AiFlags) -> Vec<Rewrite> {
    let mut made =
        site.world().living().filter(|creature| spawn_line(creature).as_ref() == Some(line));
    let guard = made.find(|creature| creature.mind.has(flags));
    guard.map(|guard| site.clear_flags(guard, flags)).unwrap_or_default()
}

/// `for _, orc in ipairs(list) do` becomes `for i = 1, #list do local orc = list[i]`.
fn count_through_list(site: &Site, line: &Origin) -> Vec<Rewrite> {
    let counted = |call: Call| {
        let (file, code) = (call.file, &call.file.code);
        let start = call.tokens.start.checked_sub(5)?;
        let words = [start, start + 2, start + 4, call.tokens.end].map(|index| code.text(index));
        let [list] = &call.arguments[..] else { return None };
        if words != ["for", ",", "in", "do"] || !matches!(call.function, "ipairs" | "pairs") {
            return None;
        }
        let head = start..call.tokens.end + 1;
        let separator = file.separator(&head);
        let counter = match code.text(start + 1) {
            "_" => file.unused_name("i", start),
            own => own.to_owned(),
        };
        let (name, mut text) = if list.len() == 1 {
            (code.text(list.start).to_owned(), Vec::new())
        } else {
            let name = file.unused_name("found", start);
            let value = &file.bytes[file.span(list)];
            (
                name.clone(),
                [format!("local {name} = ").as_bytes(), value, separator.as_bytes()].concat(),
            )
        };
        text.extend(format!("for {counter} = 1, #{name} do").bytes());
        let inside = file.separator(&(head.end..file.line(code.line(head.end)).end));
        let first = format!("local {} = {name}[{counter}]", code.text(start + 3));
        let inside = if separator == " " { &separator } else { &inside };
        Some([file.replace(&head, text), file.add_after(&head, inside, &[first])])
    };
    let edits = site.files.calls_on(line).into_iter().filter_map(counted).flatten();
    rewrite(&say!["count through the list, in place of ipairs"], edits)
}

fn clear_flag_by_method(site: &Site, line: &Origin) -> Vec<Rewrite> {
    let by_method = |call: Call| {
        let file = call.file;
        let [creature, flags] = &call.arguments[..] else { return None };
        let between = file.span(creature).end..file.span(flags).start;
        let name = call.tokens.start..call.tokens.start + 1;
        (call.function == "ResAIFlag" && file.code.before(name.start) != ":")
            .then(|| [file.replace(&name, "AsCreature"), file.edit(between, ").xai:ResAIFlag(")])
    };
    let edits = site.files.calls_on(line).into_iter().filter_map(by_method).flatten();
    rewrite(&say!["call ResAIFlag as a method of the creature's AI"], edits)
}

/// In a pattern's `function(x, y)`, a call that begins `y, y`, `x, x` or `y, x`.
fn use_the_given_cell(site: &Site, line: &Origin) -> Vec<Rewrite> {
    let mended = |call: Call| {
        let (file, code) = (call.file, &call.file.code);
        let (parameters, _) = code.names(file.function_around(call.tokens.start)?.start + 2);
        let [x, y] = parameters[..] else { return None };
        let [first, second, ..] = &call.arguments[..] else { return None };
        let given = [first, second]
            .map(|argument| if argument.len() == 1 { code.text(argument.start) } else { "" });
        [[y, y], [x, x], [y, x]]
            .contains(&given)
            .then(|| [file.replace(first, x), file.replace(second, y)])
    };
    let edits = site.files.calls_on(line).into_iter().filter_map(mended).flatten();
    rewrite(&say!["put it on the cell that the pattern gave"], edits)
}
