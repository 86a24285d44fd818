use std::{
    io::{self, BufWriter, IsTerminal as _},
    process::ExitCode,
};

use watchpost::cli::{self, Console};

/// Scripts and their calls make many small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout());
    let mut err = io::stderr();
    let mut console = Console::new(&mut out, &mut err);
    console.shows_progress = io::stderr().is_terminal();
    console.is_terminal = io::stdout().is_terminal();
    ExitCode::from(cli::run(std::env::args_os(), &mut console) as u8)
}
