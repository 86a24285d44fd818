//! cereal's conventions: positional fields, classes named once, objects defined where first mentioned.
//!
//! Each shared object and each cell is handed to [`Objects`] as soon as it closes, and only its id
//! stays in the tree around it. So no tree is ever much larger than one creature.

use std::collections::BTreeMap;

use watchpost_core::name::Name;

use super::{
    bare_cells::BareCells,
    error::{Parsed, SaveError},
    layout::{CHECK_WORD, Kind, Layout, Shape},
    lexer::{Key, Lexer, Token},
    node::{ByteSpan, Fit, Node, ObjectId, Value, View},
    objects::Objects,
    shape_check::{self, Kinds},
};

/// This bit is set in the id of a class or object that is defined here.
pub(super) const DEFINED_HERE: u32 = 1 << 31;
pub(super) const DECLARED_CLASS: u32 = 1 << 30;
/// Held at once. The largest real object has about a thousand.
const MAX_VALUES: usize = 1 << 21;
/// A usual save has under 3000.
const MAX_OBJECTS: usize = 500_000;

pub(super) struct Archive<'a> {
    lexer: Lexer<'a>,
    layout: &'static Layout,
    classes: BTreeMap<u32, Name>,
    /// Includes the objects still being read, to which their own contents may refer.
    defined: Kinds,
    values_held: usize,
    objects: Objects,
    bare_cells: BareCells,
}

impl<'a> Archive<'a> {
    pub(super) fn new(lexer: Lexer<'a>, layout: &'static Layout, objects: Objects) -> Self {
        let (classes, defined, bare_cells) = Default::default();
        Self { lexer, layout, classes, defined, values_held: 0, objects, bare_cells }
    }

    /// Reads the whole text, and gives its top level and its objects to `assemble`.
    pub(super) fn read<T>(mut self, assemble: impl FnOnce(View, Objects) -> Fit<T>) -> Parsed<T> {
        let version = read_version(&mut self.lexer)?;
        let at_start = |value| Node { span: ByteSpan::default(), line: 1, value };
        let key = self.lexer.next_key()?;
        let fields =
            self.fields(vec![at_start(Value::Integer(version))], key, Shape::Is(Kind::Save))?;
        self.lexer.finish()?;
        let top = at_start(Value::Fields(fields));
        let objects = std::mem::take(&mut self.objects);
        let save = self.checked_save(&top).and_then(|save| assemble(save, objects));
        self.locate(&top, save)
    }

