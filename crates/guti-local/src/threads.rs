//! Threads for a search.

use guti_search::Threads;

/// Searches go a few frames deeper for each move.
const STACK: usize = 8 << 20;

/// This many threads in all, started anew for each search. If the system gives fewer, it makes do with those.
pub struct SearchThreads(pub u16);

impl SearchThreads {
    /// `None` for a single thread, on which a search gives the same result every time.
    pub fn lend(&self) -> Option<&dyn Threads> {
        (self.0 > 1).then_some(self)
    }
}

impl Threads for SearchThreads {
    fn run(&self, help: &(dyn Fn(usize) + Sync), lead: &mut dyn FnMut()) {
        std::thread::scope(|scope| {
            let spawn = |number: u16| {
                std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || help(number.into()))
            };
            (1..self.0).map_while(|number| spawn(number).ok()).for_each(drop);
            lead();
        });
    }
}
