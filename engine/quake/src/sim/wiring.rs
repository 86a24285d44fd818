//! Which entity fires, removes or leads to which.

use watchpost_core::simulation::ActorId;

use super::{
    rules::Rulings,
    scene::{PATH_CORNER, POINT_COMBAT, SPAWNER, Scene},
};

/// The keys that name other entities. Only the rerelease has the last two.
const KEYS: [&str; 7] = [
    "target",
    "killtarget",
    "deathtarget",
    "pathtarget",
    "combattarget",
    "healthtarget",
    "itemtarget",
];

/// One entity naming another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: ActorId,
    pub key: &'static str,
    pub to: ActorId,
}

impl Scene {
    pub(crate) fn link_keys(&self) -> &'static [&'static str] {
        &KEYS[..if self.rulings == Rulings::Rerelease { 7 } else { 5 }]
    }

    pub fn links_from(&self, from: ActorId) -> impl Iterator<Item = Link> {
        // A spawner's target is a class.
        let keys = if self.is(from, SPAWNER) { &[] } else { self.link_keys() };
        keys.iter().flat_map(move |&key| {
            self.linked(from, key).iter().map(move |&to| Link { from, key, to })
        })
    }

    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.entities().flat_map(|(id, _)| self.links_from(id))
    }

    /// Whether it is a place to walk to.
    pub fn is_marker(&self, id: ActorId) -> bool {
        self.is(id, PATH_CORNER) || self.is(id, POINT_COMBAT)
    }

    /// Whether firing it changes only how the level looks or sounds.
    pub fn is_ambient(&self, id: ActorId) -> bool {
        const AMBIENT: [&str; 8] = [
            "light",
            "dynamic_light",
            "func_areaportal",
            "target_light",
            "target_lightramp",
            "target_speaker",
            "target_splash",
            "target_temp_entity",
        ];
        AMBIENT.contains(&self.entity(id).classname())
    }

    /// The key whose targets an entity fires as it goes off, or a monster as it dies. A monster
    /// forgets a `target` that it walks to.
    pub(crate) fn fired_key(&self, id: ActorId) -> Option<&'static str> {
        if self.spawn(id).is_some() && self.entity(id).text("deathtarget").is_some() {
            return Some("deathtarget");
        }
        let walks_to_it = self.spawn(id).is_some()
            && self.linked(id, "target").iter().any(|to| self.is_marker(*to));
        (!walks_to_it).then_some("target")
    }
}
