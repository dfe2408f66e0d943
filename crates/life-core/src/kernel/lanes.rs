//! 512 cells in a vector, and the choice of instructions for it.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use fearless_simd::{Bytes, Level, Select, Simd, SimdBase, SimdInt, u64x8};

/// Runs `$work` with `$simd` bound to the best instruction set that `$level` allows.
///
/// Unlike `fearless_simd::dispatch`, it makes no copy for SSE4.2, which has nothing for us.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = if let Some($simd) = level.as_avx512() {
            fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
        } else if let Some($simd) = level.as_avx2() {
            fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
        } else {
            let $simd = level.as_sse2().expect("every x86-64 has SSE2");
            fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
}
pub(crate) use with_simd;

/// Every instruction set that this processor has.
#[cfg(test)]
pub(crate) fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// The best instruction set that this processor has.
pub(crate) fn best_level() -> Level {
    Level::new()
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary_logic<const TABLE: i32>(
        simd: Avx512,
        a: [u64; 8],
        b: [u64; 8],
        c: [u64; 8],
    ) -> [u64; 8] {
        use fearless_simd::SimdFrom;
        let result = std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(
            u64x8::simd_from(simd, a).into(),
            u64x8::simd_from(simd, b).into(),
            u64x8::simd_from(simd, c).into(),
        );
        u64x8::simd_from(simd, result).to_array()
    }
);

#[cfg(all(target_arch = "x86_64", feature = "bitboard"))]
fearless_simd::kernel!(
    /// Takes half the shuffles of the general way.
    #[inline(always)]
    fn transpose_four(simd: Avx2, rows: [[u64; 4]; 4]) -> [[u64; 4]; 4] {
        use fearless_simd::{SimdFrom, u64x4};
        use std::arch::x86_64::{
            __m256i, _mm256_permute2x128_si256, _mm256_unpackhi_epi64, _mm256_unpacklo_epi64,
        };
        let row = |y: usize| -> __m256i { u64x4::simd_from(simd, rows[y]).into() };
        let words = |row: __m256i| u64x4::simd_from(simd, row).to_array();
        let a = _mm256_permute2x128_si256::<0x20>(row(0), row(2));
        let b = _mm256_permute2x128_si256::<0x20>(row(1), row(3));
        let c = _mm256_permute2x128_si256::<0x31>(row(0), row(2));
        let d = _mm256_permute2x128_si256::<0x31>(row(1), row(3));
        [
            words(_mm256_unpacklo_epi64(a, b)),
            words(_mm256_unpackhi_epi64(a, b)),
            words(_mm256_unpacklo_epi64(c, d)),
            words(_mm256_unpackhi_epi64(c, d)),
        ]
    }
);

/// Whether an instruction set looks up bytes in a table by itself.
pub(super) fn has_shuffle(level: Level) -> bool {
    #[cfg(target_arch = "x86_64")]
    return level.as_avx2().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    {
        _ = level;
        cfg!(any(target_arch = "aarch64", target_feature = "simd128"))
    }
}

/// Words of 64 cells, eight by default. Every method must inline into the caller that enables
/// the instructions.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd, V = u64x8<S>>(V, S);

/// As many words as one register holds: long chains of logic on wider ones would spill.
pub(super) type Register<S> = Lanes<S, <S as Simd>::u64s>;

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, words: [u64; 8]) -> Self {
        Self(u64x8::load_array(simd, words), simd)
    }

    #[cfg(feature = "bitboard")]
    #[inline(always)]
    pub(crate) fn splat(simd: S, word: u64) -> Self {
        Self(simd.splat_u64x8(word), simd)
    }

    #[inline(always)]
    pub(crate) fn words(self) -> [u64; 8] {
        self.0.to_array()
    }

    /// Each word moved to the next lane, and the last to the first.
    #[inline(always)]
    pub(crate) fn rotated_up(self) -> Self {
        Self(self.0.slide::<7>(self.0), self.1)
    }

    #[inline(always)]
    pub(crate) fn rotated_down(self) -> Self {
        Self(self.0.slide::<1>(self.0), self.1)
    }
}

