//! `Monster.new(…):…:Register()`.

use watchpost_core::{
    dice::Dice,
    lua::{Reply, Value},
};

use super::{Api, Functions, Result, args::Arg, give};
use crate::{
    lua::{Dialect, RemarkKind, handles},
    sim::{
        AiFlags, BodyPart, Equipment, FlagCause, FlagChange, ItemKind, ItemType, Look, Rank,
        Resistance, ResistanceId, Sourced, Stat, StockSpell, Template,
    },
};

const MAX_TEMPLATES: usize = 20_000;
const MAX_LIST: usize = 100;
/// The bits of `Body`'s third argument in version 85.
const SUPPRESS_INVIS: u32 = 1;
const SEE_INVIS: u32 = 2;

pub(super) const FUNCTIONS: Functions = &[
    ("Monster.new", new),
    (":View", view),
    (":Basic", basic),
    (":Body", body),
    (":AI", ai),
    (":Stats", stats),
    (":Resist", resist),
    (":Combat", combat),
    (":Main", main),
    (":Melee", melee),
    (":LearnSkill", learn_skill),
    (":LearnSpell", learn_spell),
    (":Equip", equip),
    (":EquipCount", equip_count),
    (":Never", never),
    (":Always", always),
    (":Unique", |api| change(api, |draft| draft.unique = true)),
    (":Register", register),
    (":Description", |api| change(api, |_| {})),
    (":MeleeExtra", not_simulated),
    (":Corpse", corpse),
    // These bear only on one who eats it, and no monster does.
    (":CorpseEffect", |api| change(api, |_| {})),
    (":CorpseTaste", |api| change(api, |_| {})),
    (":CorpseStat", |api| change(api, |_| {})),
    (":CorpseResist", |api| change(api, |_| {})),
    (":CorpseModifier", |api| change(api, |_| {})),
];

fn draft_index(api: &Api) -> Result<usize> {
    let index = api.arg(0).handle(handles::DRAFT).map(|id| id as usize);
    let index = index.filter(|&index| index < api.script_state().drafts.len());
    index.ok_or_else(|| {
        format!("{} is a method of Monster.new(…); call it with a colon", api.name()).into()
    })
}

/// Changes the template, and gives it back for the next call in the chain.
fn change(api: &mut Api, change: impl FnOnce(&mut Template)) -> Reply {
    let index = draft_index(api)?;
    let draft = &mut api.script_state_mut().drafts[index];
    change(draft);
    let lists = [
        draft.body.len(),
        draft.melee_brands.len(),
        draft.skills.len(),
        draft.spells.len(),
        draft.equipment.len(),
        draft.never_resists.len(),
        draft.always_resists.len(),
    ];
    if lists.iter().any(|&length| length > MAX_LIST) {
        return Err(watchpost_core::lua::ScriptError::limit(format!(
            "a list in a template may have at most {MAX_LIST} entries"
        )));
    }
    give(api.arg(0).value.clone())
}

fn not_simulated(api: &mut Api) -> Reply {
    api.remark_on_call(RemarkKind::NotSimulated);
    change(api, |_| {})
}

fn sourced(api: &Api, value: Dice) -> Sourced<Dice> {
    Sourced { value, origin: api.request.origin.clone() }
}

fn new(api: &mut Api) -> Reply {
    let (id, parent) =
        (api.arg(0).text()?, Some(api.arg(1).text_or_empty()?).filter(|id| !id.is_empty()));
    let inherited = match &parent {
        Some(_) => api.template(api.arg(1))?,
        None => Template {
            name: id.clone(),
            look: Look::new('?', 7),
            turn_length: Dice::fixed(1000),
            ..Template::default()
        },
    };
    let index = u32::try_from(api.script_state().drafts.len())
        .ok()
        .filter(|&count| (count as usize) < MAX_TEMPLATES);
    let index = index.ok_or_else(|| format!("there are over {MAX_TEMPLATES} templates"))?;
    let draft = Template { id, parent, origin: api.request.origin.clone(), ..inherited };
    api.script_state_mut().drafts.push(draft);
    give(Value::handle(handles::DRAFT, index))
}

fn view(api: &mut Api) -> Reply {
    let (name, look) = (api.arg(1).text()?, Look::new(api.arg(2).glyph()?, api.arg(3).whole()?));
    let (rank, class) = (Rank(api.arg(5).bits()?), api.classes(6)?);
    let class = api.world.content.class(class);
    let dialect = if api.arg(6).word().is_some() { Dialect::Later } else { Dialect::Older };
    api.script_state_mut().dialect_seen.get_or_insert(dialect);
    change(api, |draft| {
        (draft.name, draft.look, draft.rank, draft.class) = (name, look, rank, class);
    })
}

fn basic(api: &mut Api) -> Reply {
    let (speed, second) = (api.arg(1).dice()?, api.arg(2).dice()?);
    let has_turn_length = api.request.args.len() > 5;
    let weight = api.arg(if has_turn_length { 5 } else { 4 }).dice()?;
    change(api, |draft| {
        draft.weight = weight;
        (draft.speed, draft.turn_length) =
            if has_turn_length { (None, second) } else { (Some(speed), Dice::fixed(1000)) }
    })
}

fn body(api: &mut Api) -> Reply {
    let (parts, chance) = (api.arg(1), api.arg(2).int()?);
    let part = |word: &str| {
        BodyPart::from_keyword(word)
            .ok_or_else(|| parts.bad(format_args!("`{word}` is not a body part")))
    };
    let body = parts.text_or_empty()?.split_whitespace().map(part).collect::<Result<_>>()?;
    let flags = api.arg(3).bits()?;
    let has_flags = api.script_state().dialect == Dialect::Older || api.arg(3).is_given();
    change(api, |draft| {
        (draft.body, draft.equip_chance) = (body, chance);
        if has_flags {
            let hidden = (flags & SUPPRESS_INVIS != 0).then_some(Resistance::Invisible.into());
            draft.never_resists = hidden.into_iter().collect();
            draft.ring_sees_invisible = flags & SEE_INVIS != 0;
        }
    })
}

