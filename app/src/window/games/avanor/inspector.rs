//! A creature's identity, post, enemies and gear.

use egui::{RichText, Ui};
use watchpost_avanor::{
    AvanorSimulation,
    analysis::Input,
    sim::{AiFlags, Controller, Creature, CreatureId, Item, Resistance, Tile, formulas},
};
use watchpost_core::explanation::{Part, Phrase};

use super::{paint::theme_colour, source::NOT_KEPT, what_if};
use crate::window::{
    session::{Highlight, Session},
    tools::{lit_row, phrase, turn_or_before},
    widgets::{Colours, property},
};

const EMPTY_AT_BIRTH: &str = "This slot was empty at birth, so the item adds nothing to DV, PV, to-hit, damage, range, stats or resistances. It is a bug of the game, which saving and loading cures.";

fn say(part: impl Part) -> Phrase {
    Phrase::default().and(part)
}

fn row(
    ui: &mut Ui,
    session: &Session<AvanorSimulation>,
    label: &str,
    text: impl Part,
) -> egui::Response {
    property(ui, label, |ui| drop(phrase(ui, session, &say(text), Colours::of(ui).text)))
}

fn not_kept(ui: &mut Ui, label: &str) {
    let value = RichText::new(NOT_KEPT).weak().italics();
    let name = property(ui, label, |ui| drop(ui.label(value)));
    name.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{label}: {NOT_KEPT}"))
    });
}

pub(super) fn identity(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let colours = Colours::of(ui);
    let nature = &creature.nature;
    let world = session.game().world();
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(nature.look.glyph)
                .monospace()
                .size(18.0)
                .color(theme_colour(nature.look.colour, colours)),
        );
        ui.scope(|ui| {
            // It leaves room for the id, and for the button in the corner.
            ui.set_max_width(ui.available_width() - 90.0);
            ui.add(
                egui::Label::new(RichText::new(nature.name.as_str()).heading().strong()).truncate(),
            );
        });
        ui.label(RichText::new(creature.id.guid.to_string()).heading().weak());
    });
    let facts = [
        Some(say(format!("Level {} {}", creature.level, nature.class))),
        creature.is_hero().then(|| say("the hero")),
        (!nature.template.is_empty()).then(|| say("template ").and(&nature.template)),
        (!nature.group.is_empty()).then(|| say("group ").and(&nature.group)),
        Some(say("at ").and(creature.place).and(" in ").and(&world[creature.place.location].id)),
    ];
    phrase(ui, session, &Phrase::joined(facts.into_iter().flatten(), ", "), colours.weak);
    let invisible = Some(creature.resistance(Resistance::Invisible))
        .filter(|&level| level > 0)
        .map(|level| format!("invisible, at strength {level}"));
    let ailments = creature
        .ailments
        .iter()
        .map(|ailment| format!("{}, at strength {}", ailment.modifier.called, ailment.strength));
    let states: Vec<_> = ailments
        .chain(invisible)
        .chain(world.is_in_pit(creature).then(|| "in a pit".to_owned()))
        .collect();
    if !states.is_empty() {
        ui.colored_label(colours.warning, states.join("; "));
    }
}

pub(super) fn post(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let world = session.game().world();
    let mind = &creature.mind;
    let post = mind.post;
    let guards = mind.has(AiFlags::GUARD_AREA);
    let is_from_a_save = session.is_from_a_save(creature);
    lit_row(ui, session, Highlight::Area, |ui| {
        if post.is_set() {
            row(
                ui,
                session,
                "Rectangle",
                say(post.rect.to_string()).and(" in ").and(&world[post.location].id),
            );
            match mind.post_origin.clone() {
                Some(origin) => drop(row(ui, session, "Set at", origin)),
                None if is_from_a_save => not_kept(ui, "Set at"),
                None => {}
            }
            let centre = if world.has_place(post.centre()) {
                say(post.centre())
            } else {
                say(format!("{}, which is on no map", post.centre().cell))
            };
            row(
                ui,
                session,
                "Centre",
                centre.and((!guards).then_some(", but without GUARD_AREA nothing pulls it there")),
            );
        } else if guards {
            row(
                ui,
                session,
                "Rectangle",
                format!("never given one, so it heads for {} wherever it is", post.centre().cell),
            );
        } else {
            row(ui, session, "Rectangle", "none");
        }
    });
    if !creature.nature.stays_on.is_empty() {
        let tiles = creature
            .nature
            .stays_on
            .iter()
            .filter_map(|tile| world.tiles.get(usize::from(tile.0)))
            .map(Tile::name);
        row(ui, session, "Keeps to", Phrase::joined(tiles, ", "));
    }
    if let Some(spawn) = &creature.nature.spawn {
        let source = spawn.origin.clone().map(|origin| say(", ").and(origin));
        row(
            ui,
            session,
            "Born",
            say("at ").and(spawn.place).and(" by ").and(&spawn.function).and("()").and(source),
        );
    } else if is_from_a_save {
        not_kept(ui, "Born");
    }
    if is_from_a_save && mind.errand.is_none() {
        not_kept(ui, "Errand");
    }
    for (index, step) in
        mind.errand.iter().flat_map(|errand| errand.steps.iter().enumerate().take(40))
    {
        let is_next = mind.errand.as_ref().is_some_and(|errand| errand.next == index);
        row(
            ui,
            session,
            &format!("Errand step {}", index + 1),
            step.describe(world).and(is_next.then_some("  ← now")),
        );
    }
    row(
        ui,
        session,
        "Here since",
        turn_or_before(creature.last_moved, session.timeline.first_turn()),
    );
}

