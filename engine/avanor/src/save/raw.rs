//! A save of any version as a plain tree, for looking at. It is built only when asked for.

use std::collections::BTreeMap;

use watchpost_core::{name::Name, simulation::ActorId};

use super::{
    SaveBytes,
    archive::DEFINED_HERE,
    error::{Parsed, SaveError},
    layout::{Kind, Layout, Shape},
    lexer::{Key, Lexer, Token},
};

/// A usual save has 1.4 million.
const MAX_NODES: usize = 40_000_000;

/// Nodes are numbered in the order of the file, so a node's descendants follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RawId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Object,
    Array,
    Integer(i64),
    Boolean(bool),
    /// These two index [`RawTree::texts`].
    Text(u32),
    Literal(u32),
}

#[derive(Debug)]
struct Entry {
    key: Key,
    parent: u32,
    /// The first node that is not within this one.
    end: u32,
    line: u32,
    content: Content,
}

/// A save's JSON as a tree, for the raw view.
#[derive(Debug, Default)]
pub struct RawTree {
    entries: Vec<Entry>,
    texts: Vec<Name>,
    words: Vec<Name>,
    classes: BTreeMap<i64, Name>,
    /// The `data` of each shared object, by cereal's id.
    objects: BTreeMap<i64, RawId>,
    guids: BTreeMap<i64, RawId>,
    /// What names the fields, if anything does.
    layout: Option<&'static Layout>,
    /// What stopped the reading. The tree holds everything before it.
    pub damage: Option<SaveError>,
}

impl RawTree {
    pub const ROOT: RawId = RawId(0);

    pub fn read(bytes: &SaveBytes) -> Self {
        let mut tree = Self { layout: bytes.layout().ok(), ..Self::default() };
        let outcome = bytes.lex(tree.layout, |mut lexer| {
            let outcome = tree.add(&mut lexer, Key::Index(0), 0).and_then(|()| lexer.finish());
            tree.words = lexer.words;
            outcome
        });
        tree.damage = outcome.err();
        tree.entries.shrink_to_fit();
        tree.index();
        tree
    }

    /// Drops the names, which would mislead in a save that does not fit its version's layout.
    pub fn without_field_names(self) -> Self {
        Self { layout: None, ..self }
    }

    fn next_number(&self) -> u32 {
        self.entries.len().try_into().unwrap_or(u32::MAX)
    }

    fn add(&mut self, lexer: &mut Lexer, key: Key, parent: u32) -> Parsed<()> {
        if self.entries.len() == MAX_NODES {
            return Err(lexer.damaged(format!("there are over {MAX_NODES} values")));
        }
        let mut keep = |text| {
            self.texts.push(text);
            (self.texts.len() - 1).try_into().unwrap_or(0)
        };
        let content = match lexer.value()? {
            Token::Object => Content::Object,
            Token::Array => Content::Array,
            Token::Integer(number) => Content::Integer(number),
            Token::Boolean(truth) => Content::Boolean(truth),
            Token::Text(text) => Content::Text(keep(text)),
            Token::Literal(text) => Content::Literal(keep(text)),
        };
        let number = self.next_number();
        self.entries.push(Entry { key, parent, end: number + 1, line: lexer.line(), content });
        if !matches!(content, Content::Object | Content::Array) {
            return Ok(());
        }
        let outcome = self.add_children(lexer, number);
        self.entries[number as usize].end = self.next_number();
        outcome
    }

    fn add_children(&mut self, lexer: &mut Lexer, parent: u32) -> Parsed<()> {
        while let Some(key) = lexer.next_key()? {
            self.add(lexer, key, parent)?;
        }
        Ok(())
    }

    fn index(&mut self) {
        let bound = |id: i64| id.checked_sub(DEFINED_HERE.into()).filter(|&id| id >= 0);
        for (number, pair) in (0..).zip(self.entries.windows(2)) {
            let Content::Integer(value) = pair[0].content else { continue };
            match (pair[0].key, bound(value), pair[1].content) {
                (Key::CLASS_ID, Some(id), Content::Text(name)) => {
                    self.classes.insert(id, self.texts[name as usize].clone());
                }
                (Key::ID, Some(id), _) => drop(self.objects.insert(id, RawId(number + 1))),
                (Key::GUID, ..) => drop(self.guids.insert(value, RawId(number))),
                _ => {}
            }
        }
    }

