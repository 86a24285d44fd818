//! A monster's state, flags, frames, timers, class and keys; a player's switches.

use egui::{RichText, Ui};
use watchpost_core::{
    explanation::{Part, Phrase},
    simulation::{ActorId, Simulation as _, Turn},
};
use watchpost_quake::sim::{
    AiFlags, Edit, World,
    class::{Activity, Class},
    monster::Monster,
    rules::{Rulings, SEARCH_AHEAD_TICKS, SEARCH_GRACE_TICKS, seconds},
    scene::Spawn,
    space::Vec3,
    state::Player,
};

use super::{diagram, links, look::actor_colour};
use crate::window::{
    session::Session,
    tools::{flag_grid, phrase, value},
    widgets::{Colours, gauge, property, section},
};

fn say(part: impl Part) -> Phrase {
    Phrase::default().and(part)
}

fn row(ui: &mut Ui, session: &Session<World>, label: &str, text: impl Part) {
    property(ui, label, |ui| drop(phrase(ui, session, &say(text), Colours::of(ui).text)));
}

pub(super) fn identity(ui: &mut Ui, session: &Session<World>, id: ActorId) {
    let world = session.game();
    let colours = Colours::of(ui);
    let (Some(body), Some(vitals)) = (world.body(id), world.vitals(id)) else { return };
    ui.horizontal_wrapped(|ui| {
        ui.label(
            RichText::new(world.glyph(id))
                .monospace()
                .size(18.0)
                .color(actor_colour(world, id, colours)),
        );
        ui.label(RichText::new(world.name(id).name.as_str()).heading().strong());
        ui.label(RichText::new(id.to_string()).heading().weak());
    });
    let facing = world.monster(id).map(|(monster, _)| format!(", facing {}", monster.yaw));
    let line = world.scene().level.place_of(id).map(|line| say(", from ").and(line));
    phrase(ui, session, &say("At ").and(body.origin).and(facing).and(line), colours.weak);
    let health = if vitals.hp < vitals.max_hp / 3 { colours.bad } else { colours.good };
    gauge(ui, "Health", (vitals.hp, vitals.max_hp), health, ui.available_width());
    if let Some((monster, _)) = world.monster(id) {
        state(ui, session, monster);
    } else if let Some(player) = world.player(id) {
        switches(ui, session, player, body.origin);
    }
}

fn switches(ui: &mut Ui, session: &Session<World>, player: &Player, at: Vec3) {
    let Player { id: player, mut notarget, mut disguised, .. } = *player;
    if ui.checkbox(&mut notarget, "notarget: monsters do not notice it").changed() {
        session.change(Edit::Notarget { player, on: notarget });
    }
    if ui.checkbox(&mut disguised, "Disguised: they notice it in silence").changed() {
        session.change(Edit::Disguise { player, on: disguised });
    }
    ui.horizontal_wrapped(|ui| {
        let edits = [
            ("Make its own noise", Edit::Noise { at, by: Some(player) }),
            ("Heal", Edit::Health { actor: player, health: Player::HEALTH }),
            ("Remove", Edit::RemovePlayer { player }),
        ];
        for (label, edit) in edits {
            if ui.button(label).clicked() {
                session.change(edit);
            }
        }
    });
    ui.weak("Drag it on the map to move it at once.");
}

/// Who can see a player, and why each of the nearest others cannot.
pub(super) fn watchers(ui: &mut Ui, session: &Session<World>, player: &Player) {
    const MOST_LISTED: usize = 8;
    let (world, colours) = (session.game(), Colours::of(ui));
    let sightings = world.sightings_of(player);
    for (title, sees) in [("Who can see it", true), ("Who cannot, and why", false)] {
        let listed: Vec<_> = sightings.iter().filter(|sighting| sighting.sees == sees).collect();
        section(ui, title, &listed.len().to_string(), |ui| {
            for sighting in listed.iter().take(MOST_LISTED) {
                let line = say(world.name(sighting.monster)).and(": ").and(sighting.reason.clone());
                phrase(ui, session, &line, colours.text);
            }
            if listed.len() > MOST_LISTED {
                ui.weak(format!("and {} more, further off", listed.len() - MOST_LISTED));
            }
        });
    }
}

