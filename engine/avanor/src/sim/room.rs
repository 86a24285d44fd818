//! Small worlds drawn in ASCII, for tests.

use std::{collections::BTreeMap, sync::Arc};

use watchpost_core::{
    dice::Dice,
    explanation::{Decision, Focus, Log},
    simulation::ActorId,
};

use super::{
    Action, AiFlags, BodyPart, Cell, Classes, Controller, Creature, CreatureId, Feature,
    FeatureKind, ItemKind, ItemSpec, LocationId, Look, NoScripts, Place, Post, Rect, Rules, Sim,
    Slope, Slot, Stats, Tile, TileId, Trap, TrapKind, World,
};

/// A world drawn in ASCII.
///
/// | Mark | Is |
/// |---|---|
/// | `#` `=` `\|` | wall, water, fence |
/// | `+` `/` | shut door, open door |
/// | `>` `<` | stairs to the next level's `<`, and to the last level's `>` |
/// | `^` `"` `!` `~` | pit, plant, light item, chest |
/// | `@`, `a` to `z` | the hero, and creatures with 10 in every stat, two hands, no flags and no enemies |
/// | anything else | floor, which [`Room::at`] finds |
///
/// Its methods panic on a mark that was not drawn.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    pub world: World,
    marks: BTreeMap<char, Place>,
    creatures: BTreeMap<char, CreatureId>,
}

impl Room {
    pub(crate) const FIRST: LocationId = LocationId(1);
    pub(crate) const FLOOR: TileId = TileId(0);
    const TERRAIN: [(char, &str); 4] =
        [('.', "STONE_FLOOR"), ('#', "STONE_WALL"), ('=', "WATER"), ('|', "FENCE")];

    pub(crate) fn new(rules: Rules, drawing: &str) -> Self {
        Self::with_levels(rules, &[drawing])
    }

    /// The levels are named `LEVEL1`, `LEVEL2` and so on.
    pub(crate) fn with_levels(rules: Rules, drawings: &[&str]) -> Self {
        let mut room = Self {
            world: World::empty(rules, 1),
            marks: BTreeMap::new(),
            creatures: BTreeMap::new(),
        };
        for tile in Self::TERRAIN.iter().filter_map(|(_, id)| Tile::stock(id)) {
            room.world.define_tile(tile).expect("four tiles fit");
        }
        let mut way_down = None;
        for (index, drawing) in drawings.iter().enumerate() {
            let rows: Vec<_> = drawing.split_whitespace().collect();
            let size =
                [rows[0].len(), rows.len()].map(|side| u16::try_from(side).expect("a small room"));
            let id = format!("LEVEL{}", index + 1);
            let level =
                room.world.add_location(&id, &id, size.into(), Self::FLOOR).expect("a small room");
            for (y, row) in (0..).zip(rows) {
                (0..)
                    .zip(row.chars())
                    .for_each(|(x, mark)| room.draw(mark, level.at(Cell::new(x, y))));
            }
            if let Some((top, &bottom)) = way_down.zip(room.marks.get(&'<')) {
                room.put(top, FeatureKind::Stairs { slope: Slope::Down, to: bottom });
                room.put(bottom, FeatureKind::Stairs { slope: Slope::Up, to: top });
            }
            way_down = room.marks.get(&'>').copied();
        }
        room
    }

    fn draw(&mut self, mark: char, place: Place) {
        self.marks.insert(mark, place);
        match mark {
            '+' | '/' => self.put(place, FeatureKind::Door { open: mark == '/' }),
            '^' => self.put_trap(place, TrapKind::Pit),
            '"' => self.put(place, FeatureKind::Plant { harvests: 1 }),
            '!' => self.drop(place, ItemSpec::plain(ItemKind::FOOD, "apple")),
            '~' => self.drop(place, ItemSpec::plain(ItemKind::CHEST, "chest")),
            '@' | 'a'..='z' => self.add_creature(mark, place),
            _ => {
                let tile = (0..).zip(Self::TERRAIN).find(|(_, terrain)| terrain.0 == mark);
                self.world.set_tile(place, TileId(tile.map_or(0, |(id, _)| id)));
            }
        }
    }

