//! A folder's entries to click on, for a desktop that has no file dialog.

use std::{
    io,
    path::{Path, PathBuf},
};

use egui::{Button, ScrollArea, Ui};
use lucide_icons::Icon;

use super::basic::with_icon;

const HEIGHT: f32 = 180.0;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    Folder(PathBuf),
    File(PathBuf),
}

/// Keeps the folder that it last read.
#[derive(Default)]
pub struct FolderList(Option<(PathBuf, io::Result<Vec<Entry>>)>);

fn read(folder: &Path) -> io::Result<Vec<Entry>> {
    let paths = folder.read_dir()?.flatten().map(|entry| entry.path());
    let mut entries: Vec<_> = paths
        .map(|path| if path.is_dir() { Entry::Folder(path) } else { Entry::File(path) })
        .collect();
    entries.sort();
    entries.splice(..0, folder.parent().map(|parent| Entry::Folder(parent.to_owned())));
    Ok(entries)
}

impl FolderList {
    /// Lists the folder that `typed` is, or is in. Returns the entry that was clicked.
    pub fn show(&mut self, ui: &mut Ui, typed: &Path) -> Option<Entry> {
        let typed = std::path::absolute(Path::new(".").join(typed)).ok()?;
        let folder = typed.ancestors().find(|ancestor| ancestor.is_dir())?;
        self.0.take_if(|(listed, _)| listed != folder);
        let entries = match &self.0.get_or_insert_with(|| (folder.to_owned(), read(folder))).1 {
            Ok(entries) => entries,
            Err(error) => {
                let text = format!("{} cannot be read: {error}", folder.display());
                ui.colored_label(ui.visuals().error_fg_color, text);
                return None;
            }
        };
        let mut clicked = None;
        let list = ScrollArea::vertical().id_salt(folder).auto_shrink(false);
        let list = list.max_height(HEIGHT).min_scrolled_height(HEIGHT);
        list.show_rows(ui, ui.spacing().interact_size.y, entries.len(), |ui, rows| {
            for entry in &entries[rows] {
                let (Entry::Folder(path) | Entry::File(path)) = entry;
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let label = match entry {
                    _ if Some(path.as_path()) == folder.parent() => {
                        with_icon(Icon::FolderUp, "Up one folder")
                    }
                    Entry::Folder(_) => with_icon(Icon::Folder, &name),
                    Entry::File(_) => with_icon(Icon::File, &name),
                };
                if ui.add(Button::new(label).frame_when_inactive(false).truncate()).clicked() {
                    clicked = Some(entry.clone());
                }
            }
        });
        clicked
    }
}
