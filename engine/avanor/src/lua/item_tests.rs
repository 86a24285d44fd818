//! Items that a world declares, and the functions that scripts have for them.

use watchpost_core::wpsave::{self, SaveFile};

use super::{
    RemarkKind,
    tests::{shown, try_world, world},
};
use crate::{
    AvanorSimulation,
    sim::{FeatureKind, Resistance},
};

const TABLES: &str = r#"
CombatSkill.new("poles"):Register()
Brand.new("eel_bane"):Slays("human"):Value(70):Register()
Template.new(ItemKind.WEAPON, "punt_pole"):View("punt pole", '/'):Made("timber"):Skill("poles")
    :Worth(30, 20):Combat("0d0+1", "1d3", ""):Chance(10):Register()
Template.new(ItemKind.MISSILE, "dart"):View("dart", '/'):Made("alder"):Launcher("poles"):Chance(1)
    :OnCreate("Barb"):Register()
Template.new(ItemKind.MISSILEW, "pipe"):View("pipe", '{'):Made("alder"):Skill("poles"):Chance(1)
    :OnOutfit("Load"):Register()
Material.new("alder"):Chance(1):Body(3, 20):Combat("0d0+2", "0d1", ""):Resist{ fire = 5 }:Register()
MaterialSet.new("wood"):Of{ "alder" }:Register()
MaterialSet.new("timber"):Of{ "wood" }:Register()
Item.new("maul"):Weapon("punt_pole"):View("heavy maul"):Basic(900, 20):Combat(0, 1, 2, 0)
    :Stats("St:0d0+7"):Brand("eel_bane"):Unique():Register()
Food.new("cockle"):View("cockle", '%', 7):Basic("cockle", 1, 1):Random(100):Register()
Enchantment.new("sight"):Called("of sight"):Resist{ see_invisible = true }:Worth(50):Register()
Potion.new("tonic"):Effect("heal"):Chance(1):Worth(5):Register()
Scroll.new("squall"):Effect("fire_bolt"):Chance(1):ReadInCombat():Register()
Scroll.new("calm"):Effect("fire_bolt"):Register()
Plant.new("samphire"):Growing("samphire bed"):Kind("weed"):Register()
function Barb(item) AddItemDice(item, 1, 2, 3) AsItem(item).quantity = 40 end
function Load(pipe, who)
    AsCreature(who):ContainItem(CreateObject(ItemKind.MISSILE, MissileForLauncher(pipe), 0, 100))
end
"#;

fn todays_world(body: &str) -> AvanorSimulation {
    let first = "CLASS = 'human' CreatureClass.new('human'):Register()";
    let run = try_world(first, &format!("{TABLES}{body}"), 1).unwrap();
    let remarks = &run.script_state().unwrap().remarks;
    assert!(remarks.is_empty(), "{remarks:?}");
    run
}

#[test]
fn a_design_is_made_of_the_worlds_own_material() {
    let run = todays_world("Pole = CreateObject(ItemKind.WEAPON, 'punt_pole', 0, 1000)");
    assert_eq!(
        shown(&run, "GetItemParam(Pole)"),
        r#"4096, "", "poles", "punt_pole", 1, "alder punt pole""#
    );
    // 60 for itself, 15 for 1d4, 9 for its to-hit and 10 for its resistance.
    assert_eq!(
        shown(&run, "GetItemWeight(Pole), GetItemResistance(Pole, 'fire'), Pole:GetValue()"),
        "60, 5, 94"
    );
}

