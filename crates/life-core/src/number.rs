//! Integers of any size, for populations, generations and coordinates.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Add;
use std::str::FromStr;

use num_bigint::{BigInt, BigUint, Sign};

/// The most digits that a number read from text may stand for.
const MAX_DIGITS: usize = 10_000;

/// `Big` holds only what `Small` cannot, so that equal values have equal forms.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Repr<S, B> {
    Small(S),
    Big(Box<B>),
}

/// A whole number from zero up, of any size: a population, a generation or a length.
///
/// It allocates only past 64 bits. It is printed in decimal, and read, up to 10,000 digits, in
/// decimal (`1000`, `1,000`, `1_000`), with an exponent (`1e9`, `2.5e6`) or as a power (`2^40`).
///
/// ```
/// # use life_core::Count;
/// let far: Count = "2^64".parse()?;
/// assert_eq!(far.to_u64(), None);
/// assert_eq!(far.checked_sub(&Count::from(1)), Some(Count::from(u64::MAX)));
/// assert_eq!(far.to_string(), "18446744073709551616");
/// # Ok::<(), life_core::NumberError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(Repr<u64, BigUint>);

impl Count {
    /// Zero.
    pub const ZERO: Self = Self(Repr::Small(0));

    /// Two to the given power. Takes `exponent` bits of memory.
    ///
    /// ```
    /// # use life_core::Count;
    /// assert_eq!(Count::power_of_two(10), 1024);
    /// ```
    pub fn power_of_two(exponent: u32) -> Self {
        match 1_u64.checked_shl(exponent) {
            Some(small) => small.into(),
            None => Self::from_big(BigUint::from(1_u8) << exponent),
        }
    }

    /// Whether this is zero.
    ///
    /// ```
    /// # use life_core::Count;
    /// assert!(Count::ZERO.is_zero());
    /// ```
    pub fn is_zero(&self) -> bool {
        *self == 0
    }

    /// The value, if it fits in 64 bits.
    ///
    /// ```
    /// # use life_core::Count;
    /// assert_eq!(Count::power_of_two(64).to_u64(), None);
    /// ```
    pub fn to_u64(&self) -> Option<u64> {
        match self.0 {
            Repr::Small(small) => Some(small),
            Repr::Big(_) => None,
        }
    }

    /// The value, rounded; infinity from 2^1024 up.
    ///
    /// ```
    /// # use life_core::Count;
    /// assert_eq!(Count::power_of_two(100).to_f64(), 2_f64.powi(100));
    /// ```
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Small(small) => *small as f64,
            Repr::Big(big) => rounded(big),
        }
    }

    /// The value for a caption: in at most 13 digits, or else rounded.
    ///
    /// ```
    /// # use life_core::Count;
    /// assert_eq!([10, 64].map(|bits| Count::power_of_two(bits).brief()), ["1024", "1.84e19"]);
    /// ```
    pub fn brief(&self) -> String {
        let digits = self.to_string();
        match self.to_f64() {
            _ if digits.len() <= 13 => digits,
            rounded if rounded.is_finite() => format!("{rounded:.2e}"),
            _ => format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
        }
    }

    /// `self - other`, unless that is negative.
    ///
    /// ```
    /// # use life_core::Count;
    /// assert_eq!(Count::from(2).checked_sub(&Count::from(3)), None);
    /// ```
    pub fn checked_sub(&self, other: &Self) -> Option<Self> {
        match (&self.0, &other.0) {
            (Repr::Small(a), Repr::Small(b)) => a.checked_sub(*b).map(Self::from),
            _ => (self >= other).then(|| Self::from_big(self.to_big() - other.to_big())),
        }
    }

    pub(crate) fn from_big(big: BigUint) -> Self {
        u64::try_from(&big).map_or_else(|_| Self(Repr::Big(Box::new(big))), Self::from)
    }

    pub(crate) fn to_big(&self) -> BigUint {
        match &self.0 {
            Repr::Small(small) => (*small).into(),
            Repr::Big(big) => (**big).clone(),
        }
    }
}

fn rounded(big: &BigUint) -> f64 {
    let digits = big.iter_u64_digits().rev();
    digits.fold(0.0, |high, low| high * (1_u128 << 64) as f64 + low as f64)
}

