//! The Lua that makes an edit last, in the dialect of the world's own game.

pub(crate) mod calls;
mod creature;
#[cfg(test)]
mod tests;

use watchpost_core::{
    authoring::EditScript,
    explanation::{Log, Phrase},
    findings::{Placement, SourceChange},
    lua::{
        Script,
        syntax::{Call, Node, SyntaxTree},
    },
    say,
    simulation::Simulation as _,
};

use crate::{
    AvanorSimulation, Edit,
    lua::{Dialect, RemarkKind, SPAWNS, Sources, TypedCode, dialect_check},
    sim::{self, Cell, Place, World},
};

/// The console lets these name a creature by its id.
const TAKE_A_CREATURE: [&str; 9] = [
    "AsCreature",
    "SetAIFlag",
    "SetEnemy",
    "GetStats",
    "ChangeStats",
    "SetStats",
    "AddStats",
    "InflictDamage",
    "ExecuteCreatureScript",
];

struct Writer<'a> {
    before: &'a World,
    after: &'a World,
    /// The world's scripts, whose own names typed code may use.
    sources: Option<&'a Sources>,
    dialect: Dialect,
    script: EditScript,
}

/// `simulation` is as it was before the edits.
pub(crate) fn write(simulation: &AvanorSimulation, edits: &[Edit]) -> EditScript {
    let dialect = simulation.dialect();
    let name = match dialect {
        Dialect::Older => "the game that writes version 85",
        Dialect::Later => "the game that the wiki describes",
        Dialect::Current => "today's game",
    };
    let mut script = EditScript { dialect: name, ..EditScript::default() };
    let mut edited = simulation.fork();
    if let Some(refusal) =
        edits.iter().find_map(|edit| edited.apply(edit, &mut Log::default()).err())
    {
        script.caveats.push(say!["This edit no longer applies: ", refusal.0, "."]);
        return script;
    }
    let sources = simulation.script_state().map(|script_state| &script_state.sources);
    let mut writer =
        Writer { before: simulation.world(), after: edited.world(), sources, dialect, script };
    for edit in edits {
        match edit {
            Edit::World(edit) => writer.world_edit(edit),
            Edit::Console(text) => writer.typed(TypedCode::read(text)),
            Edit::Play(_) => {
                writer.caveat(say!["There is no Lua for this: the player moves the hero."]);
            }
            Edit::Fire { .. } => writer.caveat(say![
                "There is no Lua for this: only the game sends a creature its events."
            ]),
        }
    }
    writer.script
}

impl Writer<'_> {
    fn add(&mut self, change: SourceChange) {
        let is_known = |known: &SourceChange| {
            known.origin == change.origin && known.text.contains(&change.text)
        };
        if !self.script.changes.iter().any(is_known) {
            change.join(&mut self.script.changes);
        }
    }

    fn caveat(&mut self, text: Phrase) {
        if !self.script.caveats.contains(&text) {
            self.script.caveats.push(text);
        }
    }

    fn while_building(&mut self, place: Place, code: String) {
        self.add(SourceChange::new(
            Placement::Building(self.before[place.location].id.clone()),
            None,
            code,
        ));
        self.warn_of_generated_maps();
    }

    fn warn_of_generated_maps(&mut self) {
        self.caveat(say!["The cell is right only where the map is drawn. A generated one comes out differently in the game."]);
    }

    fn world_edit(&mut self, edit: &sim::Edit) {
        use sim::Edit::{
            Door, EnemyClasses, Flags, Hp, Move, Post, Pp, RemoveItem, Rules, Stat, Tactic, Tile,
        };
        let mut impossible =
            |reason: &str| self.caveat(say!["There is no Lua for this: ", reason, "."]);
        match *edit {
            Flags(actor, _) => self.about(actor, Self::flags),
            EnemyClasses(actor, _) => self.about(actor, Self::enemies),
            Post(actor, _) => self.about(actor, Self::post),
            Move(actor, _) => self.about(actor, Self::birthplace),
            Stat(actor, stat, _) => {
                self.about(actor, |writer, before, after| writer.stat(before, after, stat));
            }
            Hp(..) | Pp(..) => impossible(
                "no call sets HP or PP. A creature starts with all of them, and the dice for those are in its template's :Main()",
            ),
            Tactic(..) => impossible("no call sets a tactic"),
            RemoveItem(..) => impossible(
                "no call takes an item off the ground. Take out the call that puts it there",
            ),
            Rules(_) => impossible("the rules are in the game's own code"),
            Door(place, is_open) => {
                let Cell { x, y } = place.cell;
                let origin = self.before.feature(place).and_then(|door| door.origin.clone());
                let code = format!(
                    "-- for this door of {}, in place of the call that makes it\nDoor({x}, {y}, {is_open})",
                    self.before[place.location].id
                );
                self.add(SourceChange::new(Placement::Within, origin, code));
                if self.dialect == Dialect::Older {
                    self.caveat(say![
                        "The old call has to go: a second door on one cell ends the game."
                    ]);
                }
                self.warn_of_generated_maps();
            }
            Tile(place, tile) => {
                let Cell { x, y } = place.cell;
                let id = &self.before.tiles[usize::from(tile.0)].id;
                let code = match self.dialect {
                    Dialect::Older => format!(
                        "SetPattern(1, 1, \".\") AddTranslation(\".\", XTileType.{id}) DrawPattern({x}, {y})"
                    ),
                    Dialect::Later | Dialect::Current => {
                        format!("SetTile({x}, {y}, XTileType.{id})")
                    }
                };
                self.while_building(place, code);
            }
        }
    }

    fn typed(&mut self, TypedCode { location, code }: TypedCode) {
        let mut script = Script::new(code.as_bytes());
        if script.syntax().is_err() {
            // The console takes an expression as well as statements.
            script = Script::new(format!("return {code}").as_bytes());
        }
        let nodes = || script.syntax().into_iter().flat_map(SyntaxTree::nodes);
        let builds = nodes().filter_map(Node::global).any(|name| SPAWNS.contains(&name))
            || self.before.locations != self.after.locations;
        match location.and_then(|name| self.after.find_location(name)) {
            Some(location) if builds => {
                self.while_building(location.at(Cell::default()), code.to_owned());
            }
            _ => self.add(SourceChange::new(Placement::Within, None, code)),
        }
        for remark in dialect_check::remarks_on_typed(&script, self.sources, self.dialect) {
            let reason = match remark.kind {
                RemarkKind::NotInGame | RemarkKind::Unknown => {
                    say![self.script.dialect, " lacks ", &remark.subject]
                }
                _ => remark.describe(),
            };
            self.caveat(say!["This will not run as it is: ", reason, "."]);
        }
        let names_by_id = |call: Call| {
            TAKE_A_CREATURE.contains(&call.name())
                && call.argument(0).and_then(Node::integer).is_some()
        };
        if nodes().filter_map(Node::as_call).any(names_by_id) {
            self.caveat(say!["A script cannot name a creature by its id. Use what the call that makes it returns."]);
        }
    }
}
