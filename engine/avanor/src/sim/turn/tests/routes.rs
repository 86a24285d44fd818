//! Kept routes, and stairs with no partner.

use std::collections::BTreeSet;

use super::duel;
use crate::sim::{
    ActionResult, AiFlags, Cell, FeatureKind, Room, RouteUse, Rules, Slope, StockSpell, Switch,
    TileId,
};

/// `g` has planned its way along the middle row to `P`, and has taken the first step.
fn under_way(keeps_route: bool) -> Room {
    let rules = Rules::V137.with(Switch::KeptRoute, keeps_route);
    let mut room = Room::new(rules, "f....... g.12...P .......Q");
    room.guard('g', 'P', 1, 1).act('g');
    room
}

fn route_uses(room: &mut Room, turns: usize) -> Vec<Option<RouteUse>> {
    (0..turns).map(|_| room.act('g').route).collect()
}

#[test]
fn a_friend_who_stops_on_a_kept_route_cancels_each_step_until_it_leaves() {
    let [off, mut on] = [false, true].map(|keeps_route| {
        let mut room = under_way(keeps_route);
        room.world.relocate(room.id('f'), room.at('2'));
        room.run(20);
        room
    });
    assert_eq!(off.world[off.id('g')].place, off.at('P'));
    assert_eq!(on.world[on.id('g')].place, on.at('1'));
    assert_eq!(on.act('g').blocked_by, Some(on.id('f')));
    on.world.relocate(on.id('f'), on.at('f'));
    on.run(20);
    assert_eq!(on.world[on.id('g')].place, on.at('P'));
}

#[test]
fn a_wall_on_the_next_cell_or_another_goal_makes_it_plan_again() {
    use RouteUse::{Kept, Planned};
    let mut walled = under_way(true);
    walled.world.set_tile(walled.at('2'), TileId(1));
    assert_eq!(route_uses(&mut walled, 3), [Some(Kept), Some(Planned), Some(Kept)]);
    let mut moved = under_way(true);
    moved.guard('g', 'Q', 1, 1);
    assert_eq!(route_uses(&mut moved, 2), [Some(Planned), Some(Kept)]);
}

#[test]
fn a_turn_that_needs_no_route_lets_it_go() {
    let mut room = under_way(true);
    assert!(room.creature('g').mind.route.is_some());
    room.creature('g').mind.flags = AiFlags::empty();
    room.act('g');
    assert!(room.creature('g').mind.route.is_none());
    assert!(under_way(false).creature('g').mind.route.is_none());
}

#[test]
fn the_route_that_is_shown_is_the_one_that_is_kept() {
    let mut room = under_way(true);
    room.world.relocate(room.id('f'), room.at('2'));
    let (guard, home) = (&room.world[room.id('g')], room.at('P'));
    let routes = [room.world.route(guard, home), room.world.fresh_route(guard, home)];
    assert_eq!(
        routes.map(|route| route.unwrap().cells.contains(&room.at('2').cell)),
        [true, false]
    );
}

#[test]
fn a_caster_plans_its_way_to_the_enemy_while_it_casts() {
    let mut room = duel("a..b");
    room.world.set_rules(Rules::V137);
    room.creature('a').training_mut().learn_spell(StockSpell::FireBolt.spell());
    room.creature('a').pp = 30;
    let action = room.act('a');
    assert_eq!((action.outcome, action.route), (ActionResult::Cast, Some(RouteUse::Planned)));
    assert_eq!(action.to, room.at('a'));
}

#[test]
fn stairs_with_no_partner_lead_to_any_free_cell() {
    let mut room = Room::with_levels(Rules::V137, &["a", "1#."]);
    let below = room.at('1').location;
    let stairs = FeatureKind::Stairs { slope: Slope::Down, to: below.at(Cell::new(-1, -1)) };
    room.put(room.at('a'), stairs);
    room.flags('a', AiFlags::ALLOW_MOVE_WAY_DOWN | AiFlags::ALLOW_MOVE_OUT);
    let arrivals = room.off_and_on(Switch::UnpairedStairs).map(|room| {
        let arrival = |seed| {
            let mut room = room.clone();
            *room.world.rng() = watchpost_core::rng::Rng::new(seed);
            room.act('a').to
        };
        (0..20).map(arrival).collect::<BTreeSet<_>>()
    });
    assert_eq!(arrivals, [[room.at('a')].into(), [0, 2].map(|x| below.at(Cell::new(x, 0))).into()]);
}
