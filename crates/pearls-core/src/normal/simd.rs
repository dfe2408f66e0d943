//! The instruction sets that the vector loops are compiled for.

/// As `fearless_simd::dispatch!` on the best level, but without a copy of the code for SSE4.2.
/// Processors that have it but no AVX2 use SSE2, and the crate builds faster for everyone.
///
/// With `baseline`, the code is compiled only for the target's least instruction set.
#[cfg(target_arch = "x86_64")]
macro_rules! with_simd {
    (@on $token:expr, $simd:ident => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
    }};
    (baseline $simd:ident => $work:expr) => {{
        let sse2 = fearless_simd::Level::baseline().as_sse2().expect("every x86-64 has SSE2");
        with_simd!(@on sse2, $simd => $work)
    }};
    ($simd:ident => $work:expr) => {{
        let level = fearless_simd::Level::new();
        if let Some(avx512) = level.as_avx512() {
            with_simd!(@on avx512, $simd => $work)
        } else if let Some(avx2) = level.as_avx2() {
            with_simd!(@on avx2, $simd => $work)
        } else {
            with_simd!(baseline $simd => $work)
        }
    }};
}

/// Other targets have few instruction sets.
#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_simd {
    (baseline $simd:ident => $work:expr) => {
        with_simd!($simd => $work)
    };
    ($simd:ident => $work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $work)
    };
}

pub(super) use with_simd;
