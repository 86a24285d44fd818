//! Rows and columns, for the terminal, the window and export alike.

use std::{collections::BTreeMap, fmt};

use serde::{Serialize, Serializer};

use crate::name::{Name, decode_text};

/// One cell of a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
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

/// Rows under named columns, for printing or export.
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
    #[expect(clippy::missing_panics_doc, reason = "a table is never ragged")]
    pub fn to_csv(&self) -> String {
        let mut format = csv::WriterBuilder::new();
        // Spreadsheets in some countries split at a semicolon. As the mark of a comment, it is quoted.
        format.terminator(csv::Terminator::CRLF).comment(Some(b';'));
        let mut csv = format.from_writer(Vec::new());
        let header = self.columns.iter().map(|&column| column.into()).collect();
        for row in [&header].into_iter().chain(&self.rows) {
            csv.write_record(row.iter().map(csv_field)).expect("every row has every column");
        }
        decode_text(&csv.into_inner().expect("it writes to memory"))
    }
}

/// A table is a list with an object for each row.
impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = |row| self.columns.iter().zip(row).collect::<BTreeMap<_, &Datum>>();
        serializer.collect_seq(self.rows.iter().map(object))
    }
}

fn csv_field(datum: &Datum) -> String {
    let text = match datum {
        Datum::Integer(number) => return number.to_string(),
        Datum::Real(number) => return number.to_string(),
        Datum::Text(text) => text.replace(char::is_control, "\u{FFFD}"),
    };
    // A spreadsheet would run such a name as a formula; the apostrophe keeps it text.
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
