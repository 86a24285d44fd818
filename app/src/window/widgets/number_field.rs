//! A number that is dragged or typed, and handed over once, when the user lets go of it.

use std::ops::RangeInclusive;

use egui::{DragValue, Ui, WidgetInfo};

/// `name` is what a screen reader calls it.
pub(crate) fn number_field(
    ui: &mut Ui,
    name: &str,
    prefix: &str,
    current: i64,
    range: RangeInclusive<i32>,
) -> Option<i32> {
    let id = ui.scope_id().with(name);
    let mut draft: i64 = ui.data(|data| data.get_temp(id)).unwrap_or(current);
    let field = DragValue::new(&mut draft).range(range).clamp_existing_to_range(false).speed(0.1);
    let field = ui.add(field.prefix(prefix).update_while_editing(false));
    field.widget_info(|| WidgetInfo {
        label: Some(name.to_owned()),
        ..WidgetInfo::drag_value(true, draft as f64)
    });
    if field.on_hover_text("Drag, or click and type, to see what would follow").dragged() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    ui.data_mut(|data| data.remove::<i64>(id));
    draft.try_into().ok().filter(|_| draft != current)
}
