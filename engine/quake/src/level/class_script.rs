//! A Lua file of Quake 2 monster classes. It runs once, in the sandbox, and returns plain data.

use watchpost_core::lua::{ScriptError, Value, sandbox::Sandbox};

use crate::sim::{
    AiFlags,
    class::{
        Action, Activity, Ai, Bestiary, Class, Ending, Frame, Locomotion, Move, OwnAttackCheck,
        Traits,
    },
    rules::Rulings,
    space::{Bounds, Vec3, whole},
};

/// The file that is read, if it lies beside a level.
pub const MONSTERS_FILE: &str = "monsters.lua";

const FIELDS: &str = "like, health, gib_health, box, locomotion, view_height, yaw_speed, scale, flags, traits, check_attack, muzzle, bolt_damage, bolt_speed, melee_damage, stand, walk, run, attack, melee, pain, die";

type Parsed<T> = Result<T, String>;

/// The stock classes, with those that the script returns added or laid over them.
pub fn load_monsters(file: &str, text: &str, rulings: Rulings) -> Result<Bestiary, ScriptError> {
    let returned = Sandbox::evaluate(file, text)?;
    let Some(Value::Table(classes)) = returned.first() else {
        return Err(format!("{file} must return a table of classes, such as `return {{ monster_ogre = {{ health = 200 }} }}`").into());
    };
    let stock = Bestiary::stock(rulings);
    let mut bestiary = stock.clone();
    for (name, fields) in classes.iter() {
        let name = word(name).map_err(|problem| format!("{file}: a classname: {problem}"))?;
        bestiary.insert(
            class(&stock, name, fields).map_err(|problem| format!("{file}: {name}: {problem}"))?,
        );
    }
    Ok(bestiary)
}

fn mismatch<T>(wanted: &str, value: &Value) -> Parsed<T> {
    Err(format!("expected {wanted}, not a {}", value.type_name()))
}

fn word(value: &Value) -> Parsed<&str> {
    if let Value::Text(text) = value { Ok(text) } else { mismatch("a string", value) }
}

fn number(value: &Value) -> Parsed<f64> {
    match value {
        Value::Number(number) if number.get().is_finite() => Ok(number.get()),
        _ => mismatch("a finite number", value),
    }
}

fn table(value: &Value) -> Parsed<&[(Value, Value)]> {
    if let Value::Table(entries) = value { Ok(entries) } else { mismatch("a table", value) }
}

fn triple(value: &Value) -> Parsed<[f64; 3]> {
    let numbers = value.items().map(number).collect::<Parsed<Vec<_>>>()?;
    numbers.try_into().map_err(|_| "expected a list of three numbers".to_owned())
}

fn choice<T>(value: &Value, find: impl Fn(&str) -> Option<T>, names: &[&str]) -> Parsed<T> {
    let name = word(value)?;
    find(name).ok_or_else(|| format!("\"{name}\" is none of {}", names.join(", ")))
}

fn set_of<F: bitflags::Flags + FromIterator<F>>(value: &Value) -> Parsed<F> {
    let names: Vec<_> = F::FLAGS.iter().map(bitflags::Flag::name).collect();
    table(value)?.iter().map(|(_, name)| choice(name, F::from_name, &names)).collect()
}

fn class(stock: &Bestiary, name: &str, fields: &Value) -> Parsed<Class> {
    let base = match fields.field("like") {
        Value::Nil => stock.get(name),
        like => Some(stock.get(word(like)?).ok_or("like: that is not a stock class")?),
    };
    let base = base.map_or_else(|| Bestiary::stand_in(name), |base| Class::clone(base));
    let mut class = Class { name: name.into(), ..base };
    // Locomotion goes first, as it sets defaults that other fields override.
    let mut fields: Vec<_> =
        table(fields)?.iter().map(|(key, value)| Ok((word(key)?, value))).collect::<Parsed<_>>()?;
    fields.sort_by_key(|(key, _)| *key != "locomotion");
    for (key, value) in fields {
        set(&mut class, key, value).map_err(|problem| format!("{key}: {problem}"))?;
    }
    class.check()?;
    Ok(class)
}

