//! Small maps, written as map text and read back by the real reader.

use std::{fmt::Write as _, sync::Arc};

use watchpost_core::{
    explanation::{Focus, Log},
    simulation::{ActorId, Simulation},
};

use crate::sim::{
    AiFlags, Edit, Level, Scene, World,
    class::{Bestiary, Class},
    monster::Monster,
    rules::{Rulings, Skill},
    space::Vec3,
};

pub(crate) type Point = [i32; 3];

/// The first entity after worldspawn, and the next two.
pub(crate) const A: ActorId = ActorId(1);
pub(crate) const B: ActorId = ActorId(2);
pub(crate) const C: ActorId = ActorId(3);

pub(crate) fn at(point: Point) -> Vec3 {
    point.map(f64::from).into()
}

/// A box-shaped brush, each of whose faces ends in `tail`.
pub(crate) fn cuboid([x0, y0, z0]: Point, [x1, y1, z1]: Point, tail: &str) -> String {
    let faces = [
        [[x0, 0, 0], [x0, 1, 0], [x0, 0, 1]],
        [[x1, 0, 0], [x1, 0, 1], [x1, 1, 0]],
        [[0, y0, 0], [0, y0, 1], [1, y0, 0]],
        [[0, y1, 0], [1, y1, 0], [0, y1, 1]],
        [[0, 0, z0], [1, 0, z0], [0, 1, z0]],
        [[0, 0, z1], [0, 1, z1], [1, 0, z1]],
    ];
    let lines = faces.map(|face| face.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat() + tail);
    format!("{{\n{}\n}}\n", lines.join("\n"))
}

#[derive(Clone)]
pub(crate) struct Sketch {
    file: &'static str,
    brushes: String,
    entities: String,
    pub bestiary: Bestiary,
    pub skill: Skill,
    rulings: Rulings,
}

/// A sketch runs under the page's rules, whose plain figures make the plainest tests.
impl Default for Sketch {
    fn default() -> Self {
        Self {
            file: "sketch.map",
            brushes: String::new(),
            entities: String::new(),
            bestiary: Bestiary::stock(Rulings::Page),
            skill: Skill::default(),
            rulings: Rulings::Page,
        }
    }
}

impl Sketch {
    pub(crate) fn retail(self) -> Self {
        self.under(Rulings::Retail)
    }

    pub(crate) fn under(self, rulings: Rulings) -> Self {
        Self { bestiary: self.bestiary.restocked(self.rulings, rulings), rulings, ..self }
    }

    /// A wide floor whose top is at height 0.
    pub(crate) fn floor() -> Self {
        Self::default().block([-2048, -2048, -16], [2048, 2048, 0])
    }

    pub(crate) fn block(self, min: Point, max: Point) -> Self {
        self.textured("wall", min, max)
    }

    pub(crate) fn textured(mut self, texture: &str, min: Point, max: Point) -> Self {
        self.brushes += &cuboid(min, max, &format!("{texture} 0 0 0 1 1"));
        self
    }

    pub(crate) fn named(self, file: &'static str) -> Self {
        Self { file, ..self }
    }

    /// A cube with this least corner, whose far half is cut off along a slant.
    pub(crate) fn wedge(mut self, [x, y, z]: Point, side: i32) -> Self {
        let cube = cuboid([x, y, z], [x + side, y + side, z + side], "wall 0 0 0 1 1");
        let slant = format!(
            "( {} {y} {z} ) ( {x} {y} {} ) ( {x} {} {z} ) wall 0 0 0 1 1\n}}",
            x + side,
            z + side,
            y + side
        );
        self.brushes += &cube.replace('}', &slant);
        self
    }

    /// A wall across the whole floor, from `x` to 16 further.
    pub(crate) fn wall(self, x: i32) -> Self {
        self.block([x, -2048, 0], [x + 16, 2048, 256])
    }

    /// `keys` is like `target=a spawnflags=1`.
    fn entity(mut self, classname: &str, keys: &str, body: &str) -> Self {
        writeln!(self.entities, "{{\n\"classname\" \"{classname}\"").unwrap();
        for (key, value) in keys.split_whitespace().filter_map(|pair| pair.split_once('=')) {
            writeln!(self.entities, "\"{key}\" \"{value}\"").unwrap();
        }
        writeln!(self.entities, "{body}}}").unwrap();
        self
    }

