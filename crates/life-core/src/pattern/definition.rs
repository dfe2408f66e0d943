//! The pattern itself: cells with their rule, generation, name and comments.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::body::Body;
use super::cells::Cells;
use super::combine::{self, Combination};
use super::error::PatternError;
use super::frame::Frame;
use super::key::PatternKey;
use super::orientation::Reflection;
use super::states::States;
use super::{orient, soup};
use crate::geometry::{Bounds, Cell, Rect};
use crate::number::Count;
use crate::rule::{LinearMap, Rule};

/// The most cells in a soup, and the most rows times 64.
const MAX_SOUP: u64 = 1 << 30;

/// A fixed set of cells, with their rule, generation, name and comments. Cheap to clone.
///
/// A pattern is read from text with `parse`, or from a file's bytes with
/// [`PatternFile`](crate::PatternFile). One that comes as a quadtree stays one, so it may have more
/// cells than any memory could list; the costs below are then in nodes, not cells.
///
/// A pattern that has no position of its own starts at (0, 0) on the open plane, and is centred on
/// a bounded grid. Moving, turning, cropping or combining it fixes its position.
///
/// Two patterns are equal when their cells, rule, generation, name and comments are; their
/// [`key`](Self::key)s, when their cells are. `|`, `&`, `-` and `^` treat them as sets of cells.
///
/// ```
/// # use life_core::Pattern;
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let pair = &glider | glider.rotate(2).translate(20, 20);
/// assert_eq!(pair.population(), 10);
/// assert_eq!(pair.get(19, 20), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Pattern {
    /// No state is above the rule's highest.
    pub(super) body: Body,
    pub(super) rule: Rule,
    pub(super) generation: Count,
    /// The stated size of a pattern that has no position.
    pub(super) frame: Option<Frame>,
    pub(super) name: Option<Arc<str>>,
    pub(super) comments: Arc<[String]>,
}

impl Pattern {
    /// Makes a pattern from cells, or from `(x, y)` pairs, in any order.
    ///
    /// Of two cells at one place the later counts. A state that the rule lacks becomes its highest.
    /// Cells outside a bounded grid are kept: running or saving the pattern puts them
    /// [on it](Self::on_grid).
    ///
    /// ```
    /// # use life_core::{Pattern, Rule};
    /// let blinker = Pattern::from_cells(Rule::default(), [(-1, 0), (0, 0), (1, 0)]);
    /// assert_eq!(blinker.population(), 3);
    /// ```
    pub fn from_cells(rule: Rule, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self::from_body(
            Body::from_cells(cells.into_iter().map(Into::into)),
            rule,
            None,
        )
    }