#[test]
fn kind_rules_and_brands_set_an_items_worth() {
    let run = todays_world(
        "ItemKindRules.new(ItemKind.WEAPON):PricedByDice():Register() Maul = CreateObject('maul')
        Man = Creature('man', 1, 1) AsCreature(Man):PutOnBody(BodyPart.HAND, 0, Maul)",
    );
    assert_eq!(shown(&run, "Maul:GetValue()"), (900 + 9 + 7 * 150 + 70).to_string());
    let asked = "GetItemId(Maul), GetItemWarSkill(Maul), HasBrand('eel_bane', 'fire')";
    assert_eq!(shown(&run, asked), r#""maul", "poles", false"#);
    assert_eq!(
        shown(&run, "HasBrand(select(2, GetItemParam(Maul)) .. '', 'fire eel_bane')"),
        "true"
    );
}

#[test]
fn scripts_finish_missiles_and_load_launchers() {
    let run = todays_world(
        "Monster.new('hunter', 'man'):Body('missile_weapon missile', 0):Equip(ItemKind.MISSILEW, 'pipe', 100):Register()
        Creature('hunter', 1, 1)",
    );
    let hunter = run.world().living().next().unwrap();
    let darts = &hunter.gear.inventory[1];
    assert_eq!(
        (darts.to_string(), darts.dice.to_string()),
        ("40 × alder dart".into(), "1d3+3".into())
    );
    assert_eq!(hunter.training.weapons[darts.launcher.unwrap().index()].level, 2);
}

#[test]
fn always_gives_a_ring_and_never_takes_it() {
    let sees = |calls: &str| {
        let run =
            todays_world(&format!("Monster.new('m', 'man'){calls}:Register() Creature('m', 1, 1)"));
        run.world().living().next().unwrap().resistance(Resistance::SeeInvisible)
    };
    assert_eq!(sees(":Body('ring', 0):Always('see_invisible')"), 1);
    assert_eq!(sees(":Body('hand', 0):Always('see_invisible')"), 0);
    assert_eq!(sees(":Body('ring', 100)"), 1);
    assert_eq!(sees(":Body('ring', 100):Never('see_invisible')"), 0);
}

#[test]
fn what_is_carried_is_counted_and_dropped_but_not_what_is_worn() {
    let run = todays_world(
        "Man = Creature('man', 1, 1) AsCreature(Man):PutOnBody(BodyPart.HAND, 0, CreateObject('maul'))
        for _, item in ipairs{ CreatePotion('tonic'), CreateScroll('squall'), CreateScroll('calm'), CreateBook('blink'),
            CreateHerb(RandomPlantSpecies('weed')), CreateObject(ItemKind.FOOD, 0, 10) } do GiveObjectToCreature(item, Man) end
        Counts = { CarriedCount(Man), DropCarried(Man, ItemKind.FOOD), CarriedCount(Man) }",
    );
    assert_eq!(
        shown(&run, "Counts[1], Counts[2], Counts[3], PlantName('samphire', true)"),
        r#"6, 2, 4, "samphire bed""#
    );
    let man = run.world().living().next().unwrap();
    let usable = man.gear.inventory.iter().filter(|item| item.effect.is_some());
    assert_eq!(
        usable.map(ToString::to_string).collect::<Vec<_>>(),
        ["potion of tonic", "scroll of squall"]
    );
    let dropped = run.world().pile(man.place).iter().map(ToString::to_string);
    assert_eq!(dropped.collect::<Vec<_>>(), ["samphire", "cockle"]);
}

#[test]
fn money_is_dropped_in_a_creatures_location() {
    let run = todays_world("DropMoney(Creature('man', 1, 1), 12, 1, 1) DropMoney(nil, 5, 1, 1)");
    let man = run.world().living().next().unwrap();
    assert_eq!(run.world().pile(man.place)[0].to_string(), "12 × gold");
}

#[test]
fn a_trap_is_loaded_by_its_recipe() {
    let run = todays_world(
        "TrapType.new('stakes'):Impales(9):Register()
        TrapRecipe.new('Stakes', 'stakes'):Loads(ItemKind.WEAPON, { 'punt_pole' }):Fills(3, 3):Register() Trap(2, 2)",
    );
    let (_, map) = run.world().maps().next().unwrap();
    let FeatureKind::Trap(trap) = &map.features.values().next().unwrap().kind else {
        panic!("no trap")
    };
    assert_eq!(trap.ammunition.as_ref().unwrap().to_string(), "3 × alder punt pole");
}

#[test]
fn a_watchpost_save_keeps_the_tables_the_dead_slots_and_the_corpses() {
    let run = todays_world(
        "ItemKindRules.new(ItemKind.WEAPON):PricedByDice():Register()
        TrapRecipe.new('Stakes', 'stakes'):Loads(ItemKind.WEAPON, { 'punt_pole' }):Fills(3, 3):Register()
        for _ = 1, 30 do InflictDamage(Creature('man', 1, 1), 1000, '', 'a fall') end
        AsCreature(Creature('man', 1, 1)):PutOnBody(BodyPart.HAND, 0, CreateObject('maul'))",
    );
    assert!(
        !run.world().corpses.is_empty()
            && run.world().living().all(|man| !man.gear.empty_at_birth.is_empty())
    );
    let (read, _): (AvanorSimulation, _) =
        SaveFile::read(&wpsave::to_bytes(&run).unwrap()).unwrap().load().unwrap();
    assert_eq!(read.world().state(), run.world().state());
}

#[test]
fn version_85s_artifacts_and_potions_are_made_by_their_names() {
    let run = world(
        "Sword, Cure, Odd = CreateObject('XGlamdring'), CreateObject(PotionName.HEALING), CreateObject('XTeapot')",
    );
    assert_eq!(shown(&run, "GetItemParam(Sword)"), r#"4096, 8388613, 2, 15, 1, "glamdring""#);
    assert_eq!(shown(&run, "Cure:GetValue(), Odd.kind"), "200, 33554432");
    let kinds: Vec<_> =
        run.script_state().unwrap().remarks.iter().map(|remark| remark.kind).collect();
    assert_eq!(kinds, [RemarkKind::UnknownName]);
}

#[test]
fn a_function_that_makes_its_own_item_without_end_is_stopped() {
    let first = "CLASS = 'human' CreatureClass.new('human'):Register()";
    let body =
        format!("{TABLES} function Barb() CreateObject(ItemKind.MISSILE, -2, -1) end Barb()");
    assert!(
        try_world(first, &body, 1).is_err_and(|error| error.message.contains("endless recursion"))
    );
}
