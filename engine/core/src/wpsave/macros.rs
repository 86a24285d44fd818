//! Short ways to implement [`Stored`](super::Stored).
//!
//! Each names every field or variant, so a change to the engine's type stops the build until the
//! format has been given the same change.

/// Implements storing for structs that have the name and the fields of their record. Its first argument
/// is the records' module.
#[macro_export]
macro_rules! stored_structs {
    ($records:ident; $($name:ident { $($field:ident),* $(,)? })*) => {$(
        impl $crate::wpsave::Stored<$records::$name> for $name {
            fn store(&self) -> $records::$name {
                let Self { $($field),* } = self;
                $records::$name { $($field: $crate::wpsave::Stored::store($field)),* }
            }

            fn load(record: $records::$name) -> $crate::wpsave::Loaded<Self> {
                Ok(Self { $($field: $crate::wpsave::Stored::load(record.$field)?),* })
            }
        }
    )*};
}

/// The same for enums. A tuple variant gives its fields names too: `Call(callee)`.
#[macro_export]
macro_rules! stored_enums {
    ($records:ident; $($name:ident { $($variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)? })*) => {$(
        impl $crate::wpsave::Stored<$records::$name> for $name {
            fn store(&self) -> $records::$name {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => $records::$name::$variant
                        $(($($crate::wpsave::Stored::store($item)),*))?
                        $({ $($field: $crate::wpsave::Stored::store($field)),* })?
                ),*}
            }

            fn load(record: $records::$name) -> $crate::wpsave::Loaded<Self> {
                Ok(match record {$(
                    $records::$name::$variant $(($($item),*))? $({ $($field),* })? => Self::$variant
                        $(($($crate::wpsave::Stored::load($item)?),*))?
                        $({ $($field: $crate::wpsave::Stored::load($field)?),* })?
                ),*})
            }
        }
    )*};
}

/// Stores each type through two functions. The second gives `None` for a value that cannot be.
#[macro_export]
macro_rules! stored_as {
    ($($type:ty as $record:ty: $store:expr, $load:expr;)*) => {$(
        impl $crate::wpsave::Stored<$record> for $type {
            fn store(&self) -> $record {
                let store: fn(&Self) -> $record = $store;
                store(self)
            }

            fn load(record: $record) -> $crate::wpsave::Loaded<Self> {
                let load: fn($record) -> Option<Self> = $load;
                load(record).ok_or_else(|| $crate::wpsave::WpsaveError::impossible(stringify!($type)))
            }
        }
    )*};
}

/// Stores each newtype as what it wraps. In brackets is the record of that.
#[macro_export]
macro_rules! stored_newtypes {
    ($($name:ident($record:ty)),* $(,)?) => {$(
        impl $crate::wpsave::Stored<$record> for $name {
            fn store(&self) -> $record {
                $crate::wpsave::Stored::store(&self.0)
            }

            fn load(record: $record) -> $crate::wpsave::Loaded<Self> {
                $crate::wpsave::Stored::load(record).map(Self)
            }
        }
    )*};
}
