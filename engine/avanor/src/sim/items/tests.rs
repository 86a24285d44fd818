//! The shares and figures of what is made, beside those measured in the game.

use watchpost_core::{
    dice::Dice,
    explanation::{Focus, Log},
    name::Name,
    rng::Rng,
};

use super::{corpse::corpse_worth, roll::skewed, stock::STOCK, *};
use crate::sim::{
    AiFlags, BodyPart, Classes, CreatureId, DeathCause, Equipment, Item, ItemKind, ItemSpec,
    ItemType, NoScripts, Rank, Resistance, Room, Rules, Sim, Stat, Switch, Template, WeaponSkill,
    World,
};

fn with_sim<T>(world: &mut World, act: impl FnOnce(&mut Sim) -> T) -> T {
    act(&mut Sim::new(world, &mut NoScripts, &mut Log::default()))
}

fn made(count: usize, kinds: ItemKind, sort: &str) -> Vec<Item> {
    let wanted = Wanted::at_any_price(kinds, ItemType::from_name(sort));
    with_sim(&mut World::empty(Rules::V85, 1), |sim| {
        (0..count).filter_map(|_| sim.make_item(&wanted)).collect()
    })
}

#[track_caller]
fn assert_near(count: usize, expected: usize) {
    assert!(count.abs_diff(expected) <= 4 * expected.isqrt(), "{count} is not near {expected}");
}

fn soldier(strength: i64, body: &[BodyPart], gear: &[(ItemKind, &str)]) -> Template {
    let equipment = |&(kinds, sort)| Equipment {
        kinds,
        sort: ItemType::from_name(sort),
        count: 1,
        chance: 100,
    };
    let mut template = Template {
        id: "soldier".into(),
        class: Classes::HUMAN.into(),
        turn_length: Dice::fixed(1000),
        weight: Dice::fixed(900),
        body: body.into(),
        equipment: gear.iter().map(equipment).collect(),
        ..Template::default()
    };
    template.stats[Stat::Strength as usize].value = Dice::fixed(strength);
    template.hp.value = Dice::fixed(10);
    template
}

fn born(rules: Rules, template: &Template, seed: u64) -> (World, CreatureId) {
    let room = Room::new(rules, "### #P# ###");
    let place = room.at('P');
    let mut world = room.world;
    *world.rng() = Rng::new(seed);
    let id = world.spawn(template, place, &Name::default()).unwrap();
    (world, id)
}

#[test]
fn the_stock_tables_are_whole() {
    assert!(
        STOCK
            .designs
            .iter()
            .all(|design| design.sort.0 > 0 && STOCK.materials_of(&design.made_of).count() > 0)
    );
    assert!(STOCK.fixed.iter().all(|fixed| fixed.spec.sort.0 > 0));
    let chances = |kind| STOCK.fixed_of(kind).map(|fixed| fixed.chance).sum::<i32>();
    assert_eq!([ItemKind::POTION, ItemKind::SCROLL].map(chances), [2106, 1235]);
    assert_eq!(STOCK.armour_enchantments.iter().map(|row| row.chance).sum::<i32>(), 20);
}

#[test]
fn the_skewed_roll_is_nearly_always_its_base() {
    let rng = &mut Rng::new(1);
    let rolls: Vec<_> = (0..10_000).map(|_| skewed(Dice::new(2, 10, -1), rng)).collect();
    let times = |value| rolls.iter().filter(|&&roll| roll == value).count();
    assert_near(times(-1), 7510);
    assert_near(times(0), 500);
    assert_eq!(rolls.iter().max(), Some(&19));
}

#[test]
fn a_design_and_its_material_make_the_figures() {
    let axes = made(2000, ItemKind::WEAPON, "battle_axe");
    let steel: Vec<_> = axes.iter().filter(|axe| axe.name.as_str() == "steel battle axe").collect();
    assert_near(steel.len(), 2000 * 50 / 57);
    assert!(
        steel.iter().all(|axe| (axe.weight, axe.base_worth, axe.dv, axe.pv) == (180, 50, 0, 0))
    );
    assert!(steel.iter().all(|axe| axe.resistances[Resistance::Stun] == 15));
    assert_eq!(steel.iter().map(|axe| (axe.to_hit, axe.dice.bonus)).min(), Some((3, 2)));
    let mails = made(200, ItemKind::BODY, "chain_mail");
    assert!(mails.iter().all(|mail| mail.to_hit == -(mail.weight / 500) && mail.pv >= 5));
}

