//! The order in which the rows of a ship's generations are chosen.
//!
//! A ship that moves k rows in P generations has row y of generation t at index `y * P + t * k`. If
//! k and P have a common divisor g, then g generations would share each index, and they take the next
//! g indices in their order. The row below is always P indices on.

/// The indices that the choice of one row depends on, as distances from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbours {
    /// How far the row is beyond the last one that must be chosen before its candidates are found.
    pub ahead: usize,
    /// To the same row in the next generation.
    pub next: usize,
    /// Back to the same row one generation earlier, and two.
    pub earlier: [usize; 2],
}

#[derive(Debug)]
pub(super) struct Sequence {
    pub period: usize,
    /// The rows that the ship moves in a period: at least 1, and less than the period.
    pub forwards: usize,
    /// The greatest common divisor of the two.
    pub ties: usize,
    /// For each index modulo the period, the rows whose candidates can be found once it is chosen.
    pub ready: Vec<Vec<Neighbours>>,
    /// For each shorter period that a ship must not have, how far apart its equal rows would be.
    pub subperiods: Vec<usize>,
}

impl Sequence {
    /// `divisors` are the primes that divide both numbers.
    pub(super) fn new(
        period: usize,
        forwards: usize,
        divisors: impl Iterator<Item = usize>,
    ) -> Self {
        debug_assert!((1..period).contains(&forwards));
        let ties = crate::object::cycle::gcd(period as u64, forwards as u64) as usize;
        let mut sequence = Self {
            period,
            forwards,
            ties,
            ready: vec![Vec::new(); period],
            subperiods: divisors.map(|q| ties / q).collect(),
        };
        for t in 2 * period..3 * period {
            let index = sequence.index(0, t);
            let next = sequence.index(0, t + 1) - index;
            let earlier = [1, 2].map(|back| index - sequence.index(0, t - back));
            // It needs the row of the generation before, and the row above in the next generation.
            let ahead = earlier[0].min(period - next);
            let neighbours = Neighbours {
                ahead,
                next,
                earlier,
            };
            sequence.ready[(index - ahead) % period].push(neighbours);
        }
        sequence
    }

    /// The index of row `y` of generation `t`, counted from row 0 of generation 0.
    pub(super) fn index(&self, y: usize, t: usize) -> usize {
        y * self.period + t * self.forwards + t % self.period / (self.period / self.ties)
    }

    /// Where a walk starts. The empty rows before it are only there to be looked back on.
    pub(super) fn start(&self) -> usize {
        3 * self.period
    }

    /// Where row 0 of generation 0 is. The empty rows up to it are chosen like any others, which
    /// sets up the lookahead.
    pub(super) fn origin(&self) -> usize {
        5 * self.period
    }

    /// How many rows make a state.
    pub(super) fn window(&self) -> usize {
        2 * self.period
    }
}
