//! Avanor's map, inspector and tools.

use egui::{Color32, Pos2, Ui};
use watchpost_avanor::{
    AvanorSimulation,
    analysis::Input,
    save::{RawTree, SaveBytes, SaveError},
};
use watchpost_core::{
    game::{Problem, read_file},
    simulation::ActorId,
};
use watchpost_games::OpenError;

use super::{
    analysis::{bestiary::Bestiary, plots::Plots, raw::RawPanel, raw_view::RawView},
    card,
    cells::{centre, place_at},
    commands,
    console::Console,
    event_places,
    export::Export,
    figures, flags,
    glance::Glance,
    handler,
    hero::{self, HeroTool},
    highlight, inspector,
    map_edits::MapEdits,
    overlays, paint, rules,
    source::AttachWorld,
    summary, terrain,
};
use crate::window::{
    games::presenter::{Presenter, RawFile},
    session::{Command, Highlight, Session, Tab},
    tools::{Canvas, DiffPanel, EditScriptViewer, Layer, Tool},
    widgets::Colours,
};

#[derive(Default)]
pub(crate) struct AvanorView {
    terrain: terrain::Terrain,
    way_home: overlays::WayHome,
    handler: handler::Handler,
}

impl Presenter for AvanorSimulation {
    type View = AvanorView;

    const OPENS_ON_HERO: bool = true;
    const COMMANDS: &'static [Command] = commands::ALL;
    const LAYERS: &'static [Layer] = &[
        overlays::SIGHT,
        overlays::POSTS,
        event_places::LAYER,
        overlays::WAY_HOME,
        overlays::STEPS,
        terrain::ITEMS,
    ];

    fn tools() -> Vec<Box<dyn Tool<Self>>> {
        vec![
            Box::new(Plots::default()),
            Box::new(Bestiary::default()),
            Box::new(RawPanel::default()),
            Box::new(DiffPanel::default()),
            Box::new(MapEdits::default()),
            Box::new(HeroTool::default()),
            Box::new(Export::default()),
            Box::new(Console::default()),
            Box::new(AttachWorld::default()),
            Box::new(EditScriptViewer::new(commands::COPY_EDIT_AS_LUA)),
        ]
    }

    /// A save of another version, or one that fails a check of its layout, is shown as a tree.
    fn raw_file(error: &OpenError) -> Option<RawFile> {
        let Problem::Content(fault) = &error.problem else { return None };
        let reason = fault.error.downcast_ref::<SaveError>()?.raw_tree_reason()?;
        let bytes = SaveBytes::new(read_file(&error.path).ok()?);
        let mut view = RawView::new(RawTree::read(&bytes).without_field_names());
        Some(RawFile { reason, show: Box::new(move |ui| _ = view.show(ui, &|_| false)) })
    }

    fn colour_of(&self, actor: ActorId, colours: Colours) -> Color32 {
        self.world().find(actor).map_or(colours.text, |creature| {
            paint::theme_colour(creature.nature.look.colour, colours)
        })
    }

    fn toolbar(ui: &mut Ui, session: &Session<Self>) {
        rules::menu(ui, session);
    }

    fn paint_ground(view: &mut Self::View, canvas: &Canvas, session: &Session<Self>) {
        view.terrain.paint(canvas, session.game().world());
        overlays::posts(canvas, session);
        event_places::paint(canvas, session);
        overlays::sight(canvas, session);
    }

    fn paint_actors(view: &mut Self::View, canvas: &Canvas, session: &Session<Self>) {
        view.way_home.paint(canvas, session);
        paint::creatures(canvas, session.game().world());
        overlays::steps(canvas, session);
        overlays::radius_label(canvas, session);
        highlight::paint(canvas, session);
    }

    fn actor_at(at: Pos2, canvas: &Canvas, session: &Session<Self>) -> Option<ActorId> {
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

    fn hover(at: Pos2, canvas: &Canvas, session: &Session<Self>) {
        let world = session.game().world();
        let pointed_at = Self::actor_at(at, canvas, session).and_then(|actor| world.find(actor));
        let place = pointed_at.map_or(place_at(at, canvas), |creature| creature.place);
        if world.has_place(place) {
            card::show(canvas, session, place);
        }
    }

    fn identity(ui: &mut Ui, actor: ActorId, session: &Session<Self>) {
        if let Some(creature) = session.game().world().find(actor) {
            inspector::identity(ui, session, creature);
        }
    }

    fn glance(ui: &mut Ui, actor: ActorId, session: &Session<Self>) {
        if let Some(creature) = session.game().world().find(actor) {
            Glance { session, creature }.show(ui);
        }
    }

    fn tabs(actor: ActorId, session: &Session<Self>) -> &'static [Tab] {
        if session.game().world().find(actor).is_some_and(watchpost_avanor::sim::Creature::is_hero)
        {
            return &[Tab::Stats, Tab::Gear];
        }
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
        view: &mut Self::View,
        ui: &mut Ui,
        tab: Tab,
        actor: ActorId,
        session: &Session<Self>,
    ) {
        let Some(creature) = session.game().world().find(actor) else { return };
        match tab {
            Tab::Flags => flags::tab(ui, session, creature),
            Tab::Post => inspector::post(ui, session, creature),
            Tab::Stats => figures::tab(ui, session, creature),
            Tab::Gear => inspector::gear(ui, session, creature),
            Tab::Enemies => inspector::enemies(ui, session, creature),
            _ if creature.is_hero() => hero::orders::show(ui, session, creature),
            _ => view.handler.show(ui, session, creature),
        }
    }

    fn summary(ui: &mut Ui, session: &Session<Self>) {
        summary::show(ui, session);
    }
}