    pub(crate) fn point(self, classname: &str, keys: &str, [x, y, z]: Point) -> Self {
        self.entity(classname, keys, &format!("\"origin\" \"{x} {y} {z}\"\n"))
    }

    pub(crate) fn part(self, classname: &str, keys: &str, min: Point, max: Point) -> Self {
        self.entity(classname, keys, &cuboid(min, max, "wall 0 0 0 1 1"))
    }

    /// A `monster_*` standing on the floor.
    pub(crate) fn monster(self, kind: &str, keys: &str, x: i32, y: i32) -> Self {
        self.point(&format!("monster_{kind}"), keys, [x, y, 24])
    }

    pub(crate) fn corner(self, keys: &str, x: i32, y: i32) -> Self {
        self.point("path_corner", keys, [x, y, 24])
    }

    pub(crate) fn tweak(mut self, classname: &str, change: impl FnOnce(&mut Class)) -> Self {
        let mut class = Class::clone(self.bestiary.get(classname).unwrap());
        change(&mut class);
        class.check().unwrap();
        self.bestiary.insert(class);
        self
    }

    pub(crate) fn text(&self) -> String {
        format!("{{\n\"classname\" \"worldspawn\"\n{}}}\n{}", self.brushes, self.entities)
    }

    pub(crate) fn level(&self) -> Level {
        crate::level::read(self.file, self.text().as_bytes()).unwrap()
    }

    pub(crate) fn seeded(&self, seed: u64) -> World {
        World::new(
            Arc::new(Scene::new(
                Arc::new(self.level()),
                self.skill,
                self.bestiary.clone(),
                self.rulings,
            )),
            seed,
        )
    }

    pub(crate) fn start(&self) -> World {
        self.seeded(1)
    }
}

impl World {
    pub(crate) fn get(&self, id: ActorId) -> &Monster {
        self.monster(id).unwrap().0
    }

    pub(crate) fn ticks(&mut self, count: u64) -> &mut Self {
        self.run_to(self.turn() + count, &mut Log::default());
        self
    }

    /// Runs until the test holds, and says how many ticks that took.
    pub(crate) fn until(&mut self, holds: impl Fn(&Self) -> bool) -> u64 {
        (1..=2000).find(|_| holds(self.ticks(1))).expect("it should have happened by now")
    }

    /// Runs, and returns every event and every test made, one to a line.
    pub(crate) fn told(&mut self, count: u64) -> String {
        let mut log = Log::new(Focus::Everyone).with_events();
        self.run_to(self.turn() + count, &mut log);
        let lines = log.decisions.into_iter().flat_map(|decision| decision.lines);
        let tests = lines.flat_map(|line| [line.reason].into_iter().chain(line.details));
        tests
            .chain(log.events.into_iter().map(|event| event.text))
            .map(|text| text.to_string() + "\n")
            .collect()
    }

    /// Makes an edit, and returns the events that it caused.
    #[expect(clippy::needless_pass_by_value, reason = "every caller makes the edit on the spot")]
    pub(crate) fn make(&mut self, edit: Edit) -> String {
        let mut log = Log::default().with_events();
        self.apply(&edit, &mut log).unwrap();
        log.events.iter().map(|event| event.text.to_string() + "\n").collect()
    }

    /// Adds a player, at the height of a standing monster, who will outlast the test.
    pub(crate) fn visitor(&mut self, x: i32, y: i32) -> ActorId {
        let actor = self.state().next_player;
        self.make(Edit::AddPlayer { at: at([x, y, 24]) + Vec3::up(1.0 / 32.0) });
        self.make(Edit::Health { actor, health: 100_000 });
        actor
    }

    pub(crate) fn shift(&mut self, actor: ActorId, x: i32, y: i32) {
        self.make(Edit::Place { actor, at: at([x, y, 24]) + Vec3::up(1.0 / 32.0) });
    }

    pub(crate) fn flag(&mut self, monster: ActorId, flags: AiFlags) -> &mut Self {
        self.make(Edit::Flags { monster, flags });
        self
    }

    pub(crate) fn hurt(&mut self, target: ActorId, amount: i32, by: Option<ActorId>) -> String {
        self.make(Edit::Damage { target, amount, by })
    }
}
