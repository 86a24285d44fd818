//! Opening what has scripts in it: a world folder, a save with `--world`, a Watchpost save.

use std::{path::Path, sync::LazyLock, thread};

use watchpost_core::{
    explanation::Phrase,
    game::{Attachment, DEFAULT_SEED, Opened, Options, Problem},
    lua::{ScriptError, has_lua_extension},
    name::Name,
    progress::Progress,
    rng::Rng,
    say,
};

use super::opened;
use crate::{
    AvanorSimulation,
    lua::{Quests, Sources, StoredInts},
    save::{GameSave, SaveBytes, SaveError, ScriptMemory, lacking},
    sim::{AreaKind, Rules, World, narrow},
};

const STACK_BYTES: usize = 8 << 20;

/// Lua has no mark of its own, so a file without the extension must use the game's API.
pub(super) fn is_script(path: &Path, contents: &[u8]) -> bool {
    let mentions = |name: &&str| {
        contents.windows(name.len()).take(1 << 20).any(|window| window == name.as_bytes())
    };
    has_lua_extension(path)
        || ["function InitWorld", "function LoadScripts", "Monster.new("].iter().any(mentions)
}

pub(super) fn open_world(
    path: &Path,
    options: &Options,
) -> Result<Opened<AvanorSimulation>, Problem> {
    let run = AvanorSimulation::build(
        &Sources::open(path)?,
        options.rules(),
        options.seed.unwrap_or(DEFAULT_SEED),
    )?;
    let unused = options.world.as_ref().map(|folder| {
        say![format!(
            "--world {} is not used: it is for a save, and a world has its own scripts.",
            folder.display()
        )]
    });
    Ok(opened(run, Vec::from_iter(unused), Attachment::default()))
}

pub(super) fn resume(
    mut run: AvanorSimulation,
    options: &Options,
    progress: &Progress,
) -> Result<Opened<AvanorSimulation>, Problem> {
    let mut notes = Vec::from_iter(run.world().save_notice());
    notes.extend(run.world().unsure_figures().map(|reason| say![reason]));
    if let Some(seed) = options.seed {
        *run.world_mut().rng() = Rng::new(seed);
    }
    if let Some(rules) = options.rules() {
        run.world_mut().set_rules(rules);
    }
    let mut attachment = Attachment::default();
    if let Some(folder) = &options.world {
        if run.script_state().is_some() {
            notes.push(say!["The save's own scripts were replaced, so Lua's variables and the quests start afresh."]);
        }
        let sources = Sources::open(folder)?;
        let declared = declare(&sources, run.world().rules)?;
        attachment = Attachment::named(folder, lacking(run.world(), &declared));
        notes.extend(attachment.notes());
        run = AvanorSimulation::attach(run.world(), &sources, &Quests::default(), &[])?;
    }
    notes.extend(run.prepare_scripts(progress));
    progress.advance(0)?;
    Ok(opened(run, notes, attachment))
}

pub(super) fn refused(error: SaveError) -> Problem {
    Problem::content(error, None)
}

/// Attaches scripts to an empty world, which then holds what they declare and nothing else.
fn declare(sources: &Sources, rules: Rules) -> Result<AvanorSimulation, ScriptError> {
    AvanorSimulation::attach(&World::empty(rules, DEFAULT_SEED), sources, &Quests::default(), &[])
}

/// A save of the game's, with scripts attached.
pub(super) struct Scripted {
    pub save: GameSave,
    pub run: AvanorSimulation,
    /// What the save names and the scripts do not have.
    pub lacking: Option<Phrase>,
}

/// Reads a save of the game's, and gives it its scripts. They declare their content on another
/// thread meanwhile, since that takes a third as long as the reading.
pub(super) fn read_with_scripts(
    bytes: SaveBytes,
    rules: Rules,
    seed: u64,
    sources: &Sources,
) -> Result<Scripted, Problem> {
    let declared = LazyLock::new(|| declare(sources, rules));
    let save = thread::scope(|scope| {
        // Scripts nest deeply. If there is no thread to be had, the reader runs them itself.
        let helper = thread::Builder::new().stack_size(STACK_BYTES);
        _ = helper.spawn_scoped(scope, || LazyLock::force(&declared));
        let content = || Some(declared.as_ref().ok()?.world().state());
        GameSave::read_while_declaring(bytes, rules, seed, content)
    });
    let declared = declared.as_ref().map_err(ScriptError::clone)?;
    let save = save.map_err(refused)?;
    let run = attach(&save.world, &save.memory, declared)?;
    Ok(Scripted { lacking: lacking(&save.world, declared), save, run })
}

fn attach(
    world: &World,
    memory: &ScriptMemory,
    declared: &AvanorSimulation,
) -> Result<AvanorSimulation, Problem> {
    let stored = |function: &Name, creature, ints: &[i64]| StoredInts {
        function: function.clone(),
        creature,
        ints: ints.iter().copied().map(narrow).collect(),
    };
    let of_creatures = memory.creature_integers.iter().filter_map(|(&guid, ints)| {
        Some(stored(world.find(guid)?.nature.handler.as_ref()?, Some(guid), ints))
    });
    let of_areas =
        memory.area_integers.iter().filter_map(|(&(location, index), ints)| {
            match &world[location].areas.get(index)?.kind {
                AreaKind::Event { function } => Some(stored(function, None, ints)),
                AreaKind::Shop { handler, .. } => Some(stored(handler.as_ref()?, None, ints)),
            }
        });
    let quests = Quests {
        statuses: memory.quests.iter().map(|(id, status)| (id.clone(), narrow(*status))).collect(),
        flags: memory
            .quest_flags
            .iter()
            .map(|(name, &value)| (name.clone(), narrow(value)))
            .collect(),
        creatures: memory.quest_creatures.clone(),
        ..Quests::default()
    };
    Ok(AvanorSimulation::attach_like(
        world,
        declared,
        &quests,
        &of_creatures.chain(of_areas).collect::<Vec<_>>(),
    )?)
}