pub(super) fn enemies(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let world = session.game().world();
    let mind = &creature.mind;
    let remembered = |ui: &mut Ui, label: &str, ids: &[CreatureId]| {
        let distinct: std::collections::BTreeSet<_> = ids.iter().collect();
        let living = distinct.into_iter().filter_map(|&id| world.get(id));
        match Phrase::joined(living.map(Creature::who), ", ") {
            names if !names.is_empty() => drop(row(ui, session, label, names)),
            _ if session.is_from_a_save(creature) => not_kept(ui, label),
            _ => drop(row(ui, session, label, "none")),
        }
    };
    property(ui, "Classes", |ui| {
        ui.label(world.content.describe_classes(mind.enemy_classes));
        what_if::enemy_classes(ui, session, creature);
    });
    remembered(ui, "Personal", &mind.personal_enemies);
    remembered(ui, "Last enemy", mind.last_enemy.as_slice());
    remembered(ui, "Companion", mind.companion.as_slice());
    if let Some(cell) = mind.hunting {
        row(ui, session, "Hunting", creature.place.location.at(cell));
    }
    row(
        ui,
        session,
        "Looks around",
        match mind.sleep_well {
            0 => "on its next turn".to_owned(),
            1 => "after one blind turn (sleep_well)".to_owned(),
            turns => format!("after {turns} blind turns (sleep_well)"),
        },
    );
    if let Controller::Lua(class) = &mind.controller {
        row(ui, session, "Lua AI", say(class).and(", whose hooks may overrule all this"));
    }
}

pub(super) fn gear(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let gear = &creature.gear;
    ui.spacing_mut().interact_size.y = 0.0;
    let summary = format!(
        "{}, of the {} that it can lift",
        gear.load,
        formulas::lifting_limit::<i64>(creature)
    );
    let item_row = |ui: &mut Ui, label: &str, item: &Item| {
        property(ui, label, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(item.to_string());
                ui.weak(format!("worth\u{A0}{}", item.worth()));
            });
        })
        .on_hover_text(format!(
            "Weight {}, DV {:+}, PV {:+}, to-hit {:+}, dice {}",
            item.total_weight(),
            item.dv,
            item.pv,
            item.to_hit,
            item.dice
        ));
    };
    lit_row(ui, session, Highlight::Term(Input::Gear.key()), |ui| {
        for (index, slot) in gear.slots.iter().enumerate() {
            let Some(item) = gear.in_slot(index) else { continue };
            let part = slot.part.keyword().replace('_', " ");
            if gear.slots[..index].iter().any(|earlier| earlier.item == slot.item) {
                property(ui, &part, |ui| drop(ui.weak("the same one, so its bonuses count twice")));
            } else {
                item_row(ui, &part, item);
            }
            if gear.is_dead(index) {
                property(ui, "", |ui| {
                    drop(ui.colored_label(Colours::of(ui).warning, EMPTY_AT_BIRTH));
                });
            }
        }
    });
    gear.inventory
        .iter()
        .filter(|item| !gear.is_worn(item.id))
        .for_each(|item| item_row(ui, "pack", item));
    if gear.inventory.is_empty() {
        ui.weak("It carries nothing.");
    }
    row(ui, session, "load", summary);
    let resisted = session.game().world().content.all_resistances().filter_map(|(id, name)| {
        let amount = creature.resistance(id);
        (amount != 0).then(|| format!("{} {amount}", name.replace('_', " ")))
    });
    let resisted = Phrase::joined(resisted, ", ");
    if !resisted.is_empty() {
        row(ui, session, "resistances", resisted);
    }
}