    fn entry(&self, id: RawId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    pub fn node_count(&self) -> usize {
        self.entries.len()
    }

    pub fn version(&self) -> Option<i64> {
        self.entries.first()?;
        self.integer(self.child(Self::ROOT, Key::Position(0))?)
    }

    pub fn line(&self, id: RawId) -> u32 {
        self.entry(id).line
    }

    pub fn children(&self, id: RawId) -> impl Iterator<Item = RawId> {
        let end = self.entries.get(id.0 as usize).map_or(0, |entry| entry.end);
        let within = move |number| (number < end).then_some(RawId(number));
        std::iter::successors(within(id.0 + 1), move |&child| within(self.entry(child).end))
    }

    /// Goes from its parent up to the root.
    pub fn ancestors(&self, id: RawId) -> impl Iterator<Item = RawId> {
        let parent = |&id: &RawId| (id != Self::ROOT).then(|| RawId(self.entry(id).parent));
        std::iter::successors(parent(&id), parent)
    }

    fn child(&self, id: RawId, key: Key) -> Option<RawId> {
        self.children(id).take(4).find(|&child| self.entry(child).key == key)
    }

    fn integer(&self, id: RawId) -> Option<i64> {
        match self.entry(id).content {
            Content::Integer(number) => Some(number),
            _ => None,
        }
    }

    /// Gives its key as the file has it: `value3`, `[0]`, `ptr_wrapper`.
    pub fn key(&self, id: RawId) -> String {
        self.entry(id).key.text(&self.words)
    }

    pub fn path(&self, id: RawId) -> String {
        let mut keys: Vec<_> =
            [id].into_iter().chain(self.ancestors(id)).map(|id| self.key(id)).collect();
        keys.pop();
        keys.reverse();
        keys.join(".").replace(".[", "[")
    }

    /// The value itself, or what a container holds.
    pub fn summary(&self, id: RawId) -> String {
        match self.entry(id).content {
            Content::Integer(number) => number.to_string(),
            Content::Boolean(truth) => truth.to_string(),
            Content::Text(text) => format!("{:?}", self.texts[text as usize].as_str()),
            Content::Literal(text) => self.texts[text as usize].to_string(),
            Content::Array => format!("[{}]", self.children(id).count()),
            Content::Object => match (self.class_number(id), self.class(id)) {
                (Some(0), _) => "null".to_owned(),
                (_, Some(class)) => class.to_string(),
                _ => format!("{{{}}}", self.children(id).count()),
            },
        }
    }

    fn class_number(&self, pointer: RawId) -> Option<i64> {
        let pointer = self.child(pointer, Key::WEAK).unwrap_or(pointer);
        self.integer(self.child(pointer, Key::CLASS_ID)?)
    }

    fn class(&self, pointer: RawId) -> Option<&Name> {
        self.classes.get(&(self.class_number(pointer)? & !i64::from(DEFINED_HERE)))
    }

    /// Where the object that a pointer refers to is defined.
    pub fn target(&self, pointer: RawId) -> Option<RawId> {
        let descend = |id, key| self.child(id, key).unwrap_or(id);
        let id = [Key::WEAK, Key::POINTER, Key::ID].into_iter().fold(pointer, descend);
        let number = self.integer(id).filter(|_| self.entry(id).key == Key::ID)?;
        self.objects.get(&(number & !i64::from(DEFINED_HERE))).copied()
    }

    /// The record of the object with this guid, within any subclasses that wrap it.
    pub fn object(&self, guid: ActorId) -> Option<RawId> {
        let field = *self.guids.get(&guid.0.into())?;
        let data = self.ancestors(field).find(|&id| self.entry(id).key == Key::DATA)?;
        let only_child =
            |&id: &RawId| self.children(id).next().filter(|_| self.children(id).nth(1).is_none());
        std::iter::successors(Some(data), only_child).last()
    }

    /// The guid that this field holds, if that is what it is.
    pub fn guid(&self, id: RawId) -> Option<ActorId> {
        let number = self.integer(id).filter(|_| self.entry(id).key == Key::GUID)?;
        number.try_into().ok().map(ActorId)
    }

    /// What the field is, in a version whose layout is known.
    pub fn field_name(&self, id: RawId) -> Option<&'static str> {
        let layout = self.layout?;
        let mut path: Vec<_> = [id].into_iter().chain(self.ancestors(id)).collect();
        path.reverse();
        let mut meaning = (None, Some(Kind::Save));
        for pair in path.windows(2) {
            meaning = self.meaning(layout, pair[0], meaning.1, pair[1]);
        }
        meaning.0
    }

    /// The name of a child of `parent`, which holds `kind`, and the record that the child holds.
    fn meaning(
        &self,
        layout: &Layout,
        parent: RawId,
        kind: Option<Kind>,
        child: RawId,
    ) -> (Option<&'static str>, Option<Kind>) {
        let record = kind.and_then(|kind| layout.record(kind));
        let position = match self.entry(child).key {
            Key::Position(position) => {
                position as usize + usize::from(self.child(parent, Key::GUID).is_some())
            }
            Key::POINTER => {
                return (None, self.class(parent).map(|class| layout.kind_of(class)).or(kind));
            }
            Key::VALUE => return (None, record.and_then(|record| record.field(1)?.shape.holds())),
            _ => return (None, kind),
        };
        let (Some(record), Some(end)) = (record, layout.record(Kind::SaveEnd)) else {
            return (None, None);
        };
        // No record has more fields than this, and a map has thousands.
        let enough = if parent == Self::ROOT { usize::MAX } else { 64 };
        let count = self.children(parent).take(enough).count();
        let from_end = (position + end.fields.len()).checked_sub(count);
        let field = match from_end {
            Some(at) if parent == Self::ROOT && self.damage.is_none() => end.field(at),
            _ if record.fits(count) => record.field(position),
            _ if position == 0 => return (Some("base"), kind),
            _ => None,
        };
        let holds = |shape| if let Shape::Array(..) = shape { None } else { shape.holds() };
        (field.map(|field| field.name), field.and_then(|field| holds(field.shape)))
    }

    /// Nodes whose value is this number, or whose text or class holds these words, in any case.
    pub fn search(&self, query: &str) -> impl Iterator<Item = RawId> {
        let query = query.trim().to_lowercase();
        let number = match query.strip_prefix("0x") {
            Some(digits) => i64::from_str_radix(digits, 16).ok(),
            None => query.trim_start_matches('#').parse().ok(),
        };
        let holds = move |text: &Name| !query.is_empty() && text.to_lowercase().contains(&query);
        let classes: Vec<_> =
            self.classes.iter().filter(|class| holds(class.1)).map(|c| *c.0).collect();
        let found = move |entry: &Entry| match entry.content {
            Content::Integer(id) if entry.key == Key::CLASS_ID => classes.contains(&id),
            Content::Integer(value) => Some(value) == number,
            Content::Text(text) | Content::Literal(text) => holds(&self.texts[text as usize]),
            _ => false,
        };
        (0..).zip(&self.entries).filter(move |(_, entry)| found(entry)).map(|(at, _)| RawId(at))
    }
}
