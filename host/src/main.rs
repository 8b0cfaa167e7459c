//! The `sensemble` program. It starts itself again as each plugin's worker.

use std::process::ExitCode;

fn main() -> ExitCode {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|argument| argument == "__worker")
    {
        return sensemble::plugins::worker_main();
    }
    sensemble::cli::main()
}
