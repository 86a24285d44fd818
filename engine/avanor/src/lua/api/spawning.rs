//! Putting creatures into the world, and finding them again.

use watchpost_core::{
    explanation::Topic,
    lua::{Reply, Value},
    name::Name,
    say,
};

use super::{Api, Functions, NOTHING, Result, args::Arg, give};
use crate::{
    lua::{Dialect, RemarkKind, SpawnLine, terrain::inset},
    sim::{
        AiFlags, Area, AreaKind, Cell, Creature, CreatureId, FlagCause, Generator, LocationId,
        Place, Post, Rank, Rect, Spawn, Template, TileId, Wanted,
    },
};

const MAX_GENERATORS: usize = 10_000;
const MAX_SPAWN_LINES: usize = 5000;
const MAX_SHOP_CELLS: usize = 2500;

pub(super) const FUNCTIONS: Functions = &[
    ("Creature", creature),
    ("Guardian", guardian),
    ("GuardianClass", guardian_class),
    ("CreatureNear", creature_near),
    ("Settle", settle),
    ("BuildShop", build_shop),
    ("FindCreature", |api| find(api).and_then(|found| give(api.or_null(found.first().copied())))),
    ("FindCreatures", |api| give(Value::list(find(api)?.into_iter().map(Value::from)))),
    ("GetCreatureCount", count),
    ("AllCreatures", all),
];

struct Order {
    template: Template,
    /// What the call asked for, which may be a class.
    what: Name,
    group: Name,
    rect: Option<Rect>,
    flags: AiFlags,
    /// The tiles that it may be put on; any, if empty.
    born_on: Vec<TileId>,
    stays_on: Vec<TileId>,
}

impl Order {
    fn new(template: Template, rect: Option<Rect>) -> Self {
        Self {
            what: template.id.clone(),
            template,
            group: Name::default(),
            rect,
            flags: AiFlags::empty(),
            born_on: Vec::new(),
            stays_on: Vec::new(),
        }
    }

    fn with_options(mut self, api: &mut Api, options: Arg) -> Result<Self> {
        self.flags |= api.mask(options.field("flags"), AiFlags::empty())?;
        self.born_on = listed_tiles(api, options.field("on"))?;
        self.stays_on = listed_tiles(api, options.field("stays_on"))?;
        note_unsimulated(api, options, &["flags", "on", "stays_on"]);
        Ok(self)
    }

    /// `group, x, y[, w, h[, flags]]`, after the first argument.
    fn for_guard(api: &mut Api, template: Template) -> Result<Self> {
        let rect = api.rect(2)?.ok_or_else(|| api.arg(2).expected("the x of its post"))?;
        let given = if api.arg(6).is_table() {
            AiFlags::empty()
        } else {
            api.mask(api.arg(6), AiFlags::empty())?
        };
        let order = Self {
            group: api.arg(1).text_or_empty()?,
            flags: given | AiFlags::GUARD_AREA,
            ..Self::new(template, Some(rect))
        };
        order.with_options(api, api.options(4))
    }

    /// `None` if there is no free cell.
    fn carry_out(self, api: &mut Api) -> Result<Option<CreatureId>> {
        self.carry_out_in(api, api.here()?)
    }

    fn carry_out_in(self, api: &mut Api, location: LocationId) -> Result<Option<CreatureId>> {
        let (function, origin) = (api.request.function.clone(), api.request.origin.clone());
        let rect = self.rect.unwrap_or(api.world[location].window());
        let place = api.world.random_place_on(location, rect, &self.born_on);
        let made = u32::from(place.is_some());
        note_line(
            api,
            SpawnLine {
                function: function.clone(),
                origin: origin.clone(),
                what: self.what,
                location,
                rect,
                made,
                failed: 1 - made,
            },
        );
        let Some(place) = place else { return Ok(None) };
        let id = api.sim().spawn(&self.template, place, &self.group)?;
        api.world[id].nature_mut().spawn =
            Some(Spawn { function: function.clone(), origin: origin.clone(), rect, place });
        api.world[id].nature_mut().stays_on = self.stays_on;
        api.event(Topic::Spawn, Some(id), |world| {
            say![world[id].who(), " is made at ", place, " by ", &function, "()"]
        });
        if self.flags.contains(AiFlags::GUARD_AREA) {
            api.world.station(id, Post { location, rect });
            api.world[id].mind.post_origin = origin;
        }
        api.set_flags(id, api.world[id].mind.flags | self.flags);
        Ok(Some(id))
    }
}

