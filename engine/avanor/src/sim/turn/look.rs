//! The start of a turn: finding the nearest enemy, item and stairs.

use watchpost_core::{
    explanation::{Stage, Verdict},
    say,
};

use super::{Sim, detail};
use crate::sim::{
    AiFlags, Cell, Controller, Creature, CreatureId, FeatureKind, Ground, Noticed, Place, Slope,
    Switch, World, narrow, sight::Nearness,
};

const LOOK: Stage = Stage::named("look");
const BLIND_TURNS: u8 = 3;

fn keep_nearer<T>(best: &mut Option<(T, Nearness)>, candidate: T, nearness: Nearness) {
    if best.as_ref().is_none_or(|best| nearness < best.1) {
        *best = Some((candidate, nearness));
    }
}

impl World {
    /// The stairs at `place` and where they lead, if the creature's flags allow their direction.
    pub(super) fn allowed_stairs(&self, creature: &Creature, place: Place) -> Option<Place> {
        let FeatureKind::Stairs { slope, to } = self.feature(place)?.kind else { return None };
        let needed = if slope == Slope::Up {
            AiFlags::ALLOW_MOVE_WAY_UP
        } else {
            AiFlags::ALLOW_MOVE_WAY_DOWN
        };
        creature.mind.has(needed).then_some(to)
    }

    fn stairs_tempt(&self, creature: &Creature, place: Place) -> bool {
        creature.mind.arrived_by != Some(place)
            && self.allowed_stairs(creature, place).is_some_and(|to| {
                self[to.location].open_to_wanderers || creature.mind.has(AiFlags::ALLOW_MOVE_OUT)
            })
    }

    /// Whether the pick-up rung considers the items at `place`.
    #[inline]
    pub(super) fn items_tempt(&self, creature: &Creature, place: Place) -> bool {
        self.ground(place).contains(Ground::ITEMS)
            && self[place.location].area_at(place.cell).is_none()
            && (!self.rules.has(Switch::PickUpFallsThrough)
                || self.pile(place).first().is_some_and(|item| creature.can_lift(item)))
    }
}

impl Sim<'_> {
    pub(super) fn look(&mut self, id: CreatureId) -> Noticed {
        let mind = &mut self.world[id].mind;
        if mind.sleep_well > 0 {
            mind.sleep_well -= 1;
            let left = mind.sleep_well;
            self.log.line(LOOK, Verdict::Skipped, || {
                say![
                    "blind this turn: its last look found no enemy (sleep_well ",
                    left + 1,
                    " to ",
                    left,
                    ")"
                ]
            });
            return Noticed::default();
        }

        let mut others = std::mem::take(&mut self.world.in_view);
        let mut noticed = self.survey(id, &mut others);
        self.note_explored(id);
        noticed.enemy = self.find_enemy_and_pack(id, &others);
        others.clear();
        self.world.in_view = others;

        let here = self.world[id].place.location;
        if let Some(cell) = noticed.item {
            detail!(self, "the nearest item is at ", here.at(cell));
        }
        if let Some(cell) = noticed.stairs {
            detail!(self, "the nearest usable stairs are at ", here.at(cell));
        }
        if noticed.enemy.is_none() {
            self.world[id].mind.sleep_well = BLIND_TURNS;
            detail!(self, "no enemy, so it will not look for the next ", BLIND_TURNS, " turns");
        }
        noticed
    }

    /// Finds the nearest item and stairs, and lists the creatures in view that may matter.
    fn survey(&mut self, id: CreatureId, others: &mut Vec<(CreatureId, Nearness)>) -> Noticed {
        let (world, creature) = (&*self.world, &self.world[id]);
        let mut wanted = Ground::OCCUPIED;
        wanted.set(Ground::ITEMS, creature.mind.has(AiFlags::ALLOW_PICK_UP));
        wanted.set(Ground::STAIRS, creature.mind.has(AiFlags::STAIRS));
        let (view, mut item, mut stairs) = (world.view(creature), None, None);
        // Sight is the dearest test, and a friend matters only to a pack, a script or a trace.
        let minds_friends = creature.mind.has(AiFlags::ALLOW_PACK)
            || matches!(creature.mind.controller, Controller::Lua(_))
            || self.log.is_tracing();
        let matters = |other: &Creature| {
            other.id != id
                && (minds_friends || world.hostility(creature, other).is_enemy())
                && world.notices(creature, other)
        };
        view.scan(wanted, |cell, ground| {
            let (place, ground) = (creature.place.location.at(cell), ground & wanted);
            if cell == view.eye && ground == Ground::OCCUPIED {
                return;
            }
            let other = world.creature_at(place).filter(|other| matters(other));
            let has_item = ground.contains(Ground::ITEMS) && world.items_tempt(creature, place);
            let has_stairs = ground.contains(Ground::STAIRS) && world.stairs_tempt(creature, place);
            if other.is_none() && !has_item && !has_stairs {
                return;
            }
            let Some(nearness) = view.nearness_if_seen(cell) else { return };
            if let Some(other) = other {
                others.push((other.id, nearness));
            }
            if has_item {
                keep_nearer(&mut item, cell, nearness);
            }
            if has_stairs {
                keep_nearer(&mut stairs, cell, nearness);
            }
        });
        if world[creature.place.location].below.is_some() {
            for cell in view.seen_cells() {
                let floor = world.floor_shown(creature.place.location.at(cell));
                let below =
                    world.creature_at(floor.at(cell)).filter(|_| floor != creature.place.location);
                let seen =
                    below.filter(|other| world.notices(creature, other)).map(|other| other.id);
                others.extend(seen.zip(view.nearness_if_seen(cell)));
            }
        }
        self.log.line(LOOK, Verdict::Fact, || match others.len() {
            0 => say!["sees nobody within ", view.radius],
            1 => say!["sees one creature within ", view.radius],
            count => say!["sees ", count, " creatures within ", view.radius],
        });
        Noticed {
            looked: true,
            enemy: None,
            item: item.map(|it| it.0),
            stairs: stairs.map(|it| it.0),
        }
    }

    /// Returns the nearest enemy, and takes the middle of the rest for a pack animal.
    fn find_enemy_and_pack(
        &mut self,
        id: CreatureId,
        others: &[(CreatureId, Nearness)],
    ) -> Option<(CreatureId, i64)> {
        let (packs, own) =
            (self.world[id].mind.has(AiFlags::ALLOW_PACK), self.world[id].place.cell);
        let (mut nearest, mut friends, mut sum) = (None, 1_u16, own);
        for &(other, nearness) in others {
            if !packs && nearest.as_ref().is_some_and(|&(_, best)| best <= nearness) {
                continue;
            }
            let hostility = self.hostility(id, other);
            if hostility.is_enemy() {
                keep_nearer(&mut nearest, (other, hostility), nearness);
            } else if packs {
                let Cell { x, y } = self.world[other].place.cell;
                (friends, sum) = (friends + 1, sum.offset((x, y)));
            }
        }
        let mean = |total: i32| {
            if friends == 1 && total >= 0 {
                return total;
            }
            narrow((2 * i64::from(total) + i64::from(friends)) / (2 * i64::from(friends)))
        };
        let mind = &mut self.world[id].mind;
        (mind.friends, mind.pack_centre) = (friends, Cell::new(mean(sum.x), mean(sum.y)));
        let ((enemy, hostility), nearness) = nearest?;
        detail!(self, "the nearest enemy is ", self.world.who(enemy), ", ", hostility.describe());
        Some((enemy, nearness.distance.into()))
    }
}
