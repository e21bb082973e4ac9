use clap::{Parser, Subcommand};
use executor::{play, spray};
use fyrox::core::log::{Log, MessageKind};
use std::{process::ExitCode, sync::mpsc};

/// Play-tests a scene with surface impacts. Run it from the folder that holds `data`.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Shoots a whole scene or model at random, and counts what happens.
    Spray(spray::Options),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    Log::set_log_info(false);
    let outcome = match arguments.command {
        None => play::run(arguments.play),
        Some(Command::Spray(options)) => with_log_on_stderr(|| spray::run(&options)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Leaves standard output to the table.
fn with_log_on_stderr(action: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
    let (sender, messages) = mpsc::channel();
    Log::enable_writing_to_stdout(false);
    Log::add_listener(sender);
    let outcome = action();
    let fatal = outcome.as_ref().err().map(ToString::to_string);
    for message in messages.try_iter().filter(|m| m.kind != MessageKind::Information) {
        let text = message.content.trim_end();
        if fatal.as_deref() != Some(text) {
            eprintln!("warning: {text}");
        }
    }
    outcome
}
