//! The records of a user's edits, and of the sentences that describe them.

use super::stored::{choices, records, stored_as};
use crate::{
    avanor::{
        self, AiFlags, Classes, HeroOrder, ItemId, LuaEvent, Place, Post, Rules, Stat, Tactic,
        TileId,
    },
    explanation::{Phrase, Span, Who},
    name::{Name, Origin},
    scripting,
    simulation::{ActorId, Spot, Turn},
};

stored_as! {
    Stat as u8: |it| *it as u8, |number| Self::from_number(number.into());
    Phrase as Vec<Span>: |it| it.spans().to_vec(), |spans| Some(spans.into_iter().collect());
}

records! {
    Who { id: ActorId, name: Name }
    Spot { map: u16, x: i32, y: i32 }
}

choices! {
    Span { Text(text: String), Actor(who: Who), Spot(spot: Spot), Turn(turn: Turn), Origin(origin: Origin) }
    LuaEvent { Move, MoveIn, MoveOut, AiTurn, PreMove, Chat, GiveItem, Die, Save, Load }
    scripting::Edit {
        World(edit: avanor::Edit), Console(code: Name),
        Fire { creature: ActorId, event: LuaEvent, other: Option<ActorId> },
    }
    avanor::Edit {
        Flags(actor: ActorId, flags: AiFlags), EnemyClasses(actor: ActorId, classes: Classes),
        Stat(actor: ActorId, stat: Stat, points: i32), Hp(actor: ActorId, hp: i32), Pp(actor: ActorId, pp: i32),
        Tactic(actor: ActorId, tactic: Tactic), Post(actor: ActorId, post: Post), Move(actor: ActorId, to: Place),
        Door(place: Place, open: bool), Tile(place: Place, tile: TileId), RemoveItem(place: Place, item: ItemId),
        Rules(rules: Rules), Hero(order: HeroOrder),
    }
}