fn state(ui: &mut Ui, session: &Session<World>, monster: &Monster) {
    let world = session.game();
    let change = &monster.transition;
    section(ui, "State", monster.mode().name(), |ui| {
        diagram::show(ui, change);
        row(ui, session, "Since", say(change.at).and(": ").and(world.describe_cause(change)));
        if let Some(obstacle) =
            monster.obstacle.filter(|_| monster.animation.activity != Activity::Stand)
        {
            row(ui, session, "Last step", world.describe_obstacle(obstacle));
        }
        if let Some(caller) = monster.alerted_by {
            row(ui, session, "Alerted by", world.name(caller));
        }
        if monster.enemy.is_some() {
            row(ui, session, "Last sighting", monster.last_sighting);
            let state = monster.attack_state;
            property(ui, "Attack state", |ui| {
                drop(value(
                    ui,
                    session,
                    "attack",
                    format!("{} ({})", state.name(), state.number()),
                ));
            });
        }
    });
}

pub(super) fn flags(ui: &mut Ui, session: &Session<World>, monster: &Monster) {
    section(ui, "Flags", &format!("{:#06X}", monster.flags.bits()), |ui| {
        flag_grid(ui, session, monster.flags.bits(), |bit, response| {
            if let Some((flag, _, effect)) = AiFlags::described().nth(bit)
                && response.on_hover_text(format!("{effect}\nClick to flip it.")).clicked()
            {
                session.change(Edit::Flags { monster: monster.id, flags: monster.flags ^ flag });
            }
        });
        let inert: Vec<_> = AiFlags::INERT.iter_names().map(|(name, _)| name).collect();
        ui.label(RichText::new(format!("Inert here: {}.", inert.join(", "))).small().weak());
    });
}

pub(super) fn frames(ui: &mut Ui, monster: &Monster, class: &Class) {
    let animation = monster.animation;
    let colours = Colours::of(ui);
    let moves = class.moves(animation.activity);
    let current = &moves[animation.variant];
    let summary =
        format!("{}, move {} of {}", animation.activity.name(), animation.variant + 1, moves.len());
    section(ui, "Frames", &summary, |ui| {
        egui::Grid::new("frames").striped(true).min_row_height(0.0).spacing([16.0, 2.0]).show(
            ui,
            |ui| {
                for title in ["frame", "AI function", "distance", "action"] {
                    ui.weak(title);
                }
                ui.end_row();
                let mut first = 0;
                for run in current.frames.chunk_by(|a, b| a == b) {
                    let frame = run[0];
                    let last = first + run.len() - 1;
                    let here = animation.frame.filter(|frame| (first..=last).contains(frame));
                    let numbers = match here {
                        Some(here) if last > first => format!("▶ {here} of {first}–{last}"),
                        Some(here) => format!("▶ {here}"),
                        None if last > first => format!("{first}–{last}"),
                        None => first.to_string(),
                    };
                    let distance = ((frame.distance * 100.0).round() / 100.0).to_string();
                    for cell in [
                        numbers.as_str(),
                        frame.ai.name(),
                        &distance,
                        frame.action.map_or("", |action| action.name()),
                    ] {
                        ui.colored_label(
                            if here.is_some() { colours.accent } else { colours.text },
                            cell,
                        );
                    }
                    ui.end_row();
                    first = last + 1;
                }
            },
        );
        let from = if current.loop_from > 0 {
            format!(" from frame {}", current.loop_from)
        } else {
            String::new()
        };
        ui.weak(format!(
            "Distances are scaled by {}. At the end: {}{from}.",
            class.scale,
            current.ending.name()
        ));
    });
}

