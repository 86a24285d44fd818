//! JSON as cereal writes it.

use std::fmt::Write as _;

pub(super) const DEFINED: usize = 1 << 31;
pub(super) const DECLARED: usize = 1 << 30;

#[derive(Clone)]
pub(super) enum Json {
    Scalar(String),
    Object(Vec<(String, Json)>),
    Array(Vec<Json>),
}

macro_rules! scalars {
    ($($type:ty),*) => {$(
        impl From<$type> for Json {
            fn from(value: $type) -> Self {
                Self::Scalar(format!("{value:?}"))
            }
        }
    )*};
}
scalars!(i32, usize, bool, &str);

macro_rules! fields {
    ($($value:expr),* $(,)?) => { positional([$(Json::from($value)),*]) };
}

macro_rules! named {
    ($($key:literal: $value:expr),*) => {
        Json::Object(vec![$(($key.to_owned(), Json::from($value))),*])
    };
}

pub(super) fn positional(values: impl IntoIterator<Item = impl Into<Json>>) -> Json {
    let keyed = values.into_iter().enumerate().map(|(at, v)| (format!("value{at}"), v.into()));
    Json::Object(keyed.collect())
}

pub(super) fn list(values: impl IntoIterator<Item = impl Into<Json>>) -> Json {
    Json::Array(values.into_iter().map(Into::into).collect())
}

pub(super) fn empty() -> Json {
    Json::Array(Vec::new())
}

pub(super) fn null() -> Json {
    named! {"polymorphic_id": 0}
}

pub(super) fn weak(pointer: Json) -> Json {
    named! {"locked_ptr": pointer}
}

pub(super) fn valid(data: Json) -> Json {
    named! {"valid": 1, "data": data}
}

pub(super) fn unique(data: Json) -> Json {
    named! {"ptr_wrapper": valid(data)}
}

impl Json {
    pub(crate) fn to_text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, 0);
        text
    }

    fn write(&self, text: &mut String, depth: usize) {
        let (brackets, entries): (_, Vec<_>) = match self {
            Self::Scalar(scalar) => return text.push_str(scalar),
            Self::Object(fields) => {
                (['{', '}'], fields.iter().map(|(key, v)| (format!("\"{key}\": "), v)).collect())
            }
            Self::Array(values) => {
                (['[', ']'], values.iter().map(|v| (String::new(), v)).collect())
            }
        };
        text.push(brackets[0]);
        for (index, (key, value)) in entries.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            let _ = write!(text, "{comma}\n{}{key}", "    ".repeat(depth + 1));
            value.write(text, depth + 1);
        }
        if !entries.is_empty() {
            let _ = write!(text, "\n{}", "    ".repeat(depth));
        }
        text.push(brackets[1]);
    }
}

pub(super) use {fields, named};

/// The classes that have been named, and the guids of the objects that have been defined.
#[derive(Default)]
pub(super) struct Archive {
    classes: Vec<&'static str>,
    pub defined: Vec<usize>,
}

impl Archive {
    /// A class is named before the object's data, which may name others.
    pub(super) fn pointer<W: AsMut<Self>>(
        writer: &mut W,
        class: &'static str,
        wrapper: impl FnOnce(&mut W) -> Json,
    ) -> Json {
        let classes = &mut writer.as_mut().classes;
        if let Some(index) = classes.iter().position(|&known| known == class) {
            return named! {"polymorphic_id": index + 1, "ptr_wrapper": wrapper(writer)};
        }
        classes.push(class);
        let id = DEFINED + classes.len();
        named! {"polymorphic_id": id, "polymorphic_name": class, "ptr_wrapper": wrapper(writer)}
    }

    pub(super) fn shared<W: AsMut<Self>>(
        writer: &mut W,
        class: &'static str,
        guid: usize,
        data: impl FnOnce(&mut W) -> Json,
    ) -> Json {
        Self::pointer(writer, class, |writer| {
            let defined = &mut writer.as_mut().defined;
            if let Some(index) = defined.iter().position(|&known| known == guid) {
                return named! {"id": index + 1};
            }
            defined.push(guid);
            let id = DEFINED + defined.len();
            named! {"id": id, "data": data(writer)}
        })
    }
}