    /// Fills a rectangle at random: each cell is alive with the chance `density`, rounded to a
    /// multiple of 2^-16, and takes any of the rule's [colours](Rule::colours).
    ///
    /// A seed gives the same soup on every platform and in every release. The soup has no position.
    ///
    /// # Errors
    ///
    /// If `density` is not from 0 to 1, or the rectangle has more than 2^30 cells, each row being
    /// rounded up to a multiple of 64.
    ///
    /// ```
    /// # use life_core::{Pattern, Rect};
    /// let soup = Pattern::soup("B3/S23:T64,64".parse()?, 64, 64, 0.5, 7)?;
    /// assert_eq!(soup.bounds().and_then(|b| b.to_rect()), Some(Rect::new(-32, -32, 64, 64)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn soup(
        rule: Rule,
        width: u32,
        height: u32,
        density: f64,
        seed: u64,
    ) -> Result<Self, PatternError> {
        if !(0.0..=1.0).contains(&density) {
            return Err(PatternError::Density);
        }
        let frame = Frame {
            width: width.into(),
            height: height.into(),
        };
        if frame.width.next_multiple_of(64) * frame.height > MAX_SOUP {
            return Err(PatternError::SoupTooLarge);
        }
        let body = soup::soup(width, height, density, rule.colours(), seed);
        let (x, y) = frame.corner(&rule);
        Ok(Self::from_body(body.shift(x, y), rule, Some(frame)))
    }

    /// The rule, with its grid.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The same cells under another rule and its grid. A pattern with no position is placed anew.
    ///
    /// Live cells stay alive and dead ones dead, though the two rules may number them differently:
    ///
    /// - A colour that the new rule lacks becomes its last colour.
    /// - A dying cell goes on dying if the new rule has dying cells, and is otherwise left out.
    /// - Under a rule without them, the marks of History and Super are dropped.
    /// - The states of a rule file have no known meaning. They keep their numbers, or become the
    ///   new rule's highest.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let blinker = "3o!".parse::<Pattern>()?.with_rule("B36/S23:T9,9".parse()?);
    /// assert_eq!(blinker.get(-1, 0), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        if let Some(frame) = self.frame {
            let from = frame.corner(&self.rule);
            let to = frame.corner(&rule);
            self.body = self.body.shift(to.0 - from.0, to.1 - from.1);
        }
        Self {
            body: self.body_under(&rule),
            rule,
            ..self
        }
    }

    /// The cells in the states of another rule.
    fn body_under(&self, rule: &Rule) -> Body {
        let converted = States::of(&self.rule).convert(&self.body, States::of(rule));
        converted.unwrap_or_else(|| self.body.clone())
    }

    /// The generation that the cells are at.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// The same cells, said to be at another generation.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let later = "3o!".parse::<Pattern>()?.with_generation(7.into());
    /// assert_eq!(*later.generation(), 7);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    #[must_use]
    pub fn with_generation(self, generation: Count) -> Self {
        Self { generation, ..self }
    }

    /// The name, if it has one. It is one line, and may hold any other character that a file did.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Names the pattern. Line breaks become spaces, and a blank name is no name.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert_eq!(Pattern::default().with_name(" Void\n").name(), Some("Void"));
    /// ```
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        let name = name.trim().replace(['\r', '\n'], " ");
        Self {
            name: (!name.is_empty()).then(|| name.into()),
            ..self
        }
    }

    /// The lines of comment, without their format's marks.
    pub fn comments(&self) -> impl ExactSizeIterator<Item = &str> {
        self.comments.iter().map(String::as_str)
    }

    /// Replaces the comments. Each is split at its line breaks, and loses its trailing spaces.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert!(Pattern::default().with_comments(["a\nb"]).comments().eq(["a", "b"]));
    /// ```
    #[must_use]
    pub fn with_comments(self, comments: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut lines = Vec::new();
        for comment in comments {
            let split = comment
                .as_ref()
                .split('\n')
                .flat_map(|line| line.trim_end().split('\r'));
            lines.extend(split.map(|line| line.trim_end().to_owned()));
        }
        Self {
            comments: lines.into(),
            ..self
        }
    }

    /// Whether every cell is dead. Takes constant time.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert!("3b!".parse::<Pattern>()?.is_empty());
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn is_empty(&self) -> bool {
        self.body.is_empty()
    }

    /// The number of cells that are not dead. Takes one pass over the pattern.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert_eq!("bo$2bo$3o!".parse::<Pattern>()?.population(), 5);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn population(&self) -> Count {
        self.body.population()
    }

    /// The smallest rectangle round the cells, if there are any. Takes one pass over the pattern.
    ///
    /// ```
    /// # use life_core::{Pattern, Rect};
    /// let bounds = "$2b3o!".parse::<Pattern>()?.bounds();
    /// assert_eq!(bounds.and_then(|b| b.to_rect()), Some(Rect::new(2, 1, 3, 1)));
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn bounds(&self) -> Option<Bounds> {
        self.body.bounds()
    }

    /// The state of a cell; 0 is dead. Takes logarithmic time.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let pair: Pattern = "obo!".parse()?;
    /// assert_eq!((pair.get(1, 0), pair.get(2, 0)), (0, 1));
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.body.get(x, y)
    }

    /// The cells that are not dead, lazily, row by row from the top left. Those beyond 64-bit
    /// coordinates are left out.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let pair: Pattern = "bo$o!".parse()?;
    /// assert!(pair.cells().map(|cell| (cell.x, cell.y)).eq([(1, 0), (0, 1)]));
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn cells(&self) -> Cells {
        Cells::new(self.body.clone())
    }

    /// Keeps only the cells inside `rect`, where they are. Takes one pass over the pattern.
    ///
    /// ```
    /// # use life_core::{Pattern, Rect};
    /// assert_eq!("9o!".parse::<Pattern>()?.crop(Rect::new(7, 0, 5, 5)).population(), 2);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    #[must_use]
    pub fn crop(&self, rect: Rect) -> Self {
        let span = |from: i64, length: u64| {
            Some(from..=from.saturating_add_unsigned(length.checked_sub(1)?))
        };
        let spans = span(rect.x(), rect.width()).zip(span(rect.y(), rect.height()));
        match spans {
            Some((columns, rows)) => self.with_body(self.body.crop(columns, rows)),
            None => self.with_body(Body::default()),
        }
    }

    /// Moves the cells right by `dx` and down by `dy`. Takes one pass over the pattern.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert_eq!("o!".parse::<Pattern>()?.translate(5, -2).get(5, -2), 1);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    #[must_use]
    pub fn translate(&self, dx: i64, dy: i64) -> Self {
        self.with_body(self.body.shift(dx, dy))
    }

    /// Turns the cells clockwise about (0, 0); one quarter turn takes (x, y) to (-y, x).
    ///
    /// The rule is not turned with them. Takes a few passes over the pattern.
    ///
    /// ```
    /// # use life_core::Pattern;
    /// assert_eq!("2bo!".parse::<Pattern>()?.rotate(1).get(0, 2), 1);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    #[must_use]
    pub fn rotate(&self, quarter_turns: i32) -> Self {
        let turn = LinearMap::SQUARE[quarter_turns.rem_euclid(4) as usize];
        self.with_body(orient::square(&self.body, turn))
    }

    /// Mirrors the cells, but not the rule. Takes a few passes over the pattern.
    ///
    /// ```
    /// # use life_core::pattern::{Pattern, Reflection};
    /// assert_eq!("2bo!".parse::<Pattern>()?.reflect(Reflection::LeftRight).get(-2, 0), 1);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    #[must_use]
    pub fn reflect(&self, reflection: Reflection) -> Self {
        self.with_body(orient::square(&self.body, reflection.map()))
    }

    /// Lays `other` over this pattern, whose rule, generation, name and comments are kept.
    ///
    /// Takes time in proportion to the pairs of squares that meet, each pair counted once.
    ///
    /// # Errors
    ///
    /// If the two together are more than 2^512 cells wide or high.
    ///
    /// ```
    /// # use life_core::pattern::{Combination, Pattern};
    /// let row: Pattern = "3o!".parse()?;
    /// let ends: Pattern = "obo!".parse()?;
    /// assert_eq!(row.combine(&ends, Combination::Difference)?.population(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn combine(&self, other: &Self, how: Combination) -> Result<Self, PatternError> {
        let other = other.body_under(&self.rule);
        let body = combine::combine(&self.body, &other, how).ok_or(PatternError::TooWide)?;
        Ok(self.with_body(body))
    }

    /// A key that is equal for patterns with the same cells in the same places. To pass over the
    /// place, take the key of [`at_origin`](Self::at_origin); and the orientation too, of
    /// [`canonical`](Self::canonical).
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let blinker: Pattern = "3o!".parse()?;
    /// let later = blinker.advanced(2)?;
    /// assert!(later != blinker && later.key() == blinker.key());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn key(&self) -> PatternKey {
        PatternKey(self.body.clone())
    }

    /// With a frame, `body` already lies where that frame goes on the rule's grid.
    pub(crate) fn from_body(body: Body, rule: Rule, frame: Option<Frame>) -> Self {
        let body = body.clamp_states((rule.states() - 1) as u8);
        Self {
            body,
            rule,
            frame,
            generation: Count::ZERO,
            name: None,
            comments: Arc::default(),
        }
    }

    pub(crate) fn body(&self) -> &Body {
        &self.body
    }

    /// `None` if the pattern has a position.
    pub(crate) fn frame(&self) -> Option<Frame> {
        self.frame
    }

    /// The same labels with other cells, which have a position and no state that the rule lacks.
    pub(crate) fn with_body(&self, body: Body) -> Self {
        self.evolved(body, self.rule.clone(), self.generation.clone())
    }

    /// The same name and comments with other, positioned, cells.
    pub(crate) fn evolved(&self, body: Body, rule: Rule, generation: Count) -> Self {
        Self {
            body,
            rule,
            generation,
            frame: None,
            name: self.name.clone(),
            comments: Arc::clone(&self.comments),
        }
    }

    fn labels(&self) -> impl Eq + Hash {
        (&self.rule, &self.generation, &self.name, &self.comments)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.labels() == other.labels() && combine::same_cells(&self.body, &other.body)
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.labels(), self.key()).hash(state);
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("name", &self.name)
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