#[test]
fn few_potions_and_scrolls_are_of_use_in_a_fight() {
    let useful = |kind| made(5000, kind, "").iter().filter(|item| item.effect.is_some()).count();
    assert_near(useful(ItemKind::POTION), 5000 * 220 / 2106);
    assert_near(useful(ItemKind::SCROLL), 5000 * 355 / 1235);
}

#[test]
fn one_ring_in_eleven_hides_and_only_some_armour_is_enchanted() {
    let rings = made(2200, ItemKind::RING, "");
    assert_near(
        rings.iter().filter(|ring| ring.resistances[Resistance::Invisible] == 10).count(),
        200,
    );
    let enchanted =
        |kind| made(4000, kind, "").iter().filter(|item| item.name.contains(" of ")).count();
    assert_near(enchanted(ItemKind::BOOTS), 125);
    assert_eq!(enchanted(ItemKind::BODY), 0);
}

#[test]
fn missiles_come_in_light_stacks() {
    let arrows = made(2000, ItemKind::MISSILE, "arrow");
    assert!(
        arrows.iter().all(|stack| (3..=22).contains(&stack.quantity)
            && stack.weight <= 7
            && stack.range >= 3)
    );
    assert_near(arrows.iter().filter(|stack| !stack.brands.is_empty()).count(), 100);
    assert!(
        made(50, ItemKind::MISSILE, "rock").iter().all(|rock| (rock.weight, rock.range) == (2, 0))
    );
}

#[test]
fn a_range_of_worth_is_kept_to() {
    let wanted = Wanted::stock(ItemKind::ITEM, Some((50, 400)));
    with_sim(&mut World::empty(Rules::V85, 1), |sim| {
        assert!((0..100).all(|_| wanted.worth.contains(&sim.make_item(&wanted).unwrap().worth())));
    });
}

#[test]
fn gear_that_would_reach_the_limit_is_not_received() {
    let carried = |strength| {
        let template = soldier(strength, &[BodyPart::Body], &[(ItemKind::BODY, "robe"); 20]);
        let (world, id) = born(Rules::V85, &template, 1);
        world[id].gear.load
    };
    assert!((288..360).contains(&carried(1)));
    assert!(carried(10) >= 720);
}

#[test]
fn arrows_in_a_slot_that_was_empty_at_birth_add_no_range() {
    let mut archer =
        soldier(10, &[BodyPart::Launcher, BodyPart::Missile], &[(ItemKind::MISSILEW, "long_bow")]);
    archer.flags = AiFlags::ALLOW_WEAR_ITEM;
    let (mut world, id) = born(Rules::V85, &archer, 1);
    let from_bow = world[id].gear.bonuses.range;
    let mut log = Log::new(Focus::Everyone);
    Sim::new(&mut world, &mut NoScripts, &mut log).act(id);
    assert!(format!("{log:?}").contains("empty at birth"));
    let from_arrows = world[id].gear.in_slot(1).unwrap().range;
    assert_eq!((world[id].gear.bonuses.range, world[id].gear.is_dead(1)), (from_bow, true));

    world.set_rules(Rules::V85.with(Switch::EmptySlotsDead, false));
    assert_eq!(world[id].gear.bonuses.range, from_bow + from_arrows);
    world.set_rules(Rules::V85);
    assert_eq!(world[id].gear.bonuses.range, from_bow);
}

#[test]
fn the_hands_get_a_weapon_that_it_is_trained_in_and_a_shield() {
    let body = [BodyPart::Hand, BodyPart::Hand, BodyPart::LightSource, BodyPart::Tool];
    let (world, id) =
        born(Rules::V85, &Template { equip_chance: 100, ..soldier(10, &body, &[]) }, 1);
    let gear = &world[id].gear;
    let kinds = [0, 1, 2, 3].map(|slot| gear.in_slot(slot).map(|item| item.kind));
    assert_eq!(kinds, [Some(ItemKind::WEAPON), Some(ItemKind::SHIELD), None, None]);
    let level =
        |slot| world[id].training.weapons[gear.in_slot(slot).unwrap().skill.unwrap().index()].level;
    assert_eq!([level(0), level(1)], [2, 0]);
    assert_eq!(gear.in_slot(1).unwrap().skill, Some(WeaponSkill::Shield.into()));
}

