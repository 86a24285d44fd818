//! The settings of `watchpost edit` in an Avanor world.

use anyhow::{Context as _, Result, anyhow, bail};
use watchpost_avanor::sim::{
    AiFlags, Cell, Classes, Creature, Edit, LocationId, Place, Post, Preset, Rect, Rules, Stat,
    Tactic, TileId, World,
};
use watchpost_core::name::{find_named, is_named};

use crate::cli::{
    input,
    setting::{mask, number},
};

pub fn parse(text: &str, world: &World) -> Result<Edit> {
    let parts = text.split_once('=').and_then(|(key, value)| Some((key.rsplit_once('.')?, value)));
    let ((subject, field), value) = parts.context("write it as ID.FIELD=VALUE, as in 518.hp=9")?;
    let [subject, field, value] = [subject, field, value].map(str::trim);
    if subject.contains(':') {
        return of_cell(place(subject, world)?, field, value, world);
    }
    let id = input::actor(subject).map_err(|help| anyhow!("{subject} is no creature: {help}"))?;
    let creature = world.find(id).with_context(|| {
        format!("there is no living creature {id}; `watchpost inspect PATH` lists them")
    })?;
    of_creature(creature, field, value, world)
}

pub fn stat_named(field: &str) -> Option<Stat> {
    let is_named = |stat: &Stat| {
        [stat.keyword(), stat.name()].iter().any(|name| name.eq_ignore_ascii_case(field))
    };
    Stat::ALL.into_iter().find(is_named)
}

fn of_creature(creature: &Creature, field: &str, value: &str, world: &World) -> Result<Edit> {
    let id = creature.id.guid;
    let mind = &creature.mind;
    if let Some(stat) = stat_named(field) {
        return Ok(Edit::Stat(id, stat, number(value)?));
    }
    Ok(match field.to_lowercase().as_str() {
        "flags" => {
            let bits = mask(value, mind.flags.bits(), |name| flag(name, world.rules))?;
            Edit::Flags(id, AiFlags::from_bits_retain(bits))
        }
        "enemies" => {
            let bits = mask(value, mind.enemy_classes.bits(), |name| {
                let mut classes = world.content.all_classes().into_iter();
                classes.find(|class| is_named(&class.name, name)).map(|class| class.bits())
            })?;
            Edit::EnemyClasses(id, Classes::from_bits_retain(bits))
        }
        "post" => {
            let (location, [x, y, width, height]) =
                located(value, world, "LOCATION:x,y,width,height")?;
            Edit::Post(id, Post { location, rect: Rect::sized(x, y, width, height) })
        }
        "hp" => Edit::Hp(id, number(value)?),
        "pp" => Edit::Pp(id, number(value)?),
        "tactic" => {
            let tactic =
                Tactic::from_keyword(value).or_else(|| Tactic::from_number(value.parse().ok()?));
            let known = || Tactic::ALL.map(Tactic::keyword).join(", ");
            Edit::Tactic(id, tactic.with_context(|| format!("a tactic is one of {}", known()))?)
        }
        "at" => Edit::Move(id, place(value, world)?),
        _ => bail!(
            "a creature has no field `{field}`; use flags, enemies, post, hp, pp, tactic, at, {}",
            Stat::ALL.map(Stat::keyword).join(", ")
        ),
    })
}

fn of_cell(place: Place, field: &str, value: &str, world: &World) -> Result<Edit> {
    match (field.to_lowercase().as_str(), value.to_lowercase().as_str()) {
        ("door", "open") => Ok(Edit::Door(place, true)),
        ("door", "shut" | "closed") => Ok(Edit::Door(place, false)),
        ("door", _) => bail!("a door is `open` or `shut`"),
        ("tile", _) => {
            let names = || world.tiles.iter().map(|tile| tile.id.as_str());
            let tile = find_named(value, (0..=u8::MAX).zip(names()), |(_, name)| name);
            let known =
                || format!("this world's tiles are {}", names().collect::<Vec<_>>().join(", "));
            Ok(Edit::Tile(place, TileId(tile.with_context(known)?.0)))
        }
        _ => bail!("a cell has no field `{field}`; use door or tile"),
    }
}

fn place(text: &str, world: &World) -> Result<Place> {
    let (location, [x, y]) = located(text, world, "LOCATION:x,y")?;
    Ok(location.at(Cell::new(x, y)))
}

fn located<const N: usize>(
    text: &str,
    world: &World,
    form: &str,
) -> Result<(LocationId, [i32; N])> {
    let malformed = || anyhow!("write `{text}` as {form}");
    let (name, numbers) = text.rsplit_once(':').ok_or_else(malformed)?;
    let names = || world.maps().map(|(id, location)| (id, location.id.as_str()));
    let (location, _) = find_named(name, names(), |(_, id)| id).with_context(|| {
        let known: Vec<_> = names().map(|(_, id)| id).collect();
        format!("there is no location `{name}`; this world has {}", known.join(", "))
    })?;
    let numbers: Vec<_> = numbers.split(',').map(number).collect::<Result<_>>()?;
    Ok((location, numbers.try_into().map_err(|_| malformed())?))
}

fn flag(name: &str, rules: Rules) -> Option<u32> {
    let preset = || {
        Preset::all(rules).into_iter().find(|preset| preset.name == name).map(|preset| preset.flags)
    };
    AiFlags::from_name(name).or_else(preset).map(|flags| flags.bits())
}
