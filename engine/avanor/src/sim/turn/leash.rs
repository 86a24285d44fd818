//! The two checks that can overrule the ladder: the leash, and not walking into a friend.

use watchpost_core::{
    explanation::{Phrase, Stage, Verdict},
    say,
};

use super::{Sim, detail};
use crate::sim::{Action, AiFlags, Leash, Rung};

const LEASH: Stage = Stage::named("leash");
const FRIEND_CHECK: Stage = Stage::named("friend check");

impl Sim<'_> {
    pub(super) fn skip_checks(&mut self) {
        self.log.line(LEASH, Verdict::NotReached, Phrase::default);
        self.log.line(FRIEND_CHECK, Verdict::NotReached, Phrase::default);
    }

    pub(super) fn apply_leash(&mut self, action: &mut Action) {
        let creature = &self.world[action.creature];
        let post = creature.mind.post;
        if !creature.mind.has(AiFlags::GUARD_AREA) {
            return self.log.line(LEASH, Verdict::Skipped, || say!["no GUARD_AREA"]);
        }
        let excuse = match action.rung {
            _ if self.world.companion(creature).is_some() => Some("it has a companion"),
            Some(Rung::Attack | Rung::Hunt) if !action.fled => Some("it is attacking"),
            Some(Rung::PickUp) if action.heading.is_some() => Some("it is going for an item"),
            _ => None,
        };
        if let Some(excuse) = excuse {
            action.leash = Leash::Excused;
            return self.log.line(LEASH, Verdict::Skipped, || say![excuse]);
        }
        if post.contains(action.chosen) {
            action.leash = Leash::Slack;
            return self
                .log
                .line(LEASH, Verdict::Skipped, || say![action.chosen, " is inside its post"]);
        }
        action.leash = Leash::Fired;
        self.log.line(LEASH, Verdict::Taken, || {
            let why = match () {
                () if !post.is_set() => say!["it was never given a post"],
                () if !self.world[post.location].exists() => say![
                    "its post is in \"",
                    &self.world[post.location].id,
                    "\", which is no location"
                ],
                () if post.location != creature.place.location => {
                    say!["its post is in another location"]
                }
                () => say![action.chosen, " is outside its post"],
            };
            say![
                why,
                ", so it heads for the centre, ",
                self.world.describe_place(post.centre(), creature)
            ]
        });
        if !self.head_for(action, post.centre()) {
            detail!(self, "so it keeps its own step");
        }
    }

    pub(super) fn check_for_friend(&mut self, action: &mut Action) {
        let id = action.creature;
        let Some(other) =
            self.world.creature_at(action.chosen).map(|it| it.id).filter(|&other| other != id)
        else {
            return self.log.line(FRIEND_CHECK, Verdict::Skipped, || say!["nobody is in the way"]);
        };
        let hostility = self.hostility(id, other);
        let verdict = if hostility.is_enemy() { Verdict::Skipped } else { Verdict::Taken };
        self.log.line(FRIEND_CHECK, verdict, || {
            let cancelled = (!hostility.is_enemy()).then_some(", so the step is cancelled");
            say![self.world.who(other), " is there, and is ", hostility.describe(), cancelled]
        });
        if !hostility.is_enemy() {
            (action.blocked_by, action.chosen) = (Some(other), self.world[id].place);
        } else if !self.world.notices(&self.world[id], &self.world[other]) {
            self.world[id].mind.hunting = Some(action.chosen.cell);
            detail!(self, "it cannot see that enemy, and starts to hunt it");
        }
    }
}
