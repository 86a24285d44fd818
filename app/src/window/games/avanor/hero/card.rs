//! Who threatens the hero and who can see him, for his card.

use egui::Ui;
use watchpost_avanor::{AvanorSimulation, sim::Creature};
use watchpost_core::{explanation::Phrase, say};

use crate::window::{session::Session, tools::phrase, widgets::Colours};

const MOST_THREATS: usize = 4;
const MOST_WATCHERS: usize = 6;

pub(crate) fn threats(ui: &mut Ui, session: &Session<AvanorSimulation>, hero: &Creature) {
    let (colours, world) = (Colours::of(ui), session.game().world());
    let regards = session.slow_answer(|game| game.regards(hero)).unwrap_or_default();
    let living = regards.iter().filter_map(|regard| Some((regard, world.get(regard.creature)?)));
    let (enemies, watchers): (Vec<_>, Vec<_>) =
        living.partition(|(regard, _)| regard.hostility.is_enemy());
    ui.add_space(2.0);
    for (regard, enemy) in enemies.iter().take(MOST_THREATS) {
        let sight = if regard.sees_him { " away, sees him" } else { " away, does not see him" };
        let line = say![
            enemy.who(),
            ", ",
            regard.steps_away,
            sight,
            ". He is ",
            regard.hostility.describe(),
            "."
        ];
        phrase(ui, session, &line, if regard.sees_him { colours.bad } else { colours.warning });
    }
    match enemies.len() {
        0 => drop(ui.weak("No enemy is near.")),
        count if count > MOST_THREATS => {
            drop(ui.weak(format!("{} more enemies are near.", count - MOST_THREATS)));
        }
        _ => {}
    }
    if !watchers.is_empty() {
        let named =
            Phrase::joined(watchers.iter().take(MOST_WATCHERS).map(|(_, other)| other.who()), ", ");
        let more = (watchers.len() > MOST_WATCHERS)
            .then(|| say![" and ", watchers.len() - MOST_WATCHERS, " more"]);
        phrase(ui, session, &say!["Seen, in peace, by ", named, more], colours.weak);
    }
}
