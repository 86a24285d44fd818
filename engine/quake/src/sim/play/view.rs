//! The level as the Lua of an `expect` sees it.

use watchpost_core::{
    lua::{Value, sandbox::Sandbox},
    scenario::to_lua,
    simulation::ActorId,
};

use crate::sim::{
    World,
    monster::{Life, Monster},
    scene::EXIT,
    space::{Vec3, whole},
    state::Marks,
};

/// It is on one line, so that an error in what follows has its own line number.
const PRELUDE: &str = "local tick, kills, exited, player = level.tick, level.kills, level.exited, level.player \
    local function find(name) return level.names[tostring(name):lower()] or error('nothing is called ' .. tostring(name), 0) end \
    local function monster(name) return find(name).monster or error(name .. ' is no monster', 0) end \
    local function alive(name) return find(name).alive end \
    local function is_open(name) return find(name).is_open end ";

fn body(origin: Vec3, health: i32) -> [(&'static str, Value); 4] {
    let [x, y, z] = origin.to_array().map(|part| whole(part).into());
    [("x", x), ("y", y), ("z", z), ("health", health.into())]
}

fn count(things: usize) -> Value {
    u32::try_from(things).unwrap_or(u32::MAX).into()
}

impl World {
    /// The kills that the game would show.
    pub(crate) fn kills(&self) -> usize {
        let is_killed = |monster: &Monster| match monster.life {
            Life::Dying | Life::Corpse | Life::Gibbed => true,
            Life::Removed => self.rulings().counts_removals(),
            Life::Unspawned | Life::Arriving | Life::Alive => false,
        };
        self.monsters().filter(|(it, spawn)| self.scene.is_counted(spawn) && is_killed(it)).count()
    }

    fn has_exited(&self) -> bool {
        let mut marks = self.state.marks.iter();
        marks.any(|(id, marks)| marks.contains(Marks::SWITCHED) && self.scene.is(*id, EXIT))
    }

    /// It is `None` for anything but a door or a lift.
    fn is_open(&self, id: ActorId) -> Option<bool> {
        let index = self.scene.doors.iter().position(|door| door.id == id)?;
        Some(self.state.doors[index].progress == self.scene.doors[index].travel_ticks)
    }

    /// What is known of all who are called `name`. Of several monsters, a living one is given.
    fn view_of(&self, name: &str) -> Option<Value> {
        let called = self.called(name);
        let monsters = called.iter().filter_map(|id| self.monster(*id));
        let monster = monsters.min_by_key(|(monster, _)| monster.life != Life::Alive);
        let monster = monster.map(|(monster, _)| {
            let words = [("life", monster.life.name()), ("state", monster.mode().name())];
            let words = words.map(|(key, word)| (key, word.into()));
            Value::record(body(monster.origin, monster.health).into_iter().chain(words))
        });
        (!called.is_empty()).then(|| {
            let alive = count(called.iter().filter(|id| self.is_alive(**id)).count());
            let is_open = called.iter().any(|id| self.is_open(*id) == Some(true));
            let monster = monster.map(|monster| ("monster", monster));
            Value::record(
                [("alive", alive), ("is_open", is_open.into())].into_iter().chain(monster),
            )
        })
    }

    /// Runs a chunk of Lua, and gives the first value that it returns.
    pub(in crate::sim) fn evaluate(&self, code: &str) -> Result<Value, String> {
        // Only the names that the code spells out are looked up.
        let quoted = code.split(['"', '\'']).map(str::to_lowercase);
        let names: Vec<_> = quoted.filter_map(|name| Some((self.view_of(&name)?, name))).collect();
        let names = names.iter().map(|(view, name)| (name.as_str(), view.clone()));
        let player = self.state.players.first().map(|it| Value::record(body(it.origin, it.health)));
        let level = [
            ("tick", i64::try_from(self.state.now.0).unwrap_or(i64::MAX).into()),
            ("kills", count(self.kills())),
            ("exited", self.has_exited().into()),
            ("names", Value::record(names)),
        ];
        let level = Value::record(level.into_iter().chain(player.map(|player| ("player", player))));
        let chunk = format!("local level = {} {PRELUDE}{code}", to_lua(&level));
        let returned = Sandbox::evaluate("expect", &chunk).map_err(|error| error.message)?;
        Ok(returned.into_iter().next().unwrap_or_default())
    }

    /// Expressions that are true now, of the level and of `selected`.
    pub(crate) fn true_expressions(&self, selected: Option<ActorId>) -> Vec<String> {
        let unless = |holds: bool| if holds { "" } else { "not " };
        let mut facts = Vec::new();
        if let Some(id) = selected.filter(|id| self.scene.level.entity(*id).is_some()) {
            let name = to_lua(&self.name_for_scenario(id).into());
            let of_monster = [format!("alive({name})"), format!("monster({name}).state")];
            let asked = of_monster.into_iter().filter(|_| self.monster(id).is_some());
            for code in asked.chain(self.is_open(id).map(|_| format!("is_open({name})"))) {
                let value = self.evaluate(&format!("return {code}"));
                facts.extend(value.map(|value| format!("{code} == {}", to_lua(&value))));
            }
        }
        facts.push(format!("kills == {}", self.kills()));
        facts.push(format!("{}exited", unless(self.has_exited())));
        facts
    }
}
