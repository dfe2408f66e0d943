//! Splits a pattern into its connected parts.
//!
//! Each row is cut into spans, within which no gap is too wide to cross. A span is then joined to
//! those near it in the rows above, and to those that it sees across a grid's edges.

use std::ops::Range;

use super::body::Body;
use super::definition::Pattern;
use super::error::PatternError;
use super::strips::{self, Strip};
use crate::geometry::Cell;
use crate::rule::Grid;
use crate::union_find::UnionFind;

/// The most cells that are split.
const MAX_CELLS: u64 = 1 << 24;

/// Cells stay this near to (0, 0), so that adding a reach cannot overflow.
const MAX_COORDINATE: u64 = 1 << 62;

/// Cells of one row, from `first` to `last`, that are connected within it.
#[derive(Clone, Copy)]
struct Span {
    y: i64,
    first: i64,
    last: i64,
}

impl Pattern {
    /// Splits the cells into groups, so that two cells at most `reach` apart are in the same one.
    /// With a `reach` of 1 the cells of a part touch. With twice the rule's
    /// [range](crate::Rule::range), no two parts share a neighbour.
    ///
    /// Nothing is run, so the pattern need not have settled. Distances are a king's moves or, under
    /// a hexagonal rule, steps between hexagons, and go across joined edges. The parts keep their
    /// places, and come in the order of their first cells. It takes time in proportion to the cells
    /// times `reach`; for a cell within reach of a joined edge, times its square.
    ///
    /// # Errors
    ///
    /// If there are more than 2^24 cells, or the pattern does not [fit its grid](Self::on_grid).
    ///
    /// ```
    /// # use life_core::Pattern;
    /// let pattern: Pattern = "2ob2o4b3o$2ob2o!".parse()?;
    /// assert_eq!(pattern.connected_parts(1)?.len(), 3);
    /// assert_eq!(pattern.connected_parts(2)?[0], "2ob2o$2ob2o!".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn connected_parts(&self, reach: u16) -> Result<Vec<Self>, PatternError> {
        let is_near = |strips: &[Strip]| {
            let corners = strips::corners(strips).unwrap_or_default();
            corners
                .iter()
                .all(|edge| edge.unsigned_abs() <= MAX_COORDINATE)
        };
        let body = self.on_grid()?.body;
        let is_few = body
            .population()
            .to_u64()
            .is_some_and(|cells| cells <= MAX_CELLS);
        let strips = if is_few {
            body.to_strips(usize::MAX)
        } else {
            None
        };
        let strips = strips.filter(|strips| is_near(strips));
        let strips = strips.ok_or(PatternError::TooLargeToSplit)?;

        let reach = Reach {
            cells: reach.into(),
            is_hexagonal: self.rule.neighbourhood().is_hexagonal(),
        };
        let spans = spans(&strips, reach);
        let mut groups = UnionFind::new(spans.len());
        join_rows(&spans, reach, &mut groups);
        if !self.rule.grid().is_plane() {
            join_across_edges(&strips, &spans, reach, self.rule.grid(), &mut groups);
        }

        let rule = self.rule.clone();
        let part = |strips| {
            Self::from_body(Body::from_strips(strips), rule.clone(), None)
                .with_generation(self.generation.clone())
        };
        Ok(deal(&strips, &spans, &mut groups)
            .into_iter()
            .map(part)
            .collect())
    }
}

#[derive(Clone, Copy)]
struct Reach {
    cells: i64,
    is_hexagonal: bool,
}

impl Reach {
    /// How far to the left and to the right it goes in the row that is `dy` lower.
    fn in_row(self, dy: i64) -> (i64, i64) {
        if self.is_hexagonal {
            // The north-east and the south-west are no neighbours.
            (self.cells - dy.max(0), self.cells + dy.min(0))
        } else {
            (self.cells, self.cells)
        }
    }
}

fn spans(strips: &[Strip], reach: Reach) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for Cell { x, y, .. } in strips::cells(strips) {
        match spans.last_mut() {
            Some(span) if span.y == y && x <= span.last + reach.cells => span.last = x,
            _ => spans.push(Span {
                y,
                first: x,
                last: x,
            }),
        }
    }
    spans
}

fn join_rows(spans: &[Span], reach: Reach, groups: &mut UnionFind) {
    let mut rows: Vec<Range<usize>> = Vec::new();
    for row in spans.chunk_by(|a, b| a.y == b.y) {
        let start = rows.last().map_or(0, |above| above.end);
        for above in rows.iter().rev() {
            if spans[above.start].y < row[0].y - reach.cells {
                break;
            }
            let (left, right) = reach.in_row(spans[above.start].y - row[0].y);
            let mut candidates = above.clone();
            for (index, span) in (start..).zip(row) {
                while !candidates.is_empty() && spans[candidates.start].last < span.first - left {
                    candidates.start += 1;
                }
                let is_near = |&other: &usize| spans[other].first <= span.last + right;
                for other in candidates.clone().take_while(is_near) {
                    groups.join(index, other);
                }
            }
        }
        rows.push(start..start + row.len());
    }
}

fn join_across_edges(
    strips: &[Strip],
    spans: &[Span],
    reach: Reach,
    grid: Grid,
    groups: &mut UnionFind,
) {
    let span_at = |(x, y): (i64, i64)| spans.partition_point(|span| (span.y, span.last) < (y, x));
    let far = reach.cells;
    let is_inner = |&Cell { x, y, .. }: &Cell| {
        grid.contains(x - far, y - far) && grid.contains(x + far, y + far)
    };
    for Cell { x, y, .. } in strips::cells(strips).filter(|cell| !is_inner(cell)) {
        for dy in -far..=far {
            let (left, right) = reach.in_row(dy);
            let outside = (x - left..=x + right).filter(|&x| !grid.contains(x, y + dy));
            for other in outside.filter_map(|x| grid.source(x, y + dy)) {
                if strips::get(strips, other.0, other.1) != 0 {
                    groups.join(span_at((x, y)), span_at(other));
                }
            }
        }
    }
}

/// The strips of each group, in the order of the groups' first spans.
fn deal(strips: &[Strip], spans: &[Span], groups: &mut UnionFind) -> Vec<Vec<Strip>> {
    let mut parts: Vec<Vec<Strip>> = Vec::new();
    let mut part_of_root = vec![None; spans.len()];
    // The first strip that the span in hand, or a later one, can meet.
    let mut next = 0;
    for (index, span) in spans.iter().enumerate() {
        let part = *part_of_root[groups.find(index)].get_or_insert(parts.len());
        if part == parts.len() {
            parts.push(Vec::new());
        }
        while (strips[next].y, strips[next].x + 63) < (span.y, span.first) {
            next += 1;
        }
        let meets = |strip: &&Strip| strip.y == span.y && strip.x <= span.last;
        let cut = |strip: &Strip| strip.within(span.first, span.last);
        parts[part].extend(strips[next..].iter().take_while(meets).map(cut));
    }
    parts
}
