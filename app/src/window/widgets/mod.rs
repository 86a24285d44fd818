//! The theme, and small pieces of interface that know nothing of a session.

pub(super) mod axis;
mod basic;
mod cache;
mod destination;
mod dialog;
mod file_picker;
mod label_layout;
pub(super) mod legend;
mod listing;
mod number_field;
mod path_field;
pub(super) mod theme;

pub(super) use basic::{
    callout, cell, choose, describe_painted, drop_down, empty, fixed_width, gauge, heading,
    icon_button, icon_text, property, section, set_accessible_name, share_bar, title_with_summary,
    with_icon,
};
pub(super) use cache::Cache;
pub(super) use destination::Destination;
pub(super) use dialog::{Answer, dialog, floating_window};
pub(super) use file_picker::{FilePicker, Pick, give_dialogs_a_parent};
pub(super) use label_layout::place_label;
pub(super) use listing::{LineLook, Listing, Row};
pub(super) use number_field::number_field;
pub(super) use path_field::PathField;
pub(super) use theme::{Colours, rgb};
