//! Quake 2's map, inspector and tools.

use egui::{Pos2, Ui};
use watchpost_core::{diff::Diff, simulation::ActorId};
use watchpost_quake::{analysis, sim::World};

use super::{
    actors, attempts, card, controls::Controls, ground, inspector, overlays, plots::Plots, settings,
};
use crate::window::{
    games::game_view::GameView,
    session::{Session, Tab},
    tools::{Canvas, Comparable, DiffPanel, Layer, Tool},
};

#[derive(Default)]
pub struct QuakeView {
    ground: ground::Ground,
    sight: overlays::Sight,
    attempts: attempts::Attempts,
}

impl Comparable for World {
    fn diff(&self, later: &Self) -> Diff {
        analysis::diff(self, later)
    }
}

impl GameView<World> for QuakeView {
    const LAYERS: &'static [Layer] = &[
        overlays::SIGHT,
        attempts::LAYER,
        overlays::RANGES,
        overlays::ROUTES,
        overlays::ALERTS,
        ground::CLIP,
        ground::TRIGGERS,
    ];

    fn tools() -> Vec<Box<dyn Tool<World>>> {
        vec![
            Box::new(Controls::default()),
            Box::new(Plots::default()),
            Box::new(DiffPanel::default()),
        ]
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &Session<World>) {
        settings::menus(ui, session);
    }

    fn paint_ground(&mut self, canvas: &Canvas, session: &Session<World>) {
        self.ground.paint(canvas, session.game());
        self.sight.paint(canvas, session);
        overlays::ranges(canvas, session);
        overlays::routes(canvas, session);
    }

    fn paint_actors(&mut self, canvas: &Canvas, session: &Session<World>) {
        overlays::alerts(canvas, session);
        actors::paint(canvas, session.game());
        self.attempts.paint(canvas, session);
    }

    fn actor_at(&self, at: Pos2, canvas: &Canvas, session: &Session<World>) -> Option<ActorId> {
        actors::pointed_at(at, canvas, session.game())
    }

    fn hover(&mut self, at: Pos2, canvas: &Canvas, session: &Session<World>) {
        card::show(canvas, session, at);
    }

    fn identity(&mut self, ui: &mut Ui, actor: ActorId, session: &Session<World>) {
        inspector::identity(ui, session, actor);
    }

    fn tabs(&self, actor: ActorId, session: &Session<World>) -> &'static [Tab] {
        match session.game().monster(actor) {
            Some(_) => &[Tab::Flags, Tab::Frames, Tab::Timers, Tab::Entity],
            None => &[],
        }
    }

    fn details(&mut self, ui: &mut Ui, tab: Tab, actor: ActorId, session: &Session<World>) {
        let Some((monster, spawn)) = session.game().monster(actor) else { return };
        match tab {
            Tab::Flags => inspector::flags(ui, session, monster),
            Tab::Frames => inspector::frames(ui, monster, &spawn.class),
            Tab::Timers => inspector::timers(ui, session, monster),
            Tab::Entity => {
                inspector::class(ui, session, spawn);
                inspector::keys(ui, session, actor);
            }
            _ => {}
        }
    }
}