fn ai(api: &mut Api) -> Reply {
    let (after, origin) = (api.mask(api.arg(1), AiFlags::empty())?, api.request.origin.clone());
    change(api, |draft| {
        draft.flag_history.push(FlagChange {
            before: draft.flags,
            after,
            cause: FlagCause::Template(draft.id.clone()),
            turn: None,
            origin,
        });
        draft.flags = after;
    })
}

fn stats(api: &mut Api) -> Reply {
    let given: Vec<_> = api
        .arg(1)
        .dice_list(&Stat::KEYWORDS)?
        .into_iter()
        .map(|(stat, dice)| (stat, sourced(api, dice)))
        .collect();
    change(api, |draft| {
        for (stat, dice) in given {
            draft.stats[stat as usize] = dice;
        }
    })
}

fn resist(api: &mut Api) -> Reply {
    let given = api.resistance_dice(api.arg(1))?;
    change(api, |draft| {
        for (resistance, dice) in given {
            draft.resistances[resistance.index()] = dice;
        }
    })
}

fn combat(api: &mut Api) -> Reply {
    let dice = |index| api.arg(index).dice().map(|dice| sourced(api, dice));
    let given = (dice(1)?, dice(2)?);
    change(api, |draft| (draft.to_hit, draft.damage) = given)
}

fn main(api: &mut Api) -> Reply {
    let dice = |index| api.arg(index).dice().map(|dice| sourced(api, dice));
    let given = (dice(1)?, dice(2)?, dice(3)?, dice(4)?);
    change(api, |draft| (draft.dv, draft.pv, draft.hp, draft.pp) = given)
}

fn melee(api: &mut Api) -> Reply {
    let attack = (api.brands(api.arg(1))?, api.arg(2).int()?);
    change(api, |draft| draft.melee_brands.push(attack))
}

fn learn_skill(api: &mut Api) -> Reply {
    let (skill, level) = (api.skill(1)?, api.arg(2).int()?);
    change(api, |draft| draft.skills.extend(skill.map(|skill| (skill, level))))
}

fn learn_spell(api: &mut Api) -> Reply {
    let arg = api.arg(1);
    let spell = match arg.word() {
        Some(id) => api.world.content.spell(id),
        None => StockSpell::from_number(arg.whole()?).map(|stock| stock.spell().clone()),
    };
    let spell = api.declared("spell", arg, spell);
    change(api, |draft| draft.spells.extend(spell))
}

fn equip(api: &mut Api) -> Reply {
    let equipment = Equipment {
        kinds: api.kinds(api.arg(1))?,
        sort: api.sort(api.arg(2))?,
        count: 1,
        chance: api.arg(3).int()?,
    };
    change(api, |draft| draft.equipment.push(equipment))
}

fn equip_count(api: &mut Api) -> Reply {
    let equipment = Equipment {
        kinds: api.kinds(api.arg(1))?,
        sort: None,
        count: api.arg(2).count(0, 100)?,
        chance: api.arg(3).int()?,
    };
    change(api, |draft| draft.equipment.push(equipment))
}

fn corpse(api: &mut Api) -> Reply {
    let keeps_for = api.arg(1).int()?;
    change(api, |draft| draft.corpse_keeps_for = Some(keeps_for))
}

fn resistance_named(api: &Api) -> Option<ResistanceId> {
    api.world.content.resistance(api.arg(1).word()?)
}

/// A resistance, as in the game; or kinds of item.
fn never(api: &mut Api) -> Reply {
    if let Some(resistance) = resistance_named(api) {
        return change(api, |draft| draft.never_resists.push(resistance));
    }
    let kinds = api.kinds(api.arg(1))?;
    change(api, |draft| draft.never_equip |= kinds)
}

/// A resistance, as in the game; or a type or kinds of item.
fn always(api: &mut Api) -> Reply {
    if let Some(resistance) = resistance_named(api) {
        return change(api, |draft| draft.always_resists.push(resistance));
    }
    let sort = api.arg(1).word().and_then(ItemType::from_name);
    let kinds = if sort.is_some() { ItemKind::ITEM } else { api.kinds(api.arg(1))? };
    change(api, |draft| {
        draft.equipment.extend((!kinds.is_empty()).then_some(Equipment {
            kinds,
            sort,
            count: 1,
            chance: 100,
        }));
    })
}

fn register(api: &mut Api) -> Reply {
    let template = api.script_state().drafts[draft_index(api)?].clone();
    api.world.register(template);
    super::NOTHING
}

impl Api<'_> {
    /// `"fire:1d5 cold:1d5"`, or a table by resistance of dice, numbers and `true`.
    pub(super) fn resistance_dice(&mut self, arg: Arg) -> Result<Vec<(ResistanceId, Dice)>> {
        let known: Vec<_> =
            self.world.content.all_resistances().map(|(resistance, id)| (id, resistance)).collect();
        let mut given = if arg.is_table() { Vec::new() } else { arg.dice_list(&known)? };
        for (name, dice) in arg.value.entries() {
            if let Some(resistance) = self.resistance(arg.part(name))? {
                let amount = match *dice {
                    Value::Bool(is_held) => Dice::fixed(is_held.into()),
                    _ => arg.part(dice).dice()?,
                };
                given.push((resistance, amount));
            }
        }
        Ok(given)
    }
}
