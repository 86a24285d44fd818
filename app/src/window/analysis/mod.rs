//! The panels for tuning creatures and for seeing what is in a save.

mod bestiary;
mod chart;
mod curves;
mod dice_box;
mod diff;
mod flight;
mod history;
mod odds;
mod plots;
mod population;
mod raw;
mod raw_view;
mod table;

pub use raw::RawDocument;
use watchpost_avanor::{AvanorSimulation, sim::Creature};

use super::{session::Session, tool::Tool};

pub fn tools() -> Vec<Box<dyn Tool<AvanorSimulation>>> {
    vec![
        Box::new(plots::Plots::default()),
        Box::new(bestiary::Bestiary::default()),
        Box::new(raw::Raw::default()),
        Box::new(diff::Comparison::default()),
    ]
}

fn selected(session: &Session<AvanorSimulation>) -> Option<&Creature> {
    session.game().world().find(session.selected()?)
}

/// The last value worked out, kept until its key changes.
struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    fn get(&mut self, key: K, compute: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        &self.0.get_or_insert_with(|| (key, compute())).1
    }
}

/// A drop-down list after its label.
fn choose<T: Copy + PartialEq>(
    ui: &mut egui::Ui,
    label: &str,
    chosen: &mut T,
    choices: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> &'static str,
) {
    let label_id = ui.weak(label).id;
    let list = egui::ComboBox::from_id_salt(label)
        .selected_text(name(*chosen))
        .height(460.0)
        .show_ui(ui, |ui| {
            for choice in choices {
                ui.selectable_value(chosen, choice, name(choice));
            }
        });
    list.response.labelled_by(label_id);
}
