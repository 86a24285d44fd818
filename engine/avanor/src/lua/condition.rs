//! Trying a Lua expression on many creatures in one look at the world.

use watchpost_core::{lua::Value, simulation::ActorId};

use crate::AvanorSimulation;

impl AvanorSimulation {
    /// Whether `expression` is true with each of these as `self`. The run is not affected.
    pub fn holds(
        &self,
        expression: &str,
        subjects: &[Option<ActorId>],
    ) -> Result<Vec<bool>, String> {
        let id =
            |subject: &Option<ActorId>| subject.map_or("false".to_owned(), |id| id.0.to_string());
        let ids = subjects.iter().map(id).collect::<Vec<_>>().join(",");
        // The line break ends any comment in the expression.
        let code = format!(
            "local function holds(self) return {expression}\nend local ids, truths = {{{ids}}}, '' \
             for i = 1, #ids do truths = truths .. (holds(ids[i] and AsCreature(ids[i])) and 1 or 0) end \
             return truths"
        );
        match &self.evaluate(&code).map_err(|error| error.message)?[..] {
            [Value::Text(truths)] if truths.len() == subjects.len() => {
                Ok(truths.bytes().map(|it| it == b'1').collect())
            }
            _ => Err("it is not one expression".to_owned()),
        }
    }
}
