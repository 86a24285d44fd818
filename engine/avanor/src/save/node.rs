//! The small tree of one object, and a cursor that reads it by the names in the layout.

use std::{fmt::Write as _, ops::Range};

use watchpost_core::name::Name;

use super::{
    interleaved::locate,
    layout::{Field, Kind, Layout, Record, Shape},
};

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
    Bytes(Vec<u8>),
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
    pub(super) fn view(&self, layout: &'static Layout, kind: Kind) -> View<'_> {
        let name = layout.record(kind).map_or("object", |record| record.name);
        View { node: self, layout, name, shape: Shape::Is(kind) }
    }

    /// The keys from here to the value that starts at `offset`.
    pub(crate) fn path_to(&self, offset: u32) -> String {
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
    node: &'a Node,
    pub layout: &'static Layout,
    name: &'static str,
    pub shape: Shape,
}

impl<'a> View<'a> {
    pub(crate) fn misfit(self, problem: impl std::fmt::Display) -> Misfit {
        let cause = format!("the {} {problem}", self.name.replace('_', " "));
        Misfit { cause, offset: self.node.span.start, line: self.node.line }
    }

    pub(crate) fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Whether this version has a number here, where another has an id.
    pub(super) fn is_number(self) -> bool {
        self.shape == Shape::Int
    }

    fn child(self, node: &'a Node, field: &Field) -> Self {
        let base = (field.name == "base").then(|| self.layout.record_in(field.shape)).flatten();
        Self { node, name: base.map_or(field.name, |base| base.name), shape: field.shape, ..self }
    }

    /// The record's fields. A subclass wraps them in its field 0, to any depth.
    fn fields(self) -> Fit<(&'static Record, &'a [Node])> {
        let Some(record) = self.layout.record_in(self.shape) else {
            return Err(self.misfit("has no named fields"));
        };
        let mut node = self.node;
        while let Value::Fields(fields) = &node.value {
            match fields.first() {
                _ if record.fits(fields.len()) => return Ok((record, fields)),
                Some(base) => node = base,
                None => break,
            }
        }
        let least = if record.rest.is_some() { "at least " } else { "" };
        Err(self.misfit(format_args!("should have {least}{} fields", record.fields.len())))
    }

    /// A field of the record or of its base classes, if this version has it.
    pub(super) fn find(self, name: &'static str) -> Fit<Option<Self>> {
        let (record, fields) = self.fields()?;
        match record.position(name) {
            Some(at) => {
                Ok(Some(self.child(&fields[locate(record, fields, at)], &record.fields[at])))
            }
            None if record.base().is_some() => self.child(&fields[0], &record.fields[0]).find(name),
            None => Ok(None),
        }
    }

    pub(super) fn get(self, name: &'static str) -> Fit<Self> {
        self.find(name)?.ok_or_else(|| self.misfit(format_args!("has no {name}")))
    }

    /// A field of `ending`, a record that is laid over the last fields of this one.
    pub(super) fn ending(self, ending: Kind, name: &'static str) -> Fit<Self> {
        let (_, fields) = self.fields()?;
        let found = self.layout.record(ending).and_then(|ending| {
            let start = fields.len().checked_sub(ending.fields.len())?;
            let at = ending.position(name)?;
            Some(self.child(&fields[start + at], &ending.fields[at]))
        });
        found.ok_or_else(|| self.misfit(format_args!("has no {name}")))
    }

    /// The record's own fields, named or not.
    pub(crate) fn each_field(self) -> Fit<impl Iterator<Item = Self>> {
        let (record, fields) = self.fields()?;
        Ok((0..fields.len()).filter_map(move |at| {
            Some(self.child(fields.get(locate(record, fields, at))?, record.field(at)?))
        }))
    }

    /// The fields after the named ones.
    pub(super) fn rest(self) -> Fit<impl ExactSizeIterator<Item = Self>> {
        let (record, fields) = self.fields()?;
        let field = record.rest.as_ref().unwrap_or(&Field { name: "", shape: Shape::Any });
        Ok(fields[record.fields.len()..].iter().map(move |node| self.child(node, field)))
    }

    pub(super) fn number<T: TryFrom<i64>>(self) -> Fit<T> {
        match self.node.value {
            Value::Integer(number) => {
                number.try_into().map_err(|_| self.misfit(format_args!("cannot be {number}")))
            }
            _ => Err(self.misfit("should be a whole number")),
        }
    }

    /// A mask, which the game writes signed or unsigned as its C++ type happens to be.
    pub(super) fn bits(self) -> Fit<u32> {
        self.number().or_else(|_| self.number().map(i32::cast_unsigned))
    }

    pub(super) fn span(self) -> ByteSpan {
        self.node.span
    }

    /// The field `name` as a number.
    pub(crate) fn int<T: TryFrom<i64>>(self, name: &'static str) -> Fit<T> {
        self.get(name)?.number()
    }

    /// A number that stands for a variant of an enum.
    pub(super) fn variant<T>(self, from_number: impl FnOnce(i64) -> Option<T>) -> Fit<T> {
        let number = self.number()?;
        from_number(number).ok_or_else(|| self.misfit(format_args!("cannot be {number}")))
    }

    /// The game writes some truths as numbers.
    pub(crate) fn truth(self) -> Fit<bool> {
        match self.node.value {
            Value::Boolean(truth) => Ok(truth),
            Value::Integer(number) => Ok(number != 0),
            _ => Err(self.misfit("should be true or false")),
        }
    }

    pub(crate) fn boolean(self) -> Option<bool> {
        if let Value::Boolean(truth) = self.node.value { Some(truth) } else { None }
    }

    pub(super) fn bytes(self) -> Fit<&'a [u8]> {
        match &self.node.value {
            Value::Bytes(bytes) => Ok(bytes),
            _ => Err(self.misfit("should be a list")),
        }
    }

    pub(super) fn text(self) -> Fit<Name> {
        match &self.node.value {
            Value::Text(text) => Ok(text.clone()),
            _ => Err(self.misfit("should be a string")),
        }
    }

    pub(super) fn list(self) -> Fit<impl Iterator<Item = Self>> {
        match &self.node.value {
            Value::List(nodes) => Ok(self.views_of(nodes)),
            _ => Err(self.misfit("should be a list")),
        }
    }

    fn views_of(self, nodes: &'a [Node]) -> impl Iterator<Item = Self> {
        nodes.iter().map(move |node| Self { node, shape: self.shape.element(), ..self })
    }

    /// Those of a C array.
    pub(crate) fn elements(self, length: usize) -> Fit<impl Iterator<Item = Self>> {
        match &self.node.value {
            Value::Fields(nodes) if nodes.len() == length => Ok(self.views_of(nodes)),
            _ => Err(self.misfit(format_args!("should be {length} values"))),
        }
    }

    pub(super) fn array<const N: usize>(self) -> Fit<[Self; N]> {
        let mut array = [self; N];
        array.iter_mut().zip(self.elements(N)?).for_each(|(slot, element)| *slot = element);
        Ok(array)
    }

    pub(super) fn numbers<const N: usize>(self) -> Fit<[i32; N]> {
        let mut numbers = [0; N];
        for (number, view) in numbers.iter_mut().zip(self.array::<N>()?) {
            *number = view.number()?;
        }
        Ok(numbers)
    }

    /// What a shared or weak pointer refers to.
    pub(super) fn shared(self) -> Fit<Option<ObjectId>> {
        match self.node.value {
            Value::Null => Ok(None),
            Value::Shared(id) => Ok(Some(id)),
            _ => Err(self.misfit("should be a shared pointer")),
        }
    }

    /// What a unique pointer holds, and its class (empty for the declared one).
    pub(crate) fn owned(self) -> Fit<Option<(&'a str, Self)>> {
        match &self.node.value {
            Value::Null => Ok(None),
            Value::Owned(None, node) => {
                let shape = self.shape.holds().map_or(Shape::Any, Shape::Is);
                Ok(Some(("", Self { node, shape, ..self })))
            }
            Value::Owned(Some(class), node) => Ok(Some((
                class,
                Self { node, shape: Shape::Is(self.layout.kind_of(class)), ..self },
            ))),
            _ => Err(self.misfit("should be a unique pointer")),
        }
    }

    /// What the unique pointers of a list hold.
    pub(crate) fn owned_list(self) -> Fit<Vec<(&'a str, Self)>> {
        self.list()?.filter_map(|pointer| pointer.owned().transpose()).collect()
    }
}
