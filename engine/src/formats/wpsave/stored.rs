//! The link between the format's own types and the engine's.
//!
//! Each declaration names every field and its type, in the order of the file. So a change to the
//! engine stops the build here, instead of quietly changing what a save means.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use serde::{Serialize, de::DeserializeOwned};

use super::WpsaveError;
use crate::{
    dice::Dice,
    name::{Name, Origin},
    rng::Rng,
    simulation::{ActorId, Turn},
};

pub type Loaded<T> = Result<T, WpsaveError>;

pub trait Stored: Sized {
    type Record: Serialize + DeserializeOwned;

    fn store(&self) -> Self::Record;

    fn load(record: Self::Record) -> Loaded<Self>;
}

pub type RecordOf<T> = <T as Stored>::Record;

/// Declares a record for each struct.
macro_rules! records {
    ($($type:ty { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        const _: () = {
            use $crate::formats::wpsave::stored::{Loaded, RecordOf, Stored};

            #[derive(serde::Serialize, serde::Deserialize)]
            pub struct Record { $($field: RecordOf<$kind>),* }

            impl Stored for $type {
                type Record = Record;

                fn store(&self) -> Record {
                    let Self { $($field),* } = self;
                    Record { $($field: <$kind as Stored>::store($field)),* }
                }

                fn load(record: Record) -> Loaded<Self> {
                    Ok(Self { $($field: <$kind as Stored>::load(record.$field)?),* })
                }
            }
        };
    )*};
}
pub(crate) use records;

/// Declares a record for each enum. A tuple variant names its fields too: `Call(callee: Callee)`.
/// A variant's number in the file is its place in the declaration, so add new ones at the end.
macro_rules! choices {
    ($($type:ty { $($variant:ident $(($($item:ident: $item_kind:ty),*))? $({ $($field:ident: $kind:ty),* })?),* $(,)? })*) => {$(
        const _: () = {
            use $crate::formats::wpsave::stored::{self, Loaded, Stored};

            #[derive(serde::Serialize, serde::Deserialize)]
            pub enum Record {
                $($variant $(($(stored::RecordOf<$item_kind>),*))? $({ $($field: stored::RecordOf<$kind>),* })?),*
            }

            impl stored::Stored for $type {
                type Record = Record;

                fn store(&self) -> Record {
                    match self {$(
                        Self::$variant $(($($item),*))? $({ $($field),* })? => Record::$variant
                            $(($(<$item_kind as Stored>::store($item)),*))?
                            $({ $($field: <$kind as Stored>::store($field)),* })?
                    ),*}
                }

                fn load(record: <Self as Stored>::Record) -> Loaded<Self> {
                    Ok(match record {$(
                        Record::$variant $(($($item),*))? $({ $($field),* })? => Self::$variant
                            $(($(<$item_kind as Stored>::load($item)?),*))?
                            $({ $($field: <$kind as Stored>::load($field)?),* })?
                    ),*})
                }
            }
        };
    )*};
}
pub(crate) use choices;

/// Stores each type as another. The second function gives `None` for a value that cannot be.
macro_rules! stored_as {
    ($($type:ty as $kind:ty: $store:expr, $load:expr;)*) => {$(
        const _: () = {
            use $crate::formats::wpsave::{WpsaveError, stored::{Loaded, RecordOf, Stored}};

            impl Stored for $type {
                type Record = RecordOf<$kind>;

                fn store(&self) -> Self::Record {
                    let store: fn(&Self) -> $kind = $store;
                    store(self).store()
                }

                fn load(record: Self::Record) -> Loaded<Self> {
                    let load: fn($kind) -> Option<Self> = $load;
                    load(Stored::load(record)?).ok_or_else(|| WpsaveError::damaged(concat!("it holds an impossible ", stringify!($type))))
                }
            }
        };
    )*};
}
pub(crate) use stored_as;

/// Stores each newtype as what it wraps.
macro_rules! newtypes {
    ($($type:ident($kind:ty)),* $(,)?) => {
        $crate::formats::wpsave::stored::stored_as! { $($type as $kind: |it| Clone::clone(&it.0), |inner| Some($type(inner));)* }
    };
}
pub(crate) use newtypes;

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            type Record = Self;

            fn store(&self) -> Self {
                Clone::clone(self)
            }

            fn load(record: Self) -> Loaded<Self> {
                Ok(record)
            }
        }
    )*};
}
plain!(bool, char, u8, u16, u32, u64, u128, i32, i64, f32, f64, String);

