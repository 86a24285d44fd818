//! The small tree of one object, and a cursor that reads it by the names in the layout.

use std::{fmt::Write as _, ops::Range};

use watchpost_core::name::Name;

use super::layout::{self, Record};

/// cereal's number for a shared object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ObjectId(pub u32);

/// Where a value is written in the unpacked text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByteSpan {
    pub start: u32,
    pub end: u32,
}

impl ByteSpan {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
pub(super) struct Node {
    pub span: ByteSpan,
    pub line: u32,
    pub value: Value,
}

#[derive(Debug)]
pub(super) enum Value {
    Integer(i64),
    Boolean(bool),
    Text(Name),
    Unused,
    Fields(Vec<Node>),
    List(Vec<Node>),
    Null,
    Shared(ObjectId),
    /// A unique pointer, with its class unless that is the declared one.
    Owned(Option<Name>, Box<Node>),
}

/// A value that is not what the layout says.
#[derive(Debug)]
pub(super) struct Misfit {
    pub cause: String,
    pub offset: u32,
    pub line: u32,
}

pub(super) type Fit<T> = Result<T, Misfit>;

impl Node {
    pub fn view(&self, name: &'static str, record: Option<&'static Record>) -> View<'_> {
        View { node: self, name, record }
    }

    /// The keys from here to the value that starts at `offset`.
    pub fn path_to(&self, offset: u32) -> String {
        let mut path = String::new();
        let mut node = self;
        while node.span.start != offset {
            let children = match &node.value {
                Value::Fields(children) | Value::List(children) => &children[..],
                Value::Owned(_, data) => std::slice::from_ref(&**data),
                _ => &[],
            };
            let Some(index) = children.iter().rposition(|child| child.span.start <= offset) else {
                break;
            };
            let _ = match node.value {
                Value::Fields(_) => write!(path, ".value{index}"),
                Value::List(_) => write!(path, "[{index}]"),
                _ => write!(path, ".ptr_wrapper.data"),
            };
            node = &children[index];
        }
        path
    }
}

/// A node, with what the layout says of it.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub node: &'a Node,
    name: &'static str,
    record: Option<&'static Record>,
}

impl<'a> View<'a> {
    pub fn misfit(self, problem: impl std::fmt::Display) -> Misfit {
        let cause = format!("the {} {problem}", self.name.replace('_', " "));
        Misfit { cause, offset: self.node.span.start, line: self.node.line }
    }

    /// The record's fields. A subclass wraps them in its field 0, to any depth.
    fn fields(self) -> Fit<(&'static Record, &'a [Node])> {
        let Some(record) = self.record else { return Err(self.misfit("has no named fields")) };
        let mut node = self.node;
        while let Value::Fields(fields) = &node.value {
            match fields.first() {
                _ if record.fits(fields.len()) => return Ok((record, fields)),
                Some(base) => node = base,
                None => break,
            }
        }
        Err(self.misfit(format_args!("should have {} fields", record.fields.len())))
    }

    /// A field of the record or of its base classes.
    pub fn get(self, name: &'static str) -> Fit<Self> {
        let (record, fields) = self.fields()?;
        match (record.position(name), record.fields[0].name) {
            (Some(at), _) => Ok(fields[at].view(name, record.fields[at].record)),
            (None, "base") => {
                let base = record.fields[0].record;
                fields[0].view(base.map_or("base", |base| base.name), base).get(name)
            }
            (None, _) => Err(self.misfit(format_args!("has no {name}"))),
        }
    }

    /// A field of `ending`, a record that is laid over the last fields of this one.
    pub fn ending(self, ending: &'static Record, name: &'static str) -> Fit<Self> {
        let (_, fields) = self.fields()?;
        let found = fields.len().checked_sub(ending.fields.len()).zip(ending.position(name));
        let (start, at) = found.ok_or_else(|| self.misfit(format_args!("has no {name}")))?;
        Ok(fields[start + at].view(name, ending.fields[at].record))
    }

