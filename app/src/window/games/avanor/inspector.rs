//! A creature's identity, flags, post, enemies and gear.

use egui::{RichText, Ui};
use watchpost_avanor::{
    AvanorSimulation,
    sim::{AiFlags, Controller, Creature, CreatureId, Edit, Item, Resistance, formulas},
};
use watchpost_core::explanation::{Part, Phrase};

use super::paint::theme_colour;
use crate::window::{
    session::Session,
    tools::{flag_grid, phrase, turn_or_before, value},
    widgets::{Colours, gauge, property, section},
};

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

pub fn identity(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let colours = Colours::of(ui);
    let nature = &creature.nature;
    let world = session.game().world();
    ui.horizontal_wrapped(|ui| {
        ui.label(
            RichText::new(nature.look.glyph)
                .monospace()
                .size(18.0)
                .color(theme_colour(nature.look.colour, colours)),
        );
        ui.label(RichText::new(nature.name.as_str()).heading().strong());
        ui.label(RichText::new(creature.id.guid.to_string()).heading().weak());
    });
    let facts = [
        Some(say(format!("Level {} {}", creature.level, nature.class))),
        (!nature.template.is_empty()).then(|| say("template ").and(&nature.template)),
        (!nature.group.is_empty()).then(|| say("group ").and(&nature.group)),
        Some(say("at ").and(creature.place).and(" in ").and(&world[creature.place.location].id)),
    ];
    phrase(ui, session, &Phrase::joined(facts.into_iter().flatten(), ", "), colours.weak);
    ui.horizontal(|ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        let health = if creature.hp < creature.max_hp() / 3 { colours.bad } else { colours.good };
        gauge(ui, "HP", (creature.hp, creature.max_hp()), health, width);
        gauge(ui, "PP", (creature.pp, creature.max_pp()), colours.accent, width);
    });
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

pub fn flags(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let flags = creature.mind.flags;
    let colours = Colours::of(ui);
    let glossary: Vec<_> = AiFlags::glossary(session.game().world().rules).collect();
    let flag_history = |flag| {
        let changes = creature
            .mind
            .flag_history
            .of(flag)
            .map(|change| change.describe(flag, &creature.nature.template));
        Phrase::joined(changes, "; then ")
    };
    section(ui, "Flags", "", |ui| {
        ui.horizontal_wrapped(|ui| {
            value(ui, session, "flags", flags.hex());
            ui.label(flags.shorthand(session.game().world().rules));
        });
        flag_grid(ui, session, flags.bits(), |bit, cell| {
            let (flag, name, does) = glossary[bit];
            let cell = cell.on_hover_ui(|ui| {
                ui.strong(format!("{} {name}", flag.hex()));
                ui.label(does);
                if let history = flag_history(flag)
                    && !history.is_empty()
                {
                    phrase(ui, session, &history, colours.weak);
                }
                ui.weak("Click to flip it and see what follows. The old future is kept.");
            });
            if cell.clicked() {
                session.change(Edit::Flags(creature.id.guid, flags ^ flag));
            }
        });
        let title = if creature.mind.flag_history.0.is_empty() {
            "What its flags do"
        } else {
            "What its flags do, and where they came from"
        };
        egui::CollapsingHeader::new(title).id_salt("flag history").show(ui, |ui| {
            for &(flag, name, does) in &glossary {
                let is_set = flags.contains(flag);
                let history = flag_history(flag);
                if is_set || !history.is_empty() {
                    let name =
                        RichText::new(if name.is_empty() { flag.hex() } else { name.to_owned() });
                    ui.label(if is_set { name.strong() } else { name.weak().strikethrough() });
                    let does = is_set.then(|| format!("{does} "));
                    phrase(
                        ui,
                        session,
                        &say(does).and(
                            (!history.is_empty()).then(|| say("It was ").and(history).and(".")),
                        ),
                        colours.weak,
                    );
                }
            }
        });
    });
}

pub fn post(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let world = session.game().world();
    let mind = &creature.mind;
    let post = mind.post;
    let guards = mind.has(AiFlags::GUARD_AREA);
    let summary = match () {
        () if !post.is_set() => "none",
        () if post.contains(creature.place) => "inside it",
        () => "outside it",
    };
    section(ui, "Post", summary, |ui| {
        if post.is_set() {
            let source = mind.post_origin.clone().map(|origin| say(", from ").and(origin));
            row(
                ui,
                session,
                "Rectangle",
                say(post.rect.to_string()).and(" in ").and(&world[post.location].id).and(source),
            );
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
        }
        if let Some(spawn) = &creature.nature.spawn {
            let source = spawn.origin.clone().map(|origin| say(", ").and(origin));
            row(
                ui,
                session,
                "Born",
                say("at ").and(spawn.place).and(" by ").and(&spawn.function).and("()").and(source),
            );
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
    });
}

pub fn enemies(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let world = session.game().world();
    let mind = &creature.mind;
    let living = |ids: &[CreatureId]| {
        let distinct: std::collections::BTreeSet<_> = ids.iter().collect();
        let names = Phrase::joined(
            distinct.into_iter().filter_map(|&id| world.get(id)).map(Creature::who),
            ", ",
        );
        if names.is_empty() { say("none") } else { names }
    };
    section(ui, "Enemies", "", |ui| {
        row(ui, session, "Classes", world.content.describe_classes(mind.enemy_classes));
        row(ui, session, "Personal", living(&mind.personal_enemies));
        row(ui, session, "Last enemy", living(mind.last_enemy.as_slice()));
        row(ui, session, "Companion", living(mind.companion.as_slice()));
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
    });
}

pub fn gear(ui: &mut Ui, creature: &Creature) {
    let gear = &creature.gear;
    let summary = format!("load {} of {}", gear.load, formulas::lifting_limit::<i64>(creature));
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
    section(ui, "Gear", &summary, |ui| {
        for (index, slot) in gear.slots.iter().enumerate() {
            let Some(item) = gear.in_slot(index) else { continue };
            let part = slot.part.keyword().replace('_', " ");
            if gear.slots[..index].iter().any(|earlier| earlier.item == slot.item) {
                property(ui, &part, |ui| drop(ui.weak("the same one, so its bonuses count twice")));
            } else {
                item_row(ui, &part, item);
            }
        }
        gear.inventory
            .iter()
            .filter(|item| !gear.is_worn(item.id))
            .for_each(|item| item_row(ui, "pack", item));
        if gear.inventory.is_empty() {
            ui.weak("It carries nothing.");
        }
    });
}
