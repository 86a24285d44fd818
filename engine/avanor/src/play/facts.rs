//! What is true of the quests and the creatures now, written as Lua that a scenario can expect.

use std::collections::BTreeMap;

use watchpost_core::{explanation::Log, lua::Value, name::Name, simulation::ActorId};

use crate::{
    AvanorSimulation,
    lua::quoted,
    sim::{Creature, CreatureId, Hostility},
};

/// The members of `XQuest`, in the order of their numbers.
const STATUSES: [&str; 5] = ["UNKNOWN", "KNOWN", "COMPLETE", "CLOSED", "FAIL"];

/// What `XQuest` calls a status.
pub(crate) fn status_name(status: i32) -> Option<&'static str> {
    STATUSES.get(usize::try_from(status).ok()?).copied()
}

/// How another creature stands toward the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Regard {
    pub creature: CreatureId,
    pub hostility: Hostility,
    pub sees_him: bool,
    pub steps_away: u32,
}

impl AvanorSimulation {
    /// The global that scripts hold each numbered quest in, such as `QUEST_ELDER`.
    pub(crate) fn quest_constants(&self) -> BTreeMap<Name, Name> {
        let code = "local names = {} for name, id in pairs(_G) do \
            if type(id) == 'number' and type(name) == 'string' and name:upper():find('QUEST') then \
            names[tostring(id)] = name end end return names";
        let names = self.evaluate(code).unwrap_or_default();
        let pairs = names.first().map_or(&[][..], Value::entries).iter();
        pairs.filter_map(|(id, name)| id.text().zip(name.text())).collect()
    }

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
        if let Some(scripts) = self.script_state() {
            let constants = self.quest_constants();
            for (id, &status) in &scripts.quests.statuses {
                let written = if id.parse::<i32>().is_ok() { id.to_string() } else { quoted(id) };
                let quest = constants.get(id).map_or(written, Name::to_string);
                let status =
                    status_name(status).map_or(status.to_string(), |name| format!("XQuest.{name}"));
                facts.push(format!("QuestStatus({quest}) == {status}"));
            }
            let flags = scripts.quests.flags.iter();
            facts.extend(
                flags.map(|(name, value)| {
                    format!("QuestState:GetFlag({}) == {value}", quoted(name))
                }),
            );
        }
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