impl<S: Simd, V: SimdInt<S, Element = u64>> Lanes<S, V> {
    pub(super) const WORDS: usize = V::LEN;

    #[inline(always)]
    pub(crate) fn load(simd: S, words: &[u64]) -> Self {
        Self(V::from_slice(simd, &words[..V::LEN]), simd)
    }

    #[inline(always)]
    pub(crate) fn store(self, words: &mut [u64]) {
        self.0.store_slice(&mut words[..V::LEN]);
    }

    #[inline(always)]
    pub(crate) fn simd(self) -> S {
        self.1
    }

    /// A vector like this one, with `word` in every lane.
    #[inline(always)]
    pub(crate) fn filled(self, word: u64) -> Self {
        Self(V::splat(self.1, word), self.1)
    }

    /// The cells from bit `from` of each word on, moved to bit `to`.
    #[inline(always)]
    pub(crate) fn moved(self, from: u8, to: u8) -> Self {
        // A count for each lane is quicker than one for all, on Intel's processors.
        let from = self.filled(u64::from(from % 64));
        let to = self.filled(u64::from(to % 64));
        Self(self.0 >> from.0 << to.0, self.1)
    }

    /// Any function of three bits, given by its truth table, where one instruction does that.
    #[inline(always)]
    pub(super) fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        if const { V::LEN == 8 }
            && let Some(simd) = a.simd().level().as_avx512()
        {
            let words = (
                a.0.as_slice().first_chunk(),
                b.0.as_slice().first_chunk(),
                c.0.as_slice().first_chunk(),
            );
            return Some(Self::load(
                a.simd(),
                &ternary_logic::<TABLE>(simd, *words.0?, *words.1?, *words.2?),
            ));
        }
        let _ = (a.simd(), b, c);
        None
    }

    #[inline(always)]
    pub(crate) fn xor3(a: Self, b: Self, c: Self) -> Self {
        match Self::ternary::<0x96>(a, b, c) {
            Some(result) => result,
            None => a ^ b ^ c,
        }
    }

    /// Shares `a ^ b` with [`xor3`](Self::xor3), and `a & b` with a second call on that pair.
    #[inline(always)]
    pub(crate) fn majority(a: Self, b: Self, c: Self) -> Self {
        match Self::ternary::<0xe8>(a, b, c) {
            Some(result) => result,
            None => (a & b) | ((a ^ b) & c),
        }
    }

    /// `self` where `other` has a zero.
    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1)
    }

    /// `set` where `self` has a one, and `clear` elsewhere.
    #[inline(always)]
    pub(crate) fn select(self, set: Self, clear: Self) -> Self {
        match Self::ternary::<0xca>(self, set, clear) {
            Some(result) => result,
            None => clear ^ (self & (set ^ clear)),
        }
    }
}

#[cfg(feature = "bitboard")]
impl<S: Simd> Lanes<S, fearless_simd::u64x4<S>> {
    /// Bit `k` is set if byte `k` of any word is not zero.
    #[inline(always)]
    pub(crate) fn live_bytes(self) -> u8 {
        use fearless_simd::SimdMask;
        let empty = self.0.to_bytes().simd_eq(0).to_bitmask() as u32;
        let empty = empty & empty >> 16;
        !(empty & empty >> 8) as u8
    }
}

impl<S: Simd> Register<S> {
    /// Transposes a square of words. Each side is given with the distance between its rows.
    #[cfg(feature = "bitboard")]
    #[inline(always)]
    pub(super) fn transpose(simd: S, from: (&[u64], usize), to: (&mut [u64], usize)) {
        #[cfg(target_arch = "x86_64")]
        if const { Self::WORDS == 4 }
            && let Some(simd) = simd.level().as_avx2()
        {
            let mut rows = [[0; 4]; 4];
            for (y, row) in rows.iter_mut().enumerate() {
                *row = from.0[y * from.1..][..4].as_chunks().0[0];
            }
            for (y, &row) in transpose_four(simd, rows).iter().enumerate() {
                to.0[y * to.1..][..4].as_chunks_mut().0[0] = row;
            }
            return;
        }
        let mut rows = [S::u64s::splat(simd, 0); 8];
        for (y, row) in rows.iter_mut().enumerate().take(Self::WORDS) {
            *row = Self::load(simd, &from.0[y * from.1..]).0;
        }
        for _ in 0..Self::WORDS.ilog2() {
            let before = rows;
            for y in 0..Self::WORDS / 2 {
                (rows[2 * y], rows[2 * y + 1]) = before[y].interleave(before[y + Self::WORDS / 2]);
            }
        }
        for (y, &row) in rows.iter().enumerate().take(Self::WORDS) {
            Self(row, simd).store(&mut to.0[y * to.1..]);
        }
    }

