//! Keeps the functions that use vectors small.

use fearless_simd::Simd;

/// Compiles `$work` as a function of its own, with the CPU's vectors.
///
/// All that uses vectors has to be inlined, and the compiler takes far longer over one huge function
/// than over its parts.
macro_rules! apart {
    ($simd:expr, $work:expr) => {
        $crate::simulate::machine::run_apart(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}
pub(in crate::simulate) use apart;

#[inline(never)]
pub fn run_apart<S: Simd, Done>(simd: S, work: impl FnOnce() -> Done) -> Done {
    simd.vectorize(work)
}
