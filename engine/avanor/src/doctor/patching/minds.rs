//! Rewrites of what a creature wants: its flags and its enemies.

use watchpost_core::{explanation::Phrase, lua::syntax::Node, name::Origin, say};

use super::{
    rewrite::{Effect, Rewrite, Share, Site, if_made},
    script_file::{Call, ScriptFile, TextEdit},
};
use crate::{
    doctor::{flag_sums::FlagSum, remedy::spawn_line},
    edit_script::calls::{self, FLAG_TABLE, flag_sum},
    sim::{AiFlags, Classes, Creature, FlagCause, Template},
};

impl ScriptFile<'_> {
    pub(crate) fn add_to_sum(self, sum: &FlagSum, flags: AiFlags) -> TextEdit {
        self.append(sum.node, format!(" + {}", flag_sum(flags, &sum.table())))
    }

    /// `None` unless the flags are terms of their own.
    pub(crate) fn take_from_sum(self, sum: &FlagSum, flags: AiFlags) -> Option<TextEdit> {
        let index = sum.terms.iter().position(|term| term.flags == flags)?;
        Some(self.without_term(sum, index))
    }

    pub(crate) fn without_term(self, sum: &FlagSum, index: usize) -> TextEdit {
        let span = |index: usize| sum.terms[index].node.span();
        match index {
            _ if sum.terms.len() == 1 => self.replace(sum.node, "0"),
            0 => self.reword(span(0).start..span(1).start, "", &[]),
            _ => self.reword(span(index - 1).end..span(index).end, "", &[]),
        }
    }
}

