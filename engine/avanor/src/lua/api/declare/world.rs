//! Map objects, trap types and scenarios.

use std::sync::Arc;

use watchpost_core::dice::Dice;

use super::{Api, Builder, Declaration, Result};
use crate::{
    lua::{RemarkKind, Scenario},
    sim::{Look, ObjectKind, TrapHarm, TrapType, narrow},
};

pub(super) const SCENARIO: &str = "Simulation";

pub(super) const BUILDERS: &[Builder] = &[
    Builder {
        name: "MapObject",
        declare: map_object,
        methods: "View OnRun OnPick OnName FirstDelay",
    },
    Builder {
        name: "TrapType",
        declare: trap_type,
        methods: "Looks Casts Fires Impales Hurts Pit",
    },
    Builder {
        name: SCENARIO,
        declare: scenario,
        methods: "Called Setup Finished Report Turns AskEvery",
    },
];

fn map_object(api: &mut Api, declared: &Declaration) -> Result<()> {
    let id = declared.id()?;
    let (name, look) = match declared.call("View") {
        Some(view) => (view.arg(0).text()?, Look::new(view.arg(1).glyph()?, view.arg(2).whole()?)),
        None => (id.clone(), Look::new('?', 7)),
    };
    let least = declared.arg("FirstDelay").int()?;
    let most = declared.call("FirstDelay").map_or(Ok(least), |delay| delay.arg(1).int_or(least))?;
    let on_run = declared.arg("OnRun").word().map(Into::into);
    let kind = ObjectKind { name, look, on_run, first_delay: (least, most) };
    api.world.change_content(|content| content.object_kinds.insert(id, kind));
    Ok(())
}

fn trap_type(api: &mut Api, declared: &Declaration) -> Result<()> {
    let harm = if let Some(hurts) = declared.call("Hurts") {
        let count = hurts.arg(0).count(0, narrow(Dice::MAX_COUNT))?;
        let dice = Dice::new(count.into(), hurts.arg(1).int()?.into(), hurts.arg(2).int()?.into());
        TrapHarm::Hurts { dice, to_hit: hurts.arg(3).int()? }
    } else if declared.has("Fires") {
        TrapHarm::Fires { to_hit: declared.arg("Fires").int()? }
    } else if declared.has("Impales") {
        TrapHarm::Impales { to_hit: declared.arg("Impales").int()? }
    } else {
        let effect = declared.arg("Casts");
        let found = api.world.content.effect(&effect.text_or_empty()?);
        TrapHarm::Casts(api.declared("effect", effect, found).unwrap_or_default())
    };
    let trap_type = TrapType { id: declared.id()?, harm, is_pit: declared.has("Pit") };
    api.world.change_content(|content| {
        content.trap_types.retain(|known| known.id != trap_type.id);
        content.trap_types.push(Arc::new(trap_type));
    });
    Ok(())
}

fn scenario(api: &mut Api, declared: &Declaration) -> Result<()> {
    let id = declared.id()?;
    let function =
        |method| declared.arg(method).word().filter(|name| !name.is_empty()).map(Into::into);
    let count = |method, default| -> Result<Option<u32>> {
        Ok(u32::try_from(declared.arg(method).int_or(default)?).ok().filter(|&count| count > 0))
    };
    let (Some(setup), Some(most_actions), Some(ask_every)) =
        (function("Setup"), count("Turns", 100_000)?, count("AskEvery", 500)?)
    else {
        api.remark(RemarkKind::RefusedScenario, format!("Simulation.new(\"{id}\")"));
        return Ok(());
    };
    let scenario = Scenario {
        id,
        question: declared.arg("Called").text_or_empty()?,
        setup,
        finished: function("Finished"),
        report: function("Report"),
        most_actions,
        ask_every,
    };
    let scenarios = &mut api.script_state_mut().scenarios;
    scenarios.retain(|known| known.id != scenario.id);
    scenarios.push(scenario);
    Ok(())
}
