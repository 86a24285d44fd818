//! Quake 2's map, inspector and tools.

use egui::{Color32, Pos2, Ui};
use watchpost_core::simulation::ActorId;
use watchpost_quake::sim::{World, wiring::Link};

use super::{
    actors, attempts, card, commands, controls::Controls, ground, inspector, links,
    look::actor_colour, overlays, plots::Plots, settings, side_view, storeys,
};
use crate::window::{
    games::presenter::Presenter,
    session::{Command, Session, Tab},
    tools::{Canvas, DiffPanel, Layer, Tool},
    widgets::Colours,
};

#[derive(Default)]
pub(crate) struct QuakeView {
    ground: ground::Ground,
    sight: overlays::Sight,
    attempts: attempts::Attempts,
    storeys: storeys::Storeys,
    links: Option<Vec<Link>>,
}

impl Presenter for World {
    type View = QuakeView;

    const OPENS_ON_HERO: bool = false;
    const COMMANDS: &'static [Command] = commands::ALL;
    const LAYERS: &'static [Layer] = &[
        overlays::SIGHT,
        attempts::LAYER,
        overlays::RANGES,
        overlays::ROUTES,
        overlays::ALERTS,
        ground::CLIP,
        ground::TRIGGERS,
        links::LAYER,
        storeys::LAYER,
        side_view::LAYER,
    ];

    fn tools() -> Vec<Box<dyn Tool<Self>>> {
        vec![
            Box::new(Controls::default()),
            Box::new(Plots::default()),
            Box::new(DiffPanel::default()),
        ]
    }

    fn colour_of(&self, actor: ActorId, colours: Colours) -> Color32 {
        actor_colour(self, actor, colours)
    }

    fn toolbar(ui: &mut Ui, session: &Session<Self>) {
        settings::menus(ui, session);
    }

    fn paint_ground(view: &mut Self::View, canvas: &Canvas, session: &Session<Self>) {
        view.ground.paint(canvas, session.game());
        view.storeys.paint(canvas, session.game());
        view.sight.paint(canvas, session);
        overlays::ranges(canvas, session);
        overlays::routes(canvas, session);
        let drawn = view.links.get_or_insert_with(|| links::drawn(session.game()).collect());
        links::paint(canvas, session, drawn);
    }

    fn paint_actors(view: &mut Self::View, canvas: &Canvas, session: &Session<Self>) {
        overlays::alerts(canvas, session);
        actors::paint(canvas, session.game());
        view.attempts.paint(canvas, session);
        side_view::paint(canvas, session);
    }

    fn actor_at(at: Pos2, canvas: &Canvas, session: &Session<Self>) -> Option<ActorId> {
        actors::pointed_at(at, canvas, session.game())
            .or_else(|| actors::fixture_at(at, canvas, session.game()))
    }

    fn hover(at: Pos2, canvas: &Canvas, session: &Session<Self>) {
        card::show(canvas, session, at);
    }

    fn identity(ui: &mut Ui, actor: ActorId, session: &Session<Self>) {
        inspector::identity(ui, session, actor);
    }

    fn tabs(actor: ActorId, session: &Session<Self>) -> &'static [Tab] {
        match session.game().monster(actor) {
            Some(_) => &[Tab::Flags, Tab::Frames, Tab::Timers, Tab::Entity],
            None => &[],
        }
    }

    fn details(_: &mut Self::View, ui: &mut Ui, tab: Tab, actor: ActorId, session: &Session<Self>) {
        let Some((monster, spawn)) = session.game().monster(actor) else { return };
        match tab {
            Tab::Flags => inspector::flags(ui, session, monster),
            Tab::Frames => inspector::frames(ui, monster, &spawn.class),
            Tab::Timers => inspector::timers(ui, session, monster),
            Tab::Entity => {
                inspector::keys(ui, session, actor);
                inspector::class(ui, session, spawn);
            }
            _ => {}
        }
    }
}
