//! `|`, `&`, `-` and `^` on patterns.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use super::combine::Combination;
use super::definition::Pattern;

impl Pattern {
    /// As [`combine`](Self::combine), but where that fails, `other` is cropped to this one's bounds.
    fn combine_what_fits(&self, other: &Self, how: Combination) -> Self {
        self.combine(other, how).unwrap_or_else(|_| {
            let corners = self.body.corners();
            let near = other.with_body(other.body.crop_to(corners));
            self.combine(&near, how).unwrap_or_else(|_| self.clone())
        })
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, $how:ident) => {
        #[doc = concat!("[`Pattern::combine`] with [`Combination::", stringify!($how), "`].")]
        ///
        /// If the two are more than 2^512 cells apart, which `combine` reports, the second's cells
        /// outside the first's bounds are left out.
        impl<P: std::borrow::Borrow<Pattern>> $trait<P> for &Pattern {
            type Output = Pattern;

            fn $method(self, other: P) -> Pattern {
                self.combine_what_fits(other.borrow(), Combination::$how)
            }
        }

        impl<P: std::borrow::Borrow<Pattern>> $trait<P> for Pattern {
            type Output = Pattern;

            fn $method(self, other: P) -> Pattern {
                (&self).$method(other)
            }
        }

        impl<P: std::borrow::Borrow<Pattern>> $assign_trait<P> for Pattern {
            fn $assign(&mut self, other: P) {
                *self = (&*self).$method(other);
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, Union);
operator!(BitAnd bitand, BitAndAssign bitand_assign, Intersection);
operator!(Sub sub, SubAssign sub_assign, Difference);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, SymmetricDifference);