    fn add_creature(&mut self, mark: char, place: Place) {
        let mut creature = Creature::blank(CreatureId { guid: ActorId(0), slot: 0 }, place);
        (creature.stats, creature.rolled_hp, creature.hp) = (Stats([1000; 8]), 20, 30);
        creature.mind.enemy_classes = Classes::empty();
        if mark == '@' {
            creature.mind.controller = Controller::Hero;
        }
        Arc::make_mut(&mut creature.gear).slots =
            vec![Slot { part: BodyPart::Hand, item: None }; 2];
        let nature = creature.nature_mut();
        (nature.name, nature.template) = (mark.to_string().into(), mark.to_string().into());
        (nature.look, nature.class, nature.stat_caps) =
            (Look::new(mark, 7), Classes::HUMAN.into(), Stats([1000; 8]));
        (nature.dice, nature.base_exp) = (Dice::new(1, 2, 0), 100);
        let id = self.world.admit(creature).expect("a free cell");
        self.creatures.insert(mark, id);
    }

    pub(crate) fn put(&mut self, place: Place, kind: FeatureKind) {
        self.world.set_feature(place, Some(Feature::new(kind)));
    }

    pub(crate) fn put_trap(&mut self, place: Place, kind: TrapKind) {
        let trap = Trap::new(kind, 0, 100);
        self.put(place, FeatureKind::Trap(trap));
    }

    pub(crate) fn drop(&mut self, place: Place, spec: ItemSpec) {
        let item = self.world.new_item(spec, 1);
        self.world.drop_item(place, item);
    }

    /// Puts an item in a creature's pack, unworn.
    pub(crate) fn give(&mut self, mark: char, spec: ItemSpec) -> &mut Self {
        let (id, item) = (self.id(mark), self.world.new_item(spec, 1));
        self.world.gear_mut(id).add(item);
        self
    }

    /// Where a mark was drawn; the last one, if several were.
    pub(crate) fn at(&self, mark: char) -> Place {
        self.marks[&mark]
    }

    pub(crate) fn id(&self, mark: char) -> CreatureId {
        self.creatures[&mark]
    }

    pub(crate) fn creature(&mut self, mark: char) -> &mut Creature {
        let id = self.id(mark);
        &mut self.world[id]
    }

    /// Adds flags.
    pub(crate) fn flags(&mut self, mark: char, flags: AiFlags) -> &mut Self {
        self.creature(mark).mind.flags |= flags;
        self
    }

    /// Posts a creature on the rectangle with `corner` at its top left, and adds `GUARD_AREA`.
    pub(crate) fn guard(&mut self, mark: char, corner: char, width: i32, height: i32) -> &mut Self {
        let Place { location, cell } = self.at(corner);
        self.world.station(
            self.id(mark),
            Post { location, rect: Rect::sized(cell.x, cell.y, width, height) },
        );
        self.creature(mark).nature_mut().group = "watch".into();
        self.flags(mark, AiFlags::GUARD_AREA)
    }

    /// Makes `prey` a rat, and has `hunter` hate rats.
    pub(crate) fn hates(&mut self, hunter: char, prey: char) -> &mut Self {
        self.creature(prey).nature_mut().class = Classes::RAT.into();
        self.creature(hunter).mind.enemy_classes = Classes::RAT;
        self
    }

    /// Gives one creature a turn.
    pub(crate) fn act(&mut self, mark: char) -> Action {
        let id = self.id(mark);
        Sim::new(&mut self.world, &mut NoScripts, &mut Log::default()).act(id)
    }

    /// Gives one creature a turn, and returns its trace.
    pub(crate) fn explain(&mut self, mark: char) -> Decision {
        let (id, mut log) = (self.id(mark), Log::new(Focus::Everyone));
        Sim::new(&mut self.world, &mut NoScripts, &mut log).act(id);
        log.decisions.remove(0)
    }

    /// Runs the whole world.
    pub(crate) fn run(&mut self, turns: u64) {
        let (end, mut log) = (self.world.turn() + turns, Log::default());
        while self.world.turn() < end {
            Sim::new(&mut self.world, &mut NoScripts, &mut log).step(|_| ());
        }
    }
}
