//! The text file in which a period search is saved.

use std::fmt;

use super::period_search::{PeriodOptions, PeriodSearch};
use super::table::GrundyTable;
use crate::outcome::Convention;
use crate::reader::{Reader, VERSION};
use crate::rule::Rule;
use crate::text::{ParseError, ParseErrorKind};

const MAGIC: &str = "parlour-period";
const PER_LINE: u64 = 32;
/// About the most options that reading looks at.
const MAX_CHECKED: u64 = 50_000_000;

/// FNV-1a, a number at a time, which starts from the game's text.
struct Checksum(u64);

impl Checksum {
    fn new(game: &str) -> Self {
        let mut sum = Self(0xcbf2_9ce4_8422_2325);
        for byte in game.bytes() {
            sum.add(byte.into());
        }
        sum
    }

    fn add(&mut self, number: u64) {
        self.0 = (self.0 ^ number).wrapping_mul(0x100_0000_01b3);
    }
}

/// Writes the file that [`PeriodSearch::resume`] reads.
impl fmt::Display for PeriodSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self
            .game()
            .clone()
            .with_convention(Convention::Normal)
            .to_string();
        let values = self.values().take(self.heaps() as usize);
        let width = format!("{:x}", values.clone().max().unwrap_or(0)).len();
        write!(f, "{MAGIC} {VERSION}\ngame {game}\nwidth {width}\nvalues")?;
        let mut sum = Checksum::new(&game);
        for (heap, value) in (0..).zip(values) {
            write!(
                f,
                "{}{value:0width$x}",
                if heap % PER_LINE == 0 { "\n" } else { "" }
            )?;
            sum.add(value);
        }
        writeln!(f, "\nsum {:016x}", sum.0)
    }
}

impl PeriodSearch {
    /// Goes on from the text that `Display` wrote.
    ///
    /// To prove the values again would cost as much as to find them. So reading checks their sum,
    /// which finds accidental damage, and holds a sample of heaps to the mex rule.
    ///
    /// # Errors
    ///
    /// If the text is no such file, is damaged, or passes the memory limit.
    ///
    /// ```
    /// # use pearls_core::{PeriodOptions, PeriodSearch};
    /// let mut search = PeriodSearch::new(&"kayles".parse()?, PeriodOptions::new().up_to(100));
    /// search.run(PeriodSearch::FRAME_BUDGET)?;
    /// let mut search = PeriodSearch::resume(&search.to_string(), PeriodOptions::new())?;
    /// assert_eq!(search.heaps(), 101);
    /// assert!(search.run(PeriodSearch::FRAME_BUDGET)?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume(text: &str, options: PeriodOptions) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        reader.header(
            MAGIC,
            "a saved period search, which opens with `parlour-period 1`",
        )?;
        reader.key("game", "`game`")?;
        let game = reader.game()?.with_convention(Convention::Normal);
        reader.key("width", "`width`")?;
        let width = reader.number(1, 6)?;
        reader.key("values", "`values`")?;
        let damaged = |at: Reader<'_>, why| at.error(ParseErrorKind::Damaged(why));
        let start = reader;
        let limit = options.memory_limit;
        let mut search = Self::new(&game, options);
        let mut sum = Checksum::new(&game.to_string());
        while let token = reader.token()
            && !token.eq_ignore_ascii_case("sum")
        {
            let is_values = token.bytes().all(|byte| byte.is_ascii_hexdigit())
                && !token.is_empty()
                && token.len().is_multiple_of(width);
            let Some(table) = search.table.as_mut().filter(|_| is_values) else {
                return Err(reader.unexpected("whole values in hexadecimal, or `sum`"));
            };
            for digits in token.as_bytes().chunks(width) {
                let digits = digits
                    .iter()
                    .filter_map(|&digit| char::from(digit).to_digit(16));
                let value = digits.fold(0, |value, digit| value * 16 + digit);
                // No code's values grow nearly so fast, and the tables grow with the largest.
                if u64::from(value) > 4 * table.len() {
                    return Err(damaged(reader, "a value is too large for its heap"));
                }
                sum.add(value.into());
                table
                    .push(value)
                    .map_err(|_| reader.error(ParseErrorKind::Memory(limit)))?;
            }
            reader.skip();
        }
        reader.skip();
        if u64::from_str_radix(reader.token(), 16) != Ok(sum.0) {
            return Err(damaged(
                reader,
                "the game and the values do not have this sum",
            ));
        }
        reader.skip();
        if !reader.token().is_empty() {
            return Err(reader.unexpected("nothing after the sum"));
        }
        if search
            .table
            .as_ref()
            .is_none_or(|table| sample_holds(&game.rule, table))
        {
            Ok(search)
        } else {
            Err(damaged(start, "these are not the values of the game"))
        }
    }
}

/// Whether the first heaps, and ever sparser ones up to the last, are the mex of their options.
fn sample_holds(rule: &Rule, table: &GrundyTable) -> bool {
    let mut heap = 0;
    let mut work = 0;
    while heap < table.len() && work < MAX_CHECKED {
        let value = |heap: u64| table.get(heap).unwrap_or(0) as usize;
        let mut seen = vec![false; value(heap) + 1];
        rule.for_each_option(heap, |parts| {
            if let Some(seen) = seen.get_mut(parts.iter().fold(0, |xor, &part| xor ^ value(part))) {
                *seen = true;
            }
            work += 1;
        });
        if seen.iter().position(|&seen| !seen) != Some(value(heap)) {
            return false;
        }
        // From heap 64 on, each step skips a quarter, but never the last heap.
        let skipped = (heap / 64 * 16).min(table.len().saturating_sub(heap + 2));
        heap += skipped + 1;
    }
    true
}
