//! Boards as sets of cells: `&`, `|`, `^`, `-` and `!`.

use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use super::cells::Board;

macro_rules! operator {
    ($doc:literal, $trait:ident::$method:ident, $assign:ident::$assign_method:ident, $word:expr) => {
        #[doc = $doc]
        impl $trait for Board {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.$assign_method(other);
                self
            }
        }

        impl $assign for Board {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                let combine: fn(u64, u64) -> u64 = $word;
                for (word, &other) in self.words_mut().iter_mut().zip(other.words()) {
                    *word = combine(*word, other);
                }
            }
        }
    };
}

operator!(
    "The cells that are alive on both boards.",
    BitAnd::bitand,
    BitAndAssign::bitand_assign,
    |a, b| a & b
);
operator!(
    "The cells that are alive on either board.",
    BitOr::bitor,
    BitOrAssign::bitor_assign,
    |a, b| a | b
);
operator!(
    "The cells in which the boards differ.",
    BitXor::bitxor,
    BitXorAssign::bitxor_assign,
    |a, b| a ^ b
);
operator!(
    "The cells that are alive on the first board only.",
    Sub::sub,
    SubAssign::sub_assign,
    |a, b| a & !b
);

/// The cells that are dead.
impl Not for Board {
    type Output = Self;

    #[inline]
    fn not(mut self) -> Self {
        for word in self.words_mut() {
            *word = !*word;
        }
        self
    }
}
