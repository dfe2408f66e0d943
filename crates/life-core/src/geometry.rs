//! Cells and rectangles. `x` grows to the right and `y` downwards.

use num_bigint::BigInt;

use crate::number::{Coordinate, Count};

/// A cell that is not dead.
///
/// ```
/// # use life_core::Cell;
/// assert_eq!(Cell::from((2, 3)), Cell { x: 2, y: 3, state: 1 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// The column, growing to the right.
    pub x: i64,
    /// The row, growing downwards.
    pub y: i64,
    /// 1 for alive; higher for a dying cell or another colour.
    pub state: u8,
}

impl From<(i64, i64)> for Cell {
    fn from((x, y): (i64, i64)) -> Self {
        Self { x, y, state: 1 }
    }
}

/// A rectangle of cells that 64 bits can address.
///
/// ```
/// # use life_core::Rect;
/// let rect = Rect::new(-1, -1, 3, 3);
/// assert!(rect.contains(1, 1) && !rect.contains(2, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl Rect {
    /// The rectangle whose top-left cell is (`x`, `y`). It may be empty.
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The leftmost column.
    pub const fn x(&self) -> i64 {
        self.x
    }

    /// The top row.
    pub const fn y(&self) -> i64 {
        self.y
    }

    /// The number of columns.
    pub const fn width(&self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub const fn height(&self) -> u64 {
        self.height
    }

    /// Whether the cell (`x`, `y`) is inside.
    ///
    /// ```
    /// assert!(life_core::Rect::new(0, 0, 2, 2).contains(1, 1));
    /// ```
    pub const fn contains(&self, x: i64, y: i64) -> bool {
        x >= self.x
            && x.abs_diff(self.x) < self.width
            && y >= self.y
            && y.abs_diff(self.y) < self.height
    }
}

/// The smallest rectangle round some cells. It is never empty, and may be of any size.
///
/// ```
/// # use life_core::{Pattern, Rect};
/// let bounds = "b2o$2o$bo!".parse::<Pattern>()?.bounds().expect("it has cells");
/// assert_eq!(bounds.to_rect(), Some(Rect::new(0, 0, 3, 3)));
/// # Ok::<(), life_core::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bounds {
    x: Coordinate,
    y: Coordinate,
    width: Count,
    height: Count,
}

impl Bounds {
    /// The leftmost column.
    pub fn x(&self) -> &Coordinate {
        &self.x
    }

    /// The top row.
    pub fn y(&self) -> &Coordinate {
        &self.y
    }

    /// The number of columns.
    pub fn width(&self) -> &Count {
        &self.width
    }

    /// The number of rows.
    pub fn height(&self) -> &Count {
        &self.height
    }

    /// The same rectangle, if 64 bits hold its size and address all of its cells.
    ///
    /// ```
    /// let far: life_core::Pattern = "#CXRLE Pos=18446744073709551616,0\no!".parse()?;
    /// assert_eq!(far.bounds().and_then(|bounds| bounds.to_rect()), None);
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    pub fn to_rect(&self) -> Option<Rect> {
        let x = self.x.to_i64()?;
        let y = self.y.to_i64()?;
        let width = self.width.to_u64()?;
        let height = self.height.to_u64()?;
        x.checked_add_unsigned(width - 1)?;
        y.checked_add_unsigned(height - 1)?;
        Some(Rect::new(x, y, width, height))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn new(x: Coordinate, y: Coordinate, width: Count, height: Count) -> Option<Self> {
        (!width.is_zero() && !height.is_zero()).then_some(Self {
            x,
            y,
            width,
            height,
        })
    }

    /// As [`from_corners`](Self::from_corners), with no allocation unless a side is 2^64 long.
    pub(crate) fn from_near_corners([left, top, right, bottom]: [i64; 4]) -> Self {
        let length = |from: i64, to: i64| &Count::from(to.abs_diff(from)) + &Count::from(1);
        Self {
            x: left.into(),
            y: top.into(),
            width: length(left, right),
            height: length(top, bottom),
        }
    }

    /// Both corners are inside.
    pub(crate) fn from_corners(left: BigInt, top: BigInt, right: BigInt, bottom: BigInt) -> Self {
        let length = |from: &BigInt, to: BigInt| Count::from_big((to - from).magnitude() + 1_u8);
        Self {
            width: length(&left, right),
            height: length(&top, bottom),
            x: Coordinate::from_big(left),
            y: Coordinate::from_big(top),
        }
    }

    /// The left, top, right and bottom cells' coordinates.
    pub(crate) fn corners(&self) -> [BigInt; 4] {
        let left = self.x.to_big();
        let top = self.y.to_big();
        let right = &left + BigInt::from(self.width.to_big()) - 1;
        let bottom = &top + BigInt::from(self.height.to_big()) - 1;
        [left, top, right, bottom]
    }
}