    /// The fields after the named ones.
    pub fn rest(self) -> Fit<impl ExactSizeIterator<Item = Self>> {
        let (record, fields) = self.fields()?;
        let (name, holds) = record.rest.as_ref().map_or(("", None), |r| (r.name, r.record));
        Ok(fields[record.fields.len()..].iter().map(move |node| node.view(name, holds)))
    }

    pub fn number<T: TryFrom<i64>>(self) -> Fit<T> {
        match self.node.value {
            Value::Integer(number) => {
                number.try_into().map_err(|_| self.misfit(format_args!("cannot be {number}")))
            }
            _ => Err(self.misfit("should be a whole number")),
        }
    }

    /// A mask, which the game writes signed or unsigned as its C++ type happens to be.
    pub fn bits(self) -> Fit<u32> {
        self.number().or_else(|_| self.number().map(i32::cast_unsigned))
    }

    pub fn span(self) -> ByteSpan {
        self.node.span
    }

    /// The field `name` as a number.
    pub fn int<T: TryFrom<i64>>(self, name: &'static str) -> Fit<T> {
        self.get(name)?.number()
    }

    /// A number that stands for a variant of an enum.
    pub fn variant<T>(self, from_number: impl FnOnce(i64) -> Option<T>) -> Fit<T> {
        let number = self.number()?;
        from_number(number).ok_or_else(|| self.misfit(format_args!("cannot be {number}")))
    }

    /// The game writes some truths as numbers.
    pub fn truth(self) -> Fit<bool> {
        match self.node.value {
            Value::Boolean(truth) => Ok(truth),
            Value::Integer(number) => Ok(number != 0),
            _ => Err(self.misfit("should be true or false")),
        }
    }

    pub fn text(self) -> Fit<Name> {
        match &self.node.value {
            Value::Text(text) => Ok(text.clone()),
            _ => Err(self.misfit("should be a string")),
        }
    }

    pub fn list(self) -> Fit<impl Iterator<Item = Self>> {
        match &self.node.value {
            Value::List(nodes) => Ok(nodes.iter().map(move |node| Self { node, ..self })),
            _ => Err(self.misfit("should be a list")),
        }
    }

    /// A C array.
    pub fn array<const N: usize>(self) -> Fit<[Self; N]> {
        match &self.node.value {
            Value::Fields(nodes) if nodes.len() == N => {
                Ok(std::array::from_fn(|index| nodes[index].view(self.name, None)))
            }
            _ => Err(self.misfit(format_args!("should be {N} values"))),
        }
    }

    pub fn numbers<const N: usize>(self) -> Fit<[i32; N]> {
        let mut numbers = [0; N];
        for (number, view) in numbers.iter_mut().zip(self.array::<N>()?) {
            *number = view.number()?;
        }
        Ok(numbers)
    }

    /// What a shared or weak pointer refers to.
    pub fn shared(self) -> Fit<Option<ObjectId>> {
        match self.node.value {
            Value::Null => Ok(None),
            Value::Shared(id) => Ok(Some(id)),
            _ => Err(self.misfit("should be a shared pointer")),
        }
    }

    /// What a unique pointer holds, and its class (empty for the declared one).
    pub fn owned(self) -> Fit<Option<(&'a str, Self)>> {
        match &self.node.value {
            Value::Null => Ok(None),
            Value::Owned(None, node) => Ok(Some(("", Self { node, ..self }))),
            Value::Owned(Some(class), node) => {
                Ok(Some((class, node.view(self.name, Some(layout::record_of(class))))))
            }
            _ => Err(self.misfit("should be a unique pointer")),
        }
    }

    /// What the unique pointers of a list hold.
    pub fn owned_list(self) -> Fit<Vec<(&'a str, Self)>> {
        self.list()?.filter_map(|pointer| pointer.owned().transpose()).collect()
    }
}