/// The same edit of each call, or none.
fn of_each<'a>(
    calls: &[Call<'a>],
    edit: impl Fn(&Call<'a>) -> Option<Vec<TextEdit>>,
) -> Option<Vec<TextEdit>> {
    Some(calls.iter().map(edit).collect::<Option<Vec<_>>>()?.concat())
}

impl<'a> Site<'a> {
    /// The sum of flags that is one whole argument of a call.
    pub(crate) fn sum_in(&self, call: &Call<'a>) -> Option<FlagSum<'a>> {
        let presets = self.presets();
        call.arguments.iter().find_map(|&argument| FlagSum::of(argument, &presets))
    }

    pub(crate) fn add_flags(&self, guard: &Creature, flags: AiFlags) -> Vec<Rewrite> {
        let made = self.siblings(guard);
        let calls = self.spawn_calls(&made);
        let summary = say!["give it ", flags.to_string()];
        let effect =
            self.effect_on_line(guard, Share::All, move |_, made| made.mind.flags.contains(flags));
        let spelt = flag_sum(flags, FLAG_TABLE);
        let argument = of_each(&calls, |call| {
            let is_guardian = call.function.starts_with("Guardian");
            Some(vec![match (self.sum_in(call), call.arguments.len()) {
                (Some(sum), _) => call.file.add_to_sum(&sum, flags),
                (None, 4) if is_guardian => call.add_arguments(&format!("1, 1, {spelt}"))?,
                (None, 6) if is_guardian => call.add_arguments(&spelt)?,
                (None, 7) if call.number(6) == Some(0) => {
                    call.file.replace(call.arguments[6], &spelt)
                }
                _ => return None,
            }])
        });
        let statement = of_each(&calls, |call| {
            call.followed_by(|name| if_made(&made, name, calls::add_flags(name, flags)))
        });
        let ways = [argument, statement.filter(|_| !self.is_older())];
        let mut rewrites = Rewrite::each(&summary, &effect, ways.into_iter().flatten());
        rewrites.extend(self.made_from_twin(guard, &calls, flags, &effect));
        let of_template = |template| say!["give the template ", template, " ", flags.to_string()];
        let in_template =
            self.in_template(guard, of_template, &effect, |template, sum| match sum {
                Some((file, sum)) => Some(file.add_to_sum(sum, flags)),
                None => self.own_flags(template, template.flags | flags),
            });
        let through_helper = of_each(&calls, |call| self.pass_flags(call, &spelt));
        rewrites.extend(in_template);
        rewrites.extend(Rewrite::each(&summary, &effect, through_helper));
        // A change that reaches the creatures of other lines is the last resort.
        rewrites.sort_by_key(|rewrite| rewrite.is_wide);
        rewrites
    }

    /// Names a template that is the guard's own in all but having `flags` too.
    fn made_from_twin(
        &self,
        guard: &Creature,
        calls: &[Call<'a>],
        flags: AiFlags,
        effect: &Effect,
    ) -> Vec<Rewrite> {
        let bestiary = &self.world().bestiary;
        let Some(own) = bestiary.get(&guard.nature.template) else { return Vec::new() };
        let is_twin = |other: &Template| {
            let Template { id, parent, origin, flag_history, number, .. } = other.clone();
            let (flags, rest) = (own.flags | flags, Template::clone(own));
            !own.unique
                && *other == Template { id, parent, origin, flags, flag_history, number, ..rest }
        };
        let Some(twin) = bestiary.values().find(|other| is_twin(other)) else { return Vec::new() };
        let edits = of_each(calls, |call| {
            let is_own = |id: &&Node| id.string().as_ref() == Some(&own.id);
            Some(vec![
                call.file.replace(*call.arguments.iter().find(is_own)?, self.literal(&twin.id)),
            ])
        });
        let summary = say!["make it from ", twin.id.as_str(), ", which has ", flags.to_string()];
        Rewrite::each(&summary, effect, edits)
    }

    pub(crate) fn clear_flags(&self, guard: &Creature, flags: AiFlags) -> Vec<Rewrite> {
        let made = self.siblings(guard);
        let calls = self.spawn_calls(&made);
        let summary = say!["take away its ", flags.to_string()];
        let effect = self.effect_on_line(guard, Share::All, move |_, made| !made.mind.has(flags));
        let argument = of_each(&calls, |call| {
            Some(vec![call.file.take_from_sum(&self.sum_in(call)?, flags)?])
        });
        let mut rewrites = Rewrite::each(&summary, &effect, argument);

        let of_template =
            |template| say!["take ", flags.to_string(), " from the template ", template];
        let in_template = self.in_template(guard, of_template, &effect, |_, sum| {
            sum.and_then(|(file, sum)| file.take_from_sum(sum, flags))
        });
        // Others of its kind may need the flag.
        rewrites.extend(in_template.into_iter().filter(|rewrite| !rewrite.is_wide));

        let statement = of_each(&calls, |call| {
            call.followed_by(|name| if_made(&made, name, calls::clear_flags(name, flags)))
        });
        rewrites.extend(Rewrite::each(&summary, &effect, statement));
        rewrites
    }

    /// `edit` is given the sum that sets the template's flags, if it has one of its own.
    fn in_template<'t>(
        &self,
        guard: &'t Creature,
        summary: impl FnOnce(&'t str) -> Phrase,
        effect: &Effect,
        edit: impl FnOnce(&Template, Option<(ScriptFile, &FlagSum)>) -> Option<TextEdit>,
    ) -> Vec<Rewrite> {
        let id = &guard.nature.template;
        let Some(template) = self.world().bestiary.get(id) else { return Vec::new() };
        let own = template
            .flag_history
            .0
            .last()
            .filter(|set| set.cause == FlagCause::Template(id.clone()));
        let on_its_line =
            own.and_then(|set| set.origin.as_ref()).map(|line| self.files.calls_on(line));
        let in_builder = on_its_line.into_iter().flatten().filter(|call| call.function == "AI");
        // A helper that makes templates is given the flags beside the id.
        let in_helper = self.files.all_calls().filter(|call| call.string(0).as_ref() == Some(id));
        let gives_them = |call: Call<'a>| {
            Some((call.file, self.sum_in(&call).filter(|sum| sum.actual() == template.flags)?))
        };
        let sum = in_builder.chain(in_helper).find_map(gives_them).filter(|_| own.is_some());
        let edit = edit(template, sum.as_ref().map(|(file, sum)| (*file, sum)));
        let is_wide = !self.is_only_for_line_of(template, guard);
        let rewrites = Rewrite::each(&summary(id), effect, edit.map(|edit| vec![edit]));
        rewrites.into_iter().map(|rewrite| Rewrite { is_wide, ..rewrite }).collect()
    }

    /// Gives a template an `:AI()` at the end of its chain.
    fn own_flags(&self, template: &Template, flags: AiFlags) -> Option<TextEdit> {
        let calls = self.files.calls_on(template.origin.as_ref()?);
        let first = calls.iter().find(|call| call.names(&template.id))?;
        let mut chain = first.node.ancestors().filter_map(Node::as_call);
        let method = chain.find(|call| call.name() == "Register")?.callee.child(1)?;
        Some(first.file.prepend(method, format!("AI({}):", flag_sum(flags, FLAG_TABLE))))
    }

    fn is_only_for_line_of(&self, template: &Template, guard: &Creature) -> bool {
        let world = self.world();
        let mut of_its_kind = world.living().filter(|other| other.nature.template == template.id);
        let is_drawn_by_class = world
            .generators
            .iter()
            .any(|generator| generator.classes.intersects(template.class.bit))
            || self.files.all_calls().any(|call| call.function == "GuardianClass");
        // If a helper begins the template, the statement that names it is the one with its flags.
        let flags_line = template.flag_history.0.last().and_then(|set| set.origin.clone());
        let own_lines = [template.origin.clone(), flags_line, spawn_line(guard)];
        // A hook may make one later, and then some other call names it.
        let is_named_elsewhere = self.files.all_calls().any(|call| {
            let Some(statement) = call.node.statement() else { return false };
            let holds = |origin: &Origin| call.file.spans(statement, origin);
            call.string(0).as_ref() == Some(&template.id) && !own_lines.iter().flatten().any(holds)
        });
        !is_named_elsewhere
            && of_its_kind.all(|other| spawn_line(other) == spawn_line(guard))
            && world.bestiary.values().all(|other| other.parent.as_ref() != Some(&template.id))
            && (template.unique || !is_drawn_by_class)
    }

    pub(crate) fn set_enemies(&self, guard: &Creature, classes: Classes) -> Vec<Rewrite> {
        let content = &self.world().content;
        let spared = content.describe_classes(guard.mind.enemy_classes - classes);
        let quote = |name: &str| self.literal(&name.into());
        let list = calls::class_list(classes, content, self.scripts.dialect, quote);
        let made = self.siblings(guard);
        let calls = self.spawn_calls(&made);
        let set_already = calls.first().and_then(|spawn| {
            let file = spawn.file;
            let is_later = |call: &Call| call.node.span().start >= spawn.node.span().end;
            let later = file.calls().into_iter().filter(is_later);
            let next = later.take(3).find(|call| call.function == "SetEnemy")?;
            Some(vec![file.replace(*next.arguments.get(1)?, &list)])
        });
        let statement = of_each(&calls, |call| {
            call.followed_by(|name| if_made(&made, name, calls::set_enemies(name, &list)))
        });
        let left_out = guard.mind.enemy_classes - classes;
        let effect = self.effect_on_line(guard, Share::All, move |_, made| {
            !made.mind.enemy_classes.intersects(left_out)
        });
        let summary = say!["take ", spared, " out of its enemy classes"];
        Rewrite::each(&summary, &effect, [statement, set_already].into_iter().flatten())
    }
}
