//! Which cells count as a cell's neighbours.

/// The shape that a rule's cells stand for, and so how a picture should draw them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tiling {
    /// The plain grid.
    Squares,
    /// Each row lies half a cell to the left of the one above.
    Hexagons,
    /// They point down and up by turns, along a row and along a column. Each is two columns wide.
    /// [`Rule::points_up`](crate::Rule::points_up) tells which is which.
    Triangles,
}

/// Which of the cells round a cell count as its neighbours, within the rule's range `r`.
///
/// Offsets are (x, y), with y down. The shapes from `Circular` on belong to Larger than Life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// The whole square: eight cells at range 1.
    Moore,
    /// |x - y| ≤ r. At range 1 it is all but the north-east and the south-west, which makes a
    /// sheared grid of hexagons.
    Hexagonal,
    /// |x| + |y| ≤ r: at range 1, the four that share an edge with the cell.
    VonNeumann,
    /// West and east.
    OneDimensional,
    /// x² + y² ≤ r² + r.
    Circular,
    /// x² + y² ≤ r².
    Euclidean,
    /// x + y is odd.
    Checkerboard,
    /// x + y is even.
    AlignedCheckerboard,
    /// The two axes.
    Cross,
    /// The two diagonals.
    Saltire,
    /// The axes and the diagonals.
    Star,
    /// |x| = 1 or |y| = 1.
    Hash,
    /// The three axes of the hexagonal grid: x = 0, y = 0 and x = y.
    Asterisk,
    /// Three arms on the hexagonal grid: north, west and south-east.
    Tripod,
    /// Round a triangle that points down, those that r / 2 steps from corner to corner reach: twelve
    /// for r = 2. Round one that points up it is upside down. A rule's text gives r / 2 as its range.
    Triangular,
    /// The whole square, where a cell weighs (r + 1 - |x|) (r + 1 - |y|).
    Gaussian,
    /// The whole square, where the rule lists each cell's [weight](crate::Rule::weight), which may
    /// be 0. Custom neighbourhoods are of this kind too.
    Weighted(Tiling),
}

impl Neighbourhood {
    /// Whether the cell at an offset is a neighbour at this range. A cell is not its own.
    ///
    /// ```
    /// # use life_core::Neighbourhood;
    /// assert!(Neighbourhood::VonNeumann.contains(3, -1, 2));
    /// assert!(!Neighbourhood::VonNeumann.contains(3, 2, 2));
    /// ```
    pub fn contains(self, range: u32, dx: i32, dy: i32) -> bool {
        let r = i128::from(range);
        let x = i128::from(dx);
        let y = i128::from(dy);
        let axis = x == 0 || y == 0;
        let diagonal = x.abs() == y.abs();
        (1..=r).contains(&x.abs().max(y.abs()))
            && match self {
                Self::Moore | Self::Gaussian | Self::Weighted(_) => true,
                Self::Triangular => y.abs() <= r / 2 && x.abs() <= r / 2 * 2 - y.max(-y - 1),
                Self::Hexagonal => (x - y).abs() <= r,
                Self::VonNeumann => x.abs() + y.abs() <= r,
                Self::OneDimensional => y == 0,
                Self::Circular => x * x + y * y <= r * r + r,
                Self::Euclidean => x * x + y * y <= r * r,
                Self::Checkerboard => (x + y) % 2 != 0,
                Self::AlignedCheckerboard => (x + y) % 2 == 0,
                Self::Cross => axis,
                Self::Saltire => diagonal,
                Self::Star => axis || diagonal,
                Self::Hash => x.abs() == 1 || y.abs() == 1,
                Self::Asterisk => axis || x == y,
                Self::Tripod => (axis && x + y < 0) || (x == y && x > 0),
            }
    }

    /// Whether its cells stand for hexagons, so that a picture should shear the rows.
    ///
    /// ```
    /// # use life_core::Neighbourhood;
    /// assert!(Neighbourhood::Tripod.is_hexagonal() && !Neighbourhood::Star.is_hexagonal());
    /// ```
    pub fn is_hexagonal(self) -> bool {
        self.tiling() == Tiling::Hexagons
    }

    /// The shape that its cells stand for.
    pub fn tiling(self) -> Tiling {
        match self {
            Self::Hexagonal | Self::Asterisk | Self::Tripod => Tiling::Hexagons,
            Self::Triangular => Tiling::Triangles,
            Self::Weighted(tiling) => tiling,
            _ => Tiling::Squares,
        }
    }

    /// The neighbourhood of the 3 x 3 table that holds its rules: the only three that have notations.
    pub(super) fn of_table(self) -> Self {
        match self {
            Self::Hexagonal | Self::VonNeumann => self,
            _ => Self::Moore,
        }
    }

    /// The neighbours' offsets, in reading order.
    pub(crate) fn offsets(self, range: u32) -> impl Iterator<Item = (i32, i32)> + Clone {
        square(range).filter(move |&(x, y)| self.contains(range, x, y))
    }

    /// The neighbours' bits in a 3 x 3 block. In octal a block reads as its rows, top first.
    pub(crate) fn mask(self) -> u16 {
        match self {
            Self::Moore => 0o757,
            Self::Hexagonal => 0o653,
            Self::VonNeumann => 0o252,
            _ => self.offsets(1).map(|(x, y)| 1 << (4 - x - 3 * y)).sum(),
        }
    }
}

/// All offsets within a range, (0, 0) included, in reading order.
pub(crate) fn square(range: u32) -> impl Iterator<Item = (i32, i32)> + Clone {
    let side = -(range as i32)..=range as i32;
    side.clone()
        .flat_map(move |y| side.clone().map(move |x| (x, y)))
}
