use clap::{Parser, Subcommand};
use executor::{check, play, spray};
use fyrox::core::log::{Log, MessageKind};
use std::{
    panic,
    process::{self, ExitCode},
    sync::mpsc,
    thread,
};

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
    /// Lists the problems of a registry, and what each part of some scenes resolves to.
    Check(check::Options),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    Log::set_log_info(false);
    let files = match &arguments.command {
        None => vec![&arguments.play.scene],
        Some(Command::Spray(options)) => vec![&options.scene],
        Some(Command::Check(options)) => {
            options.scenes.iter().chain([&options.stage.registry]).collect()
        }
    };
    let files: Vec<_> = files.iter().map(|file| file.display().to_string()).collect();
    stop_if_a_loader_panics(files.join(" or "));
    let outcome = match arguments.command {
        None => play::run(arguments.play),
        Some(Command::Spray(options)) => with_log_on_stderr(|| spray::run(&options)),
        Some(Command::Check(options)) => with_log_on_stderr(|| check::run(&options)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// The engine's loaders panic on some damaged files, and whatever waits for them waits for ever.
fn stop_if_a_loader_panics(files: String) {
    let (main_thread, on_main_thread) = (thread::current().id(), panic::take_hook());
    panic::set_hook(Box::new(move |panic| {
        if thread::current().id() == main_thread {
            return on_main_thread(panic);
        }
        let cause = panic.payload_as_str().unwrap_or_default();
        eprintln!("error: {files}, or an asset that it uses, seems to be damaged: {cause}");
        process::exit(1);
    }));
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
