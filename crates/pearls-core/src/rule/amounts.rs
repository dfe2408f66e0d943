//! The endless subtraction sets that have names.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Amounts {
    Squares,
    Cubes,
    Primes,
    Fibonacci,
    PowersOfTwo,
}

/// Every Fibonacci number below 2^64, from 1, 2, 3 on.
const FIBONACCI: [u64; 92] = {
    let mut numbers = [1; 92];
    let mut at = 2;
    numbers[1] = 2;
    while at < numbers.len() {
        numbers[at] = numbers[at - 1] + numbers[at - 2];
        at += 1;
    }
    numbers
};

impl Amounts {
    pub(crate) const ALL: [Self; 5] = [
        Self::Squares,
        Self::Cubes,
        Self::Primes,
        Self::Fibonacci,
        Self::PowersOfTwo,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Squares => "squares",
            Self::Cubes => "cubes",
            Self::Primes => "primes",
            Self::Fibonacci => "fibonacci",
            Self::PowersOfTwo => "powers-of-2",
        }
    }

    /// The last place, from 1, at which [`at`](Self::at) may give an amount of at most `size`.
    pub(super) fn count_places(self, size: u64) -> u64 {
        match self {
            Self::Squares => size.isqrt(),
            Self::Cubes => cube_root(size),
            Self::Primes => size,
            Self::Fibonacci => FIBONACCI.partition_point(|&number| number <= size) as u64,
            Self::PowersOfTwo => (u64::BITS - size.leading_zeros()).into(),
        }
    }

    pub(super) fn at(self, place: u64) -> Option<u64> {
        match self {
            Self::Squares => Some(place * place),
            Self::Cubes => Some(place.pow(3)),
            Self::Primes => is_prime(place).then_some(place),
            Self::Fibonacci => Some(FIBONACCI[place as usize - 1]),
            Self::PowersOfTwo => Some(1 << (place - 1)),
        }
    }

    /// Every amount up to `last`, rising.
    pub(crate) fn up_to(self, last: u32) -> Vec<u32> {
        if self == Self::Primes {
            return primes_up_to(last);
        }
        let amounts = (1..self.count_places(last.into()) + 1).filter_map(|place| self.at(place));
        amounts.map(|amount| amount as u32).collect()
    }

    pub(super) fn contains(self, count: u64) -> bool {
        let last = self.count_places(count);
        last > 0 && self.at(last) == Some(count)
    }
}

/// Rounded down. The root of a number of 64 bits has at most 22.
fn cube_root(number: u64) -> u64 {
    let mut root: u64 = 0;
    for bit in (0..22).rev() {
        let larger = root | 1 << bit;
        if larger.checked_pow(3).is_some_and(|cube| cube <= number) {
            root = larger;
        }
    }
    root
}

/// The sieve of Eratosthenes, with a flag for each odd number.
fn primes_up_to(last: u32) -> Vec<u32> {
    if last < 2 {
        return Vec::new();
    }
    let mut primes = vec![2];
    let mut is_composite = vec![false; last.div_ceil(2) as usize];
    for odd in (3..=last).step_by(2) {
        if is_composite[odd as usize / 2] {
            continue;
        }
        primes.push(odd);
        if let Some(square) = odd.checked_mul(odd) {
            for multiple in (square as usize / 2..is_composite.len()).step_by(odd as usize) {
                is_composite[multiple] = true;
            }
        }
    }
    primes
}

/// The Miller-Rabin test, which these bases make exact below 2^64.
fn is_prime(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if n < 2 || BASES.iter().any(|&base| n.is_multiple_of(base)) {
        return BASES.contains(&n);
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    // The first four bases are exact below this number.
    let enough = if n < 3_215_031_751 { 4 } else { BASES.len() };
    BASES[..enough].iter().all(|&base| {
        let mut power = 1;
        for bit in (0..odd.ilog2() + 1).rev() {
            power = times(power, power);
            if odd >> bit & 1 == 1 {
                power = times(power, base);
            }
        }
        if power == 1 {
            return true;
        }
        for _ in 0..twos {
            if power == n - 1 {
                return true;
            }
            power = times(power, power);
        }
        false
    })
}
