//! Decides whether a command may write to its `--out`. Every file that a command writes is
//! checked here first.

use std::{fs, path::Path};

use anyhow::{Context as _, Result, bail};
use watchpost_core::files::{check_writable, write_atomically};
use watchpost_engine::destination::holds;

/// Refuses a place that cannot be written to, and refuses to replace a game save, level, script or
/// history, whatever the file is called.
pub fn check_replaceable(out: &Path, force: bool) -> Result<()> {
    check_writable(out).with_context(|| cannot_write(out))?;
    if force {
        return Ok(());
    }
    let name = out.display();
    let held = holds(out).with_context(|| {
        format!("cannot tell what {name} holds, so it is replaced only with --force")
    })?;
    if let Some(held) = held {
        bail!("{name} holds {held}; choose another --out, or add --force to replace it");
    }
    Ok(())
}

/// Writes `out` if it is replaceable, or if it already has these contents. So a command can be
/// repeated, as a build script does, without `--force`.
pub fn write(out: &Path, contents: &[u8], force: bool) -> Result<()> {
    // Reading a pipe or a device could wait for ever.
    let is_unchanged = out.is_file() && fs::read(out).is_ok_and(|old| old == contents);
    if !is_unchanged {
        check_replaceable(out, force)?;
    }
    write_atomically(out, contents).with_context(|| cannot_write(out))
}

/// The context of any error in writing `out`.
pub fn cannot_write(out: &Path) -> String {
    format!("cannot write {}", out.display())
}