impl Default for Count {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<u64> for Count {
    fn from(value: u64) -> Self {
        Self(Repr::Small(value))
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

/// ```
/// # use life_core::Count;
/// assert!(Count::from(5) < 6 && Count::power_of_two(64) > u64::MAX);
/// ```
impl PartialOrd<u64> for Count {
    fn partial_cmp(&self, other: &u64) -> Option<Ordering> {
        Some(self.cmp(&Self::from(*other)))
    }
}

impl Add for &Count {
    type Output = Count;

    #[inline]
    fn add(self, other: Self) -> Count {
        let small = self.to_u64().zip(other.to_u64());
        match small.and_then(|(a, b)| a.checked_add(b)) {
            Some(sum) => sum.into(),
            None => Count::from_big(self.to_big() + other.to_big()),
        }
    }
}

impl FromStr for Count {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let text = text.trim();
        let power = |base: BigUint, exponent: &str| {
            let exponent = decimal(exponent.trim())?;
            let exponent = u32::try_from(exponent).map_err(|_| NumberError::TooLarge)?;
            // A digit is worth less than four bits, so this refuses nothing that is allowed.
            let bits = base.bits().saturating_sub(1) * u64::from(exponent);
            if bits > 4 * MAX_DIGITS as u64 {
                return Err(NumberError::TooLarge);
            }
            Ok(base.pow(exponent))
        };
        let value = if let Some((base, exponent)) = text.split_once('^') {
            power(decimal(base.trim())?, exponent)?
        } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
            let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let exponent = exponent.strip_prefix('+').unwrap_or(exponent);
            let scaled = decimal(&[whole, fraction].concat())? * power(10_u8.into(), exponent)?;
            let divisor = BigUint::from(10_u8).pow(fraction.len() as u32);
            if !fraction.bytes().all(|b| b.is_ascii_digit()) || &scaled % &divisor != BigUint::ZERO
            {
                return Err(NumberError::Invalid);
            }
            scaled / divisor
        } else {
            decimal(text)?
        };
        if value.bits() > 3 * MAX_DIGITS as u64
            && value >= BigUint::from(10_u8).pow(MAX_DIGITS as u32)
        {
            return Err(NumberError::TooLarge);
        }
        Ok(Self::from_big(value))
    }
}

/// Reads digits. Commas must mark thousands, since `1,5` is a fraction to half the world.
fn decimal(text: &str) -> Result<BigUint, NumberError> {
    let digits: Vec<u8> = text.bytes().filter(|b| !b",_".contains(b)).collect();
    let grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    let begins = text.starts_with(|c: char| c.is_ascii_digit());
    if !begins || !grouped || !digits.iter().all(u8::is_ascii_digit) {
        return Err(NumberError::Invalid);
    }
    if digits.len() > MAX_DIGITS {
        return Err(NumberError::TooLarge);
    }
    BigUint::parse_bytes(&digits, 10).ok_or(NumberError::Invalid)
}

/// A signed whole number of any size: the place of a pattern's edge.
///
/// It allocates only past 64 bits, and is read like a [`Count`] with an optional sign.
///
/// ```
/// # use life_core::Coordinate;
/// assert_eq!("-1e3".parse::<Coordinate>()?.to_i64(), Some(-1000));
/// assert!("-2^70".parse::<Coordinate>()? < Coordinate::from(i64::MIN));
/// # Ok::<(), life_core::NumberError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Coordinate(Repr<i64, BigInt>);

impl Coordinate {
    /// The value, if it fits in 64 bits.
    ///
    /// ```
    /// # use life_core::Coordinate;
    /// assert_eq!(Coordinate::from(-3).to_i64(), Some(-3));
    /// ```
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(small) => Some(small),
            Repr::Big(_) => None,
        }
    }

    /// The value, rounded; infinite from 2^1024 up.
    ///
    /// ```
    /// # use life_core::Coordinate;
    /// assert_eq!(Coordinate::from(-3).to_f64(), -3.0);
    /// ```
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Small(small) => *small as f64,
            Repr::Big(big) if big.sign() == Sign::Minus => -rounded(big.magnitude()),
            Repr::Big(big) => rounded(big.magnitude()),
        }
    }

    pub(crate) fn from_big(big: BigInt) -> Self {
        i64::try_from(&big).map_or_else(|_| Self(Repr::Big(Box::new(big))), Self::from)
    }

    pub(crate) fn to_big(&self) -> BigInt {
        match &self.0 {
            Repr::Small(small) => (*small).into(),
            Repr::Big(big) => (**big).clone(),
        }
    }
}

impl From<i64> for Coordinate {
    fn from(value: i64) -> Self {
        Self(Repr::Small(value))
    }
}

impl PartialEq<i64> for Coordinate {
    fn eq(&self, other: &i64) -> bool {
        self.to_i64() == Some(*other)
    }
}

impl Ord for Coordinate {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Small(a), Repr::Small(b)) => a.cmp(b),
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Coordinate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// ```
/// # use life_core::Coordinate;
/// assert!("-2^70".parse::<Coordinate>()? < -1);
/// # Ok::<(), life_core::NumberError>(())
/// ```
impl PartialOrd<i64> for Coordinate {
    fn partial_cmp(&self, other: &i64) -> Option<Ordering> {
        Some(self.cmp(&Self::from(*other)))
    }
}

impl FromStr for Coordinate {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let text = text.trim();
        let (sign, digits) = match text.strip_prefix('-') {
            Some(digits) => (Sign::Minus, digits),
            None => (Sign::Plus, text.strip_prefix('+').unwrap_or(text)),
        };
        let magnitude = digits.parse::<Count>()?.to_big();
        Ok(Self::from_big(BigInt::from_biguint(sign, magnitude)))
    }
}

macro_rules! print_in_decimal {
    ($($format:ident for $number:ty),*) => {$(
        impl fmt::$format for $number {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match &self.0 {
                    Repr::Small(small) => fmt::Display::fmt(small, f),
                    Repr::Big(big) => fmt::Display::fmt(big, f),
                }
            }
        }
    )*};
}

print_in_decimal!(Display for Count, Debug for Count, Display for Coordinate, Debug for Coordinate);

/// Why a text is not a [`Count`] or a [`Coordinate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NumberError {
    /// It is not a whole number.
    #[error("expected a whole number, such as 1000, 1e9 or 2^40")]
    Invalid,
    /// It stands for more than 10,000 digits.
    #[error("the number is past the limit of {MAX_DIGITS} digits")]
    TooLarge,
}
