//! Converts a user's edits to and from the newest records.

use watchpost_core::stored_enums;

use super::v3;
use crate::{
    Edit,
    sim::{Edit as WorldEdit, LuaEvent},
};

stored_enums! {
    v3;
    LuaEvent { Move, MoveIn, MoveOut, AiTurn, PreMove, Chat, GiveItem, Die, Save, Load }
    Edit { World(edit), Console(code), Fire { creature, event, other }, Play(casting) }
    WorldEdit {
        Flags(actor, flags), EnemyClasses(actor, classes), Stat(actor, stat, points),
        Hp(actor, hp), Pp(actor, pp), Tactic(actor, tactic), Post(actor, post), Move(actor, to),
        Door(place, open), Tile(place, tile), RemoveItem(place, item), Rules(rules),
    }
}
