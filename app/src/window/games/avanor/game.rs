//! Avanor as the session sees it.

use std::path::Path;

use egui::Color32;
use watchpost_avanor::{
    AvanorSimulation, sim as avanor,
    sim::{Creature, LocationId, NOT_SIMULATED},
};
use watchpost_core::{
    explanation::Phrase,
    lua::has_lua_extension,
    name::Name,
    say,
    simulation::ActorId,
    timeline::{Evaluator, Field},
};
use watchpost_engine::open::Document;

use super::{cells::area, paint, what_if};
use crate::window::{
    session::{Command, Dead, Game, MapInfo, Request, Row, Session},
    system::Watched,
    widgets::Colours,
};

impl Game for AvanorSimulation {
    const TURN: &'static str = "turn";
    const SPEED: u32 = 5;
    const HIDDEN_COMMANDS: &'static [Command] = Command::QUAKE_ONLY;
    const ACTOR_SIZE: f32 = 1.0;
    const Y_UP: bool = false;
    const SIDES_FIGHT: bool = true;
    const VARIANT_HELP: &'static str = "After the dot goes a stat, hp, pp, dv, pv, to_hit, damage or flags, and then =, += or -=. Join changes with ; to make them one variant.";
    const TEMPLATE_CHANGES: &'static [(&'static str, &'static str)] = &[
        ("A template's stat", "To+=5"),
        ("A template's HP", "hp+=10"),
        ("A template's flags", "flags+=COWARD"),
        ("A range, for a curve", "To+=0..20:5"),
    ];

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
            // The hero is made from no template, and has whatever name the player typed.
            template: if creature.is_hero() {
                "hero".into()
            } else {
                creature.nature.template.clone()
            },
        };
        self.world().living().map(describe).collect()
    }

    fn colour_of(&self, actor: ActorId, colours: Colours) -> Color32 {
        self.world().find(actor).map_or(colours.text, |creature| {
            paint::theme_colour(creature.nature.look.colour, colours)
        })
    }

    fn not_simulated(&self) -> Vec<(&'static str, &'static str)> {
        NOT_SIMULATED.to_vec()
    }

    fn provenance(&self, actor: ActorId, field: Field) -> Option<Phrase> {
        what_if::provenance(self.world().find(actor)?, field)
    }

    fn hero(&self) -> Option<ActorId> {
        self.world().hero().map(|hero| hero.id.guid)
    }

    fn templates(&self) -> Vec<(Name, Name)> {
        self.world()
            .bestiary
            .values()
            .map(|template| (template.id.clone(), template.name.clone()))
            .collect()
    }

    fn dead(&self) -> Vec<Dead> {
        let describe = |death: &avanor::Death| Dead {
            who: death.who.clone(),
            template: death.template.clone(),
            map: death.place.location.0,
            how: say![
                death.who.clone(),
                death.describe(),
                " on ",
                death.turn,
                ", at ",
                death.place,
                "."
            ],
        };
        self.world().deaths.iter().map(|death| describe(death)).collect()
    }

    fn evaluator(&self) -> Option<Evaluator<Self>> {
        Some(Self::holds)
    }
}

impl Session<AvanorSimulation> {
    pub(super) fn selected_creature(&self) -> Option<&Creature> {
        self.game().world().find(self.selected()?)
    }

    pub(super) fn change(&self, edit: avanor::Edit) {
        self.send(Request::Edit(vec![edit.into()]));
    }
}
