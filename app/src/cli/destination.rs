//! Decides whether a command may write its outputs. Every one is judged here before the work starts,
//! and again as it is written, since a file may have appeared meanwhile.

use std::{fs, path::Path};

use anyhow::{Context as _, Result, bail, ensure};
use watchpost_core::{
    files::{check_writable, is_same_destination, is_same_file, write_atomically},
    wpsave,
};
pub(super) use watchpost_games::OutputKind;
use watchpost_games::{Loss, loss};

/// A file that a command has been asked to write.
pub(super) struct Output<'a> {
    /// The option that names it, such as `--out`.
    pub option: &'static str,
    pub path: &'a Path,
    pub kind: OutputKind,
    /// Whether `--force` was given.
    pub force: bool,
}

/// Judges all of a command's outputs. Not even `--force` lets two of them share a file.
pub(super) fn check(outputs: &[Output], input: &Path) -> Result<()> {
    for (index, output) in outputs.iter().enumerate() {
        let is_shared = |earlier: &&Output| is_same_destination(earlier.path, output.path);
        if let Some(earlier) = outputs[..index].iter().find(is_shared) {
            bail!(
                "{} and {} would both write {}; give each a file of its own",
                earlier.option,
                output.option,
                output.path.display()
            );
        }
        output.check_place(input)?;
        output.refuse(output.loss()?)?;
    }
    Ok(())
}

impl Output<'_> {
    /// [`check`] for a command that may be repeated without `--force`, as a build script does. A
    /// save that it might be about to write again is left for [`Self::write`] to compare.
    pub(super) fn check_repeatable(&self, input: &Path) -> Result<()> {
        self.check_place(input)?;
        match (self.loss()?, &self.kind) {
            (Some(Loss::History), OutputKind::WatchpostSave)
            | (Some(Loss::GameSave), OutputKind::GameSave) => Ok(()),
            (loss, _) => self.refuse(loss),
        }
    }

    /// Nothing is lost, whatever the file holds, if it already has exactly these contents.
    pub(super) fn write(&self, contents: &[u8]) -> Result<()> {
        // Reading a pipe or a device could wait for ever.
        if !(self.path.is_file() && fs::read(self.path).is_ok_and(|old| old == contents)) {
            self.refuse(self.loss()?)?;
        }
        write_atomically(self.path, contents).with_context(|| cannot_write(self.path))
    }

    fn check_place(&self, input: &Path) -> Result<()> {
        let Self { option, path, .. } = *self;
        if self.kind == OutputKind::WatchpostSave {
            wpsave::check_destination(path).with_context(|| cannot_write(path))?;
        }
        check_writable(path).with_context(|| cannot_write(path))?;
        ensure!(
            self.force || !is_same_file(input, path),
            "{} is the file being read; choose another {option}, or add --force to replace it",
            path.display()
        );
        Ok(())
    }

    /// What would be lost without the user's leave.
    fn loss(&self) -> Result<Option<Loss>> {
        if self.force {
            return Ok(None);
        }
        loss(self.path, &self.kind).with_context(|| {
            let name = self.path.display();
            format!("cannot tell what {name} holds, so it is replaced only with --force")
        })
    }

    fn refuse(&self, loss: Option<Loss>) -> Result<()> {
        let Some(held) = loss else { return Ok(()) };
        let (name, option) = (self.path.display(), self.option);
        bail!("{name} holds {held}; choose another {option}, or add --force to replace it")
    }
}

/// The context of any error in writing `out`.
pub(super) fn cannot_write(out: &Path) -> String {
    format!("cannot write {}", out.display())
}
