//! Quake 2 as the session sees it.

use std::path::Path;

use egui::Color32;
use watchpost_core::{
    files::has_extension,
    simulation::{ActorId, Simulation as _},
};
use watchpost_engine::open::Document;
use watchpost_quake::{
    level::MONSTERS_FILE,
    sim::{Edit, NOT_SIMULATED, World},
};

use super::{
    look::{glyph, mode_colour},
    projection::rect_from_above,
};
use crate::window::{
    session::{Command, Game, MapInfo, Request, Row, Session},
    system::Watched,
    widgets::Colours,
};

impl Game for World {
    const TURN: &'static str = "tick";
    const SPEED: u32 = 10;
    const HIDDEN_COMMANDS: &'static [Command] = Command::AVANOR_ONLY;
    const ACTOR_SIZE: f32 = 32.0;
    const Y_UP: bool = true;
    const SIDES_FIGHT: bool = false;
    const VARIANT_HELP: &'static str = "Join changes with ; to make them one variant.";

    fn of(document: Document) -> Option<Self> {
        document.quake()
    }

    fn authored_files(&self, path: &Path) -> Option<Watched> {
        // A Watchpost save holds its level, under the name of the file that it came from.
        if *path.file_name()? != *self.scene().level.file.as_str() && !is_level_file(path) {
            return None;
        }
        let opened = Watched::file(path)?;
        let stem = path.file_stem()?.to_owned();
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
            bounds: rect_from_above(level.bounds()).expand(32.0),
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

impl Session<World> {
    pub(super) fn change(&self, edit: Edit) {
        self.send(Request::Edit(vec![edit]));
    }
}
