//! The cross-section of a strip, and how a row of it is held as bits.

/// A bit for each free column. With a mirror, bit 0 is next to the axis, or on it.
pub(super) type Row = u16;

/// The most free columns that the tables can take: a half row's states must fit one word.
pub(super) const MAX_COLUMNS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mirror {
    /// Its axis is a column that stays dead.
    Gutter,
    /// Its axis is a column.
    Odd,
    /// Its axis lies between two columns.
    Even,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub mirror: Mirror,
    /// The columns that are neither mirror images nor the gutter.
    pub columns: u32,
}

impl Shape {
    /// The column of the whole strip that bit 0 stands for.
    pub(super) fn first_column(self) -> u32 {
        match self.mirror {
            Mirror::Gutter => self.columns + 1,
            Mirror::Odd => self.columns - 1,
            Mirror::Even => self.columns,
            Mirror::None => 0,
        }
    }

    pub(super) fn width(self) -> u32 {
        self.first_column() + self.columns
    }

    pub(super) fn reversed(self, row: Row) -> Row {
        row.reverse_bits() >> (Row::BITS - self.columns)
    }

    /// A bit for each column of the whole strip.
    pub(super) fn cells(self, row: Row) -> u32 {
        let right = u32::from(row) << self.first_column();
        match self.mirror {
            Mirror::None => right,
            _ => right | u32::from(self.reversed(row)),
        }
    }

    /// The row with these cells, if they fit the strip and have its symmetry.
    pub(super) fn row(self, cells: u32) -> Option<Row> {
        let row = (cells >> self.first_column()) as Row & ((1 << self.columns) - 1);
        (self.cells(row) == cells).then_some(row)
    }
}
