//! The link between the engine's types and their records, and how the standard types make it.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    ops::Range,
    sync::Arc,
};

use super::{Loaded, WpsaveError};

/// A type that is kept in a save as the record `R`.
pub trait Stored<R>: Sized {
    fn store(&self) -> R;

    fn load(record: R) -> Loaded<Self>;
}

macro_rules! stored_as_themselves {
    ($($type:ty),*) => {
        crate::stored_as! { $($type as $type: |value| *value, Some;)* }
    };
}
stored_as_themselves!(bool, char, u8, u16, u32, u64, i32, i64, f64);

macro_rules! stored_as_lists {
    ($($sequence:ident $($bound:ident)?),*) => {$(
        impl<R, T: Stored<R> $(+ $bound)?> Stored<Vec<R>> for $sequence<T> {
            fn store(&self) -> Vec<R> {
                self.iter().map(T::store).collect()
            }

            fn load(record: Vec<R>) -> Loaded<Self> {
                record.into_iter().map(T::load).collect()
            }
        }
    )*};
}
stored_as_lists!(Vec, VecDeque, BTreeSet Ord);

impl<R, T: Stored<R>, const N: usize> Stored<Vec<R>> for [T; N] {
    fn store(&self) -> Vec<R> {
        self.iter().map(T::store).collect()
    }

    fn load(record: Vec<R>) -> Loaded<Self> {
        let list = Vec::<T>::load(record)?;
        list.try_into().map_err(|_| WpsaveError::damaged("a list has the wrong length"))
    }
}

impl<KR, VR, K: Stored<KR> + Ord, V: Stored<VR>> Stored<Vec<(KR, VR)>> for BTreeMap<K, V> {
    fn store(&self) -> Vec<(KR, VR)> {
        self.iter().map(|(key, value)| (key.store(), value.store())).collect()
    }

    fn load(record: Vec<(KR, VR)>) -> Loaded<Self> {
        record.into_iter().map(<(K, V)>::load).collect()
    }
}

impl<AR, BR, A: Stored<AR>, B: Stored<BR>> Stored<(AR, BR)> for (A, B) {
    fn store(&self) -> (AR, BR) {
        (self.0.store(), self.1.store())
    }

    fn load((first, second): (AR, BR)) -> Loaded<Self> {
        Ok((A::load(first)?, B::load(second)?))
    }
}

impl<R, T: Stored<R>> Stored<(R, R)> for Range<T> {
    fn store(&self) -> (R, R) {
        (self.start.store(), self.end.store())
    }

    fn load((start, end): (R, R)) -> Loaded<Self> {
        Ok(T::load(start)?..T::load(end)?)
    }
}

impl<R, T: Stored<R>> Stored<Option<R>> for Option<T> {
    fn store(&self) -> Option<R> {
        self.as_ref().map(T::store)
    }

    fn load(record: Option<R>) -> Loaded<Self> {
        record.map(T::load).transpose()
    }
}

impl<R, ER, T: Stored<R>, E: Stored<ER>> Stored<Result<R, ER>> for Result<T, E> {
    fn store(&self) -> Result<R, ER> {
        self.as_ref().map(T::store).map_err(E::store)
    }

    fn load(record: Result<R, ER>) -> Loaded<Self> {
        Ok(match record {
            Ok(value) => Ok(T::load(value)?),
            Err(error) => Err(E::load(error)?),
        })
    }
}

impl<R, T: Stored<R>> Stored<R> for Arc<T> {
    fn store(&self) -> R {
        T::store(self)
    }

    fn load(record: R) -> Loaded<Self> {
        T::load(record).map(Self::new)
    }
}
