//! Avanor in the window.

mod card;
mod console;
mod export;
mod figures;
mod handler;
mod hero;
mod inspector;
mod map_edits;
mod overlays;
mod paint;
mod rules;
mod terrain;
mod what_if;

use std::path::Path;

use egui::{Color32, Pos2, Ui, pos2};
use watchpost_avanor::{
    AvanorSimulation, sim as avanor,
    sim::{Cell, Creature, LocationId, NOT_SIMULATED, Place},
};
use watchpost_core::{
    explanation::Phrase,
    lua::has_lua_extension,
    simulation::ActorId,
    timeline::{Evaluator, Field},
};
use watchpost_engine::open::Document;

use super::{
    command::Command,
    game::{Game, MapInfo, Row, View},
    map::{Canvas, Layer},
    session::{Request, Session},
    theme::Colours,
    tool::Tool,
    watcher::Watched,
};

impl Game for AvanorSimulation {
    type View = AvanorView;

    const TURN: &'static str = "turn";
    const SPEED: u32 = 5;
    const LACKS: &'static [Command] = Command::QUAKE_ONLY;
    const ACTOR_SIZE: f32 = 1.0;
    const Y_UP: bool = false;

    fn tools() -> Vec<Box<dyn Tool<Self>>> {
        let mut tools = super::analysis::tools();
        tools.push(Box::new(map_edits::MapEdits::default()));
        tools.push(Box::new(export::Export::default()));
        tools.push(Box::new(console::Console::default()));
        tools
    }

    fn of(document: Document) -> Option<Self> {
        document.avanor()
    }

    fn authored_files(&self, _: &Path) -> Option<Watched> {
        let sources = &self.script_state()?.sources;
        Some(Watched {
            folder: sources.folder.clone()?,
            // A script that stands alone may be in a home folder, which is too much to watch.
            is_deep: sources.is_a_world_folder() || sources.files.len() > 1,
            matters: Box::new(|path| has_lua_extension(path)),
        })
    }

    fn maps(&self) -> Vec<MapInfo> {
        let describe = |(id, location): (LocationId, &avanor::Location)| MapInfo {
            id: id.0,
            name: location.id.clone(),
            title: location.title.clone(),
            bounds: area(location.bounds()),
        };
        self.world().maps().map(describe).collect()
    }

    fn rows(&self) -> Vec<Row> {
        let describe = |creature: &Creature| Row {
            who: creature.who(),
            vitals: creature.vitals(),
            glyph: creature.nature.look.glyph,
            group: creature.nature.group.clone(),
            template: creature.nature.template.clone(),
        };
        self.world().living().map(describe).collect()
    }

    fn colour_of(&self, actor: ActorId, colours: Colours) -> Color32 {
        self.world()
            .find(actor)
            .map_or(colours.text, |creature| paint::ink(creature.nature.look.colour, colours))
    }

    fn not_simulated(&self) -> Vec<(&'static str, &'static str)> {
        NOT_SIMULATED.to_vec()
    }

    fn provenance(&self, actor: ActorId, field: Field) -> Option<Phrase> {
        what_if::provenance(self.world().find(actor)?, field)
    }

    fn evaluator(&self) -> Option<Evaluator<Self>> {
        Some(Self::holds)
    }
}

#[derive(Default)]
pub struct AvanorView {
    terrain: terrain::Terrain,
    way_home: overlays::WayHome,
    handler: handler::Handler,
}

impl View<AvanorSimulation> for AvanorView {
    const LAYERS: &'static [Layer] =
        &[overlays::SIGHT, overlays::POSTS, overlays::WAY_HOME, overlays::STEPS, terrain::ITEMS];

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
    }

    fn actor_at(
        &self,
        at: Pos2,
        canvas: &Canvas,
        session: &Session<AvanorSimulation>,
    ) -> Option<ActorId> {
        // Zoomed far out, a cell is too small to hit.
        let reach = (8.0 / canvas.scale).max(0.7);
        let here = session.game().world().living().filter(|it| it.place.location.0 == canvas.map);
        let distances = here.map(|it| (centre(it.place.cell).distance(at), it.id.guid));
        distances.filter(|it| it.0 <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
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

    fn details(&mut self, ui: &mut Ui, actor: ActorId, session: &Session<AvanorSimulation>) {
        if let Some(creature) = session.game().world().find(actor) {
            inspector::flags(ui, session, creature);
            inspector::post(ui, session, creature);
            self.handler.show(ui, session, creature);
            what_if::values(ui, session, creature);
            figures::stats(ui, session, creature);
            figures::derived(ui, session, creature);
            inspector::enemies(ui, session, creature);
            inspector::gear(ui, creature);
        }
    }
}

impl Session<AvanorSimulation> {
    fn selected_creature(&self) -> Option<&Creature> {
        self.game().world().find(self.selected()?)
    }

    fn change(&self, edit: avanor::Edit) {
        self.send(Request::Edit(vec![edit.into()]));
    }
}

/// A cell's centre lies on its whole coordinates.
fn centre(cell: Cell) -> Pos2 {
    pos2(cell.x as f32, cell.y as f32)
}

/// The area that a rectangle of cells covers.
fn area(rect: avanor::Rect) -> egui::Rect {
    let corner = |x, y| centre(Cell::new(x, y)) - egui::Vec2::splat(0.5);
    egui::Rect::from_two_pos(corner(rect.left, rect.top), corner(rect.right, rect.bottom))
}

#[expect(clippy::cast_possible_truncation, reason = "it saturates, to a cell off the map")]
fn place_at(at: Pos2, canvas: &Canvas) -> Place {
    LocationId(canvas.map).at(Cell::new(at.x.round() as i32, at.y.round() as i32))
}

/// The square of the screen that a cell covers.
fn square(cell: Cell, canvas: &Canvas) -> egui::Rect {
    egui::Rect::from_center_size(canvas.to_screen(centre(cell)), egui::Vec2::splat(canvas.scale))
}
