//! Remakes the saves in `sample-saves/`, and the copies of their scripts that are built into the program.

use std::{error::Error, path::Path};

use watchpost_engine::{
    explanation::Log,
    formats::{wpsave::Save, write_atomically},
    open::DEFAULT_SEED,
    samples::{self, Sample},
    scripting::{Run, Sources},
    simulation::Simulation,
};

fn main() -> Result<(), Box<dyn Error>> {
    let engine = Path::new(env!("CARGO_MANIFEST_DIR"));
    for sample in Sample::ALL {
        let folder = engine.join("../sample-saves").join(sample.id());
        let mut run = Run::build(&Sources::open(&folder)?, None, DEFAULT_SEED)?;
        let sources = &run.stage().ok_or("a sample has scripts")?.sources;
        write_atomically(
            &engine.join(format!("src/samples/{}.zst", sample.id())),
            &samples::pack(sources)?,
        )?;
        run.run_to(sample.opening_turn(), &mut Log::default());
        println!(
            "{}.wpsave: {} creatures at turn {}",
            sample.id(),
            run.world().living().count(),
            run.turn()
        );
        Save::from(run).write(&folder.with_extension("wpsave"))?;
    }
    Ok(())
}
