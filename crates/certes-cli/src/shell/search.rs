//! Running a search: its budget from the arguments, Ctrl-C, and progress on a terminal.

use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use certes::request::Request;
use certes::{Budget, Progress};
use certes_core::parallel::for_each_in_order;
use certes_core::text::printable;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{Failure, Status, destination, interrupt, note};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
/// How far past the time limit the reading of an input may go, so that a limit of 0 gets an answer.
const GRACE: Duration = Duration::from_millis(400);

static WATCHED: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());

// The flags of every command that searches.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchArgs {
    /// Use at most N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub(crate) threads: Option<u16>,
    /// Stop after this long on each item and give what is proved so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}

impl SearchArgs {
    /// Reads and solves `request` within one time limit.
    pub(crate) fn answer<R: Request>(
        &self,
        stage: &str,
        request: &R,
    ) -> certes::Result<(R::Problem, R::Report)> {
        let (problem, rest) = self.read(request)?;
        let report = rest.run(stage, |budget| request.solve(&problem, budget))?;
        Ok((problem, report))
    }

    /// Reads the input of `request`, and gives the time that is left for solving it.
    ///
    /// Nothing is proved until the input is read, so if the time runs out first the program ends.
    pub(crate) fn read<R: Request>(&self, request: &R) -> certes::Result<(R::Problem, Self)> {
        let Some(limit) = self.time_limit else { return Ok((request.read()?, self.clone())) };
        let (began, (reading, ended)) = (Instant::now(), channel::<()>());
        std::thread::spawn(move || {
            if ended.recv_timeout(limit.saturating_add(GRACE)) == Err(RecvTimeoutError::Timeout) {
                note("the time limit passed while the input was being read; nothing is proved");
                destination::leave(Status::Unfinished.code().into());
            }
        });
        let problem = request.read()?;
        drop(reading);
        let time_limit = Some(limit.saturating_sub(began.elapsed()));
        Ok((problem, Self { time_limit, ..self.clone() }))
    }

    /// Runs one search. `stage` ("counting") is shown until the search reports its own progress.
    pub(crate) fn run<T>(&self, stage: &str, search: impl FnOnce(&Budget) -> T) -> T {
        if !*WATCHED {
            return search(&self.budget());
        }
        with_meter(stage, |meter| {
            let meter = meter.clone();
            search(&self.budget().on_progress(move |progress| show(&meter, progress)))
        })
    }

    /// Runs `work` on all `items` in parallel, one thread each, and calls `deliver` in order.
    pub(crate) fn run_batch<I: Sync, T: Send>(
        &self,
        stage: &str,
        items: &[I],
        work: impl Fn(&I, &Budget) -> T + Sync,
        mut deliver: impl FnMut(&I, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let threads = self.budget().thread_count();
        // Items not begun before Ctrl-C are left out; `Output::finish` then exits as unfinished.
        let work =
            |item: &I| (!interrupt::happened()).then(|| work(item, &self.budget().threads(1)));
        with_meter(stage, |meter| {
            let mut done = 0;
            for_each_in_order(items, threads, work, |item, result| {
                done += 1;
                show(meter, &Progress::new(stage, done, items.len() as u64));
                result.map_or(Ok(()), |result| meter.suspend(|| deliver(item, result)))
            })
        })
    }

    /// Whether Ctrl-C has been pressed, after which a stream should read no further item.
    pub(crate) fn interrupted(&self) -> bool {
        interrupt::happened()
    }

    /// A budget for work that shows no progress. Its time limit runs from now.
    pub(crate) fn budget(&self) -> Budget {
        let threads = self.threads.map_or(0, usize::from);
        let budget = Budget::new().threads(threads).cancelled_by(&interrupt::cancel());
        self.time_limit.into_iter().fold(budget, Budget::time_limit)
    }
}

/// Runs `work` beside a meter that appears only on a terminal, and only if the work takes a while.
fn with_meter<T>(stage: &str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let meter = ProgressBar::hidden();
    if !*WATCHED {
        return work(&meter);
    }
    show(&meter, &Progress::new(stage, 0, 0));
    let (working, ended) = channel::<()>();
    std::thread::scope(|scope| {
        let meter = &meter;
        scope.spawn(move || {
            if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                meter.set_draw_target(ProgressDrawTarget::stderr());
                while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                    meter.tick();
                }
            }
            meter.finish_and_clear();
        });
        let _working = working;
        work(meter)
    })
}

fn show(meter: &ProgressBar, progress: &Progress) {
    if !*WATCHED {
        return;
    }
    if meter.length() != Some(progress.total) {
        let template = match progress.total {
            0 => "{spinner} {elapsed} {wide_msg}",
            _ => "{spinner} {elapsed} {bar:24} {human_pos}/{human_len} {wide_msg}",
        };
        meter.set_style(ProgressStyle::with_template(template).expect("a valid template"));
        meter.set_length(progress.total);
    }
    meter.set_position(progress.done);
    meter.set_message(printable(&progress.stage).into_owned());
}