fn set(class: &mut Class, key: &str, value: &Value) -> Parsed<()> {
    match key {
        "like" => {}
        "health" => class.health = whole(number(value)?),
        "gib_health" => class.gib_health = whole(number(value)?),
        "bolt_damage" => class.bolt_damage = whole(number(value)?),
        "melee_damage" => class.melee_damage = whole(number(value)?),
        "bolt_speed" => class.bolt_speed = number(value)?,
        "view_height" => class.view_height = number(value)?,
        "yaw_speed" => class.yaw_speed = number(value)?,
        "scale" => class.scale = number(value)?,
        "muzzle" => class.muzzle = Vec3::from(triple(value)?),
        "box" => {
            class.hull =
                triple(value).map(|[half, bottom, top]| Bounds::column(half, bottom, top))?;
        }
        "locomotion" => {
            class.set_locomotion(choice(value, Locomotion::from_name, Locomotion::NAMES)?);
        }
        "flags" => class.flags = set_of::<AiFlags>(value)?,
        "traits" => class.traits = set_of::<Traits>(value)?,
        "check_attack" => {
            let (within, chance) = (number(value.field("within"))?, number(value.field("chance"))?);
            if !(0.0..=1.0).contains(&chance) {
                return Err("its chance must be from 0 to 1".to_owned());
            }
            class.own_check =
                Some(OwnAttackCheck { within, percent: whole(chance * 100.0).into() });
        }
        _ => {
            let activity = Activity::from_name(key)
                .ok_or_else(|| format!("a class has no such field; it has {FIELDS}"))?;
            let moves = match (value, value.field("one_of")) {
                (Value::Bool(false), _) => Vec::new(),
                (_, Value::Nil) => vec![animation(activity, value)?],
                (_, choices) => {
                    choices.items().map(|it| animation(activity, it)).collect::<Parsed<_>>()?
                }
            };
            class.set_moves(activity, moves);
        }
    }
    Ok(())
}

fn animation(activity: Activity, value: &Value) -> Parsed<Move> {
    let mut animation = activity.frames(&[]);
    for (key, value) in table(value)? {
        match word(key) {
            Err(_) => animation.frames.push(frame(activity, value)?),
            Ok("ending") => animation.ending = choice(value, Ending::from_name, Ending::NAMES)?,
            Ok("loop_from") => {
                animation.loop_from =
                    whole(number(value)?).try_into().map_err(|_| "loop_from is negative")?;
            }
            Ok(other) => {
                return Err(format!("a move has frames, ending and loop_from, but no {other}"));
            }
        }
    }
    Ok(animation)
}

/// A distance, or a list of a distance with an AI function, an action or both.
fn frame(activity: Activity, value: &Value) -> Parsed<Frame> {
    let mut frame = Frame { ai: activity.usual_ai(), distance: 0.0, action: None };
    let parts = table(value)
        .map_or_else(|_| vec![value], |entries| entries.iter().map(|(_, part)| part).collect());
    for part in parts {
        match word(part) {
            Err(_) => frame.distance = number(part)?,
            Ok(name) if name.starts_with("ai_") => {
                frame.ai = choice(part, Ai::from_name, Ai::NAMES)?;
            }
            Ok(_) => frame.action = Some(choice(part, Action::from_name, Action::NAMES)?),
        }
    }
    Ok(frame)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tests::sketch::{A, Sketch};

    #[test]
    fn a_script_adds_and_overrides_classes_that_then_run() {
        let text = r#"return {
            monster_tank = { health = 7 * 100 },
            monster_hound = {
                like = "monster_berserk", box = { 12, -24, 0 }, flags = { "BRUTAL" }, pain = false,
                walk = { one_of = { { 2, { "ai_walk", 9, "duck" }, { 9, "rise" }, loop_from = 1 } } },
            },
        }"#;
        let mut sketch =
            Sketch::floor().monster("hound", "target=a", 0, 0).corner("targetname=a", 400, 0);
        sketch.bestiary = load_monsters("monsters.lua", text, Rulings::Page).unwrap();
        let tank = sketch.bestiary.get("monster_tank").unwrap();
        assert_eq!((tank.health, tank.gib_health), (700, -200));
        let hound = sketch.start().ticks(4).get(A).clone();
        assert_eq!((hound.origin.to_string(), hound.health), ("29 0 24".to_owned(), 240));
        assert_eq!(hound.flags, AiFlags::BRUTAL | AiFlags::DUCKED);
    }

    #[test]
    fn mistakes_name_the_file_the_class_and_the_field() {
        let cases = [
            ("return {\n x = = 1 }", "m.lua:2:"),
            ("x = 1", "m.lua must return a table"),
            ("return { x = { helth = 1 } }", "m.lua: x: helth: a class has no such field"),
            ("return { x = { health = 0 } }", "m.lua: x: health is 0"),
            ("return { x = { walk = {} } }", "m.lua: x: the number of walk frames is 0"),
            (
                "return { x = { run = { { 1, 'jump' } } } }",
                "m.lua: x: run: \"jump\" is none of fire",
            ),
            ("return { x = { scale = 0/0 } }", "m.lua: x: scale: expected a finite number"),
        ];
        for (text, start) in cases {
            let error = load_monsters("m.lua", text, Rulings::Page).unwrap_err().to_string();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
