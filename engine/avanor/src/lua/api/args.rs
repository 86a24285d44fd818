//! Reads a request's arguments as the game would. In particular, a missing number is 0.

use watchpost_core::{
    dice::Dice,
    lua::{Handle, HandleKind, ScriptError, Value},
    name::Name,
    simulation::ActorId,
};

use super::{Api, Result};
use crate::{
    lua::{Dialect, RemarkKind, handles},
    sim::{
        Brands, Cell, Classes, CreatureId, Death, ItemKind, LocationId, Place, Rect, Resistance,
        ResistanceId, Skill, Stat, TileId, is_same_id, narrow,
    },
};

/// An argument, or a field of one.
#[derive(Clone, Copy)]
pub(super) struct Arg<'a> {
    pub value: &'a Value,
    function: &'a str,
    /// Counted from 1, without a method's `self`.
    position: usize,
    field: Option<&'a str>,
}

impl<'a> Arg<'a> {
    pub(super) fn new(function: &'a str, position: usize, value: &'a Value) -> Self {
        Self { value, function, position, field: None }
    }

    pub(super) fn is_given(self) -> bool {
        *self.value != Value::Nil
    }

    pub(super) fn is_table(self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub(super) fn field(self, name: &'a str) -> Self {
        Self { value: self.value.field(name), field: Some(name), ..self }
    }

    pub(super) fn part(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    /// The items of a list; anything else but nil is a list of one.
    pub(super) fn items(self) -> Vec<Self> {
        match self.value {
            Value::Nil => Vec::new(),
            Value::Table(_) => self.value.items().map(|value| self.part(value)).collect(),
            _ => vec![self],
        }
    }

    pub(super) fn bad(self, problem: impl std::fmt::Display) -> ScriptError {
        let field = self.field.map(|name| format!("`{name}` in ")).unwrap_or_default();
        format!("bad {field}argument #{} to {}: {problem}", self.position, self.function).into()
    }

    pub(super) fn expected(self, wanted: &str) -> ScriptError {
        self.bad(format_args!("expected {wanted}, got {}", self.value.type_name()))
    }

    pub(super) fn whole(self) -> Result<i64> {
        match self.value {
            Value::Nil => Ok(0),
            Value::Number(number) => Ok(number.whole()),
            Value::Text(text) => text.trim().parse().map_err(|_| self.expected("a number")),
            _ => Err(self.expected("a number")),
        }
    }

    pub(super) fn int(self) -> Result<i32> {
        self.whole().map(narrow)
    }

    pub(crate) fn int_or(self, default: i32) -> Result<i32> {
        if self.is_given() { self.int() } else { Ok(default) }
    }

    /// A number that decides how much work is done.
    pub(super) fn count(self, default: i32, most: i32) -> Result<i32> {
        let count = self.int_or(default)?;
        if count > most {
            Err(self.bad(format_args!("{} is over the limit of {most}", self.value)))
        } else {
            Ok(count.max(0))
        }
    }

    /// The low 32 bits, as the game keeps them.
    pub(super) fn bits(self) -> Result<u32> {
        Ok(u32::try_from(self.whole()?.rem_euclid(1 << 32)).unwrap_or_default())
    }

    pub(super) fn text(self) -> Result<Name> {
        match self.value {
            Value::Text(text) => Ok(text.clone()),
            Value::Number(_) => Ok(self.value.to_string().into()),
            _ => Err(self.expected("a string")),
        }
    }

    pub(crate) fn text_or_empty(self) -> Result<Name> {
        if self.is_given() { self.text() } else { Ok(Name::default()) }
    }

    /// The text, if the argument is given by name, as in the later dialect.
    pub(super) fn word(self) -> Option<&'a str> {
        if let Value::Text(text) = self.value { Some(text) } else { None }
    }

    pub(super) fn glyph(self) -> Result<char> {
        self.text()?.chars().next().ok_or_else(|| self.bad("expected one character"))
    }

    /// A character for each byte, as the game counts the cells of a pattern.
    pub(super) fn cells(self) -> Result<String> {
        match self.value.bytes() {
            Some(bytes) => Ok(bytes.iter().copied().map(char::from).collect()),
            None => self.text().map(|number| number.to_string()),
        }
    }

    /// What stands for a cell in a pattern: the first byte.
    pub(crate) fn cell_glyph(self) -> Result<char> {
        self.cells()?.chars().next().ok_or_else(|| self.bad("expected one character"))
    }

    pub(super) fn dice(self) -> Result<Dice> {
        match self.word() {
            Some(text) => {
                text.parse().map_err(|error| self.bad(format_args!("in {}: {error}", self.value)))
            }
            None if self.whole()?.unsigned_abs() <= Dice::MAX_FIGURE.unsigned_abs() => {
                self.whole().map(Dice::fixed)
            }
            None => Err(self.bad(format_args!("a figure may be at most {}", Dice::MAX_FIGURE))),
        }
    }

    pub(crate) fn dice_list<K: Copy>(self, keywords: &[(&str, K)]) -> Result<Vec<(K, Dice)>> {
        Dice::parse_list(&self.text_or_empty()?, keywords)
            .map_err(|error| self.bad(format_args!("in {}: {error}", self.value)))
    }

    pub(super) fn handle(self, kind: HandleKind) -> Option<u32> {
        match *self.value {
            Value::Handle(handle) if handle.kind == kind => Some(handle.id),
            _ => None,
        }
    }

    pub(super) fn stat(self) -> Result<Stat> {
        let stat = self
            .word()
            .map_or_else(|| self.whole().ok().and_then(Stat::from_number), Stat::from_keyword);
        stat.ok_or_else(|| self.bad(format_args!("{} is not one of XStats", self.value)))
    }
}

impl From<CreatureId> for Value {
    fn from(id: CreatureId) -> Self {
        Self::handle(handles::CREATURE, id.guid.0)
    }
}

impl<'a> Api<'a> {
    /// Counted from 0, with a method's `self`.
    pub(super) fn arg(&self, index: usize) -> Arg<'a> {
        let request = self.request;
        let function = request.function.trim_start_matches(':');
        let position = index + usize::from(function.len() == request.function.len());
        Arg {
            value: request.args.get(index).unwrap_or(&Value::Nil),
            function,
            position,
            field: None,
        }
    }

