//! What is true of the quests and the creatures now, written as Lua that a scenario can expect.

use watchpost_core::{explanation::Log, simulation::ActorId};

use crate::{
    AvanorSimulation,
    lua::{Quest, quoted, status_name},
    sim::{Creature, CreatureId, Hostility},
};

/// How another creature stands toward the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Regard {
    pub creature: CreatureId,
    pub hostility: Hostility,
    pub sees_him: bool,
    pub steps_away: u32,
}

impl AvanorSimulation {
    /// Those in the hero's location who see him, or who are his enemies and near. Enemies come first.
    pub fn regards(&self, hero: &Creature) -> Vec<Regard> {
        const NEAR: u32 = 20;
        let others = self
            .world
            .living()
            .filter(|other| other.id != hero.id && other.place.location == hero.place.location);
        let mut regards: Vec<_> = self.what_if(&mut Log::default(), |sim| {
            let near = others.map(|other| (other, other.place.cell.steps_to(hero.place.cell)));
            let regard = |(other, steps_away): (&Creature, u32)| {
                let sees_him = self.world.sees(other, hero);
                let hostility =
                    (sees_him || steps_away <= NEAR).then(|| sim.hostility(other.id, hero.id))?;
                (sees_him || hostility.is_enemy()).then_some(Regard {
                    creature: other.id,
                    hostility,
                    sees_him,
                    steps_away,
                })
            };
            near.filter_map(regard).collect()
        });
        regards.sort_by_key(|regard| {
            (!regard.hostility.is_enemy(), !regard.sees_him, regard.steps_away)
        });
        regards
    }

    pub(crate) fn present_facts(&self, selected: Option<ActorId>) -> Vec<String> {
        let mut facts = selected.map(|actor| self.facts_of(actor)).unwrap_or_default();
        for Quest { id, name, status } in self.quests() {
            let quest = if id.parse::<i32>().is_ok() { name.to_string() } else { quoted(&id) };
            let status = status_name(status);
            let table = if status.parse::<i32>().is_ok() { "" } else { "XQuest." };
            facts.push(format!("QuestStatus({quest}) == {table}{status}"));
        }
        let flags = self.quest_flags().into_iter();
        facts.extend(
            flags.map(|(name, value)| format!("QuestState:GetFlag({}) == {value}", quoted(&name))),
        );
        facts.extend(match self.world.hero() {
            Some(hero) => vec![
                format!("hero.gold == {}", hero.gold()),
                format!("hero.location == {}", quoted(&self.world[hero.place.location].id)),
            ],
            None => vec!["not hero".to_owned()],
        });
        facts
    }

    fn facts_of(&self, actor: ActorId) -> Vec<String> {
        let Some(creature) = self.world.find(actor) else {
            let death = self.world.deaths.iter().rfind(|death| death.who.id == actor);
            let last = death.filter(|death| self.world.creature_named(&death.who.name) == Ok(None));
            return Vec::from_iter(
                last.map(|death| format!("not AsCreature({})", quoted(&death.who.name))),
            );
        };
        let Some(hero) = self.world.hero().filter(|hero| hero.id != creature.id) else {
            return Vec::new();
        };
        let name = self.world.name_for(creature);
        if self.world.creature_named(&name) != Ok(Some(creature.id)) {
            return Vec::new();
        }
        let name = quoted(&name);
        let is_enemy =
            self.what_if(&mut Log::default(), |sim| sim.hostility(creature.id, hero.id).is_enemy());
        let unless = |is_so: bool| if is_so { "" } else { "not " };
        let mut facts = vec![
            format!("AsCreature({name})"),
            format!("{}isEnemy({name}, hero)", unless(is_enemy)),
            format!(
                "AsCreature({name}).location == {}",
                quoted(&self.world[creature.place.location].id)
            ),
            format!(
                "AsCreature({name}).companion {} hero",
                if creature.mind.companion == Some(hero.id) { "==" } else { "~=" }
            ),
        ];
        let at_post = creature.vitals().is_in_area();
        facts.extend(
            at_post.map(|at_post| format!("{}AsCreature({name}).at_post", unless(at_post))),
        );
        facts
    }
}
