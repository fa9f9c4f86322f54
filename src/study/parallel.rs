//! Spreads jobs that may fail over the current rayon pool.

use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The results in order, or the failure of the earliest job that fails, with any number of threads.
///
/// Each thread takes jobs from one queue. A parallel iterator over the jobs would let a thread that
/// waits inside one job start another, and so hold any number of solvers in memory at once.
pub fn each<Job: Sync, Done: Send, Failed: Send>(
    jobs: &[Job],
    work: impl Fn(&Job) -> Result<Done, Failed> + Sync,
) -> Result<Vec<Done>, Failed> {
    let (next, failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let worker = |_| {
        let mut results = Vec::new();
        while !failed.load(Relaxed) {
            let index = next.fetch_add(1, Relaxed);
            let Some(job) = jobs.get(index) else { break };
            let result = work(job);
            failed.fetch_or(result.is_err(), Relaxed);
            results.push((index, result));
        }
        results
    };
    let workers = rayon::current_num_threads().min(jobs.len());
    let mut results: Vec<_> = (0..workers)
        .into_par_iter()
        .with_max_len(1)
        .flat_map_iter(worker)
        .collect();
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