    /// The same, with the script's own bytes in its strings.
    pub(super) fn arg_as_sent(&self, index: usize) -> Arg<'a> {
        self.arg(index).part(self.sent.args.get(index).unwrap_or(&Value::Nil))
    }

    pub(super) fn cell(&self, first: usize) -> Result<Cell> {
        Ok(Cell::new(self.arg(first).int()?, self.arg(first + 1).int()?))
    }

    /// `x, y[, w, h]`, if they are there. An options table may stand in the place of any.
    pub(super) fn rect(&self, first: usize) -> Result<Option<Rect>> {
        let is_number = |index| self.arg(index).is_given() && !self.arg(index).is_table();
        if !is_number(first) {
            return Ok(None);
        }
        let (corner, size) = (
            self.cell(first)?,
            if is_number(first + 2) { self.cell(first + 2)? } else { Cell::new(1, 1) },
        );
        Ok(Some(Rect::sized(corner.x, corner.y, size.x, size.y)))
    }

    /// The options table, which comes last.
    pub(super) fn options(&self, earliest: usize) -> Arg<'a> {
        let count = self.request.args.len();
        (earliest..count)
            .map(|index| self.arg(index))
            .rfind(|arg| arg.is_table())
            .unwrap_or(self.arg(count))
    }

    /// `None` for nil and for a creature that is gone. One that is dying is still there.
    pub(super) fn maybe_creature(&self, index: usize) -> Result<Option<CreatureId>> {
        if let Some(name) = self.arg(index).word().filter(|_| self.is_typed_here()) {
            return Ok(self.world.creature_named(name)?);
        }
        let guid = match *self.arg(index).value {
            Value::Nil => return Ok(None),
            Value::Handle(Handle { kind: handles::CREATURE | handles::MIND, id }) => id,
            // The console names creatures by their ids.
            Value::Number(_) => self.arg(index).bits()?,
            _ => return Err(self.arg(index).expected("a creature")),
        };
        let in_call = self
            .host
            .creatures_in_call
            .iter()
            .copied()
            .find(|&id| id.guid.0 == guid && self.world[id].id == id);
        Ok(in_call.or_else(|| Some(self.world.find(ActorId(guid))?.id)))
    }

    /// The death of a creature that is gone, where a script may still read it.
    pub(super) fn readable_death(&self, index: usize) -> Option<&Death> {
        let guid = ActorId(self.arg(index).handle(handles::CREATURE)?);
        if !self.host.reads_the_dead || self.world.find(guid).is_some() {
            return None;
        }
        self.world.deaths.iter().rfind(|death| death.who.id == guid).map(AsRef::as_ref)
    }

    pub(super) fn creature(&self, index: usize) -> Result<CreatureId> {
        let arg = self.arg(index);
        let missing = || {
            if arg.is_given() {
                arg.bad(format_args!("{} is not alive", arg.value))
            } else {
                arg.expected("a creature")
            }
        };
        self.maybe_creature(index)?.ok_or_else(missing)
    }

    /// A location that exists, by id or handle; the one being built if the argument is missing.
    pub(super) fn location(&self, index: usize) -> Result<LocationId> {
        let arg = self.arg(index);
        let found = match arg.handle(handles::LOCATION) {
            _ if !arg.is_given() => return self.here(),
            Some(id) => u16::try_from(id).ok().map(LocationId),
            None => self.world.find_location(&arg.text()?),
        };
        let exists = |id: &LocationId| {
            self.world.locations.get(id.index()).is_some_and(crate::sim::Location::exists)
        };
        found
            .filter(exists)
            .ok_or_else(|| arg.bad(format_args!("there is no location {}", arg.value)))
    }

    /// A location that may be made later, or never.
    pub(super) fn location_named(&mut self, arg: Arg) -> Result<LocationId> {
        Ok(self.world.name_location(&arg.text_or_empty()?)?)
    }

    /// `x, y` in the location being built.
    pub(super) fn place(&self, first: usize) -> Result<Place> {
        Ok(self.here()?.at(self.cell(first)?))
    }

    pub(super) fn tile(&self, arg: Arg) -> Result<TileId> {
        let index = match arg.word() {
            Some(name) => {
                self.world.tiles.iter().position(|tile| tile.id.eq_ignore_ascii_case(name))
            }
            None => {
                usize::try_from(arg.whole()?).ok().filter(|&index| index < self.world.tiles.len())
            }
        };
        let tile = index.and_then(|index| u8::try_from(index).ok()).map(TileId);
        tile.ok_or_else(|| {
            arg.bad(format_args!("{} is not a tile that DefineTile made", arg.value))
        })
    }

    /// A mask, a name, or a list of either. An unknown name is noted, and stands for `otherwise`.
    pub(super) fn mask<B: bitflags::Flags<Bits = u32> + Copy>(
        &mut self,
        arg: Arg,
        otherwise: B,
    ) -> Result<B> {
        let mut mask = B::empty();
        for item in arg.items() {
            mask.insert(match item.word() {
                None => B::from_bits_retain(item.bits()?),
                Some(name) => {
                    let known = B::FLAGS
                        .iter()
                        .find(|flag| is_same_id(name, flag.name()))
                        .map(|flag| *flag.value());
                    self.known(item, known).unwrap_or(otherwise)
                }
            });
        }
        Ok(mask)
    }

    pub(super) fn classes(&mut self, index: usize) -> Result<Classes> {
        self.classes_in(self.arg(index))
    }

    /// A mask, an id, or a list of either.
    pub(super) fn classes_in(&mut self, arg: Arg) -> Result<Classes> {
        let mut classes = Classes::empty();
        for item in arg.items() {
            classes |= match item.word().map(|id| (id, self.world.content.class_named(id))) {
                None => Classes::from_mask(item.bits()?),
                Some((_, Some(class))) => class,
                Some((id, None)) if self.script_state().dialect == Dialect::Current => {
                    self.remark(RemarkKind::UndeclaredClass, item.value.to_string());
                    self.world.change_content(|content| {
                        content.declare_class(&id.into()).map(|rule| rule.class.bit)
                    })?
                }
                Some((_, None)) => self.known(item, None).unwrap_or(Classes::OTHER),
            };
        }
        Ok(classes)
    }

    /// A mask, ids with spaces between them, or a list of either.
    pub(super) fn brands(&mut self, arg: Arg) -> Result<Brands> {
        let mut brands = Brands::empty();
        for item in arg.items() {
            let Some(ids) = item.word() else {
                brands |= Brands::from_bits_retain(item.bits()?.into());
                continue;
            };
            for id in ids.split([' ', ',']).filter(|id| !id.is_empty()) {
                let found = self.world.content.brand_named(id);
                brands |= self.declared("brand", item, found).unwrap_or_default();
            }
        }
        Ok(brands)
    }

    /// One tile or a list, each by number or by id.
    pub(super) fn tiles(&self, arg: Arg) -> Result<Vec<TileId>> {
        arg.items().into_iter().map(|tile| self.tile(tile)).collect()
    }

    pub(super) fn kinds(&mut self, arg: Arg) -> Result<ItemKind> {
        self.mask(arg, ItemKind::empty())
    }

    /// One of `keywords`, by name or by its number, counted from 0.
    pub(super) fn keyword<K: Copy>(
        &mut self,
        arg: Arg,
        keywords: &[(&str, K)],
    ) -> Result<Option<K>> {
        let found = match arg.word() {
            Some(name) => keywords.iter().find(|(keyword, _)| is_same_id(name, keyword)),
            None => usize::try_from(arg.whole()?).ok().and_then(|index| keywords.get(index)),
        };
        Ok(self.known(arg, found.map(|(_, value)| *value)))
    }

    pub(super) fn skill(&mut self, index: usize) -> Result<Option<Skill>> {
        self.keyword(self.arg(index), &Skill::KEYWORDS)
    }

    pub(super) fn resistance(&mut self, arg: Arg) -> Result<Option<ResistanceId>> {
        Ok(match arg.word() {
            Some("") => None,
            Some(id) => {
                let found = self.world.content.resistance(id);
                self.declared("resistance", arg, found)
            }
            None if !arg.is_given() && self.script_state().dialect != Dialect::Older => None,
            None => self.keyword(arg, &Resistance::KEYWORDS)?.map(Into::into),
        })
    }

    pub(super) fn known<T>(&mut self, arg: Arg, found: Option<T>) -> Option<T> {
        if found.is_none() {
            self.remark(RemarkKind::UnknownName, format!("{} in {}()", arg.value, arg.function));
        }
        found
    }
}
