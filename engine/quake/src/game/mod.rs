//! Quake 2 as the front ends see it.

mod opening;
mod setting;

use std::{convert::Infallible, path::Path, sync::Arc};

use watchpost_core::{
    authoring::Watched,
    diff::Diff,
    explanation::Log,
    game::{
        Bystander, Claim, Confidence, Found, Game, MapInfo, Opened, Options, OriginalFile, Problem,
        Row, Setting,
    },
    lua::ScriptError,
    name::Name,
    progress::Progress,
    rng::Rng,
    scenario::{Playthrough, Scenario, StepState},
    simulation::{ActorId, Refusal, Simulation as _},
};

use crate::{
    analysis,
    doctor::Campaign,
    level::{self, MONSTERS_FILE, has_level_extension},
    sim::{
        Edit, NOT_SIMULATED, Preview, World,
        level::Entity,
        monster::Life,
        play::{Casting, Play},
        rules::Rulings,
    },
};

/// The room that is shown around a level.
const MARGIN: f32 = 32.0;

impl Game for World {
    type Original = Infallible;
    type Preview = Preview;

    const NAME: &'static str = "Quake 2";
    const TURN: &'static str = "tick";
    const SPEED: u32 = 10;
    const ACTOR_SIZE: f32 = 32.0;
    const Y_UP: bool = true;
    const NOT_SIMULATED: &'static [(&'static str, &'static str)] = &NOT_SIMULATED;

    fn check_rules(text: &str) -> Result<(), String> {
        text.parse::<Rulings>().map(drop)
    }

    fn claim(path: &Path, contents: &[u8]) -> Option<Claim> {
        let confidence = match () {
            () if level::recognises(contents) => Confidence::Sure,
            () if level::archive::recognises(path, contents) => Confidence::Likely,
            () if has_level_extension(path) => Confidence::Guess,
            () => return None,
        };
        Some(Claim { confidence, authored_as: Some("a Quake 2 level") })
    }

    fn find_in(folder: &Path) -> Option<Found> {
        let inputs = opening::levels_in(folder)?;
        Some(Found { confidence: Confidence::Likely, inputs })
    }

    fn open(
        path: &Path,
        contents: Option<Vec<u8>>,
        options: &Options,
    ) -> Result<Opened<Self>, Problem> {
        opening::open_level(path, &contents.unwrap_or_default(), options)
    }

    /// A saved level keeps its skill and its classes.
    fn is_changed_by(&self, options: &Options) -> bool {
        options.seed.is_some_and(|seed| Rng::new(seed) != self.state().rng)
            || options.rules::<Rulings>().is_some_and(|rulings| rulings != self.rulings())
    }

    fn resume(self, options: &Options, _: &Progress) -> Result<Opened<Self>, Problem> {
        Ok(opening::resume(self, options))
    }

    fn authored_files(&self, path: &Path) -> Option<Watched> {
        // A Watchpost save holds its level, under the name of the file that it came from.
        if *path.file_name()? != *self.scene().level.file.as_str() && !has_level_extension(path) {
            return None;
        }
        let opened = Watched::file(path)?;
        let stem = path.file_stem()?.to_owned();
        let matters = move |changed: &Path| {
            (opened.matters)(changed)
                || changed.ends_with(MONSTERS_FILE)
                || has_level_extension(changed) && changed.file_stem() == Some(&stem)
        };
        Some(Watched { folder: opened.folder, is_deep: false, matters: Box::new(matters) })
    }

