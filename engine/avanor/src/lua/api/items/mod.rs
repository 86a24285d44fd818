//! The functions for items, and reading an argument that names one.

mod carrying;
mod crafts;
mod making;
mod offerings;
mod plants;
mod properties;

use watchpost_core::lua::Value;

use super::{Api, Functions, Result, args::Arg};
use crate::{
    lua::{Dialect, handles},
    sim::{BodyPart, Holder, Item, ItemId, ItemSpec, ItemType},
};

pub(super) const TABLES: [Functions; 6] = [
    carrying::FUNCTIONS,
    crafts::FUNCTIONS,
    making::FUNCTIONS,
    offerings::FUNCTIONS,
    plants::FUNCTIONS,
    properties::FUNCTIONS,
];

impl Arg<'_> {
    pub(super) fn body_part(self) -> Result<Option<BodyPart>> {
        Ok(match self.word() {
            Some(name) => BodyPart::from_keyword(name),
            None => BodyPart::from_game(self.whole()?),
        })
    }
}

impl Api<'_> {
    /// An item type, by number or by id. Today's scripts may name one before they declare it.
    pub(super) fn sort(&mut self, arg: Arg) -> Result<Option<ItemType>> {
        let Some(id) = arg.word() else {
            return Ok(Some(ItemType(arg.int()?)).filter(|sort| sort.0 != 0));
        };
        match self.world.content.items.type_named(id) {
            None if id.is_empty() => Ok(None),
            None if self.uses_ids() => self.declare_sort(arg).map(Some),
            found => Ok(self.known(arg, found)),
        }
    }

    pub(super) fn declare_sort(&mut self, arg: Arg) -> Result<ItemType> {
        match arg.word() {
            Some(id) => {
                Ok(self.world.change_content(|content| content.items.declare_type(&id.into()))?)
            }
            None => arg.int().map(ItemType),
        }
    }

    /// Whether types, brands and skills are given to scripts as strings.
    fn uses_ids(&self) -> bool {
        self.script_state().dialect == Dialect::Current
    }

    pub(super) fn sort_value(&self, sort: ItemType) -> Value {
        if self.uses_ids() { self.world.content.items.type_id(sort).into() } else { sort.0.into() }
    }

    /// The holder is `None` for one that a script has made and not yet put anywhere.
    fn find_item(&self, index: usize) -> Result<(Option<Holder>, &Item)> {
        let arg = self.arg(index);
        let guid = if let Value::Number(_) = arg.value {
            arg.bits().ok()
        } else {
            arg.handle(handles::ITEM)
        };
        let id = ItemId(guid.ok_or_else(|| arg.expected("an item"))?);
        let loose = self.script_state().loose_items.get(&id).map(|item| (None, item));
        loose
            .or_else(|| self.world.find_item(id).map(|(holder, item)| (Some(holder), item)))
            .ok_or_else(|| arg.bad(format_args!("{} is gone", arg.value)))
    }

    pub(super) fn item(&self, index: usize) -> Result<&Item> {
        Ok(self.find_item(index)?.1)
    }

    fn take_item(&mut self, index: usize) -> Result<Item> {
        let (holder, item) = self.find_item(index).map(|(holder, item)| (holder, item.clone()))?;
        match holder {
            None => self.script_state_mut().loose_items.remove(&item.id),
            Some(holder) => self.world.take_from(holder, item.id),
        };
        Ok(item)
    }

    fn change_stack(&mut self, index: usize, change: impl FnOnce(&mut Item)) -> Result<()> {
        let (holder, mut item) =
            self.find_item(index).map(|(holder, item)| (holder, item.clone()))?;
        change(&mut item);
        match holder {
            None => drop(self.script_state_mut().loose_items.insert(item.id, item)),
            Some(holder) => self.world.replace_item(holder, item),
        }
        Ok(())
    }

    pub(super) fn change_item(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut ItemSpec),
    ) -> Result<()> {
        let mut spec = ItemSpec::clone(self.item(index)?);
        change(&mut spec);
        self.world.content.set_terms(&mut spec);
        self.change_stack(index, |item| item.spec = spec.into())
    }
}
