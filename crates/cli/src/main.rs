//! The `oddsmith` command: arguments in, reports out.

mod args;
mod commands;
mod engines;
mod failure;
mod output;
mod progress;
mod report;
mod values;
mod words;
mod write;

use std::process::ExitCode;

use args::Cli;
use engines::Context;
use failure::{Failure, Result};
use output::Output;
use progress::Bar;

fn main() -> ExitCode {
    run().unwrap_or_else(|failure| failure.show())
}

fn run() -> Result<ExitCode> {
    let Some(cli) = Cli::from_process()? else {
        output::print(args::WELCOME.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    };
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(cli.machine.threads.map_or(0, usize::from));
    threads.build_global().map_err(|error| {
        Failure::new(format!("cannot start the threads: {error}")).hint("try --threads 1")
    })?;

    let output = Output::new(&cli.output)?;
    let bar = Bar::new();
    let report = cli.command.run(&Context::new(&cli, bar.progress()));
    drop(bar);
    output.deliver(&report?, &cli.style)?;
    Ok(ExitCode::SUCCESS)
}
