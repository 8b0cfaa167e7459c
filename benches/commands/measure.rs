//! Measures whole processes, and prints a row of a Markdown table for each.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tempfile::TempDir;

/// After a first run that measures memory, a command is repeated until it has taken this long.
const ENOUGH_SECONDS: f64 = 5.0;
const MOST_RUNS: usize = 9;

#[derive(Clone, Copy)]
pub enum Target {
    None,
    Seconds(f64),
    SecondsAndMb(f64, f64),
    /// At least this many times faster than a peer that took these seconds.
    Faster {
        times: f64,
        than: f64,
    },
}

pub struct Bench {
    folder: TempDir,
    pub misses: usize,
    /// The peak memory of what was timed last.
    pub last_megabytes: f64,
}

impl Bench {
    pub fn new() -> Result<Self> {
        let bench = Self { folder: TempDir::new()?, misses: 0, last_megabytes: 0.0 };
        run(&mut bench.sensemble("init"))?;
        println!("| work | seconds | cores busy | MB | target |\n|---|--:|--:|--:|---|");
        Ok(bench)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.folder().join(name), text)?)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The program, with arguments that hold no spaces.
    pub fn sensemble(&self, arguments: &str) -> Command {
        let mut command = self.command(Path::new(env!("CARGO_BIN_EXE_sensemble")));
        command.args(arguments.split_whitespace());
        command
    }

    /// Any program, in the benchmark's folder and with its cache.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder());
        command.env("SENSEMBLE_CACHE", self.folder().join("cache"));
        command.env("SENSEMBLE_BUILDS", concat!(env!("CARGO_TARGET_TMPDIR"), "/builds"));
        command
    }

    /// Times a command of the program.
    pub fn time(&mut self, work: &str, arguments: &str, target: Target) -> Result<f64> {
        let mut command = self.sensemble(arguments);
        self.time_after(work, &mut command, target, |_, _| Ok(()))
    }

    /// Times `run` with the cache off, into the folder `out`.
    pub fn time_run(
        &mut self,
        work: &str,
        arguments: &str,
        out: &str,
        target: Target,
    ) -> Result<f64> {
        let mut command = self.sensemble(&format!("run {arguments} --no-cache --out {out}"));
        self.time_after(work, &mut command, target, |bench, _| {
            let _ = fs::remove_dir_all(bench.folder().join(out));
            Ok(())
        })
    }

    /// Checks the size of a run's report.
    pub fn weigh_report(&mut self, out: &str, most_megabytes: f64) -> Result<()> {
        let bytes = fs::metadata(self.folder().join(out).join("report.html"))?.len();
        let megabytes = bytes as f64 / 1e6;
        self.misses += usize::from(megabytes >= most_megabytes);
        let mark = if megabytes < most_megabytes { "" } else { "**missed:** " };
        println!("| its report | | | {megabytes:.1} | {mark}under {most_megabytes} MB |");
        Ok(())
    }

    /// The median time of a command. `prepare` is called before each run, with its number.
    pub fn time_after(
        &mut self,
        work: &str,
        command: &mut Command,
        target: Target,
        prepare: impl Fn(&Self, usize) -> Result<()>,
    ) -> Result<f64> {
        prepare(self, 0)?;
        let (first, megabytes) = watch(command, true)?;
        let mut runs = Vec::new();
        let mut spent = first.seconds;
        while spent < ENOUGH_SECONDS && runs.len() < MOST_RUNS {
            prepare(self, runs.len() + 1)?;
            let (timing, _) = watch(command, false)?;
            spent += timing.seconds;
            runs.push(timing);
        }
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let Timing { seconds, cpu_seconds } = *runs.get(runs.len() / 2).unwrap_or(&first);
        let (is_met, wanted) = match target {
            Target::None => (true, String::new()),
            Target::Seconds(most) => (seconds < most, format!("under {most:.1} s")),
            Target::SecondsAndMb(most, memory) => (
                seconds < most && megabytes < memory,
                format!("under {most:.1} s and {memory:.0} MB"),
            ),
            Target::Faster { times, than } => (
                than / seconds >= times,
                format!("{times} times the peer; it is {:.1}", than / seconds),
            ),
        };
        self.misses += usize::from(!is_met);
        self.last_megabytes = megabytes;
        let cores =
            if cpu_seconds > 0.1 { format!("{:.1}", cpu_seconds / seconds) } else { String::new() };
        println!(
            "| {work} | {seconds:.3} | {cores} | {megabytes:.0} | {}{wanted} |",
            if is_met { "" } else { "**missed:** " }
        );
        Ok(seconds)
    }
}

#[derive(Clone, Copy)]
struct Timing {
    seconds: f64,
    cpu_seconds: f64,
}

pub fn run(command: &mut Command) -> Result<()> {
    watch(command, false).map(drop)
}

/// What a command prints.
pub fn printed(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs a command. With `samples_memory`, it also gives the peak of its processes' memory together.
fn watch(command: &mut Command, samples_memory: bool) -> Result<(Timing, f64)> {
    let errors = tempfile::NamedTempFile::new()?;
    let (started, cpu_before) = (Instant::now(), cpu_seconds_of_children());
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors.reopen()?).spawn()?;
    let mut peak: f64 = 0.0;
    while samples_memory && child.try_wait()?.is_none() {
        peak = peak.max(resident_mb(&child.id().to_string()));
        std::thread::sleep(
            (started.elapsed() / 50).clamp(Duration::from_millis(1), Duration::from_millis(25)),
        );
    }
    let status = child.wait()?;
    let timing = Timing {
        seconds: started.elapsed().as_secs_f64(),
        cpu_seconds: cpu_seconds_of_children() - cpu_before,
    };
    ensure!(
        status.success(),
        "{command:?} ended with {status}:\n{}",
        fs::read_to_string(errors.path())?
    );
    Ok((timing, peak))
}

/// The memory of a process and its descendants. Pages that they share count for each. Linux only.
fn resident_mb(process: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let children: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let own = kilobytes.and_then(|size| size.parse::<f64>().ok()).unwrap_or(0.0) / 1024.0;
    own + children.split_whitespace().map(resident_mb).sum::<f64>()
}

/// Fields 16 and 17 of `/proc/self/stat`, which are in hundredths of a second. Linux only.
fn cpu_seconds_of_children() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap_or_default();
    stat.split(' ').skip(15).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>()
        / 100.0
}
