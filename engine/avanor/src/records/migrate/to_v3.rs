//! From format version 2 to version 3, which adds routes, casts by school and the hero's scenario.

use watchpost_core::{
    lua::Value,
    wpsave::{Loaded, Stored as _, reread},
};

use super::old_call_log;
use crate::{
    records::{v2, v3},
    sim::COMPASS,
};

pub(super) fn simulation(old: v2::Simulation) -> Loaded<v3::Simulation> {
    let mut new = v3::Simulation {
        state: state(old.state)?,
        scripts: reread(&old.scripts)?,
        inherited_entries: 0,
    };
    if let Some((scripts, call_log)) = &mut new.scripts {
        excuse_unknown_names(scripts);
        old_call_log::rewrite(call_log)?;
        new.inherited_entries = call_log.order.len() as u64;
    }
    Ok(new)
}

/// In the later dialects, an unknown name used to be one that the game might have. It now means a
/// mistake, and those are found again in the scripts' text.
fn excuse_unknown_names(scripts: &mut v3::ScriptState) {
    if matches!(scripts.dialect, v2::Dialect::Older) {
        return;
    }
    for remark in &mut scripts.remarks {
        if matches!(remark.kind, v3::RemarkKind::Unknown) {
            remark.kind = v3::RemarkKind::NotSimulated;
        }
    }
}

pub(super) fn edit(old: v2::Edit) -> Loaded<v3::Edit> {
    match old {
        v2::Edit::Console(text) => Ok(v3::Edit::Console(old_call_log::typed_code(text))),
        v2::Edit::World(v2::WorldEdit::Hero(order)) => Ok(v3::Edit::Play(v3::Casting {
            hero: None,
            brought: Vec::new(),
            steps: vec![step(&order)],
        })),
        other => reread(&other),
    }
}

/// An order to the hero is now a step of a scenario.
fn step(order: &v2::HeroOrder) -> v3::Value {
    let toward = |verb, &(dx, dy): &(i32, i32)| {
        let named =
            COMPASS.into_iter().find(|(_, direction)| *direction == (dx.signum(), dy.signum()));
        named.map_or(("wait", 1.into()), |(name, _)| (verb, name.into()))
    };
    let field = match order {
        v2::HeroOrder::Step(direction) => toward("step", direction),
        v2::HeroOrder::Attack(direction) => toward("attack", direction),
        v2::HeroOrder::TakeStairs => ("stairs", true.into()),
    };
    Value::record([field]).store()
}

fn state(old: v2::State) -> Loaded<v3::State> {
    Ok(v3::State {
        rules: old.rules,
        rng: old.rng,
        schedule: old.schedule,
        actions: old.actions,
        next_guid: old.next_guid,
        tiles: old.tiles,
        bestiary: reread(&old.bestiary)?,
        locations: reread(&old.locations)?,
        generators: old.generators,
        creatures: old.creatures.into_iter().map(creature).collect::<Loaded<_>>()?,
        vacant: old.vacant,
        untried_save: old.untried_save,
        play: old
            .hero_order
            .map(|order| v3::Play { steps: vec![step(&order)], ..v3::Play::default() }),
        uses: v3::Uses::default(),
        crafts: v3::Crafts::default(),
        content: content(old.content)?,
        deaths: old.deaths,
        corpses: old.corpses,
    })
}

fn content(old: v2::Content) -> Loaded<v3::Content> {
    Ok(v3::Content {
        classes: old.classes,
        resistances: old.resistances,
        brands: old.brands,
        modifiers: old.modifiers,
        effects: reread(&old.effects)?,
        spells: reread(&old.spells)?,
        combat_skills: old.combat_skills,
        trap_types: reread(&old.trap_types)?,
        object_kinds: old.object_kinds,
        items: reread(&old.items)?,
        schools: Vec::new(),
    })
}

fn creature(old: v2::Creature) -> Loaded<v3::Creature> {
    Ok(v3::Creature {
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
        ailments: old.ailments,
        nature: old.nature,
        training: training(old.training)?,
        gear: reread(&old.gear)?,
        mind: mind(old.mind),
    })
}

fn training(old: v2::Training) -> Loaded<v3::Training> {
    Ok(v3::Training {
        skills: old.skills,
        weapons: old.weapons,
        schools: old.schools,
        spells: reread(&old.spells)?,
        school_casts: Vec::new(),
    })
}

fn mind(old: v2::Mind) -> v3::Mind {
    v3::Mind {
        controller: old.controller,
        flags: old.flags,
        flag_history: old.flag_history,
        enemy_classes: old.enemy_classes,
        post: old.post,
        post_origin: old.post_origin,
        sleep_well: old.sleep_well,
        friends: old.friends,
        pack_centre: old.pack_centre,
        personal_enemies: old.personal_enemies,
        last_enemy: old.last_enemy,
        hunting: old.hunting,
        companion: old.companion,
        arrived_by: old.arrived_by,
        known_traps: old.known_traps,
        errand: old.errand,
        heads_group: old.heads_group,
        is_fleeing: old.is_fleeing,
        exploring: old.exploring,
        route: None,
    }
}
