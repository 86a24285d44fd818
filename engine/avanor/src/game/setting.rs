//! The settings of `watchpost edit` in an Avanor world.

use watchpost_core::{
    game::{Setting, Subject, number},
    name::{find_named, is_named},
    simulation::Refusal,
};

use crate::sim::{
    AiFlags, Cell, Classes, Creature, Edit, LocationId, Place, Post, Preset, Rect, Rules, Stat,
    Tactic, TileId, World,
};

type Result<T> = std::result::Result<T, Refusal>;

pub(super) fn edit_for(setting: &mut Setting, world: &World) -> Result<Edit> {
    match setting.subject {
        Subject::Cell(cell) => of_cell(place(cell, world)?, setting.field, setting.text()?, world),
        Subject::Actor(id) => {
            let creature = world.find(id).ok_or_else(|| {
                format!("there is no living creature {id}; `watchpost inspect PATH` lists them")
            })?;
            of_creature(creature, setting, world)
        }
    }
}

fn of_creature(creature: &Creature, setting: &mut Setting, world: &World) -> Result<Edit> {
    let field = setting.field;
    let id = creature.id.guid;
    let mind = &creature.mind;
    if let Some(stat) = Stat::named(field) {
        return Ok(Edit::Stat(id, stat, setting.number(creature.stats.get(stat))?));
    }
    Ok(match field.to_lowercase().as_str() {
        "flags" => {
            let bits = setting.mask(mind.flags.bits(), |name| flag(name, world.rules))?;
            Edit::Flags(id, AiFlags::from_bits_retain(bits))
        }
        "enemies" => {
            let bits = setting.mask(mind.enemy_classes.bits(), |name| {
                let mut classes = world.content.all_classes().into_iter();
                classes.find(|class| is_named(&class.name, name)).map(|class| class.bits())
            })?;
            Edit::EnemyClasses(id, Classes::from_bits_retain(bits))
        }
        "post" => {
            let (location, [x, y, width, height]) =
                located(setting.text()?, world, "LOCATION:x,y,width,height")?;
            Edit::Post(id, Post { location, rect: Rect::sized(x, y, width, height) })
        }
        "hp" => Edit::Hp(id, setting.number(creature.hp)?),
        "pp" => Edit::Pp(id, setting.number(creature.pp)?),
        "tactic" => {
            let value = setting.text()?;
            let tactic =
                Tactic::from_keyword(value).or_else(|| Tactic::from_number(value.parse().ok()?));
            let known = || Tactic::ALL.map(Tactic::keyword).join(", ");
            Edit::Tactic(id, tactic.ok_or_else(|| format!("a tactic is one of {}", known()))?)
        }
        "at" => Edit::Move(id, place(setting.text()?, world)?),
        _ => {
            return Err(Refusal(format!(
                "a creature has no field `{field}`; use flags, enemies, post, hp, pp, tactic, at, {}",
                Stat::ALL.map(Stat::keyword).join(", ")
            )));
        }
    })
}

fn of_cell(place: Place, field: &str, value: &str, world: &World) -> Result<Edit> {
    match (field.to_lowercase().as_str(), value.to_lowercase().as_str()) {
        ("door", "open") => Ok(Edit::Door(place, true)),
        ("door", "shut" | "closed") => Ok(Edit::Door(place, false)),
        ("door", _) => Err("a door is `open` or `shut`".into()),
        ("tile", _) => {
            let names = || world.tiles.iter().map(|tile| tile.id.as_str());
            let tile = find_named(value, (0..=u8::MAX).zip(names()), |(_, name)| name);
            let known =
                || format!("this world's tiles are {}", names().collect::<Vec<_>>().join(", "));
            Ok(Edit::Tile(place, TileId(tile.ok_or_else(known)?.0)))
        }
        _ => Err(Refusal(format!("a cell has no field `{field}`; use door or tile"))),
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
    let malformed = || format!("write `{text}` as {form}");
    let (name, numbers) = text.rsplit_once(':').ok_or_else(malformed)?;
    let names = || world.maps().map(|(id, location)| (id, location.id.as_str()));
    let (location, _) = find_named(name, names(), |(_, id)| id).ok_or_else(|| {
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
