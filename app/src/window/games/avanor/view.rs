//! Avanor's map, inspector and tools.

use egui::{Pos2, Ui};
use watchpost_avanor::{AvanorSimulation, analysis::Input};
use watchpost_core::simulation::ActorId;

use super::{
    analysis::{bestiary::Bestiary, diff::DiffPanel, plots::Plots, raw::RawPanel},
    card,
    cells::{centre, place_at},
    console::Console,
    export::Export,
    figures, flags,
    glance::Glance,
    handler,
    hero::HeroOrders,
    highlight, inspector,
    map_edits::MapEdits,
    overlays, paint, rules,
    source::AttachWorld,
    summary, terrain,
};
use crate::window::{
    games::game_view::GameView,
    session::{Highlight, Session, Tab},
    tools::{Canvas, Layer, Tool},
};

#[derive(Default)]
pub struct AvanorView {
    terrain: terrain::Terrain,
    way_home: overlays::WayHome,
    handler: handler::Handler,
    hero_orders: HeroOrders,
}

impl GameView<AvanorSimulation> for AvanorView {
    const LAYERS: &'static [Layer] =
        &[overlays::SIGHT, overlays::POSTS, overlays::WAY_HOME, overlays::STEPS, terrain::ITEMS];

    fn tools() -> Vec<Box<dyn Tool<AvanorSimulation>>> {
        vec![
            Box::new(Plots::default()),
            Box::new(Bestiary::default()),
            Box::new(RawPanel::default()),
            Box::new(DiffPanel::default()),
            Box::new(MapEdits::default()),
            Box::new(Export::default()),
            Box::new(Console::default()),
            Box::new(AttachWorld::default()),
        ]
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        rules::menu(ui, session);
    }

    fn paint_ground(&mut self, canvas: &Canvas, session: &Session<AvanorSimulation>) {
        self.terrain.paint(canvas, session.game().world());
        overlays::posts(canvas, session);
        overlays::sight(canvas, session);
    }

    fn paint_actors(&mut self, canvas: &Canvas, session: &Session<AvanorSimulation>) {
        self.way_home.paint(canvas, session);
        paint::creatures(canvas, session.game().world());
        overlays::steps(canvas, session);
        overlays::radius_label(canvas, session);
        highlight::paint(canvas, session);
    }

    fn actor_at(
        &self,
        at: Pos2,
        canvas: &Canvas,
        session: &Session<AvanorSimulation>,
    ) -> Option<ActorId> {
        // Zoomed far out, a cell is too small to hit.
        let reach = (8.0 / canvas.scale).max(0.7);
        let here = session
            .game()
            .world()
            .living()
            .filter(|creature| creature.place.location.0 == canvas.map);
        let distances =
            here.map(|creature| (centre(creature.place.cell).distance(at), creature.id.guid));
        distances
            .filter(|(distance, _)| *distance <= reach)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, actor)| actor)
    }

    fn hover(&mut self, at: Pos2, canvas: &Canvas, session: &Session<AvanorSimulation>) {
        let world = session.game().world();
        let pointed_at = self.actor_at(at, canvas, session).and_then(|actor| world.find(actor));
        let place = pointed_at.map_or(place_at(at, canvas), |creature| creature.place);
        if world.has_place(place) {
            card::show(canvas, session, place);
        }
    }

    fn identity(&mut self, ui: &mut Ui, actor: ActorId, session: &Session<AvanorSimulation>) {
        if let Some(creature) = session.game().world().find(actor) {
            inspector::identity(ui, session, creature);
        }
    }

    fn glance(&mut self, ui: &mut Ui, actor: ActorId, session: &Session<AvanorSimulation>) {
        if let Some(creature) = session.game().world().find(actor) {
            Glance { session, creature }.show(ui);
        }
    }

    fn tabs(&self, _: ActorId, _: &Session<AvanorSimulation>) -> &'static [Tab] {
        &[Tab::Flags, Tab::Post, Tab::Stats, Tab::Gear, Tab::Enemies]
    }

    fn tab_of(highlight: Highlight) -> Option<Tab> {
        Some(match highlight {
            Highlight::Term(key) if key == Input::Gear.key() => Tab::Gear,
            Highlight::Term(_) | Highlight::Sight => Tab::Stats,
            Highlight::Flag(_) => Tab::Flags,
            Highlight::Area => Tab::Post,
        })
    }

    fn details(
        &mut self,
        ui: &mut Ui,
        tab: Tab,
        actor: ActorId,
        session: &Session<AvanorSimulation>,
    ) {
        let Some(creature) = session.game().world().find(actor) else { return };
        match tab {
            Tab::Flags => flags::tab(ui, session, creature),
            Tab::Post => inspector::post(ui, session, creature),
            Tab::Stats => figures::tab(ui, session, creature),
            Tab::Gear => inspector::gear(ui, session, creature),
            Tab::Enemies => inspector::enemies(ui, session, creature),
            _ if creature.is_hero() => self.hero_orders.show(ui, session),
            _ => self.handler.show(ui, session, creature),
        }
    }

    fn summary(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        summary::show(ui, session);
    }
}
