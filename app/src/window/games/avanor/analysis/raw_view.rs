//! A save as a tree. Only open nodes have rows, and only the rows in view are drawn.

use std::collections::BTreeSet;

use egui::{RichText, Ui};
use lucide_icons::Icon;
use watchpost_avanor::save::{RawId, RawTree};
use watchpost_core::simulation::ActorId;

use crate::window::widgets::{Colours, callout, icon_button, icon_text};

const INDENT: f32 = 13.0;
const ROW_HEIGHT: f32 = 19.0;
/// A save nests too deep to indent, so a jump shows only this many levels above its target.
const CONTEXT_LEVELS: usize = 4;
const MOST_MATCHES: usize = 10_000;

pub(crate) struct RawView {
    tree: RawTree,
    /// The node whose children are the outermost rows.
    top: RawId,
    open: BTreeSet<RawId>,
    /// These are the rows that can be scrolled to, each with its depth under `top`.
    rows: Vec<(RawId, u16)>,
    marked: Option<RawId>,
    must_scroll: bool,
    /// The `top` and `marked` before each jump.
    trail: Vec<(RawId, Option<RawId>)>,
    query: String,
    matches: Vec<RawId>,
    match_index: usize,
}

impl RawView {
    pub(crate) fn new(tree: RawTree) -> Self {
        let (open, rows, trail, query, matches) = Default::default();
        let top = RawTree::ROOT;
        let mut view = Self {
            tree,
            top,
            open,
            rows,
            marked: None,
            must_scroll: false,
            trail,
            query,
            matches,
            match_index: 0,
        };
        view.list_rows();
        view
    }

    fn list_rows(&mut self) {
        self.rows.clear();
        let mut pending = vec![(self.tree.children(self.top), 0)];
        while let Some((siblings, depth)) = pending.last_mut() {
            let (Some(id), depth) = (siblings.next(), *depth) else {
                pending.pop();
                continue;
            };
            self.rows.push((id, depth));
            if self.open.contains(&id) {
                pending.push((self.tree.children(id), depth + 1));
            }
        }
    }

    fn go(&mut self, top: RawId, marked: Option<RawId>) {
        self.trail.push((self.top, self.marked));
        (self.top, self.marked, self.must_scroll) = (top, marked, true);
        self.open.extend(marked.into_iter().flat_map(|id| self.tree.ancestors(id)));
        self.list_rows();
    }

    /// Shows an object's fields, with those of its base classes open.
    fn enter(&mut self, object: RawId) {
        let base = |&id: &RawId| {
            self.tree
                .children(id)
                .next()
                .filter(|&child| self.tree.field_name(child) == Some("base"))
        };
        self.open.extend(std::iter::successors(Some(object), base));
        self.go(object, None);
    }

    /// Returns false if the file does not hold it.
    pub(crate) fn show_creature(&mut self, guid: ActorId) -> bool {
        self.tree.object(guid).map(|object| self.enter(object)).is_some()
    }

    fn show_match(&mut self, index: usize) {
        let Some(&id) = self.matches.get(index) else { return };
        self.match_index = index;
        self.go(self.tree.ancestors(id).take(CONTEXT_LEVELS).last().unwrap_or(id), Some(id));
    }

