//! The special object of a cell: a door, stairs, a trap, a plant or furniture.

use std::sync::Arc;

use watchpost_core::{name::Name, simulation::ActorId};

use super::{
    location::Atlas,
    node::{Fit, ObjectId, View},
    parts,
    spans::DoorSpans,
    vocabulary::Vocabulary,
};
use crate::sim::{Cell, Feature, FeatureKind, ObjectScript, Slope, Trap};

pub(super) struct SavedFeature {
    pub feature: Feature,
    pub trap_item: Option<ObjectId>,
    pub door_spans: Option<DoorSpans>,
    pub function: Option<Name>,
}

pub(super) fn read(
    saved: View,
    class: &str,
    atlas: &mut Atlas,
    vocabulary: &mut Vocabulary,
) -> Fit<SavedFeature> {
    let look = parts::look(saved)?;
    let mut trap_item = None;
    let mut door_spans = None;
    let kind = match class {
        "XDoor" => {
            let open = saved.get("open")?;
            door_spans = Some(DoorSpans { open: open.span(), glyph: saved.get("glyph")?.span() });
            FeatureKind::Door { open: open.truth()? }
        }
        "XStairWay" | "XTeleport" => {
            let cell = Cell::new(saved.int("to_x")?, saved.int("to_y")?);
            let to = atlas.id_of(saved.get("destination")?)?.at(cell);
            match (class, look.glyph) {
                ("XTeleport", _) => FeatureKind::Teleport { to },
                (_, '<') => FeatureKind::Stairs { slope: Slope::Up, to },
                _ => FeatureKind::Stairs { slope: Slope::Down, to },
            }
        }
        "XTrap" => {
            trap_item = saved.get("item")?.shared()?;
            FeatureKind::Trap(trap(saved, vocabulary)?)
        }
        "XHerbBush" => FeatureKind::Plant { harvests: saved.int("harvests")? },
        "XMushSpawn" => FeatureKind::Plant { harvests: 1 },
        _ => FeatureKind::Scenery,
    };
    // The game calls every door "door" and every trap "trap"; our names say more.
    let feature = if matches!(kind, FeatureKind::Door { .. } | FeatureKind::Trap(_)) {
        Feature { look, ..Feature::new(kind) }
    } else {
        let name = saved.get("name")?.text()?;
        Feature { kind, name, look, origin: None, script: script(saved)?.map(Arc::new) }
    };
    let function = saved.find("event_function")?.map(parts::function).transpose()?.flatten();
    Ok(SavedFeature { feature, trap_item, door_spans, function })
}

fn trap(saved: View, vocabulary: &mut Vocabulary) -> Fit<Trap> {
    let victim = saved.int::<i64>("last_victim")?.try_into().ok();
    let (kind, declared) = vocabulary.trap(saved.get("kind")?)?;
    Ok(Trap {
        declared,
        was_loaded: true,
        seen_by_hero: saved.get("seen")?.truth()?,
        victim: victim.filter(|&guid| guid != 0).map(ActorId),
        ..Trap::new(kind, saved.int("level")?, saved.int("uses_left")?)
    })
}

fn script(saved: View) -> Fit<Option<ObjectScript>> {
    let Some(kind) = saved.find("content_id")? else { return Ok(None) };
    Ok(Some(ObjectScript {
        kind: kind.text()?,
        numbers: parts::entries(saved.get("numbers")?, View::number)?,
        texts: parts::entries(saved.get("texts")?, View::text)?,
    }))
}
