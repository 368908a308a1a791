//! Shows how long work is going, on standard error.

use std::io::{IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::output::warn;

const STEPS: u64 = 1000;
/// Off a terminal there is no bar, and a line is written this often.
const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Progress {
    pub fn new() -> Progress {
        let style = ProgressStyle::with_template("{elapsed:>4} {bar:20} {percent:>3}% {wide_msg}");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is sound"));
        bar.enable_steady_tick(Duration::from_millis(500));
        Progress { bar, last_line: Mutex::new(Instant::now()) }
    }
}

impl guti_solve::Watcher for Progress {
    fn progress(&self, fraction: f64, step: &str) {
        self.bar.set_position((fraction * STEPS as f64) as u64);
        self.bar.set_message(step.to_owned());
        let mut last_line = self.last_line.lock().unwrap_or_else(PoisonError::into_inner);
        if last_line.elapsed() >= BETWEEN_LINES && !std::io::stderr().is_terminal() {
            *last_line = Instant::now();
            writeln!(std::io::stderr(), "{:3.0}% {step}", 100.0 * fraction).ok();
        }
    }

    fn warning(&self, text: &str) {
        self.bar.suspend(|| warn(text));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
