//! Genera from the quotient of a game together with Nim.
//!
//! A position's misère nim-value is the size of the Nim heap beside which it is lost. So a quotient
//! that holds Nim heaps too gives the genus of every position that it covers.

use smallvec::SmallVec;

use crate::misere::{Genus, Quotient};
use crate::normal::GrundyTable;
use crate::position::Position;
use crate::tree::KnownGenus;

/// The largest Nim heap in the quotient, which is then the largest misère value that it can give.
pub(super) const NIM_HEAPS: u64 = 15;

/// The genus of a position with this Grundy value, by a quotient in which the game's heaps are
/// numbered after those of Nim; `None` if that does not cover it, or has too few Nim heaps.
pub(super) fn genus(quotient: &Quotient, position: &Position, value: u64) -> Option<Genus> {
    if !quotient.covers(position.largest().saturating_add(NIM_HEAPS)) {
        return None;
    }
    let live = position.rows().iter().filter(|&&heap| heap > 0);
    let heaps = SmallVec::<[u64; 16]>::from_iter(live.map(|heap| heap + NIM_HEAPS));
    quotient.genus(&heaps, value, NIM_HEAPS)
}

/// A copy of such a quotient, at whose positions a search can stop.
#[derive(Clone, Debug, Default)]
pub(super) struct NimQuotient {
    quotient: Option<Quotient>,
    /// The Grundy values of the heaps that it covers.
    values: Vec<u64>,
}

impl NimQuotient {
    /// Takes a copy of a quotient, as far as the table has values too.
    pub(super) fn learn(&mut self, quotient: &Quotient, table: &GrundyTable) {
        let known = self.values.len();
        let heaps = known as u64..(quotient.up_to() + 1).saturating_sub(NIM_HEAPS);
        self.values.extend(heaps.map_while(|heap| table.get(heap)));
        if self.values.len() > known {
            self.quotient = Some(quotient.clone());
        }
    }
}

impl KnownGenus<Position> for NimQuotient {
    fn genus(&self, position: &Position) -> Option<Genus> {
        let mut value = 0;
        for &heap in position.rows() {
            value ^= self.values.get(usize::try_from(heap).ok()?)?;
        }
        genus(self.quotient.as_ref()?, position, value)
    }
}