    /// In an untried layout, even the values that Watchpost does not use must fit.
    fn checked<'n>(&self, tree: &'n Node, kind: Kind) -> Fit<View<'n>> {
        let view = tree.view(self.layout, kind);
        if self.layout.is_untried() {
            shape_check::check(view, &self.defined)?;
        }
        Ok(view)
    }

    fn checked_save<'n>(&self, top: &'n Node) -> Fit<View<'n>> {
        let save = self.checked(top, Kind::Save)?;
        let check_word = save.ending(Kind::SaveEnd, "check_word")?;
        if check_word.number().ok() != Some(CHECK_WORD) {
            return Err(check_word.misfit(format_args!("should be {CHECK_WORD}")));
        }
        if self.layout.is_untried() {
            for field in self.layout.record(Kind::SaveEnd).iter().flat_map(|end| end.fields) {
                shape_check::check(save.ending(Kind::SaveEnd, field.name)?, &self.defined)?;
            }
        }
        Ok(save)
    }

    /// Turns a misfit within `tree`, which has just been read, into an error with a whole path.
    fn locate<T>(&self, tree: &Node, result: Fit<T>) -> Parsed<T> {
        result.map_err(|misfit| {
            let mut place = self.lexer.place();
            let path = place.path + &tree.path_to(misfit.offset);
            place.path = path.trim_start_matches('.').into();
            (place.line, place.offset) = (misfit.line, misfit.offset);
            SaveError::Damaged { cause: misfit.cause, place: place.into() }
        })
    }

    #[inline]
    fn node(&mut self, shape: Shape) -> Parsed<Node> {
        let (start, line) = (self.lexer.offset(), self.lexer.line());
        if self.values_held < MAX_VALUES
            && let Some(number) = self.lexer.plain_integer()
        {
            self.values_held += 1;
            let span = ByteSpan { start, end: self.lexer.offset() };
            return Ok(Node { span, line, value: Value::Integer(number) });
        }
        self.any_node(shape)
    }

    fn any_node(&mut self, shape: Shape) -> Parsed<Node> {
        self.values_held += 1;
        if self.values_held > MAX_VALUES {
            return Err(self.lexer.damaged(format!("one object has over {MAX_VALUES} values")));
        }
        self.lexer.peek();
        let (start, line) = (self.lexer.offset(), self.lexer.line());
        let value = match self.lexer.value()? {
            Token::Integer(number) => Value::Integer(number),
            Token::Boolean(truth) => Value::Boolean(truth),
            Token::Text(text) => Value::Text(text),
            Token::Literal(_) => Value::Unused,
            Token::Array if shape == Shape::Bytes => self.bytes()?,
            Token::Array => self.list(shape.element())?,
            Token::Object => self.object(shape)?,
        };
        Ok(Node { span: ByteSpan { start, end: self.lexer.offset() }, line, value })
    }

    fn bytes(&mut self) -> Parsed<Value> {
        let mut bytes = Vec::new();
        while self.lexer.next_key()?.is_some() {
            match self.lexer.value()? {
                Token::Integer(byte) if let Ok(byte) = byte.try_into() => bytes.push(byte),
                _ => return Err(self.lexer.damaged("expected a number from 0 to 255")),
            }
        }
        Ok(Value::Bytes(bytes))
    }

    fn list(&mut self, element: Shape) -> Parsed<Value> {
        let mut elements = Vec::new();
        while self.lexer.next_key()?.is_some() {
            elements.push(self.node(element)?);
        }
        Ok(Value::List(elements))
    }

    fn object(&mut self, shape: Shape) -> Parsed<Value> {
        let pointer = match self.lexer.next_key()? {
            Some(Key::CLASS_ID) => self.polymorphic_pointer(shape)?,
            Some(Key::POINTER) => self.pointer(None, shape)?,
            Some(Key::WEAK) => self.node(shape)?.value,
            key => {
                let expected = match shape {
                    Shape::Array(length, _) => length,
                    _ => self.layout.record_in(shape).map_or(0, |record| record.fields.len()),
                };
                return self.fields(Vec::with_capacity(expected), key, shape).map(Value::Fields);
            }
        };
        self.expect(None)?;
        Ok(pointer)
    }

    fn fields(
        &mut self,
        mut fields: Vec<Node>,
        first: Option<Key>,
        shape: Shape,
    ) -> Parsed<Vec<Node>> {
        let is_array = matches!(shape, Shape::Array(..));
        let record = if is_array { None } else { self.layout.record_in(shape) };
        let named: &[Key] = match first {
            Some(Key::GUID) => &[Key::GUID],
            Some(Key::KEY) => &[Key::KEY, Key::VALUE],
            Some(Key::INDEX) => &[Key::INDEX, Key::DATA],
            _ => &[],
        };
        let (mut next, mut count) = (first, fields.len());
        while next.is_some() {
            let position = || Key::Position((count - named.len()).try_into().unwrap_or(u32::MAX));
            self.check(next, Some(named.get(count).copied().unwrap_or_else(position)))?;
            let field = record.and_then(|record| record.field(count));
            let holds = field.map_or(shape.element(), |field| field.shape);
            if holds == Shape::Is(Kind::Cell) {
                self.cell()?;
            } else {
                fields.push(self.node(holds)?);
            }
            (next, count) = (self.lexer.next_key()?, count + 1);
        }
        Ok(fields)
    }

    fn cell(&mut self) -> Parsed<()> {
        if self.objects.atlas.has_room_for_a_cell()
            && let Some(cell) = self.bare_cells.recognise(&mut self.lexer)
        {
            self.objects.atlas.add_bare_cell(cell);
            return Ok(());
        }
        let (values_held, defined) = (self.values_held, self.defined.len());
        let node = self.node(Shape::Is(Kind::Cell))?;
        let added =
            self.checked(&node, Kind::Cell).and_then(|cell| self.objects.atlas.add_cell(cell));
        if let Some(cell) = self.locate(&node, added)?.filter(|_| self.defined.len() == defined) {
            self.bare_cells.remember(&self.lexer, node.span, cell);
        }
        self.values_held = values_held;
        Ok(())
    }

    #[inline]
    fn check(&self, found: Option<Key>, wanted: Option<Key>) -> Parsed<()> {
        if found == wanted { Ok(()) } else { Err(self.wrong_key(found, wanted)) }
    }

    #[cold]
    fn wrong_key(&self, found: Option<Key>, wanted: Option<Key>) -> SaveError {
        let [found, wanted] = [found, wanted].map(|key| match key {
            Some(key) => format!("`{}`", key.text(&self.lexer.words)),
            None => "`}`".to_owned(),
        });
        self.lexer.damaged(format!(
            "expected {wanted} but found {found}: a field is missing or out of order"
        ))
    }

    fn expect(&mut self, wanted: Option<Key>) -> Parsed<()> {
        let found = self.lexer.next_key()?;
        self.check(found, wanted)
    }

    fn id(&mut self) -> Parsed<u32> {
        match self.lexer.value()? {
            Token::Integer(id) if let Ok(id) = id.try_into() => Ok(id),
            _ => Err(self.lexer.damaged("a pointer's id should be a 32-bit number")),
        }
    }

    fn polymorphic_pointer(&mut self, declared: Shape) -> Parsed<Value> {
        let class = match self.id()? {
            0 => return Ok(Value::Null),
            DECLARED_CLASS => None,
            id if id & DEFINED_HERE == 0 => {
                let unnamed = || self.lexer.damaged(format!("class {id} was never named"));
                Some(self.classes.get(&id).ok_or_else(unnamed)?.clone())
            }
            id => {
                self.expect(Some(Key::CLASS_NAME))?;
                let Token::Text(name) = self.lexer.value()? else {
                    return Err(self.lexer.damaged("a class's name should be a string"));
                };
                self.classes.insert(id & !DEFINED_HERE, name.clone());
                Some(name)
            }
        };
        self.expect(Some(Key::POINTER))?;
        self.pointer(class, declared)
    }

    fn pointer(&mut self, class: Option<Name>, declared: Shape) -> Parsed<Value> {
        if self.lexer.value()? != Token::Object {
            return Err(self.lexer.damaged("a pointer should be an object"));
        }
        let kind = class.as_deref().map(|class| self.layout.kind_of(class)).or(declared.holds());
        let key = self.lexer.next_key()?;
        if key != Some(Key::VALID) {
            self.check(key, Some(Key::ID))?;
        }
        let value = match self.id()? {
            0 => Value::Null,
            _ if key == Some(Key::VALID) => {
                self.expect(Some(Key::DATA))?;
                Value::Owned(class, Box::new(self.node(kind.map_or(Shape::Any, Shape::Is))?))
            }
            id if id & DEFINED_HERE != 0 => {
                self.define(ObjectId(id & !DEFINED_HERE), class.as_deref(), kind)?
            }
            id if self.defined.contains_key(&ObjectId(id)) => Value::Shared(ObjectId(id)),
            id => return Err(self.lexer.damaged(format!("object {id} was never defined"))),
        };
        self.expect(None)?;
        Ok(value)
    }

    fn define(&mut self, id: ObjectId, class: Option<&str>, kind: Option<Kind>) -> Parsed<Value> {
        // Only items are ever pointed to as exactly their declared class without a record saying so.
        let kind = kind.unwrap_or(Kind::Item);
        if self.defined.insert(id, kind).is_some() {
            return Err(self.lexer.damaged(format!("object {} is defined twice", id.0)));
        }
        if self.defined.len() > MAX_OBJECTS {
            return Err(self.lexer.damaged(format!("there are over {MAX_OBJECTS} objects")));
        }
        self.expect(Some(Key::DATA))?;
        let values_held = self.values_held;
        let tree = self.node(Shape::Is(kind))?;
        let class = class.unwrap_or_default();
        let added =
            self.checked(&tree, kind).and_then(|saved| self.objects.define(id, class, kind, saved));
        self.locate(&tree, added)?;
        self.values_held = values_held;
        Ok(Value::Shared(id))
    }
}

/// Reads as far as the first field, which every version of the game makes its version.
pub(super) fn read_version(lexer: &mut Lexer) -> Parsed<i64> {
    if lexer.peek().is_some_and(|byte| byte != b'{') {
        return Err(SaveError::Foreign);
    }
    lexer.value()?;
    if lexer.next_key()? == Some(Key::Position(0))
        && let Token::Integer(version) = lexer.value()?
    {
        return Ok(version);
    }
    Err(SaveError::Foreign)
}
