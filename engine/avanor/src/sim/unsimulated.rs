//! The one list of what the game does and Watchpost does not.

/// A topic, and how Watchpost differs from the game there.
pub const NOT_SIMULATED: &[(&str, &str)] = &[
    (
        "Dice",
        "The chances are the game's, but the generator is not, so a run does not repeat the game's own.",
    ),
    (
        "The hero",
        "He knows every item and can walk to cells that he has not seen. He does not pray, open chests or graves, mix potions, choose skills at a new level or give orders to companions. The tools of version 85, which are not scripts, do not work.",
    ),
    (
        "Plants",
        "In version 85, herbs do not spread or wither, and mushrooms do not expire. Plants that scripts run do.",
    ),
    (
        "Religion",
        "The hero's offerings and those of scripts earn favour. What a monster gives away just vanishes, and kills earn none.",
    ),
    (
        "Shops",
        "Keepers restock, trade with the hero and keep his debts. A debt that a save holds is not read.",
    ),
    (
        "Magic",
        "Healing, harm, teleports and modifiers work, which is all that the AI casts. Summoning, creating and identifying do not. Haste, slowness, weakness and stat boosts found in a save never wear off.",
    ),
    ("Traps", "A trap's owner gets no blame or experience for what it does."),
    (
        "Items",
        "Eating gives nutrition and has no other effect. A chest's contents are only weight.",
    ),
    (
        "Terrain",
        "Caves, dungeons and plains made from scripts are of the game's kinds, but not the same cells. Drawn patterns are exact.",
    ),
    (
        "Left-over steps",
        "When no rung picks a cell, the game retries the cell it chose last turn; here the creature stands.",
    ),
    (
        "The wiki rules",
        "They come from the wiki's pages and later source. No game of that date was run to check them.",
    ),
    (
        "The v137 rules",
        "They were read from today's source, which was not run. Inferred: that stays_on cancels every step off its tiles, that heat passes a creature's own PV as well as its armour, and that the two bugs of version 85 are gone. Of two equally near things seen past a corner, the game may pick the other.",
    ),
    (
        "Explorers' loot",
        "In today's game an explorer remembers where it saw loot, and comes back for it. Here it goes only for what is in sight.",
    ),
    (
        "Upper floors",
        "A creature sees and shoots at those below through a hole, but does not notice items there.",
    ),
];
