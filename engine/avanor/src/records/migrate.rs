//! From format version 1 to version 2.

use watchpost_core::wpsave::{Loaded, Migrated, WpsaveError, v1::Text};

use super::{v1, v2};

impl Migrated for v2::Simulation {
    type V1 = v1::Simulation;

    fn from_v1(old: v1::Simulation) -> Loaded<Self> {
        let scripts = match old.scripts {
            Some((state, call_log)) => Some((script_state(state)?, call_log)),
            None => None,
        };
        Ok(Self { state: state(old.state)?, scripts })
    }
}

impl Migrated for v2::Edit {
    type V1 = v1::Edit;

    fn from_v1(old: v1::Edit) -> Loaded<Self> {
        Ok(match old {
            v1::Edit::World(edit) => Self::World(world_edit(edit)?),
            v1::Edit::Console(code) => Self::Console(code),
            v1::Edit::Fire { creature, event, other } => Self::Fire { creature, event, other },
        })
    }
}

pub(super) fn rules(text: &str) -> Loaded<v2::Rules> {
    let mut parts = text.split(',');
    let set: &[&str] = match parts.next() {
        Some("v85") => &[],
        Some("wiki") => &v1::WIKI_SWITCHES,
        _ => return Err(WpsaveError::impossible("rule set")),
    };
    let differences: Vec<_> = parts.collect();
    let left_on = set.iter().filter(|key| !differences.contains(key));
    let turned_on = differences.iter().filter(|key| !set.contains(key));
    Ok(v2::Rules { switches_on: left_on.chain(turned_on).map(|&key| Text::from(key)).collect() })
}

fn ailment(old: v1::Ailment) -> Loaded<v2::Ailment> {
    let kind = match &*old.kind {
        "bleeding" => v2::AilmentKind::Wound,
        "poisoned" => v2::AilmentKind::Poison,
        "confused" => v2::AilmentKind::Confusion,
        "stunned" => v2::AilmentKind::Stun,
        "heroic" => v2::AilmentKind::Heroism,
        "diseased" => v2::AilmentKind::Disease,
        "seeing the invisible" => v2::AilmentKind::SeeInvisible,
        "resisting acid" => v2::AilmentKind::AcidResistance,
        "resisting fire" => v2::AilmentKind::FireResistance,
        "resisting cold" => v2::AilmentKind::ColdResistance,
        "resisting poison" => v2::AilmentKind::PoisonResistance,
        "paralysed" => v2::AilmentKind::Paralysis,
        _ => return Err(WpsaveError::impossible("ailment")),
    };
    Ok(v2::Ailment { kind, strength: old.strength, cause: old.cause })
}

fn state(old: v1::State) -> Loaded<v2::State> {
    Ok(v2::State {
        rules: rules(&old.rules)?,
        rng: old.rng,
        schedule: old.schedule,
        actions: old.actions,
        next_guid: old.next_guid,
        tiles: old.tiles,
        bestiary: old.bestiary,
        locations: old.locations,
        generators: old.generators,
        creatures: old.creatures.into_iter().map(creature).collect::<Loaded<_>>()?,
        vacant: old.vacant,
        hero_order: old.hero_order,
    })
}

fn creature(old: v1::Creature) -> Loaded<v2::Creature> {
    Ok(v2::Creature {
        id: old.id,
        alive: old.alive,
        place: old.place,
        last_moved: old.last_moved,
        hp: old.hp,
        pp: old.pp,
        rolled_hp: old.rolled_hp,
        rolled_pp: old.rolled_pp,
        experience: old.experience,
        level: old.level,
        tactic: old.tactic,
        stats: old.stats,
        ailments: old.ailments.into_iter().map(ailment).collect::<Loaded<_>>()?,
        nature: old.nature,
        training: old.training,
        gear: old.gear,
        mind: old.mind,
    })
}

fn script_state(old: v1::ScriptState) -> Loaded<v2::ScriptState> {
    Ok(v2::ScriptState {
        sources: old.sources,
        preset_rules: rules(&old.preset_rules)?,
        dialect: old.dialect,
        dialect_seen: old.dialect_seen,
        is_loading: old.is_loading,
        current_location: old.current_location,
        start: old.start,
        pattern: old.pattern,
        default_palette: old.default_palette,
        floors: old.floors,
        rooms: old.rooms,
        ways: old.ways,
        objects: old.objects,
        drafts: old.drafts,
        loose_items: old.loose_items,
        quests: old.quests,
        switched_off: old.switched_off,
        remarks: old.remarks,
        spawn_lines: old.spawn_lines,
    })
}

fn world_edit(old: v1::WorldEdit) -> Loaded<v2::WorldEdit> {
    use v1::WorldEdit as Old;
    use v2::WorldEdit as New;
    Ok(match old {
        Old::Flags(actor, flags) => New::Flags(actor, flags),
        Old::EnemyClasses(actor, classes) => New::EnemyClasses(actor, classes),
        Old::Stat(actor, stat, points) => New::Stat(actor, stat, points),
        Old::Hp(actor, hp) => New::Hp(actor, hp),
        Old::Pp(actor, pp) => New::Pp(actor, pp),
        Old::Tactic(actor, tactic) => New::Tactic(actor, tactic),
        Old::Post(actor, post) => New::Post(actor, post),
        Old::Move(actor, to) => New::Move(actor, to),
        Old::Door(place, open) => New::Door(place, open),
        Old::Tile(place, tile) => New::Tile(place, tile),
        Old::RemoveItem(place, item) => New::RemoveItem(place, item),
        Old::Hero(order) => New::Hero(order),
        Old::Rules(text) => New::Rules(rules(&text)?),
    })
}
