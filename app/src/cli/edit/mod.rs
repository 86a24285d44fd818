//! `watchpost edit`: change some values, and write a save.

mod quake;
mod setting;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context as _, Result, ensure};
use serde_json::json;
use watchpost_avanor::{
    save::{Packing, Patch, SaveSource},
    sim as avanor,
};
use watchpost_core::{
    explanation::{Log, Phrase},
    files::{is_same_file, write_atomically},
    progress::Progress,
    simulation::Simulation,
    timeline::Timeline,
    wpsave::Storable,
};
use watchpost_engine::open::{Document, Opened};

use super::{
    Console, Status,
    input::{self, Common},
};

/// Change some values, and write a save for the game or for Watchpost
#[derive(clap::Args)]
#[command(after_help = "\
Settings:
  518.flags=0x1400            Also by name, HUMAN+PEACEFUL, or as a change, +GUARD_AREA-COWARD
  518.enemies=+ORC            The classes that it attacks, written like flags
  518.post=MAIN:10,4,6,3      Location, x, y, width and height
  518.hp=9  518.pp=4          Current HP and PP
  518.Pe=12                   A base stat: St, Dx, To, Le, Wi, Ma, Pe or Ch
  518.tactic=berserker        coward, defensive, normal, aggressive or berserker
  518.at=MAIN:12,5            Moves it; a save for the game cannot hold this
  MAIN:10,4.door=open         open or shut
  MAIN:10,4.tile=STONE_FLOOR  Any tile that the world names

In a Quake 2 level: 12.flags=+STAND_GROUND, 12.hp=9, 12.damage=20, 12.at=X,Y,Z; and for a player,
walk=X,Y,Z and notarget=on or off.

Example:
  watchpost edit avanor.svg.zst --set 518.flags=+GUARD_AREA --out fixed.svg.zst")]
pub struct Args {
    /// A save, a world folder or a Quake 2 map
    path: PathBuf,
    /// A value to change; may be given many times
    #[arg(long = "set", value_name = "ID.FIELD=VALUE", num_args = 1..)]
    settings: Vec<String>,
    /// Ending in .svg.zst or .svg, a save for the game; otherwise a Watchpost save
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Allow --out to replace the file that was opened
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self, common: &Common, console: &mut Console) -> Result<Status> {
        let out = self.out.display();
        ensure!(
            self.force || !is_same_file(&self.path, &self.out),
            "{out} is the file being edited; choose another --out, or add --force to replace it"
        );
        let Opened { document, history, .. } = common.open(&self.path)?;
        let (mut warnings, mut left_out) = (Vec::new(), Vec::new());
        let changes = match document {
            Document::Quake(world) => {
                let mut timeline =
                    Timeline::reopen(*world, &history, &mut warnings, &Progress::default());
                let changes = self.apply(&mut timeline, quake::parse)?;
                self.write_wpsave(&timeline)?;
                changes
            }
            Document::Avanor(avanor) => {
                let mut timeline =
                    Timeline::reopen(avanor.run, &history, &mut warnings, &Progress::default());
                let mut edits = Vec::new();
                let changes = self.apply(&mut timeline, |text, run| {
                    let edit = setting::parse(text, run.world())?;
                    edits.push(edit.clone());
                    Ok(edit.into())
                })?;
                match Packing::of(&self.out) {
                    Some(packing) => {
                        let world = timeline.sim().world();
                        left_out = self.write_game_save(avanor.save, &edits, world, packing)?;
                    }
                    None => self.write_wpsave(&timeline)?,
                }
                changes
            }
        };

        for warning in warnings {
            console.complain(format_args!("warning: {warning}"));
        }
        for edit in &left_out {
            console.complain(format_args!("warning: the game's save cannot hold {edit}"));
        }
        if common.json {
            let [changes, left_out] = [changes, left_out].map(|lines| input::notes_json(&lines));
            console
                .json(&json!({"out": out.to_string(), "changes": changes, "left_out": left_out}));
        } else {
            for change in changes {
                console.line(change);
            }
            match left_out.len() {
                0 => console.line(format_args!("wrote {out}")),
                count => {
                    console.line(format_args!("wrote {out}, without {count} of these changes"));
                }
            }
        }
        Ok(Status::Success)
    }

    /// Returns what each setting changed.
    fn apply<S: Simulation>(
        &self,
        timeline: &mut Timeline<S>,
        mut parse: impl FnMut(&str, &S) -> Result<S::Edit>,
    ) -> Result<Vec<Phrase>> {
        let apply = |setting: &String| {
            parse(setting, timeline.sim())
                .and_then(|edit| Ok(timeline.edit(vec![edit], &mut Log::default())?))
                .with_context(|| format!("cannot set {setting} in {}", self.path.display()))
        };
        self.settings.iter().map(apply).collect()
    }

    fn write_wpsave(&self, timeline: &Timeline<impl Storable>) -> Result<()> {
        let written = timeline.archive().write(&self.out, &Progress::default());
        written.with_context(|| format!("cannot write {}", self.out.display()))
    }

    /// Returns the edits that the game's format cannot hold.
    fn write_game_save(
        &self,
        original: Option<Arc<SaveSource>>,
        edits: &[avanor::Edit],
        world: &avanor::World,
        packing: Packing,
    ) -> Result<Vec<Phrase>> {
        let (input, out) = (self.path.display(), self.out.display());
        let mut patch = Patch::new(original.with_context(|| {
            format!("{input} is not a save from the game, so {out} cannot be one; use a .wpsave")
        })?);
        let left_out = edits.iter().filter_map(|edit| patch.carry(edit, world).err()).collect();
        let written = patch.write(packing).and_then(|file| write_atomically(&self.out, &file));
        written.with_context(|| format!("cannot write {out}"))?;
        Ok(left_out)
    }
}