    #[inline(always)]
    fn bytes(self) -> S::u8s {
        self.0.to_bytes()
    }

    #[inline(always)]
    fn with_bytes(self, bytes: S::u8s) -> Self {
        Self(Bytes::from_bytes(bytes), self.1)
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> S::u8s {
        S::u8s::from_slice(self.1, &bytes[..S::u8s::LEN])
    }

    /// Replaces each byte, from 0 to 7, by the one with just that bit.
    #[inline(always)]
    pub(super) fn one_hot(self) -> Self {
        let table = self
            .filled(u64::from_ne_bytes([1, 2, 4, 8, 16, 32, 64, 128]))
            .bytes();
        self.with_bytes(table.swizzle_dyn_within_blocks(self.bytes()))
    }

    /// Replaces each byte, from 0 to 63, by its entry.
    #[inline(always)]
    pub(super) fn look_up(self, table: &ByteTable) -> Self {
        if const { Self::WORDS == 8 } {
            let entries = self.load_bytes(&table.entries);
            return self.with_bytes(entries.swizzle_dyn(self.bytes()));
        }
        let mut entries = S::u8s::splat(self.1, 0);
        for first in [0, 16, 32, 48] {
            let index = self.bytes() - first as u8;
            entries ^= if const { Self::WORDS == 4 } {
                (self.load_bytes(&table.steps[2 * first..])).swizzle_dyn_within_blocks(index)
            } else {
                (self.load_bytes(&table.entries[first..])).swizzle_dyn_precise(index)
            };
        }
        self.with_bytes(entries)
    }

    /// The bytes of `self` where those of `test` are zero, and zero elsewhere.
    #[inline(always)]
    pub(super) fn where_zero(self, test: Self) -> Self {
        let is_zero = test.bytes().simd_eq(0);
        self.with_bytes(is_zero.select(self.bytes(), self.filled(0).bytes()))
    }
}

/// A table of 64 bytes, for [`Register::look_up`].
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct ByteTable {
    entries: [u8; 64],
    /// Each entry XOR the one 16 before. AVX2 looks up 16 bytes at a time: it gives 0 for a negative
    /// index, but wraps one that is too large. So an index finds its own step and all before it.
    /// Each 16 come twice, to fill a register.
    steps: [u8; 128],
}

impl ByteTable {
    #[cfg(feature = "bitboard")]
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> u8 {
        self.entries[index]
    }

    pub(super) fn from_fn(entry: impl Fn(usize) -> u8) -> Self {
        let entries: [u8; 64] = std::array::from_fn(entry);
        let before = |index: usize| index.checked_sub(16).map_or(0, |index| entries[index]);
        let step = |index: usize| entries[index] ^ before(index);
        Self {
            entries,
            steps: std::array::from_fn(|byte| step(byte / 32 * 16 + byte % 16)),
        }
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $other:ident: $type:ty => $inner:expr) => {
        impl<S: Simd, V: SimdInt<S, Element = u64>> $trait<$type> for Lanes<S, V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                Self(self.0.$method($inner), self.1)
            }
        }
    };
}
operator!(BitAnd, bitand, other: Self => other.0);
operator!(BitOr, bitor, other: Self => other.0);
operator!(BitXor, bitxor, other: Self => other.0);
operator!(Shl, shl, bits: u32 => bits);
operator!(Shr, shr, bits: u32 => bits);
