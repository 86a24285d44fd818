//! Converts the types that serve every game to and from the newest records.

use std::path::{Path, PathBuf};

use super::{Loaded, Stored, WpsaveError, v2, v3};
use crate::{
    debugging::Trigger,
    dice::Dice,
    experiment::{Grouping, Setup, Subject},
    explanation::{Phrase, Span, Who},
    files::with_slashes,
    hash::Fingerprint,
    lua::{FunctionId, Number, Script},
    name::{Name, Origin},
    rng::Rng,
    scenario::Scenario,
    simulation::{ActorId, Choice, Simulation, Spot, Turn},
    stored_as, stored_enums, stored_newtypes, stored_structs,
    timeline::{Bookmark, BranchId, Breakpoint, Condition, Filter, Mark, Moment, Position, Scope},
};

stored_newtypes!(
    ActorId(u32),
    BranchId(u32),
    Fingerprint(u32),
    FunctionId(u32),
    Number(u64),
    Turn(u64)
);

stored_as! {
    usize as u64: |number| *number as u64, |number| number.try_into().ok();
    String as v2::Text: |text| text.as_str().into(), |text| Some(text.0);
    Name as v2::Text: |name| name.as_str().into(), |text| Some(text.0.into());
    Rng as u128: Rng::state, |state| Some(Rng::from_state(state));
    // The limit is far beyond any run, and far from overflowing.
    Moment as u64: |moment| moment.0, |steps| (steps < 1 << 56).then_some(Self(steps));
    Phrase as v2::Phrase: |phrase| phrase.spans().iter().map(Span::store).collect(),
        |spans| spans.into_iter().map(|span| Span::load(span).ok()).collect();
    Dice as v2::Dice: |&Dice { count, sides, bonus }| v2::Dice { count, sides, bonus },
        |v2::Dice { count, sides, bonus }| {
            let fits = [count, sides, bonus].iter().all(|&figure| i32::try_from(figure).is_ok());
            fits.then(|| Dice::new(count, sides, bonus))
        };
}

stored_structs! {
    v2;
    Origin { file, line }
    Who { id, name }
    Spot { map, x, y }
    Position { at, is_fresh }
    Mark { moment, turn, actions }
    Bookmark { at, name }
    Filter { name, flags, with_area, map }
}

stored_enums! {
    v2;
    Span { Text(text), Actor(who), Spot(spot), Turn(turn), Origin(origin) }
    Scope { One(actor), All(filter) }
    Grouping { Group, Template }
}

stored_structs! {
    v3;
    Setup { subject, seeds, first_seed, turns, by, location, variations, measures }
}

stored_enums! {
    v3;
    Subject { FromStart, FromNow, Duel(sides), Simulation { id, arguments }, Scenario(scenario) }
    Trigger { Line { at, condition }, Error, Hook(function), Change(name) }
}

impl Stored<v3::Scenario> for Box<Scenario> {
    fn store(&self) -> v3::Scenario {
        // A save is passed around, so it must not tell where its author keeps things.
        let shared = |path: &Path| match path.file_name() {
            Some(name) if path.has_root() => with_slashes(name.as_ref()),
            _ => with_slashes(path),
        };
        let path = self.path.as_deref().map(|path| shared(path).store());
        v3::Scenario { text: self.to_string().store(), path }
    }

    fn load(record: v3::Scenario) -> Loaded<Self> {
        let path = record.path.map(|path| PathBuf::from(path.0));
        let script = Script::new(record.text.0.into_bytes());
        let read = Scenario::read(path.as_deref().unwrap_or(Path::new("scenario")), &script);
        Ok(Self::new(Scenario { path, ..read.map_err(WpsaveError::damaged)? }))
    }
}

/// A choice is stored by its name, which only the game knows.
impl Breakpoint {
    pub(crate) fn store<S: Simulation>(&self) -> v3::Breakpoint {
        let condition = match &self.condition {
            Condition::Takes(choice) => v3::Condition::Takes(choice.name::<S>().into()),
            Condition::Acts => v3::Condition::Acts,
            Condition::FlagChanges(mask) => v3::Condition::FlagChanges(*mask),
            Condition::LeavesArea => v3::Condition::LeavesArea,
            Condition::Overruled => v3::Condition::Overruled,
            Condition::Idle(turns) => v3::Condition::Idle(*turns),
            Condition::GainsEnemy => v3::Condition::GainsEnemy,
            Condition::HpBelow(hp) => v3::Condition::HpBelow(*hp),
            Condition::Dies => v3::Condition::Dies,
            Condition::Expression(source) => v3::Condition::Expression(source.store()),
            Condition::Script(trigger) => v3::Condition::Script(trigger.store()),
        };
        v3::Breakpoint { scope: self.scope.store(), condition, enabled: self.enabled }
    }

    pub(crate) fn load<S: Simulation>(record: v3::Breakpoint) -> Loaded<Self> {
        let condition = match record.condition {
            v3::Condition::Takes(name) => Condition::Takes(
                Choice::named::<S>(&name).ok_or_else(|| WpsaveError::impossible("breakpoint"))?,
            ),
            v3::Condition::Acts => Condition::Acts,
            v3::Condition::FlagChanges(mask) => Condition::FlagChanges(mask),
            v3::Condition::LeavesArea => Condition::LeavesArea,
            v3::Condition::Overruled => Condition::Overruled,
            v3::Condition::Idle(turns) => Condition::Idle(turns),
            v3::Condition::GainsEnemy => Condition::GainsEnemy,
            v3::Condition::HpBelow(hp) => Condition::HpBelow(hp),
            v3::Condition::Dies => Condition::Dies,
            v3::Condition::Expression(source) => Condition::Expression(source.0),
            v3::Condition::Script(trigger) => Condition::Script(Stored::load(trigger)?),
        };
        Ok(Self { scope: Stored::load(record.scope)?, condition, enabled: record.enabled })
    }
}
