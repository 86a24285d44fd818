//! Rows and columns, for the terminal, the window and export alike.

use std::fmt;

use crate::name::Name;

#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Text(String),
    Integer(i64),
    Real(f64),
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Integer(number) => number.fmt(f),
            Self::Real(number) => write!(f, "{number:.2}"),
        }
    }
}

macro_rules! data {
    ($($type:ty => |$value:ident| $datum:expr),* $(,)?) => {$(
        impl From<$type> for Datum {
            fn from($value: $type) -> Self {
                $datum
            }
        }
    )*};
}
data!(
    String => |text| Self::Text(text),
    &str => |text| Self::Text(text.to_owned()),
    &Name => |name| Self::Text(name.to_string()),
    i64 => |number| Self::Integer(number),
    u32 => |number| Self::Integer(number.into()),
    u64 => |number| Self::Integer(number.try_into().unwrap_or(i64::MAX)),
    usize => |count| Self::Integer(count.try_into().unwrap_or(i64::MAX)),
    f64 => |number| Self::Real(number),
);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Datum>>,
}

impl Table {
    pub fn new(
        columns: impl IntoIterator<Item = &'static str>,
        rows: impl IntoIterator<Item = impl Into<Vec<Datum>>>,
    ) -> Self {
        Self {
            columns: columns.into_iter().collect(),
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }

    /// RFC 4180, with numbers in full and no control characters.
    pub fn to_csv(&self) -> String {
        let header = self.columns.iter().map(|&column| column.into()).collect();
        let line =
            |row: &Vec<Datum>| row.iter().map(csv_field).collect::<Vec<_>>().join(",") + "\r\n";
        [&header].into_iter().chain(&self.rows).map(line).collect()
    }
}

fn csv_field(datum: &Datum) -> String {
    let text = match datum {
        Datum::Integer(number) => return number.to_string(),
        Datum::Real(number) => return number.to_string(),
        Datum::Text(text) => text.replace(char::is_control, "\u{FFFD}"),
    };
    // A spreadsheet would run such a name as a formula; the apostrophe keeps it text.
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains(['"', ',', ';']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
