mod arrays;
mod faults;
mod figures;
mod passes;
mod writer;

use fearless_simd::Level;

use super::{Sampled, Sampling};
use crate::rules::code::{Code, Fault};
use crate::tests::support::{on_threads, simulate};

fn sampling(games: u64, seed: u64) -> Sampling {
    Sampling {
        games,
        seed,
        stream: 7,
        detail: true,
    }
}

fn play(code: &Code, games: u64) -> Result<Sampled, Fault> {
    simulate(code, sampling(games, 1))
}

/// Each instruction set that this machine has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_sse2().map(Level::Sse2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser = [None];
    std::iter::once(best)
        .chain(lesser.into_iter().flatten())
        .collect()
}
