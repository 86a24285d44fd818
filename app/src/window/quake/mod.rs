//! Quake 2 in the window: a plan of the level, cut at one height.

mod actors;
mod card;
mod controls;
mod diagram;
mod ground;
mod inspector;
mod overlays;
mod settings;
mod slice;

use std::path::Path;

use egui::{Color32, Pos2, Rect, Ui, pos2};
use watchpost_core::{
    explanation::{Part, Phrase},
    files::has_extension,
    simulation::{ActorId, Simulation as _},
};
use watchpost_engine::open::Document;
use watchpost_quake::{
    level::MONSTERS_FILE,
    sim::{
        Edit, NOT_SIMULATED, World,
        monster::Mode,
        space::{Bounds, Vec3},
    },
};

use super::{
    command::Command,
    game::{Game, MapInfo, Row, View},
    map::{Canvas, Layer},
    session::{Request, Session},
    theme::Colours,
    tool::Tool,
    watcher::Watched,
};

impl Game for World {
    type View = QuakeView;

    const TURN: &'static str = "tick";
    const SPEED: u32 = 10;
    const LACKS: &'static [Command] = Command::AVANOR_ONLY;
    const ACTOR_SIZE: f32 = 32.0;
    const Y_UP: bool = true;

    fn tools() -> Vec<Box<dyn Tool<Self>>> {
        vec![Box::new(controls::Controls::default())]
    }

    fn of(document: Document) -> Option<Self> {
        document.quake()
    }

    fn authored_files(&self, path: &Path) -> Option<Watched> {
        // A Watchpost save holds its level, under the name of the file that it came from.
        if *path.file_name()? != *self.scene().level.file.as_str() && !is_level_file(path) {
            return None;
        }
        let (opened, stem) = (Watched::file(path)?, path.file_stem()?.to_owned());
        let matters = move |changed: &Path| {
            (opened.matters)(changed)
                || changed.ends_with(MONSTERS_FILE)
                || is_level_file(changed) && changed.file_stem() == Some(&stem)
        };
        Some(Watched { folder: opened.folder, is_deep: false, matters: Box::new(matters) })
    }

    fn maps(&self) -> Vec<MapInfo> {
        let level = &self.scene().level;
        let message = self.scene().entity(ActorId(0)).text("message");
        let title = message.unwrap_or(&level.file).replace('\n', " ").into();
        vec![MapInfo {
            id: 0,
            name: level.file.clone(),
            title,
            bounds: plan(level.bounds()).expand(32.0),
        }]
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        self.for_each_actor(&mut |id, vitals| {
            let who = self.name(id);
            let group = self.monster(id).map_or("player", |(monster, _)| monster.mode().name());
            rows.push(Row {
                glyph: glyph(self, id),
                group: group.into(),
                template: who.name.clone(),
                who,
                vitals,
            });
        });
        rows
    }

    fn colour_of(&self, actor: ActorId, colours: Colours) -> Color32 {
        self.monster(actor)
            .map_or(colours.accent, |(monster, _)| mode_colour(monster.mode(), colours))
    }

    fn not_simulated(&self) -> Vec<(&'static str, &'static str)> {
        NOT_SIMULATED.to_vec()
    }

    fn absence(&self, actor: ActorId) -> Option<String> {
        let entity = self.scene().level.entity(actor)?;
        Some(match self.monster(actor) {
            Some((monster, _)) => format!("At this tick it is {}.", self.status(monster)),
            None if self.scene().includes(entity) => {
                "It is not a monster, and does not think.".to_owned()
            }
            None => format!("It is left out of {}.", self.scene().skill),
        })
    }
}

fn is_level_file(path: &Path) -> bool {
    has_extension(path, &["map", "bsp", "ent"])
}

#[derive(Default)]
pub struct QuakeView {
    ground: ground::Ground,
    sight: overlays::Sight,
}

impl View<World> for QuakeView {
    const LAYERS: &'static [Layer] = &[
        overlays::SIGHT,
        overlays::RANGES,
        overlays::ROUTES,
        overlays::ALERTS,
        ground::CLIP,
        ground::TRIGGERS,
    ];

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

    fn details(&mut self, ui: &mut Ui, actor: ActorId, session: &Session<World>) {
        if let Some((monster, spawn)) = session.game().monster(actor) {
            inspector::flags(ui, session, monster);
            inspector::frames(ui, monster, &spawn.class);
            inspector::timers(ui, session, monster);
            inspector::class(ui, session, spawn);
            inspector::keys(ui, session, actor);
        }
    }
}

impl Session<World> {
    fn change(&self, edit: Edit) {
        self.send(Request::Edit(vec![edit]));
    }
}

fn say(part: impl Part) -> Phrase {
    Phrase::default().and(part)
}

fn mode_colour(mode: Mode, colours: Colours) -> Color32 {
    match mode {
        Mode::Idle => colours.good,
        Mode::Search => colours.warning,
        Mode::Combat => colours.bad,
        Mode::Pain => colours.violet,
        Mode::Death => colours.weak,
    }
}

fn glyph(world: &World, id: ActorId) -> char {
    let initial = world
        .monster(id)
        .and_then(|(_, spawn)| spawn.class.name.trim_start_matches("monster_").chars().next());
    initial.unwrap_or('@').to_ascii_uppercase()
}

#[expect(clippy::cast_possible_truncation, reason = "a screen needs no more precision")]
fn narrow(value: f64) -> f32 {
    value as f32
}

/// A point as seen from above.
fn flat(point: Vec3) -> Pos2 {
    pos2(narrow(point.x), narrow(point.y))
}

fn plan(bounds: Bounds) -> Rect {
    Rect::from_two_pos(flat(bounds.min), flat(bounds.max))
}

fn on_screen(point: Vec3, canvas: &Canvas) -> Pos2 {
    canvas.to_screen(flat(point))
}

fn raised(at: Pos2, z: f64) -> Vec3 {
    Vec3::new(at.x.into(), at.y.into(), z)
}
