//! `watchpost edit`: change some values, and write a save.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use serde::Serialize;
use watchpost_core::{
    explanation::{Log, Phrase},
    game::{Exported, Opened, Setting},
    progress::Progress,
    timeline::Timeline,
    wpsave::{self, SavedHistory},
};
use watchpost_games::OutputKind;

use super::{
    Console, Status,
    destination::{Output, cannot_write},
    input::Common,
    opening::{GameCommand, open_and_run},
    presenter::Presenter,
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
  518.at=MAIN:12,5            Moves it
  MAIN:10,4.door=open         open or shut
  MAIN:10,4.tile=STONE_FLOOR  Any tile that the world names

For 518, a name or `hero` will do. += and -= change a number, flags or enemies: hero.To+=5,
518.flags-=COWARD.

In a Quake 2 level: 12.flags=+STAND_GROUND, 12.hp=9, 12.damage=20, 12.at=X,Y,Z; and for a player,
walk=X,Y,Z and notarget=on or off.

Example:
  watchpost edit avanor.svg.zst --set 518.flags=+GUARD_AREA --out fixed.svg.zst")]
pub(super) struct Args {
    /// A save, a world folder or a Quake 2 map
    path: PathBuf,
    /// A value to change; may be given many times
    #[arg(long = "set", value_name = "ID.FIELD=VALUE", num_args = 1..)]
    settings: Vec<String>,
    /// Ending in .svg.zst or .svg, a save for the game; otherwise a Watchpost save
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Let --out replace the input, or a file that holds work or is of another kind
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct EditJson<'a> {
    out: String,
    changes: &'a [Phrase],
    left_out: &'a [Phrase],
}

impl Args {
    pub(super) fn run(self, common: &Common, console: &mut Console) -> Result<Status> {
        self.output().check_repeatable(&self.path)?;
        open_and_run(&self.path, &self, common, console)
    }

    fn output(&self) -> Output<'_> {
        let kind = OutputKind::of_save(&self.out);
        Output { option: "--out", path: &self.out, kind, force: self.force }
    }

    fn print(
        &self,
        changes: &[Phrase],
        left_out: &[Phrase],
        notes: &[Phrase],
        common: &Common,
        console: &mut Console,
    ) {
        let out = self.out.display();
        for edit in left_out {
            console.complain(format_args!("warning: the game's save cannot hold {edit}"));
        }
        if common.json {
            console.json_with_notes(EditJson { out: out.to_string(), changes, left_out }, notes);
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
            console.notes(notes);
        }
    }
}

impl GameCommand for Args {
    fn run_on<G: Presenter>(
        &self,
        input: Opened<G>,
        common: &Common,
        console: &mut Console,
    ) -> Result<Status> {
        let Opened { game, original, notices, history, history_warning, .. } = input;
        let mut warnings = Vec::from_iter(history_warning);
        let mut timeline = Timeline::reopen(game, &history, &mut warnings, &Progress::default());
        let mut edits = Vec::new();
        let mut changes = Vec::new();
        for setting in &self.settings {
            let cannot_set = || format!("cannot set {setting} in {}", self.path.display());
            let mut setting = Setting::read(setting, timeline.sim()).with_context(cannot_set)?;
            let edit = timeline.sim().edit_for(&mut setting).with_context(cannot_set)?;
            if let Some(hint) = setting.hint {
                console.complain(format_args!("hint: {hint}"));
            }
            let change = timeline.edit(vec![edit.clone()], &mut Log::default());
            changes.push(change.with_context(cannot_set)?);
            edits.push(edit);
        }

        let out = &self.out;
        let output = if G::exports_to(out) {
            let original = original.with_context(|| {
                let (input, out) = (self.path.display(), out.display());
                format!(
                    "{input} is not a save from the game, so {out} cannot be one; use a .wpsave"
                )
            })?;
            timeline.sim().export(original, &edits, out).with_context(|| cannot_write(out))?
        } else {
            as_wpsave(&timeline, &history, out).with_context(|| cannot_write(out))?
        };
        self.output().write(&output.contents)?;

        for warning in warnings {
            console.complain(format_args!("warning: {warning}"));
        }
        self.print(&changes, &output.left_out, &notices, common, console);
        Ok(Status::Success)
    }
}

/// A Watchpost save holds every edit.
fn as_wpsave(
    timeline: &Timeline<impl Presenter>,
    history: &SavedHistory,
    out: &Path,
) -> Result<Exported> {
    wpsave::check_destination(out)?;
    let contents =
        timeline.archive().with_experiment(history.experiment()).into_bytes(&Progress::default())?;
    Ok(Exported { contents, left_out: Vec::new() })
}
