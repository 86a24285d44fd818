//! `watchpost edit`: change some values, and write a save.

mod quake;
mod setting;

use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use serde_json::json;
use watchpost_engine::{
    explanation::Log,
    formats::{
        avanor_save::{Packing, Patch},
        is_same_file, write_atomically,
    },
    open::{Document, Opened, open_with_history},
    progress::Progress,
    timeline::Timeline,
};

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

Example:
  watchpost edit avanor.svg.zst --set 518.flags=+GUARD_AREA --out fixed.svg.zst")]
pub struct Args {
    /// An Avanor save or a world folder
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
    pub fn run(self, common: &Common, console: &mut Console) -> anyhow::Result<Status> {
        let (input, out) = (self.path.display(), self.out.display());
        ensure!(
            self.force || !is_same_file(&self.path, &self.out),
            "{out} is the file being edited; choose another --out, or add --force to replace it"
        );
        let (Opened { document, .. }, history) = open_with_history(&self.path, &common.options())?;
        let avanor = match document {
            Document::Avanor(avanor) => avanor,
            Document::Quake(world) => return quake::run(&self, *world, common, console),
        };
        let mut notes = Vec::new();
        let mut timeline = Timeline::reopen(avanor.run, &history, &mut notes);
        let (mut edits, mut changes, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for setting in &self.settings {
            let context = || format!("cannot set {setting} in {input}");
            let edit = setting::parse(setting, timeline.sim().world()).with_context(context)?;
            changes.push(
                timeline
                    .edit(vec![edit.clone().into()], &mut Log::default())
                    .with_context(context)?,
            );
            edits.push(edit);
        }
        let written = if let Some(packing) = Packing::of(&self.out) {
            let mut patch = Patch::new(avanor.save.with_context(|| {
                format!(
                    "{input} is not a save from the game, so {out} cannot be one; use a .wpsave"
                )
            })?);
            left_out.extend(
                edits.iter().filter_map(|edit| patch.carry(edit, timeline.sim().world()).err()),
            );
            patch
                .write(packing)
                .and_then(|file| write_atomically(&self.out, &file))
                .map_err(anyhow::Error::from)
        } else {
            timeline.archive().write(&self.out, &Progress::default()).map_err(anyhow::Error::from)
        };
        written.with_context(|| format!("cannot write {out}"))?;

        for note in notes {
            console.complain(format_args!("warning: {note}"));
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
            console.line(format_args!("wrote {out}"));
        }
        Ok(Status::Success)
    }
}
