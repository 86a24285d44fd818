//! What a document opens on: the hero, or else the worst finding, or else the thickest crowd.

use watchpost_core::{game::Game, timeline::Moment};

use crate::window::{
    games::Presenter,
    session::{Session, position},
};

#[derive(Clone, Copy, Default)]
pub(super) enum FirstView {
    #[default]
    NotChosen,
    /// It waits for the doctor, as long as the user stays at this moment and on this map.
    Waiting(Moment, u16),
    Chosen,
}

impl FirstView {
    pub(super) fn update<G: Presenter>(&mut self, session: &mut Session<G>, is_busy: bool) {
        let now = (session.timeline.now().moment, session.camera.map);
        *self = match *self {
            _ if session.selected().is_some() => Self::Chosen,
            Self::NotChosen => {
                if G::OPENS_ON_HERO
                    && let Some(hero) = session.game().hero()
                {
                    session.select(hero);
                    Self::Chosen
                } else {
                    show_crowd(session);
                    Self::Waiting(now.0, now.1)
                }
            }
            Self::Waiting(moment, map) if (moment, map) == now => {
                let worst =
                    session.onset.map(|(actor, _)| actor).or(session.stuck.keys().next().copied());
                match worst.filter(|&actor| session.game().vitals(actor).is_some()) {
                    Some(actor) => {
                        session.select(actor);
                        Self::Chosen
                    }
                    None if is_busy => *self,
                    None => Self::Chosen,
                }
            }
            _ => Self::Chosen,
        };
    }
}

/// Goes to whoever has the most neighbours, on the map that is shown.
fn show_crowd<G: Game>(session: &mut Session<G>) {
    const MOST_COMPARED: usize = 500;
    let spots = session.rows().iter().map(|row| row.vitals.spot);
    let here: Vec<_> = spots
        .filter(|spot| spot.map == session.camera.map)
        .map(position)
        .take(MOST_COMPARED)
        .collect();
    let neighbours = |at: &&egui::Pos2| {
        here.iter().filter(|other| other.distance(**at) < 10.0 * G::ACTOR_SIZE).count()
    };
    session.camera.must_show = here.iter().max_by_key(neighbours).copied();
}
