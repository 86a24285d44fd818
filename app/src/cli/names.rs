//! Lets the names in every option be written in any letter case, and with spaces after commas.

use std::ffi::{OsStr, OsString};

use clap::{
    Arg, Command,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
    error::ErrorKind,
};
use strum::IntoEnumIterator;
use watchpost_core::name::is_named;

/// Makes every option that has a fixed set of values take them in any case, in every subcommand.
pub(super) fn in_any_case(command: Command) -> Command {
    let relax = |arg: Arg| {
        let has_names = arg.get_action().takes_values() && !arg.get_possible_values().is_empty();
        arg.ignore_case(has_names)
    };
    command.mut_args(relax).mut_subcommands(in_any_case)
}

/// Puts together a list that the shell has split at its spaces, as in `--kind death, flee`.
pub(super) fn join_lists(
    command: &Command,
    words: impl Iterator<Item = OsString>,
) -> Vec<OsString> {
    let commands = || command.get_subcommands().chain([command]);
    let takes_list = |word: &str| {
        let option = word.strip_prefix("--").and_then(|rest| rest.split('=').next());
        let is_list = |arg: &Arg| arg.get_value_delimiter().is_some() || arg.get_id() == "rules";
        let mut args = commands().flat_map(Command::get_arguments);
        option.is_some() && args.any(|arg| arg.get_long() == option && is_list(arg))
    };
    let mut joined = Vec::<OsString>::new();
    for word in words {
        let mut earlier = joined.iter().rev().map(|word| word.to_string_lossy());
        let continues_list = earlier.next().is_some_and(|last| {
            let is_value = |option: &str| takes_list(option) && !option.contains('=');
            last.ends_with(',')
                && (takes_list(&last) || earlier.next().is_some_and(|option| is_value(&option)))
        });
        match joined.last_mut() {
            Some(list) if continues_list && !word.as_encoded_bytes().starts_with(b"-") => {
                list.push(word);
            }
            _ => joined.push(word),
        }
    }
    joined
}

/// Parses a variant by its name, which may have spaces around it.
pub(super) fn one_of<T>(name: fn(T) -> &'static str) -> OneOf<T> {
    OneOf { name }
}

#[derive(Clone)]
pub(super) struct OneOf<T> {
    name: fn(T) -> &'static str,
}

impl<T: IntoEnumIterator> OneOf<T> {
    fn names(&self) -> impl Iterator<Item = &'static str> {
        T::iter().map(self.name)
    }
}

impl<T: IntoEnumIterator + Copy + Send + Sync + 'static> TypedValueParser for OneOf<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        let written = value.to_string_lossy();
        let found = T::iter().find(|&one| is_named((self.name)(one), &written));
        found.ok_or_else(|| {
            // Clap's own refusal lists the names, and suggests the nearest.
            let strict = PossibleValuesParser::new(self.names());
            let refusal = strict.parse_ref(command, arg, written.trim().as_ref()).err();
            refusal.unwrap_or_else(|| clap::Error::new(ErrorKind::InvalidValue))
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names().map(PossibleValue::new)))
    }
}
