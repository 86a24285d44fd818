//! Tables as JSON, for the command line and the window alike.

use serde_json::Value;
use watchpost_core::table::{Datum, Table};

/// An array with an object for each row.
pub fn to_json(table: &Table) -> Value {
    let value = |datum: &Datum| match datum {
        Datum::Text(text) => Value::from(text.as_str()),
        Datum::Integer(number) => Value::from(*number),
        Datum::Real(number) => Value::from(*number),
    };
    let object = |row: &Vec<Datum>| {
        table.columns.iter().copied().zip(row.iter().map(value)).collect::<Value>()
    };
    table.rows.iter().map(object).collect()
}