fn note_line(api: &mut Api, line: SpawnLine) {
    let lines = &mut api.script_state_mut().spawn_lines;
    let is_same = |other: &&mut SpawnLine| {
        (other.location, other.rect, &other.what, &other.origin)
            == (line.location, line.rect, &line.what, &line.origin)
    };
    if let Some(known) = lines.iter_mut().rfind(is_same) {
        (known.made, known.failed) =
            (known.made.saturating_add(line.made), known.failed.saturating_add(line.failed));
    } else if lines.len() < MAX_SPAWN_LINES * if line.failed > 0 { 2 } else { 1 } {
        // There is room kept for failures, which may be errors.
        lines.push(line);
    }
}

/// Today's game complains of an id that names no tile, and passes over it.
fn listed_tiles(api: &mut Api, list: Arg) -> Result<Vec<TileId>> {
    if api.script_state().dialect != Dialect::Current {
        return api.tiles(list);
    }
    let mut tiles = Vec::new();
    for item in list.items() {
        match api.tile(item) {
            Err(error) if item.word().is_none() => return Err(error),
            found => tiles.extend(api.declared("tile", item, found.ok())),
        }
    }
    Ok(tiles)
}

fn note_unsimulated(api: &mut Api, options: Arg, simulated: &[&str]) {
    for name in options
        .value
        .entries()
        .iter()
        .filter_map(|(key, _)| options.part(key).word())
        .filter(|name| !simulated.contains(name))
    {
        api.remark(RemarkKind::NotSimulated, format!("the option `{name}` of {}()", api.name()));
    }
}

fn creature(api: &mut Api) -> Reply {
    let last = api.arg(5);
    let flags = if last.is_table() { AiFlags::empty() } else { api.mask(last, AiFlags::empty())? };
    let order = Order { flags, ..Order::new(api.template(api.arg(0))?, api.rect(1)?) };
    give(order.with_options(api, api.options(1))?.carry_out(api)?)
}

/// The game looks only at the square of four cells that has the creature at its bottom right.
fn creature_near(api: &mut Api) -> Reply {
    let Some(beside) = api.maybe_creature(0)? else { return give(Value::Nil) };
    let Place { location, cell } = api.world[beside].place;
    let order =
        Order::new(api.template(api.arg(1))?, Some(Rect::sized(cell.x - 1, cell.y - 1, 2, 2)));
    give(order.carry_out_in(api, location)?)
}

fn guardian(api: &mut Api) -> Reply {
    let guard = Order::for_guard(api, api.template(api.arg(0))?)?.carry_out(api)?;
    if let Some(id) = guard.filter(|&id| !api.world[id].mind.has(AiFlags::PEACEFUL)) {
        api.world[id].mind.enemy_classes = api.world.content.guardian_enemies();
    }
    give(guard)
}

fn guardian_class(api: &mut Api) -> Reply {
    let classes = api.classes(0)?;
    for class in classes.each() {
        if api.world.templates_of(class).next().is_none() {
            let class = api.world.content.describe_classes(class);
            api.remark(RemarkKind::EmptyClass, format!("{class} in GuardianClass()"));
        }
    }
    let template = api.world.pick_template(classes, Rank::ANY);
    let classes = api.world.content.describe_classes(classes);
    let template = template
        .ok_or_else(|| api.arg(0).bad(format_args!("no template has the class {classes}")))?;
    give(Order { what: classes.into(), ..Order::for_guard(api, template)? }.carry_out(api)?)
}

fn settle(api: &mut Api) -> Reply {
    if api.world.generators.len() >= MAX_GENERATORS {
        return Err(format!("there are over {MAX_GENERATORS} generators").into());
    }
    let options = api.options(2);
    let number = |index, option, default| {
        if options.is_table() { options.field(option) } else { api.arg(index) }.int_or(default)
    };
    let (cap_per_class, period) = (number(2, "max", 5)?, number(3, "refresh", 25_000)?);
    let area = options.field("area");
    let side = |name| area.field(name).int();
    let generator = Generator {
        location: api.here()?,
        classes: api.classes(0)?,
        highest_rank: Rank(api.arg(1).bits()?),
        cap_per_class,
        period,
        area: if area.is_table() {
            Some(Rect::sized(side("x")?, side("y")?, side("w")?, side("h")?))
        } else {
            None
        },
        born_on: listed_tiles(api, options.field("on"))?,
        stays_on: listed_tiles(api, options.field("stays_on"))?,
        origin: api.request.origin.clone(),
    };
    note_unsimulated(api, options, &["max", "refresh", "area", "on", "stays_on"]);
    api.world.add_generator(generator);
    NOTHING
}

