//! Gods, their favour, and what is given up to them.

use watchpost_core::{explanation::Topic, lua::Reply, name::Name, say};

use super::super::{Api, Functions, NOTHING, give};

pub(super) const FUNCTIONS: Functions = &[
    ("Favour", |api| give(api.world.favour(api.creature(0)?.guid, &api.arg(1).text()?))),
    ("SetFavour", |api| change_favour(api, 0)),
    ("ChangeFavour", |api| {
        let before = api.world.favour(api.creature(0)?.guid, &api.arg(1).text()?);
        change_favour(api, before)
    }),
    ("GetPatron", |api| {
        give(api.world.crafts.patrons.get(&api.creature(0)?.guid).cloned().unwrap_or_default())
    }),
    ("SetPatron", |api| {
        let (follower, god) = (api.creature(0)?.guid, api.arg(1).text()?);
        api.world.crafts_mut().patrons.insert(follower, god);
        NOTHING
    }),
    ("SetAltarDeity", |api| {
        if let Some(altar) = api.object(0) {
            let god = api.arg(1).text()?;
            api.world.uses_mut().altars.insert(altar, god);
        }
        NOTHING
    }),
    ("Sacrifice", |api| sacrifice(api, 0)),
    (":SacrificeItem", |api| sacrifice(api, 1)),
];

fn change_favour(api: &mut Api, from: i32) -> Reply {
    let (follower, god, more) = (api.creature(0)?.guid, api.arg(1).text()?, api.arg(2).int()?);
    api.world.set_favour(follower, god, i64::from(from) + i64::from(more));
    NOTHING
}

/// The arguments from `first` are the giver, the item and perhaps a god.
fn sacrifice(api: &mut Api, first: usize) -> Reply {
    let giver = api.creature(first)?;
    let named = Some(api.arg(first + 2).text_or_empty()?).filter(|god: &Name| !god.is_empty());
    let Some(god) = api.world.god_for(giver, named) else { return give(0) };
    let item = api.take_item(first + 1)?;
    api.event(Topic::Items, Some(giver), |world| {
        say![world[giver].who(), " sacrifices ", item.to_string()]
    });
    api.world.offer(giver, &item, god);
    give(1)
}
