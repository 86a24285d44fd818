//! Reading a record of any version as the newest.

use serde::{Serialize, de::DeserializeOwned};

use super::{Loaded, SavedHistory, Storable, Version, WpsaveError, container, v1, v2, v3};

/// A record of the newest version, which can be made from its older forms.
pub trait Migrated: Serialize + DeserializeOwned {
    type V1: DeserializeOwned;
    type V2: DeserializeOwned;

    fn from_v1(old: Self::V1) -> Loaded<Self>;

    fn from_v2(old: Self::V2) -> Loaded<Self>;
}

/// Reads an old record as a newer one that has the same bytes. That is so where the only change,
/// however deep inside it, is that enums have gained variants at their ends.
pub fn reread<New: DeserializeOwned>(old: &impl Serialize) -> Loaded<New> {
    container::whole(container::decode_first(&container::encode(old)?)?)
}

impl<R: Migrated> Migrated for Vec<R> {
    type V1 = Vec<R::V1>;
    type V2 = Vec<R::V2>;

    fn from_v1(old: Self::V1) -> Loaded<Self> {
        old.into_iter().map(R::from_v1).collect()
    }

    fn from_v2(old: Self::V2) -> Loaded<Self> {
        old.into_iter().map(R::from_v2).collect()
    }
}

/// A record, and the bytes after it.
pub(crate) fn decode_first<R: Migrated>(version: Version, bytes: &[u8]) -> Loaded<(R, &[u8])> {
    match version {
        Version::V1 => {
            let (old, rest) = container::decode_first(bytes)?;
            Ok((R::from_v1(old)?, rest))
        }
        Version::V2 => {
            let (old, rest) = container::decode_first(bytes)?;
            Ok((R::from_v2(old)?, rest))
        }
        Version::V3 => container::decode_first(bytes),
    }
}

/// The worlds and edits inside it stay encoded in the file's version.
pub(crate) fn read_history<S: Storable>(saved: &SavedHistory) -> Loaded<v3::History> {
    match saved.version {
        Version::V1 => {
            reread(&history::<S>(container::whole(container::decode_first(&saved.bytes)?)?)?)
        }
        Version::V2 | Version::V3 => history_and_setup(&saved.bytes).map(|(history, _)| history),
    }
}

pub(super) fn history_and_setup(bytes: &[u8]) -> Loaded<(v3::History, Option<v3::Setup>)> {
    match container::decode_first(bytes)? {
        (history, []) => Ok((history, None)),
        (history, rest) => Ok((history, Some(container::whole(container::decode_first(rest)?)?))),
    }
}

fn history<S: Storable>(old: v1::History) -> Loaded<v2::History> {
    let intervention = |v1::Intervention { after, at, edits, description }| v2::Intervention {
        after,
        at,
        edits,
        description,
        fingerprints: Vec::new(),
    };
    let mut breakpoints = Vec::new();
    for old in old.breakpoints {
        let migrated = breakpoint::<S>(old)?;
        let parts = S::SPLIT_CHOICES.iter().filter(|(whole, _)| {
            matches!(&migrated.condition, v2::Condition::Takes(name) if **name == **whole)
        });
        let for_part = |&(_, part): &(_, &str)| v2::Breakpoint {
            scope: migrated.scope.clone(),
            condition: v2::Condition::Takes(part.into()),
            enabled: migrated.enabled,
        };
        let added: Vec<_> = parts.map(for_part).collect();
        breakpoints.push(migrated);
        breakpoints.extend(added);
    }
    Ok(v2::History {
        build: None,
        origin: old.origin,
        fingerprints: Vec::new(),
        interventions: old.interventions.into_iter().map(intervention).collect(),
        jumps: Vec::new(),
        branches: old.branches,
        current: old.current,
        now: old.now,
        breakpoints,
    })
}

pub(super) fn breakpoint<S: Storable>(old: v1::Breakpoint) -> Loaded<v2::Breakpoint> {
    use v1::Condition as Old;
    use v2::Condition as New;
    let condition = match old.condition {
        Old::Takes(position) => {
            let name = S::V1_CHOICES.get(usize::from(position));
            New::Takes((*name.ok_or_else(|| WpsaveError::impossible("breakpoint"))?).into())
        }
        Old::Acts => New::Acts,
        Old::FlagChanges(mask) => New::FlagChanges(mask),
        Old::LeavesArea => New::LeavesArea,
        Old::Overruled => New::Overruled,
        Old::Idle(turns) => New::Idle(turns),
        Old::GainsEnemy => New::GainsEnemy,
        Old::HpBelow(hp) => New::HpBelow(hp),
        Old::Dies => New::Dies,
        Old::Expression(source) => New::Expression(source),
    };
    Ok(v2::Breakpoint { scope: old.scope, condition, enabled: old.enabled })
}
