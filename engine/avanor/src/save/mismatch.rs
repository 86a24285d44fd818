//! Whether a world's scripts are the ones that a save was played with.
//!
//! A save does not say which world it came from, but it names tiles, templates and Lua functions.
//! Scripts match it if they have every one of those. Their figures may differ, since an author
//! goes on editing a world after saving.

use std::collections::BTreeSet;

use watchpost_core::{explanation::Phrase, lua::Value, name::Name, say};

use crate::{
    AvanorSimulation,
    lua::{RemarkKind, quoted},
    sim::{AreaKind, Callee, Controller, ScriptStep, Tile, World},
};

/// More names of one sort than this are counted, and not listed.
const MOST_LISTED: usize = 3;

/// The names in a world that only its scripts give a meaning to.
struct Names {
    tiles: BTreeSet<Name>,
    templates: BTreeSet<Name>,
    /// Lua's globals: handlers, timers, the functions of errands, and tables of AI hooks.
    handlers: BTreeSet<Name>,
}

impl Names {
    fn used_by(world: &World) -> Self {
        let rolled = world.living().filter(|creature| !creature.is_hero());
        let templates = rolled.map(|creature| creature.nature.template.clone());
        Self {
            tiles: world.tiles.iter().map(|tile| tile.id.clone()).collect(),
            templates: templates.filter(|id| !id.is_empty()).collect(),
            handlers: handlers_in(world),
        }
    }

    fn is_empty(&self) -> bool {
        self.tiles.is_empty() && self.templates.is_empty() && self.handlers.is_empty()
    }

    /// Removes the names that these scripts define, or that their own world uses as well.
    fn remove_known_to(&mut self, scripts: &AvanorSimulation) {
        let world = scripts.world();
        let own = Self::used_by(world);
        // Scripts that define no tile at all go with the stock ones.
        let is_stock = |id: &Name| own.tiles.is_empty() && Tile::stock(id).is_some();
        self.tiles.retain(|id| !own.tiles.contains(id) && !is_stock(id));
        self.templates.retain(|id| !world.bestiary.contains_key(id));
        self.handlers.retain(|name| !own.handlers.contains(name) && !defines(scripts, name));
    }
}

fn handlers_in(world: &World) -> BTreeSet<Name> {
    let mut handlers = BTreeSet::new();
    for creature in world.living() {
        handlers.extend(creature.nature.handler.clone());
        if let Controller::Lua(class) = &creature.mind.controller {
            handlers.insert(class.clone());
        }
        for step in creature.mind.errand.iter().flat_map(|errand| errand.steps.iter()) {
            if let ScriptStep::Call(Callee::Global(function)) = step {
                handlers.insert(function.clone());
            }
        }
    }
    for (_, location) in world.maps() {
        handlers.extend(location.timer.as_ref().map(|timer| timer.function.clone()));
        handlers.extend(location.areas.iter().filter_map(|area| match &area.kind {
            AreaKind::Event { function } => Some(function.clone()),
            AreaKind::Shop { handler, .. } => handler.clone(),
        }));
    }
    handlers
}

fn defines(scripts: &AvanorSimulation, global: &str) -> bool {
    let reply = scripts.evaluate(&format!("return rawget(_G, {}) ~= nil", quoted(global)));
    reply.is_ok_and(|values| values.first() == Some(&Value::Bool(true)))
}

/// Returns false for scripts that build nothing, whose templates Watchpost puts in pens of its own
/// tiles.
fn makes_its_own_locations(built: &AvanorSimulation) -> bool {
    let mut remarks = built.script_state().into_iter().flat_map(|scripts| &scripts.remarks);
    remarks.all(|remark| remark.kind != RemarkKind::NoLocation)
}

/// Lists what `saved` names and the scripts lack, or returns `None` if they match it. `declared` is
/// an empty world that the scripts have been attached to.
pub fn lacking(saved: &World, declared: &AvanorSimulation) -> Option<Phrase> {
    let mut names = Names::used_by(saved);
    names.remove_known_to(declared);
    // Scripts may define some things only as they build their world.
    if !names.is_empty()
        && let Some(scripts) = declared.script_state()
        && let Ok(built) = AvanorSimulation::build(&scripts.sources, Some(saved.rules), 1)
        && makes_its_own_locations(&built)
    {
        names.remove_known_to(&built);
    }
    let sorts =
        [("template", &names.templates), ("handler", &names.handlers), ("tile", &names.tiles)];
    let lists = sorts.into_iter().filter(|(_, names)| !names.is_empty()).map(|(sort, names)| {
        let plural = if names.len() == 1 { " " } else { "s " };
        let more =
            (names.len() > MOST_LISTED).then(|| say![" and ", names.len() - MOST_LISTED, " more"]);
        say!["the ", sort, plural, Phrase::joined(names.iter().take(MOST_LISTED), ", "), more]
    });
    (!names.is_empty()).then(|| Phrase::joined(lists, "; "))
}
