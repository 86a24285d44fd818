//! Avanor as the front ends see it.

mod game_save;
mod own_save;
mod scripts;
mod setting;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use watchpost_core::{
    authoring::Watched,
    debugging::{Aim, ScriptCall, VariableGroup},
    diff::Diff,
    explanation::{Log, Phrase},
    game::{
        Attachment, Claim, Confidence, Exported, Found, Game, MapInfo, Opened, Options,
        OriginalFile, Problem, Row, Setting,
    },
    lua::{Handle, ScriptError, has_lua_extension},
    name::Name,
    progress::Progress,
    rng::Rng,
    say,
    scenario::{Playthrough, Scenario, StepState},
    simulation::{ActorId, Refusal, Simulation as _},
    timeline::{Evaluator, Field},
};

use crate::{
    AvanorSimulation, Casting, Edit, analysis,
    lua::{ScriptState, Sources},
    save::{self, Packing, Patch, SaveBytes, SaveSource},
    sim::{Action, Creature, Location, LocationId, NOT_SIMULATED, Rules},
};

impl Game for AvanorSimulation {
    type Original = SaveSource;
    type Preview = Action;

    const NAME: &'static str = "Avanor";
    const TURN: &'static str = "turn";
    const SPEED: u32 = 5;
    const ACTOR_SIZE: f32 = 1.0;
    const Y_UP: bool = false;
    const WRITES_EDITS_AS_LUA: bool = true;
    const NOT_SIMULATED: &'static [(&'static str, &'static str)] = NOT_SIMULATED;

    fn check_rules(text: &str) -> Result<(), String> {
        text.parse::<Rules>().map(drop)
    }

    fn claim(path: &Path, contents: &[u8]) -> Option<Claim> {
        let authored_as = match () {
            () if save::is_save(contents) => None,
            () if scripts::is_script(path, contents) => Some("a Lua script"),
            () => return None,
        };
        Some(Claim { confidence: Confidence::Likely, authored_as })
    }

    fn find_in(folder: &Path) -> Option<Found> {
        let has_entry = Sources::entry_of(folder).is_some();
        let confidence = if has_entry { Confidence::Sure } else { Confidence::Guess };
        Some(Found { confidence, inputs: vec![folder.to_owned()] })
    }

    fn open(
        path: &Path,
        contents: Option<Vec<u8>>,
        options: &Options,
    ) -> Result<Opened<Self>, Problem> {
        match contents.filter(|contents| save::is_save(contents)) {
            Some(save) => game_save::open(path, SaveBytes::new(save), options),
            None => scripts::open_world(path, options),
        }
    }

    /// Attaching scripts always restarts Lua.
    fn is_changed_by(&self, options: &Options) -> bool {
        options.world.is_some()
            || options.rules::<Rules>().is_some_and(|rules| rules != self.world.rules)
            || options.seed.is_some_and(|seed| Rng::new(seed) != self.world.rng)
    }

    fn resume(self, options: &Options, progress: &Progress) -> Result<Opened<Self>, Problem> {
        scripts::resume(self, options, progress)
    }

    fn own_save(known: &[PathBuf]) -> Option<PathBuf> {
        own_save::find(known)
    }

    fn authored_files(&self, _: &Path) -> Option<Watched> {
        let sources = &self.script_state()?.sources;
        Some(Watched {
            folder: sources.folder.clone()?,
            // A script that stands alone may be in a home folder, which is too much to watch.
            is_deep: sources.is_a_world_folder() || sources.files.len() > 1,
            matters: Box::new(|path| has_lua_extension(path)),
        })
    }

