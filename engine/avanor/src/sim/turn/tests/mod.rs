//! The wiki's pages and the game's rules, each in a small room.

mod combat;
mod enemies;
mod figures;
mod flags;
mod ladder;
mod movement;
mod purity;

use watchpost_core::{dice::Dice, explanation::Decision};

use crate::sim::{ItemKind, ItemSpec, Room, Rules, WeaponSkill, catalogue};

const BOTH: [Rules; 2] = [Rules::V85, Rules::WIKI];

/// All that a decision says of one stage.
fn said(decision: &Decision, stage: &str) -> String {
    let line = decision.lines.iter().find(|line| line.stage.name == stage).unwrap();
    let details = line.details.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
    format!("{}: {}; {details}", line.verdict.name(), line.reason)
}

fn sword(worth: i32) -> ItemSpec {
    let (skill, dice) = (Some(WeaponSkill::Sword.into()), Dice::new(1, 6, 0));
    ItemSpec { base_worth: worth, skill, dice, ..catalogue::plain(ItemKind::WEAPON, "sword") }
}

impl Room {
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