macro_rules! sequences {
    ($($sequence:ident $($bound:ident)?),*) => {$(
        impl<T: Stored $(+ $bound)?> Stored for $sequence<T> {
            type Record = Vec<T::Record>;

            fn store(&self) -> Self::Record {
                self.iter().map(T::store).collect()
            }

            fn load(record: Self::Record) -> Loaded<Self> {
                record.into_iter().map(T::load).collect()
            }
        }
    )*};
}
sequences!(Vec, VecDeque, BTreeSet Ord);

impl<T: Stored, const N: usize> Stored for [T; N] {
    type Record = Vec<T::Record>;

    fn store(&self) -> Self::Record {
        self.iter().map(T::store).collect()
    }

    fn load(record: Self::Record) -> Loaded<Self> {
        Vec::load(record)?
            .try_into()
            .map_err(|_| WpsaveError::damaged("a list has the wrong length"))
    }
}

impl<K: Stored + Ord, V: Stored> Stored for BTreeMap<K, V> {
    type Record = Vec<(K::Record, V::Record)>;

    fn store(&self) -> Self::Record {
        self.iter().map(|(key, value)| (key.store(), value.store())).collect()
    }

    fn load(record: Self::Record) -> Loaded<Self> {
        record.into_iter().map(<(K, V)>::load).collect()
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type Record = (A::Record, B::Record);

    fn store(&self) -> Self::Record {
        (self.0.store(), self.1.store())
    }

    fn load((a, b): Self::Record) -> Loaded<Self> {
        Ok((A::load(a)?, B::load(b)?))
    }
}

impl<T: Stored> Stored for Option<T> {
    type Record = Option<T::Record>;

    fn store(&self) -> Self::Record {
        self.as_ref().map(T::store)
    }

    fn load(record: Self::Record) -> Loaded<Self> {
        record.map(T::load).transpose()
    }
}

impl<T: Stored, E: Stored> Stored for Result<T, E> {
    type Record = Result<T::Record, E::Record>;

    fn store(&self) -> Self::Record {
        self.as_ref().map(T::store).map_err(E::store)
    }

    fn load(record: Self::Record) -> Loaded<Self> {
        Ok(match record {
            Ok(value) => Ok(T::load(value)?),
            Err(error) => Err(E::load(error)?),
        })
    }
}

macro_rules! pointers {
    ($($pointer:ident),*) => {$(
        impl<T: Stored> Stored for $pointer<T> {
            type Record = Box<T::Record>;

            fn store(&self) -> Self::Record {
                Box::new(T::store(self))
            }

            fn load(record: Self::Record) -> Loaded<Self> {
                T::load(*record).map(Self::new)
            }
        }
    )*};
}
pointers!(Arc, Box);

newtypes!(ActorId(u32), Turn(u64));

stored_as! {
    usize as u64: |it| *it as u64, |number| number.try_into().ok();
    Name as String: |it| it.as_str().to_owned(), |text| Some(text.into());
    Rng as u128: Rng::state, |state| Some(Rng::from_state(state));
    Dice as (i64, (i64, i64)): |it| (it.count, (it.sides, it.bonus)), |(count, (sides, bonus))| {
        [count, sides, bonus].iter().all(|&figure| i32::try_from(figure).is_ok()).then(|| Dice::new(count, sides, bonus))
    };
}

records! {
    Origin { file: Name, line: u32 }
}
