//! Where a creature's flags and post came from.

use watchpost_core::{explanation::Phrase, say, timeline::Field};

use crate::sim::{AiFlags, Creature};

/// The script line or template that last gave the creature this value.
pub(crate) fn provenance(creature: &Creature, field: Field) -> Option<Phrase> {
    let flag_history = &creature.mind.flag_history;
    let (subject, flags, change) = match field {
        Field::Area => {
            let origin = creature.mind.post_origin.clone()?;
            return Some(say!["Its post was set at ", origin, "."]);
        }
        Field::Flag(bit) => {
            let flag = AiFlags::from_bits_retain(1 << bit);
            (flag.to_string(), flag, flag_history.of(flag).next_back()?)
        }
        Field::Flags => {
            let change = flag_history.0.iter().rfind(|change| change.before != change.after)?;
            let added = change.after - change.before;
            let flags = if added.is_empty() { change.before - change.after } else { added };
            (flags.to_string(), flags, change)
        }
        _ => return None,
    };
    Some(say![subject, ": ", change.describe(flags, &creature.nature.template), "."])
}
