//! The wiki's pages and the game's rules, each in a small room.

mod blows;
mod casting;
mod combat;
mod enemies;
mod exploring;
mod figures;
mod flags;
mod ground;
mod ladder;
mod later_figures;
mod movement;
mod purity;
mod routes;
mod sight;
mod small_rules;

use watchpost_core::{dice::Dice, explanation::Decision};

use crate::sim::{ItemKind, ItemSpec, Room, Rules, Switch, WeaponSkill};

const BOTH: [Rules; 2] = [Rules::V85, Rules::WIKI];

/// All that a decision says of one stage.
fn said(decision: &Decision, stage: &str) -> String {
    let line = decision.lines.iter().find(|line| line.stage.name == stage).unwrap();
    let details = line.details.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
    format!("{}: {}; {details}", line.verdict.name(), line.reason)
}

fn sword(worth: i32) -> ItemSpec {
    let (skill, dice) = (Some(WeaponSkill::Sword.into()), Dice::new(1, 6, 0));
    ItemSpec { base_worth: worth, skill, dice, ..ItemSpec::plain(ItemKind::WEAPON, "sword") }
}

/// `a` hates `b`, always hits, and does 5 + 1 from Strength.
fn duel(drawing: &str) -> Room {
    let mut room = Room::new(Rules::V85, drawing);
    let nature = room.hates('a', 'b').creature('a').nature_mut();
    (nature.to_hit, nature.dice) = (1000, Dice::fixed(5));
    (room.creature('b').hp, room.creature('b').rolled_hp) = (300, 200);
    room
}

fn dealt(room: &mut Room) -> i64 {
    room.act('a');
    300 - room.creature('b').hp
}

fn usually_deals(room: &Room, damage: i64) -> bool {
    room.count(100, |room| dealt(room) == damage) >= 90
}

impl Room {
    /// Copies of this room under today's rules, with one switch off and then on.
    fn off_and_on(&self, switch: Switch) -> [Self; 2] {
        [false, true].map(|on| {
            let mut room = self.clone();
            room.world.set_rules(Rules::V137.with(switch, on));
            room
        })
    }

    fn equip(&mut self, mark: char, spec: ItemSpec, quantity: i32) -> &mut Self {
        let (id, item) = (self.id(mark), self.world.new_item(spec, quantity));
        self.world.gear_mut(id).equip(item);
        self
    }

    /// Acts with a blow too weak to confuse its victim.
    fn taps(&mut self, mark: char) {
        self.creature(mark).nature_mut().dice = Dice::fixed(-10);
        self.act(mark);
    }

    /// How often in `tries` copies of this room, each with other dice, `happens` holds.
    fn count(&self, tries: u64, happens: impl Fn(&mut Self) -> bool) -> usize {
        let with_seed = |seed| {
            let mut room = self.clone();
            *room.world.rng() = watchpost_core::rng::Rng::new(seed);
            room
        };
        (0..tries).map(with_seed).map(|mut room| happens(&mut room)).filter(|&it| it).count()
    }
}