pub(super) fn timers(ui: &mut Ui, session: &Session<World>, monster: &Monster) {
    let now = session.game().turn();
    let timers = monster.timers;
    let hunting = monster.foe().is_some();
    // In the game a monster never gives up.
    let searches = hunting && session.game().rulings() == Rulings::Page;
    let ahead = |at: Turn| Some(at).filter(|at| *at > now);
    let cached = session.game().state().rules.visibility_cache && hunting;
    let search = format!("{} after it last saw its enemy.", seconds(SEARCH_AHEAD_TICKS));
    let gives_up = format!("{} after search_time.", seconds(SEARCH_GRACE_TICKS));
    let rows = [
        ("pausetime", "It waits at a corner until then.", timers.pause.filter(|at| *at >= now)),
        ("search_time", &search, searches.then_some(timers.search)),
        ("gives up", &gives_up, searches.then_some(timers.search_end())),
        (
            "trail_time",
            "How much of the player's trail it has no need to follow.",
            hunting.then_some(timers.trail),
        ),
        (
            "may fire",
            "A monster that has attacked, or starts to run, holds its fire until then.",
            ahead(timers.attack_ready),
        ),
        ("pain cooldown", "It does not flinch again until then.", ahead(timers.pain_debounce)),
        ("next look", "When the visibility cache runs out.", cached.then_some(timers.next_look)),
    ];
    section(ui, "Timers", &format!("level time {}", seconds(now.0)), |ui| {
        for (name, meaning, at) in rows {
            let cell = property(ui, name, |ui| match at {
                Some(at) if at >= now => {
                    drop(value(ui, session, name, format!("in {}", seconds(at.since(now)))));
                }
                Some(at) => {
                    drop(value(ui, session, name, format!("{} ago", seconds(now.since(at)))));
                }
                None => drop(ui.weak("not running")),
            });
            cell.on_hover_text(meaning);
        }
    });
}

pub(super) fn class(ui: &mut Ui, session: &Session<World>, spawn: &Spawn) {
    let class = &spawn.class;
    section(
        ui,
        "Class",
        if spawn.is_stand_in { "unknown, so a soldier's figures" } else { "" },
        |ui| {
            row(ui, session, "Box", format!("{} to {}", class.hull.min, class.hull.max));
            row(
                ui,
                session,
                "Locomotion",
                format!("{}, turning {}° a tick", class.locomotion.name(), class.yaw_speed),
            );
            row(ui, session, "Gibs at", class.gib_health);
            let melee =
                class.can(Activity::Melee).then(|| format!("a blow of {}", class.melee_damage));
            let bolt = class
                .can(Activity::Attack)
                .then(|| format!("a bolt of {} at {}", class.bolt_damage, class.bolt_speed));
            let attacks = Phrase::joined(melee.into_iter().chain(bolt), ", ");
            row(ui, session, "Attacks", if attacks.is_empty() { say("none") } else { attacks });
            if spawn.ambush {
                row(ui, session, "Ambush", "ignores alerts and impacts");
            }
        },
    );
}

/// The entity as its file gives it, after its links.
pub(super) fn keys(ui: &mut Ui, session: &Session<World>, id: ActorId) {
    let world = session.game();
    let scene = session.game().scene();
    let Some(entity) = scene.level.entity(id) else { return };
    links::show(ui, session, id);
    section(ui, "Entity", &format!("line {}", entity.line), |ui| {
        for (key, text) in &entity.pairs {
            row(ui, session, key, text);
        }
        let can_answer = world.monster(id).is_none_or(|(monster, _)| monster.answers_triggers());
        if entity.text("targetname").is_some()
            && can_answer
            && ui.button("Fire it, as a trigger would").clicked()
        {
            let by = world
                .state()
                .players
                .iter()
                .find(|player| player.health > 0)
                .map(|player| player.id);
            session.change(Edit::Fire { entity: id, by });
        }
    });
}