    fn original_file(never: &Infallible) -> OriginalFile<'_> {
        match *never {}
    }

    fn rules(&self) -> String {
        self.rulings().name().to_owned()
    }

    #[expect(clippy::cast_possible_truncation, reason = "a screen needs no more precision")]
    fn maps(&self) -> Vec<MapInfo> {
        let level = &self.scene().level;
        let message = self.scene().entity(ActorId(0)).text("message");
        let title = message.unwrap_or(&level.file).replace('\n', " ").into();
        let bounds = level.bounds();
        let corners = [(bounds.min, -MARGIN), (bounds.max, MARGIN)]
            .map(|(corner, margin)| [corner.x as f32 + margin, corner.y as f32 + margin]);
        vec![MapInfo { id: 0, name: level.file.clone(), title, corners }]
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        self.for_each_actor(&mut |id, vitals| {
            let who = self.name(id);
            let group = self.monster(id).map_or("player", |(monster, _)| monster.mode().name());
            rows.push(Row {
                glyph: self.glyph(id),
                group: group.into(),
                template: who.name.clone(),
                who,
                vitals,
            });
        });
        rows
    }

    /// The commands list every monster of this skill, whether or not it is alive.
    fn select(&self, wanted: Option<ActorId>) -> Result<Vec<ActorId>, Refusal> {
        match wanted {
            None => Ok(self.monsters().map(|(monster, _)| monster.id).collect()),
            Some(id) if self.monster(id).is_some() => Ok(vec![id]),
            Some(id) => Err(Refusal(format!(
                "{id} is not a monster at {}; `watchpost inspect PATH` lists those that are",
                self.scene().skill
            ))),
        }
    }

    /// Of several players, this is the first that is alive.
    fn hero(&self) -> Option<ActorId> {
        self.state().players.iter().map(|player| player.id).find(|&id| self.vitals(id).is_some())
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

    fn previewer(&self) -> impl FnMut(ActorId, &mut Log) -> Option<Preview> {
        |actor, log| self.preview(actor, log)
    }

    fn bystanders(&self) -> Vec<Bystander> {
        let bystander = |(id, entity): (ActorId, &Entity)| {
            let life = self.monster(id).map(|(monster, _)| monster.life);
            let is_unspawned = matches!(life, Some(Life::Unspawned | Life::Arriving));
            let alias = entity.text("targetname").cloned();
            (is_unspawned || alias.is_some()).then(|| Bystander {
                who: self.name(id),
                alias,
                is_unspawned,
            })
        };
        self.scene().entities().filter_map(bystander).collect()
    }

    fn join_campaign(levels: &mut [Self]) -> Result<(), Refusal> {
        let campaign = Arc::new(Campaign::of(levels));
        for level in levels {
            level.scope.campaign = Some(Arc::clone(&campaign));
        }
        Ok(())
    }

    fn scenario_edit(&self, scenario: &Scenario) -> Result<Edit, ScriptError> {
        Casting::of(scenario).map(Edit::Play)
    }

    fn is_scenario_edit(edit: &Edit) -> bool {
        matches!(edit, Edit::Play(_))
    }

    fn facts(&self, selected: Option<ActorId>) -> Vec<String> {
        self.true_expressions(selected)
    }

    fn playthrough(&self) -> Option<Playthrough> {
        self.play().map(Play::playthrough)
    }

    fn is_playing(&self) -> bool {
        self.play().and_then(Play::current).is_some()
    }

    fn is_done_playing(&self) -> bool {
        !self.is_playing()
    }

    fn has_failed_a_step(&self) -> bool {
        let latest = self.play().and_then(|play| play.results.last());
        latest.is_some_and(|(state, _)| *state != StepState::Done)
    }

    fn diff(&self, later: &Self) -> Diff {
        analysis::diff(self, later)
    }

    fn edit_for(&self, setting: &mut Setting) -> Result<Edit, Refusal> {
        setting::edit_for(setting, self)
    }
}

impl World {
    /// The levels of the archive that this one was opened from, if it was.
    pub fn archived_levels(&self) -> &[Name] {
        &self.scope.archive
    }

    /// The letter that stands for an actor.
    pub fn glyph(&self, id: ActorId) -> char {
        let initial = self
            .monster(id)
            .and_then(|(_, spawn)| spawn.class.name.trim_start_matches("monster_").chars().next());
        initial.unwrap_or('@').to_ascii_uppercase()
    }
}
