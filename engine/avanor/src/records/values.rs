//! Converts Lua's values to and from the newest records.

use watchpost_core::{
    lua::{HandleKind, Value},
    wpsave::{Loaded, Stored, WpsaveError},
};

use super::v3::{self, Token};
use crate::lua::handles;

const MAX_TABLE_DEPTH: usize = 16;

impl Stored<v3::Value> for Value {
    fn store(&self) -> v3::Value {
        let mut tokens = Vec::new();
        flatten(self, &mut tokens);
        v3::Value(tokens)
    }

    fn load(record: v3::Value) -> Loaded<Self> {
        assemble(&mut record.0.into_iter(), 0)
    }
}

fn flatten(value: &Value, tokens: &mut Vec<Token>) {
    tokens.push(match value {
        Value::Nil => Token::Nil,
        Value::Bool(value) => Token::Bool(*value),
        Value::Number(number) => Token::Number(number.store()),
        Value::Text(text) => Token::Text(text.store()),
        Value::Bytes(bytes) => Token::Bytes(bytes.to_vec()),
        Value::Table(entries) => Token::Table(entries.len().store()),
        Value::Handle(handle) => Token::Handle(handle.store()),
        Value::Function(id) => Token::Function(id.store()),
        Value::Elided => Token::Elided,
    });
    for (key, value) in value.entries() {
        flatten(key, tokens);
        flatten(value, tokens);
    }
}

fn assemble(tokens: &mut impl Iterator<Item = Token>, depth: usize) -> Loaded<Value> {
    let (Some(token), ..MAX_TABLE_DEPTH) = (tokens.next(), depth) else {
        return Err(WpsaveError::impossible("Lua value"));
    };
    Ok(match token {
        Token::Nil => Value::Nil,
        Token::Bool(value) => Value::Bool(value),
        Token::Number(number) => Value::Number(Stored::load(number)?),
        Token::Text(text) => Value::Text(Stored::load(text)?),
        Token::Bytes(bytes) => Value::string(&bytes),
        Token::Table(length) => {
            let entries = (0..length)
                .map(|_| Ok((assemble(tokens, depth + 1)?, assemble(tokens, depth + 1)?)));
            Value::Table(entries.collect::<Loaded<_>>()?)
        }
        Token::Handle(handle) => Value::Handle(Stored::load(handle)?),
        Token::Function(id) => Value::Function(Stored::load(id)?),
        Token::Elided => Value::Elided,
    })
}

impl Stored<v3::HandleKind> for HandleKind {
    fn store(&self) -> v3::HandleKind {
        match *self {
            handles::CREATURE => v3::HandleKind::Creature,
            handles::MIND => v3::HandleKind::Mind,
            handles::ITEM => v3::HandleKind::Item,
            handles::LOCATION => v3::HandleKind::Location,
            handles::OBJECT => v3::HandleKind::Object,
            handles::DRAFT => v3::HandleKind::Draft,
            handles::NULL => v3::HandleKind::NullPointer,
            _ => unreachable!("a test stores every kind in `handles::ALL`"),
        }
    }

    fn load(record: v3::HandleKind) -> Loaded<Self> {
        Ok(match record {
            v3::HandleKind::Creature => handles::CREATURE,
            v3::HandleKind::Mind => handles::MIND,
            v3::HandleKind::Item => handles::ITEM,
            v3::HandleKind::Location => handles::LOCATION,
            v3::HandleKind::Object => handles::OBJECT,
            v3::HandleKind::Draft => handles::DRAFT,
            v3::HandleKind::NullPointer => handles::NULL,
        })
    }
}