    fn original_file(save: &SaveSource) -> OriginalFile<'_> {
        OriginalFile { bytes: save.bytes.file(), is_exportable: save.is_writable() }
    }

    fn exports_to(out: &Path) -> bool {
        Packing::of(out).is_some()
    }

    fn export(
        &self,
        save: Arc<SaveSource>,
        edits: &[Edit],
        out: &Path,
    ) -> Result<Exported, Refusal> {
        let packing = Packing::of(out).ok_or("the game reads only .svg.zst and .svg")?;
        let mut patch = Patch::new(save).map_err(|error| error.to_string())?;
        let carry = |edit: &Edit| match edit {
            Edit::World(edit) => patch.carry(edit, &self.world).err(),
            Edit::Console(_) | Edit::Fire { .. } => {
                Some(say!["what Lua did, other than to quests"])
            }
            Edit::Play(_) => Some(say!["the hero's steps"]),
        };
        let left_out = edits.iter().filter_map(carry).collect();
        if edits.iter().any(|edit| matches!(edit, Edit::Console(_))) {
            self.carry_quests(&mut patch);
        }
        let contents = patch.write(packing).map_err(|error| error.to_string())?;
        Ok(Exported { contents, left_out })
    }

    fn rules(&self) -> String {
        self.world.rules.to_string()
    }

    fn linted_notes(&self) -> Vec<Phrase> {
        self.script_state().map(ScriptState::notes).unwrap_or_default()
    }

    fn maps(&self) -> Vec<MapInfo> {
        let describe = |(id, location): (LocationId, &Location)| MapInfo {
            id: id.0,
            name: location.id.clone(),
            title: location.title.clone(),
            // A cell's centre lies on its whole coordinates.
            corners: [[0; 2], [location.width, location.height]]
                .map(|corner| corner.map(|edge| f32::from(edge) - 0.5)),
        };
        self.world.maps().map(describe).collect()
    }

    fn rows(&self) -> Vec<Row> {
        let describe = |creature: &Creature| Row {
            who: creature.who(),
            vitals: creature.vitals(),
            glyph: creature.nature.look.glyph,
            group: creature.nature.group.clone(),
            // The hero is made from no template, and has whatever name the player typed.
            template: if creature.is_hero() {
                "hero".into()
            } else {
                creature.nature.template.clone()
            },
        };
        self.world().living().map(describe).collect()
    }

    /// The commands list only the living.
    fn select(&self, wanted: Option<ActorId>) -> Result<Vec<ActorId>, Refusal> {
        let mut actors: Vec<_> = self.world.living().map(|creature| creature.id.guid).collect();
        actors.sort();
        match wanted {
            None => Ok(actors),
            Some(id) if actors.contains(&id) => Ok(vec![id]),
            Some(id) => Err(Refusal(format!(
                "no creature {id} is alive at turn {}; `watchpost inspect PATH` lists those that are",
                self.turn()
            ))),
        }
    }

    fn hero(&self) -> Option<ActorId> {
        self.world().hero().map(|hero| hero.id.guid)
    }

    fn templates(&self) -> Vec<(Name, Name)> {
        self.world()
            .bestiary
            .values()
            .map(|template| (template.id.clone(), template.name.clone()))
            .collect()
    }

    fn template_of(&self, actor: ActorId) -> Option<Name> {
        self.world.find(actor).map(|creature| creature.nature.template.clone())
    }

    fn provenance(&self, actor: ActorId, field: Field) -> Option<Phrase> {
        analysis::provenance(self.world.find(actor)?, field)
    }

    fn evaluator(&self) -> Option<Evaluator<Self>> {
        Some(Self::holds)
    }

    /// The world is copied once, and each action is undone.
    fn previewer(&self) -> impl FnMut(ActorId, &mut Log) -> Option<Action> {
        let mut copy = self.world.undoable_copy();
        move |actor, log| {
            let id = self.world.find(actor)?.id;
            let action = self.try_on(&mut copy, log, |sim| sim.act(id));
            copy.undo(&self.world);
            Some(action)
        }
    }

    fn scenario_edit(&self, scenario: &Scenario) -> Result<Edit, ScriptError> {
        Casting::of(scenario).map(|casting| Edit::Play(Box::new(casting)))
    }

    fn is_scenario_edit(edit: &Edit) -> bool {
        matches!(edit, Edit::Play(_))
    }

    fn facts(&self, selected: Option<ActorId>) -> Vec<String> {
        self.present_facts(selected)
    }

    fn playthrough(&self) -> Option<Playthrough> {
        self.played()
    }

    fn is_playing(&self) -> bool {
        self.world.play.as_ref().is_some_and(|play| play.current().is_some())
    }

    fn is_done_playing(&self) -> bool {
        !self.is_playing() && (self.world.hero_if_due().is_some() || self.world.hero().is_none())
    }

    fn has_failed_a_step(&self) -> bool {
        let latest = self.world.play.as_ref().and_then(|play| play.results.last());
        latest.is_some_and(|(state, _)| *state != StepState::Done)
    }

    fn script_files(&self) -> Vec<Name> {
        self.script_state()
            .map(|scripts| scripts.sources.files.keys().cloned().collect())
            .unwrap_or_default()
    }

    fn building_calls(&self) -> Vec<ScriptCall> {
        self.host.as_ref().map(|host| host.building_calls(&self.world)).unwrap_or_default()
    }

    fn failed_calls(&self) -> (usize, Vec<ScriptCall>) {
        self.failures()
    }

    fn birth_of(&self, actor: ActorId) -> Option<(ScriptCall, Aim)> {
        self.spawning_call(actor)
    }

    fn script_variables(&self) -> Vec<VariableGroup> {
        self.variable_groups()
    }

    fn name_handle(&self, handle: Handle) -> Phrase {
        self.describe_handle(handle)
    }

    fn diff(&self, later: &Self) -> Diff {
        analysis::diff(&self.world, &later.world)
    }

    fn edit_for(&self, setting: &mut Setting) -> Result<Edit, Refusal> {
        setting::edit_for(setting, &self.world).map(Edit::World)
    }
}

/// Adds what is said of every Avanor world, however it was opened.
fn opened(
    run: AvanorSimulation,
    mut notes: Vec<Phrase>,
    attachment: Attachment,
) -> Opened<AvanorSimulation> {
    notes.extend(run.linted_notes());
    notes.extend(run.world.rules.caution().map(|caution| say![caution]));
    let notices = run.world.save_notice().into_iter().chain(attachment.notes()).collect();
    let sources = run.script_state().map(|scripts| &scripts.sources);
    let world = sources.filter(|sources| sources.is_a_world_folder());
    let world_folder = world.and_then(|sources| sources.folder.clone());
    Opened { notices, attachment, world_folder, ..Opened::new(run, notes) }
}
