//! What one monster's keys and spawnflags change in its class.

use std::sync::Arc;

use super::{
    class::{Class, Locomotion},
    edition::SCENIC,
    flags::AiFlags,
    level::Entity,
    rules::Rulings,
    space::{Bounds, Vec3, whole},
    stock,
};

/// A prisoner hangs on a wall, a stalker from the ceiling, and a tank commander is a guardian.
const SPECIAL: i32 = 8;

pub(super) fn adapt(class: &mut Arc<Class>, entity: &Entity, rulings: Rulings) {
    match entity.classname() {
        "misc_insane" => restrain_prisoner(Arc::make_mut(class), entity, rulings),
        "monster_stalker" if entity.has_spawnflag(SPECIAL) => root(Arc::make_mut(class)),
        _ => {}
    }
    if rulings == Rulings::Rerelease {
        resize(class, entity);
        if entity.has_spawnflag(SCENIC) {
            Arc::make_mut(class).flags |= AiFlags::GOOD_GUY;
        }
    }
}

fn root(class: &mut Class) {
    class.locomotion = Locomotion::Fixed;
    class.flags |= AiFlags::STAND_GROUND;
}

/// A `misc_insane` with spawnflag 4 crawls, and one with 16 stays where it is.
fn restrain_prisoner(class: &mut Class, entity: &Entity, rulings: Rulings) {
    if entity.has_spawnflag(SPECIAL) {
        root(class);
        class.hull = Bounds { min: Vec3::new(-16.0, 0.0, 0.0), max: Vec3::new(16.0, 8.0, 32.0) };
    }
    if entity.has_spawnflag(16) {
        class.flags |= AiFlags::STAND_GROUND;
    }
    if entity.has_spawnflag(4) && rulings != Rulings::Page {
        stock::crawl(class);
    }
}

/// Applies the rerelease's `scale` and `health_multiplier`.
fn resize(class: &mut Arc<Class>, entity: &Entity) {
    let is_guardian =
        entity.classname() == "monster_tank_commander" && entity.has_spawnflag(SPECIAL);
    let scale = if class.name.as_str() == "monster_guncmdr" {
        1.25
    } else {
        entity.number_or("scale", if is_guardian { 1.5 } else { 1.0 }).clamp(0.05, 10.0)
    };
    let health = if is_guardian { 1500 } else { class.health };
    let health = whole(f64::from(health) * entity.number_or("health_multiplier", 1.0));
    let hull = Bounds { min: class.hull.min * scale, max: class.hull.max * scale };
    if (health, hull) != (class.health, class.hull) {
        let class = Arc::make_mut(class);
        (class.health, class.hull) = (health.clamp(1, 1_000_000), hull);
        class.scale *= scale;
        class.view_height *= scale;
    }
}
