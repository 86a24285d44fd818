//! The dockable panels, and where they start out.

use egui::{Color32, Stroke, Ui, Visuals};
use egui_tiles::{
    Container, Linear, LinearDir, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree,
    UiResponse,
};
use serde::{Deserialize, Serialize};

use super::documents::Documents;
use crate::window::{session::Panel, widgets::Colours};

#[derive(Serialize, Deserialize)]
pub(super) struct Layout(Tree<Panel>);

impl Default for Layout {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let [actors, centre, bottom, inspector] =
            [&[Panel::Actors][..], &Panel::CENTRE, &Panel::BOTTOM, &[Panel::Inspector]].map(
                |panels| {
                    let panes = panels.iter().map(|&panel| tiles.insert_pane(panel)).collect();
                    tiles.insert_tab_tile(panes)
                },
            );
        let mut split = |direction, halves, share| {
            tiles.insert_container(Linear::new_binary(direction, halves, share))
        };
        let top = split(LinearDir::Horizontal, [actors, centre], 0.29);
        let left = split(LinearDir::Vertical, [top, bottom], 0.69);
        let root = split(LinearDir::Horizontal, [left, inspector], 0.7);
        Self(Tree::new(egui::Id::unique("layout"), root, tiles))
    }
}

impl Layout {
    /// Fits a layout that another release stored to this one's panels, and leaves the rest as it is.
    pub(super) fn repaired(mut self) -> Self {
        while let Some(tile) = self.0.tiles.find_pane(&Panel::Unknown) {
            self.0.remove_recursively(tile);
        }
        for panel in Panel::all() {
            if self.0.tiles.find_pane(&panel).is_none() && self.add(panel).is_none() {
                return Self::default();
            }
        }
        self
    }

    /// Adds a panel as a tab, beside one of the panels that it starts out with.
    fn add(&mut self, panel: Panel) -> Option<()> {
        let tiles = &mut self.0.tiles;
        let group: &[Panel] =
            if Panel::CENTRE.contains(&panel) { &Panel::CENTRE } else { &Panel::BOTTOM };
        let parent = tiles.parent_of(group.iter().find_map(|other| tiles.find_pane(other))?)?;
        let pane = tiles.insert_pane(panel);
        let Tile::Container(container) = tiles.get_mut(parent)? else { return None };
        container.add_child(pane);
        Some(())
    }

    /// The group of tabs in which Experiments is in front of the map, if it is.
    fn experiments_over_map(&self) -> Option<TileId> {
        let tiles = &self.0.tiles;
        let experiments = tiles.find_pane(&Panel::Experiments)?;
        let group = tiles.parent_of(tiles.find_pane(&Panel::Map)?)?;
        matches!(tiles.get_container(group)?, Container::Tabs(tabs) if tabs.is_active(experiments))
            .then_some(group)
    }

    pub(super) fn shows_experiments(&self) -> bool {
        let pane = self.0.tiles.find_pane(&Panel::Experiments);
        pane.is_some_and(|pane| self.0.active_tiles().contains(&pane))
    }

    pub(super) fn reveal(&mut self, panel: Panel) {
        let group = self.0.tiles.find_pane(&panel).and_then(|pane| self.0.tiles.parent_of(pane));
        if group.is_some_and(|group| !self.0.is_visible(group)) {
            self.make_active(Panel::Map);
        }
        self.make_active(panel);
    }

    fn make_active(&mut self, panel: Panel) {
        self.0.make_active(|_, tile| matches!(tile, Tile::Pane(pane) if *pane == panel));
    }

    /// The other panels are about the world on screen, so `is_wide` lets Experiments take their room.
    pub(super) fn show(&mut self, ui: &mut Ui, document: &mut Documents, is_wide: bool) {
        let alone = self
            .experiments_over_map()
            .filter(|_| is_wide && document.front().has_panel(Panel::Experiments));
        let groups: Vec<_> = self
            .0
            .tiles
            .iter()
            .filter(|(_, tile)| tile.is_container())
            .map(|(&id, _)| id)
            .collect();
        let way_up: Vec<_> =
            std::iter::successors(alone, |&group| self.0.tiles.parent_of(group)).collect();
        for group in groups {
            self.0.set_visible(group, alone.is_none() || way_up.contains(&group));
        }
        for panel in Panel::all() {
            if let Some(tile) = self.0.tiles.find_pane(&panel) {
                self.0.set_visible(tile, document.front().has_panel(panel));
            }
        }
        self.0.ui(&mut Docking { document, colours: Colours::of(ui) }, ui);
    }
}

struct Docking<'a> {
    document: &'a mut Documents,
    colours: Colours,
}

impl egui_tiles::Behavior<Panel> for Docking<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, panel: &mut Panel) -> UiResponse {
        ui.painter().rect_filled(ui.max_rect(), 0.0, self.colours.panel);
        let margin = if *panel == Panel::Map { 0.0 } else { 8.0 };
        ui.set_clip_rect(ui.clip_rect().intersect(ui.max_rect()));
        let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(ui.max_rect().shrink(margin)));
        self.document.show(*panel, &mut inner);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, panel: &Panel) -> egui::WidgetText {
        panel.title().into()
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        26.0
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        3.0
    }

    fn tab_title_spacing(&self, _: &Visuals) -> f32 {
        11.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        self.colours.backdrop
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<Panel>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(
        &self,
        _: &Visuals,
        _: &Tiles<Panel>,
        _: TileId,
        state: &TabState,
    ) -> Color32 {
        if state.active { self.colours.strong } else { self.colours.weak }
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }
}
