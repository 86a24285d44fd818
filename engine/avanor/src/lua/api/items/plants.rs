//! The species of herbs and mushrooms.

use watchpost_core::lua::Reply;

use super::{
    super::{Api, Functions, IGNORED, Result, give, not_simulated},
    making::give_loose,
};
use crate::sim::{ItemSpec, Plant};

pub(super) const FUNCTIONS: Functions = &[
    ("RandomPlantSpecies", random_species),
    ("PlantName", name),
    ("PlantColour", |api| give(species(api)?.map(|plant| i32::from(plant.colour.number())))),
    ("CreateHerb", create_herb),
    // Only the hero learns plants.
    ("PlantKnown", |_| give(false)),
    ("LearnPlant", IGNORED),
    ("PlantDifficulty", |api| not_simulated(api).and(give(0))),
];

fn species(api: &Api) -> Result<Option<Plant>> {
    let id = api.arg(0).text_or_empty()?;
    Ok(api.world.content.items.plants.iter().find(|plant| plant.id == id).cloned())
}

fn random_species(api: &mut Api) -> Reply {
    let kind = api.arg(0).text_or_empty()?;
    let of_kind = api.world.content.items.plants.iter().filter(|plant| plant.kind == kind);
    let ids: Vec<_> = of_kind.map(|plant| plant.id.clone()).collect();
    give(api.world.rng().pick(&ids).cloned())
}

fn name(api: &mut Api) -> Reply {
    let is_growing = api.arg(1).value.is_true();
    give(species(api)?.map(|plant| if is_growing { plant.growing_name } else { plant.name }))
}

fn create_herb(api: &mut Api) -> Reply {
    let plant = species(api)?;
    let herb = api.known(api.arg(0), plant).map(|plant| {
        let mut spec = ItemSpec { content_id: plant.id, ..ItemSpec::herb(&plant.name) };
        spec.look.colour = plant.colour;
        api.world.new_item(spec, 1)
    });
    give_loose(api, herb)
}
