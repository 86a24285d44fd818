//! The theme, and small pieces of interface that know nothing of a session.

pub mod axis;
mod basic;
mod cache;
mod destination;
mod dialog;
mod folder_list;
mod label_layout;
pub mod legend;
mod number_field;
mod path_field;
pub mod theme;

pub use basic::{
    callout, cell, choose, describe_painted, drop_down, empty, fixed_width, gauge, heading,
    icon_button, icon_text, property, section, set_accessible_name, share_bar, title_with_summary,
    with_icon,
};
pub use cache::Cache;
pub use destination::Destination;
pub use dialog::{Answer, dialog, floating_window};
pub use label_layout::place_label;
pub use number_field::number_field;
pub use path_field::PathField;
pub use theme::{Colours, rgb};