#[test]
fn a_template_may_forbid_invisibility_and_call_for_sight() {
    let body = [BodyPart::Neck, BodyPart::Ring, BodyPart::Ring];
    let plain = Template { equip_chance: 100, ..soldier(10, &body, &[]) };
    let guard = Template {
        never_resists: vec![Resistance::Invisible.into()],
        ring_sees_invisible: true,
        ..plain.clone()
    };
    let having = |template: &Template, resistance: Resistance| {
        let births = (0..200).map(|seed| born(Rules::V85, template, seed));
        births.filter(|(world, id)| world[*id].resistance(resistance) > 0).count()
    };
    assert_near(having(&plain, Resistance::Invisible), 50);
    assert_eq!(having(&guard, Resistance::Invisible), 0);
    // One whose first ring was destroyed for hiding it gets none in its place.
    assert!((175..200).contains(&having(&guard, Resistance::SeeInvisible)));
}

#[test]
fn using_up_a_stack_leaves_the_load_but_for_the_last_potion() {
    let (mut world, id) = born(Rules::V85, &soldier(10, &[], &[]), 1);
    let mut load_after_use = |kind| {
        let stack = world.new_item(ItemSpec { weight: 3, ..ItemSpec::plain(kind, "") }, 2);
        let gear = world.gear_mut(id);
        gear.load = 0;
        let stack = gear.add(stack);
        (0..2).for_each(|_| gear.consume(stack));
        assert!(gear.inventory.is_empty());
        gear.load
    };
    assert_eq!(
        [ItemKind::MISSILE, ItemKind::SCROLL, ItemKind::POTION].map(&mut load_after_use),
        [6, 6, 3]
    );
}

fn remains(template: &Template, seed: u64) -> (World, Vec<Item>) {
    let (mut world, id) = born(Rules::V85, template, seed);
    with_sim(&mut world, |sim| sim.die(id, None, DeathCause::Melee));
    let pile = world.pile(world[id].place).to_vec();
    (world, pile)
}

#[test]
fn one_in_five_leaves_a_corpse_and_a_skeleton_at_most_a_bone() {
    let man = soldier(10, &[], &[]);
    let skeleton = Template { id: "skeleton".into(), class: Classes::UNDEAD.into(), ..man.clone() };
    let left = |template| (0..600).flat_map(|seed| remains(template, seed).1).collect::<Vec<_>>();
    let corpses = left(&man);
    assert_near(corpses.len(), 120);
    assert_eq!(
        (corpses[0].sort, corpses[0].weight, corpses[0].worth()),
        (ItemType::CORPSE, 450, 9)
    );
    let bones = left(&skeleton);
    assert_near(bones.len(), 50);
    assert!(bones.iter().all(|bone| bone.name.as_str() == "bone"));
    assert_eq!(corpse_worth(0), 1);
}

#[test]
fn a_corpse_rots_four_times_as_fast_on_the_ground() {
    let man = soldier(10, &[], &[]);
    let (world, pile) =
        (0..100).map(|seed| remains(&man, seed)).find(|(_, pile)| !pile.is_empty()).unwrap();
    let corpse = pile[0].id;
    let turns_to_vanish = |world: &mut World| {
        (1..1000).find(|_| {
            world.rot_corpses();
            world.find_item(corpse).is_none()
        })
    };
    assert_eq!(turns_to_vanish(&mut world.clone()), Some(26));

    let mut world = world;
    let place = world.creatures[0].place;
    let porter = world.spawn(&man, place, &Name::default()).unwrap();
    let lifted = world.take_item(place, corpse).unwrap();
    world.gear_mut(porter).add(lifted);
    assert_eq!(turns_to_vanish(&mut world), Some(101));
    assert_eq!((world[porter].gear.load, world.corpses.len()), (0, 0));
}

#[test]
fn without_one_of_the_rank_the_last_registered_template_is_made() {
    let mut world = World::empty(Rules::V85, 1);
    for (id, rank) in [("weak", 2), ("strong", 8)] {
        world.register(Template { id: id.into(), rank: Rank(rank), ..soldier(1, &[], &[]) });
    }
    let mut picked = |rank| world.pick_template(Classes::HUMAN, Rank(rank)).unwrap().id.to_string();
    assert_eq!([picked(1), picked(2)], ["strong", "weak"]);
}