    fn search_bar(&mut self, ui: &mut Ui) {
        let field =
            egui::TextEdit::singleline(&mut self.query).hint_text("Find text, a class or a number");
        let field = ui.add(field.desired_width(200.0));
        field.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Find in the save")
        });
        if field.changed() {
            self.matches = self.tree.search(&self.query).take(MOST_MATCHES).collect();
            self.show_match(0);
        }
        let count = self.matches.len();
        if count == 0 {
            ui.weak(if self.query.trim().is_empty() { "" } else { "no match" });
            return;
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if entered {
            field.request_focus();
        }
        if icon_button(ui, Icon::ChevronUp, "Previous match", false).clicked() {
            self.show_match((self.match_index + count - 1) % count);
        }
        if icon_button(ui, Icon::ChevronDown, "Next match", false).clicked() || entered {
            self.show_match((self.match_index + 1) % count);
        }
        ui.weak(format!(
            "{} of {count}{}",
            self.match_index + 1,
            if count == MOST_MATCHES { "+" } else { "" }
        ));
    }

    fn navigation(&mut self, ui: &mut Ui) {
        let parent = self.tree.ancestors(self.top).next();
        let mut button = |icon, name, enabled| {
            ui.add_enabled_ui(enabled, |ui| {
                icon_button(ui, icon, name, false).on_hover_text(name).clicked()
            })
            .inner
        };
        if button(Icon::ArrowLeft, "Back", !self.trail.is_empty())
            && let Some((top, marked)) = self.trail.pop()
        {
            self.go(top, marked);
            self.trail.pop();
        }
        if button(Icon::CornerLeftUp, "Up one level", parent.is_some())
            && let Some(parent) = parent
        {
            self.open.insert(self.top);
            self.go(parent, Some(self.top));
        }
        if button(Icon::House, "Top of the file", parent.is_some()) {
            self.open.clear();
            self.go(RawTree::ROOT, None);
        }
    }

    /// Returns a creature whose guid was clicked. Only those that `is_alive` knows are links.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        is_alive: &dyn Fn(ActorId) -> bool,
    ) -> Option<ActorId> {
        if let Some(damage) = &self.tree.damage {
            callout(ui, Icon::TriangleAlert, Colours::of(ui).bad, |ui| {
                ui.label(format!("The tree stops where the file is damaged: {damage}"));
            });
        }
        ui.horizontal(|ui| {
            self.navigation(ui);
            self.search_bar(ui);
        });
        let path =
            Some(self.top).filter(|&top| top != RawTree::ROOT).map(|top| self.tree.path(top));
        let whole = || format!("the whole file: {} values", self.tree.node_count());
        ui.add(
            egui::Label::new(RichText::new(path.unwrap_or_else(whole)).weak().small()).truncate(),
        );
        ui.separator();
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = egui::ScrollArea::both().auto_shrink(false);
        if std::mem::take(&mut self.must_scroll) {
            let row = self.rows.iter().position(|row| Some(row.0) == self.marked).unwrap_or(0);
            area = area.vertical_scroll_offset(
                (row as f32 * ROW_HEIGHT - ui.available_height() / 2.0).max(0.0),
            );
        }
        let shown = area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, range| {
            self.rows[range]
                .iter()
                .fold(None, |click, &(id, depth)| self.row(ui, id, depth, is_alive).or(click))
        });
        match shown.inner? {
            Click::Toggle(id) => {
                if !self.open.remove(&id) {
                    self.open.insert(id);
                }
                self.list_rows();
            }
            Click::Follow(object) => self.enter(object),
            Click::Select(guid) => return Some(guid),
        }
        None
    }

    fn row(
        &self,
        ui: &mut Ui,
        id: RawId,
        depth: u16,
        is_alive: &dyn Fn(ActorId) -> bool,
    ) -> Option<Click> {
        let tree = &self.tree;
        let colours = Colours::of(ui);
        let mut click = None;
        let size = egui::vec2(ui.available_width(), ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_height(ROW_HEIGHT);
            if self.marked == Some(id) {
                ui.painter().rect_filled(ui.max_rect(), 3.0, colours.tint(colours.warning));
            }
            ui.add_space(f32::from(depth) * INDENT);
            let key = tree.key(id);
            let has_children = tree.children(id).next().is_some();
            let arrow =
                if self.open.contains(&id) { Icon::ChevronDown } else { Icon::ChevronRight };
            let arrow = icon_text(arrow).color(if has_children {
                colours.weak
            } else {
                egui::Color32::TRANSPARENT
            });
            let mut toggle = ui.add(egui::Label::new(arrow).sense(egui::Sense::CLICK));
            let name = tree.field_name(id);
            let title = RichText::new(format!(
                "{:<17}",
                name.map_or_else(|| key.clone(), |name| name.replace('_', " "))
            ))
            .monospace();
            toggle |= ui.add(egui::Label::new(title).sense(egui::Sense::CLICK));
            if toggle
                .on_hover_ui(|ui| {
                    drop(ui.label(format!("line {}: {}", tree.line(id), tree.path(id))));
                })
                .clicked()
            {
                click = Some(Click::Toggle(id));
            }
            let value = RichText::new(tree.summary(id)).monospace();
            let link = tree
                .target(id)
                .map(Click::Follow)
                .or(tree.guid(id).filter(|&guid| is_alive(guid)).map(Click::Select));
            match link {
                Some(link) => click = ui.link(value).clicked().then_some(link).or(click),
                None => drop(ui.label(value.color(if has_children {
                    colours.weak
                } else {
                    colours.good
                }))),
            }
            if name.is_some() {
                ui.label(RichText::new(key).small().weak());
            }
        });
        click
    }
}

#[derive(Clone, Copy)]
enum Click {
    Toggle(RawId),
    Follow(RawId),
    Select(ActorId),
}
