//! The lines of a source file, numbered and coloured.

use std::ops::Range;

use egui::{
    Color32, Label, Rect, Response, Role, ScrollArea, Sense, TextFormat, TextStyle, Ui, WidgetInfo,
    text::LayoutJob, vec2,
};
use watchpost_core::lua::syntax::{Colouring, colourings};

use super::theme::Colours;

/// The rest of a longer line is left to an editor.
const WIDEST_LINE: usize = 400;
const LINES_ABOVE: usize = 5;

/// A text, split into lines and then into stretches of one colour.
pub(crate) struct Listing(Vec<Vec<(String, Option<Colouring>)>>);

/// How one line is marked.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineLook {
    /// A band of this colour lies behind it.
    pub band: Option<Color32>,
    /// This stands beside its number, with its meaning in words.
    pub sign: Option<(char, Color32, &'static str)>,
    pub has_breakpoint: bool,
    pub is_dimmed: bool,
}

/// One row on screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Row {
    Code(u32),
    /// This is for what is said of a line, where there is no room beside it.
    Below(u32),
}

impl Listing {
    pub(crate) fn new(text: &str, is_lua: bool) -> Self {
        let mut stretches: Vec<(Range<usize>, Option<Colouring>)> = Vec::new();
        let mut end = 0;
        for (span, colouring) in is_lua.then(|| colourings(text)).into_iter().flatten() {
            stretches.extend([(end..span.start, None), (span.clone(), Some(colouring))]);
            end = span.end;
        }
        stretches.push((end..text.len(), None));
        let (mut lines, mut line, mut room) = (Vec::new(), Vec::new(), WIDEST_LINE);
        for (span, colouring) in stretches {
            for (index, part) in text.get(span).unwrap_or_default().split('\n').enumerate() {
                if index > 0 {
                    lines.push(std::mem::take(&mut line));
                    room = WIDEST_LINE;
                }
                let shown: String =
                    part.trim_end_matches('\r').replace('\t', "  ").chars().take(room).collect();
                room -= shown.chars().count();
                line.extend((!shown.is_empty()).then_some((shown, colouring)));
            }
        }
        lines.extend((!line.is_empty()).then_some(line));
        Self(lines)
    }

    /// The number of each line.
    pub(crate) fn numbers(&self) -> impl DoubleEndedIterator<Item = u32> + use<> {
        1..=u32::try_from(self.0.len()).unwrap_or(u32::MAX)
    }

    fn line(&self, number: u32) -> &[(String, Option<Colouring>)] {
        (number as usize)
            .checked_sub(1)
            .and_then(|index| self.0.get(index))
            .map_or(&[], Vec::as_slice)
    }

    /// How many letters a line has.
    pub(crate) fn width(&self, number: u32) -> usize {
        self.line(number).iter().map(|(text, _)| text.chars().count()).sum()
    }

    /// `goal` is a line to bring into view. `beside` adds to a row, and gets the margin of its number.
    pub(crate) fn show(
        &self,
        ui: &mut Ui,
        rows: &[Row],
        goal: Option<u32>,
        look: impl Fn(u32) -> LineLook,
        mut beside: impl FnMut(&mut Ui, Row, &Response),
    ) {
        let height = ui.text_style_height(&TextStyle::Monospace).ceil() + 3.0;
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = height;
        let (mut area, in_view) = (
            ScrollArea::both().id_salt("listing").auto_shrink(false),
            ui.scope_id().with("rows in view"),
        );
        let shown: Range<usize> = ui.data(|data| data.get_temp(in_view)).unwrap_or_default();
        let goal = goal.and_then(|line| rows.iter().position(|&row| row == Row::Code(line)));
        if let Some(row) = goal.filter(|&row| row <= shown.start || row + 4 >= shown.end) {
            area = area.scroll_offset(vec2(0.0, height * row.saturating_sub(LINES_ABOVE) as f32));
        }
        area.show_rows(ui, height, rows.len(), |ui, range| {
            ui.data_mut(|data| data.insert_temp(in_view, range.clone()));
            for &row in &rows[range] {
                let (Row::Code(number) | Row::Below(number)) = row;
                let (look, top) = (look(number), ui.cursor().top());
                if let Some(band) = look.band {
                    let across =
                        Rect::from_x_y_ranges(ui.clip_rect().x_range(), top..=top + height);
                    ui.painter().rect_filled(across, 0.0, Colours::of(ui).tint(band));
                }
                ui.horizontal(|ui| {
                    let margin =
                        margin(ui, height, (row == Row::Code(number)).then_some((number, look)));
                    if row == Row::Code(number) {
                        ui.add(
                            Label::new(self.layout(ui, number, look.is_dimmed))
                                .extend()
                                .selectable(true),
                        );
                    }
                    beside(ui, row, &margin);
                });
            }
        });
    }

    fn layout(&self, ui: &Ui, number: u32, is_dimmed: bool) -> LayoutJob {
        let (colours, mut layout) = (Colours::of(ui), LayoutJob::default());
        for (text, colouring) in self.line(number) {
            let colour = match colouring {
                _ if is_dimmed => colours.weak.gamma_multiply(0.7),
                None => colours.strong,
                Some(Colouring::Comment) => colours.weak,
                Some(Colouring::Keyword) => colours.violet,
                Some(Colouring::String) => colours.good,
                Some(Colouring::Number) => colours.warning,
            };
            layout.append(
                text,
                0.0,
                TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), colour),
            );
        }
        layout
    }
}

fn margin(ui: &mut Ui, height: f32, line: Option<(u32, LineLook)>) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(58.0, height), Sense::CLICK);
    let Some((number, look)) = line else { return response };
    let (colours, font, painter) =
        (Colours::of(ui), TextStyle::Monospace.resolve(ui.style()), ui.painter());
    if look.has_breakpoint {
        painter.circle_filled(rect.left_center() + vec2(6.0, 0.0), 4.5, colours.bad);
    }
    painter.text(
        rect.right_center() - vec2(15.0, 0.0),
        egui::Align2::RIGHT_CENTER,
        number,
        font.clone(),
        colours.weak,
    );
    if let Some((sign, colour, _)) = look.sign {
        painter.text(rect.right_center(), egui::Align2::RIGHT_CENTER, sign, font, colour);
    }
    let meaning = look.sign.map(|(.., meaning)| format!(", which {meaning}")).unwrap_or_default();
    response
        .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Line {number}{meaning}")));
    response
}