fn build_shop(api: &mut Api) -> Reply {
    let (location, stock, options) = (api.here()?, api.kinds(api.arg(4))?, api.arg(6));
    let rect = api
        .rect(0)?
        .ok_or_else(|| api.arg(0).expected("a number"))?
        .intersection(api.world[location].bounds());
    if rect.cells().nth(MAX_SHOP_CELLS).is_some() {
        return Err(format!("a shop may have at most {MAX_SHOP_CELLS} cells").into());
    }
    let Cell { x, y } = rect.centre();
    let doorways = [(x, rect.top), (rect.left, y), (x, rect.bottom - 1), (rect.right - 1, y)];
    let doorway =
        usize::try_from(options.field("door").int_or(-1)?).ok().and_then(|side| doorways.get(side));
    let mut shelves = rect;
    if let Some(&(x, y)) = doorway {
        let (wall, floor) = (api.tile(options.field("wall"))?, api.tile(options.field("floor"))?);
        shelves = inset(rect, 1);
        for cell in rect.cells() {
            api.world.set_tile(
                location.at(cell),
                if shelves.contains(cell) || cell == Cell::new(x, y) { floor } else { wall },
            );
        }
    }
    let (least, most) = (options.field("min_value"), options.field("max_value"));
    let worth = if least.is_given() || most.is_given() {
        Some((least.int()?, most.int_or(i32::MAX)?))
    } else {
        None
    };
    for cell in shelves.cells() {
        if let Some(item) = api.sim().make_item(&Wanted::stock(stock, worth)) {
            api.world.drop_item(location.at(cell), item);
        }
    }
    let template = api
        .world
        .bestiary
        .get("shopkeeper")
        .cloned()
        .ok_or("BuildShop needs a template named `shopkeeper`")?;
    let keeper = Order::new(template, Some(rect)).carry_out(api)?;
    let handler = options.field("handler").word().map(Name::from);
    let shop =
        AreaKind::Shop { keeper: keeper.map(|id| id.guid), stock, worth, handler: handler.clone() };
    api.add_area(Area { rect, kind: shop })?;
    if let Some(id) = keeper {
        let (name, origin) = (api.arg(5).text()?, api.request.origin.clone());
        let nature = api.world[id].nature_mut();
        (nature.name, nature.handler) = (name, handler);
        let flags = api.world.make_shopkeeper(id, Post { location, rect });
        api.sim().set_flags(id, flags, FlagCause::Shop, origin);
    }
    NOTHING
}

/// Column by column, as the game searches.
fn find(api: &Api) -> Result<Vec<CreatureId>> {
    let (location, group) = (api.location(0)?, api.arg(1).text_or_empty()?);
    let rect = api.rect(2)?.unwrap_or(api.world[location].bounds());
    let is_wanted =
        |it: &&Creature| Post { location, rect }.contains(it.place) && it.nature.group == group;
    let mut found: Vec<_> = api.world.living().filter(is_wanted).collect();
    found.sort_by_key(|it| (it.place.cell.x, it.place.cell.y));
    Ok(found.into_iter().map(|it| it.id).collect())
}

fn count(api: &mut Api) -> Reply {
    let (location, classes) = (api.location(0)?, api.classes(1)?);
    let counts = |it: &&Creature| {
        it.place.location == location && it.nature.class.intersects(classes) && !it.is_hero()
    };
    give(api.world.living().filter(counts).fold(0, |count, _| count + 1))
}

fn all(api: &mut Api) -> Reply {
    let mut ids: Vec<_> = api.world.living().map(|it| it.id).collect();
    ids.sort();
    give(Value::list(ids.into_iter().map(Value::from)))
}

impl Api<'_> {
    pub(super) fn template(&self, arg: Arg) -> Result<Template> {
        let id = arg.text()?;
        self.world
            .bestiary
            .get(&id)
            .cloned()
            .ok_or_else(|| arg.bad(format_args!("no template `{id}` is registered")))
    }
}
