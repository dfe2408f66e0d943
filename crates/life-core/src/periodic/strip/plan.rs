//! A checked request for a ship of any length, and the order of the work.
//!
//! The work goes by stages, one for each narrower or more symmetric strip and then the one that was
//! asked for. Each column more costs ten times as much or so, which makes the earlier stages nearly
//! free. A stage is split into lanes, and each lane is walked in rounds with a growing limit on
//! length, so that short ships come first. A part is one round of one lane of one stage.

use std::sync::{Arc, OnceLock};

use super::sequence::Sequence;
use super::shape::{MAX_COLUMNS, Mirror, Row, Shape};
use super::tables::{self, Tables};
use super::walk::{Ground, Walk};
use crate::pattern::Pattern;
use crate::periodic::error::PeriodicError;
use crate::periodic::known::KnownCells;
use crate::periodic::options::PeriodicOptions;
use crate::periodic::problem::Problem;
use crate::periodic::solution::{BoxCell, Solution};
use crate::periodic::sweep::Sweep;
use crate::periodic::symmetry::BoxSymmetry;

/// The limit of each round, in rows. Most of a search lies in the first dozen rows, so little is
/// walked twice.
pub(super) const ROUNDS: [Option<usize>; 4] = [Some(20), Some(35), Some(60), None];

/// How many bytes of the tables are filled in a unit of work.
const TABLE_BYTES_PER_WORK: u64 = 16;

#[derive(Debug)]
pub(super) struct Stage {
    pub ground: Arc<Ground>,
    paths: Vec<Vec<Row>>,
}

#[derive(Debug)]
pub(in crate::periodic) struct Strip {
    /// The request, with a box that is one row long.
    pub problem: Problem,
    sweep: Sweep,
    sequence: Arc<Sequence>,
    /// The rows that a partial ship settles, from the origin on.
    pub given_rows: Vec<Option<Row>>,
    /// Whether the stages stop short of the width that was asked for.
    pub is_too_wide: bool,
    /// Each is made when the search gets to it.
    stages: Vec<(Shape, OnceLock<Stage>)>,
    pub(super) lanes: usize,
    pub(super) memory_limit: u64,
}

impl Strip {
    pub(in crate::periodic) fn new(
        width: u32,
        period: u32,
        options: &PeriodicOptions,
    ) -> Result<Self, PeriodicError> {
        let is_sideways = options.displacement.0 != 0;
        let (box_width, box_height) = if is_sideways { (1, width) } else { (width, 1) };
        let problem = Problem::new([box_width, box_height, period], options)?;
        let sweep = Sweep::along(&problem, is_sideways);
        check(&problem, &sweep, options).map_err(PeriodicError::Request)?;
        let divisors = problem.subperiod_divisors().map(|q| q as usize);
        let sequence = Sequence::new(period as usize, sweep.forwards as usize, divisors);

        let asked = asked_shape(&problem, width)?;
        let is_too_wide = asked.columns > MAX_COLUMNS;
        let mut strip = Self {
            sweep,
            sequence: Arc::new(sequence),
            given_rows: Vec::new(),
            is_too_wide,
            stages: Vec::new(),
            lanes: options.parts,
            memory_limit: options.memory_limit,
            problem,
        };
        let shapes = match &options.partial {
            Some(_) if is_too_wide => {
                let cause = "the width is past the limit of 12, or 24 with a mirror";
                return Err(PeriodicError::Partial(cause.into()));
            }
            Some(partial) => {
                let front = strip.front(partial, options.kept_rows)?;
                strip.given_rows = strip.settled_rows(asked, front)?;
                vec![asked]
            }
            None => strip.shapes_within(asked),
        };
        strip.stages = Vec::from_iter(shapes.into_iter().map(|shape| (shape, OnceLock::new())));
        Ok(strip)
    }

    pub(in crate::periodic) fn width(&self) -> i64 {
        self.sweep.columns
    }

    pub(in crate::periodic) fn parts(&self) -> usize {
        self.stages.len() * ROUNDS.len() * self.lanes
    }

    /// The strips whose ships are ships of the one that was asked for, the easiest first.
    fn shapes_within(&self, asked: Shape) -> Vec<Shape> {
        let mirrors: &[Mirror] = match asked.mirror {
            Mirror::None if self.problem.rule_has(self.sweep.mirror()) => {
                &[Mirror::Gutter, Mirror::Odd, Mirror::Even, Mirror::None]
            }
            Mirror::Odd => &[Mirror::Gutter, Mirror::Odd],
            _ => &[asked.mirror],
        };
        let shapes = (1..=MAX_COLUMNS)
            .flat_map(|columns| mirrors.iter().map(move |&mirror| Shape { mirror, columns }));
        shapes.filter(|it| it.width() <= asked.width()).collect()
    }

    /// The first rows of a partial ship, with a bit for each column of the strip.
    fn front(&self, partial: &Pattern, kept: Option<u32>) -> Result<Vec<u32>, PeriodicError> {
        let refuse = |cause: &str| PeriodicError::Partial(cause.into());
        let partial = partial.clone().with_rule(self.problem.rule.clone());
        let most = KnownCells::MAX_SIDE as u64;
        let bounds = partial.bounds().and_then(|bounds| bounds.to_rect());
        if bounds.is_some_and(|rect| rect.width().max(rect.height()) > most) {
            return Err(refuse("it is past the limit of 1024 x 1024"));
        }
        let Some(corner) = bounds else {
            return Err(refuse("it has no cells"));
        };
        let cells = partial.cells();
        let places = cells.map(|cell| self.sweep.place(cell.x - corner.x(), cell.y - corner.y()));
        let mut places = Vec::from_iter(places);
        let top = places.iter().map(|&(_, row)| row).min().unwrap_or(0);
        let length = places.iter().map(|&(_, row)| row + 1 - top).max();
        let length = length.unwrap_or(0).min(kept.map_or(i64::MAX, i64::from));
        places.retain(|&(_, row)| row - top < length);
        let columns = places.iter().map(|&(column, _)| column);
        let Some((left, right)) = columns.clone().min().zip(columns.max()) else {
            return Err(refuse("no row of it is kept"));
        };
        let spare = self.width() - (right + 1 - left);
        if spare < 0 {
            return Err(refuse("it is wider than the search"));
        }
        let mut rows = vec![0; length as usize];
        for (column, row) in places {
            rows[(row - top) as usize] |= 1 << (column - left + spare / 2);
        }
        Ok(rows)
    }

    /// Runs the front of a ship for a period, and puts each row that it settles into the sequence.
    /// Each generation settles one row less than the one before.
    fn settled_rows(
        &self,
        shape: Shape,
        front: Vec<u32>,
    ) -> Result<Vec<Option<Row>>, PeriodicError> {
        let period = self.sequence.period;
        let outcomes = self.sweep.outcomes(&self.problem);
        // Empty rows ahead of it leave room for all that it can grow.
        let mut rows = [vec![0; period], front].concat();
        let mut given = vec![None; self.sequence.index(rows.len(), period)];
        for t in 0..period {
            // Nothing can get ahead of row 0.
            for index in (0..=self.sequence.index(0, t)).rev().step_by(period) {
                given[index] = Some(0);
            }
        }
        for t in 0..=period {
            for (y, &cells) in rows.iter().enumerate() {
                let fault = |what: &str| {
                    // The last row of the partial that has a say in this one.
                    let row = (y + t + 1).saturating_sub(period);
                    PeriodicError::Partial(format!("its first {row} rows {what}"))
                };
                let Some(row) = shape.row(cells) else {
                    return Err(fault("do not keep to the width and the symmetry"));
                };
                let place = &mut given[self.sequence.index(y, t)];
                if t == period && place.is_some_and(|before| before != row) {
                    return Err(fault("do not move at that speed, in that direction"));
                }
                *place = Some(row);
            }
            rows = step(&rows, shape.width(), &outcomes);
        }
        while given.last() == Some(&None) {
            given.pop();
        }
        Ok(given)
    }

    /// A stage, and the work of making it if it is new.
    pub(super) fn stage(&self, number: usize) -> Result<(&Stage, u64), PeriodicError> {
        let so_far = self.stages[..=number].iter();
        if so_far.map(|&(shape, _)| tables::size(shape)).sum::<u64>() > self.memory_limit / 2 {
            return Err(PeriodicError::MemoryLimit(self.memory_limit));
        }
        let (shape, stage) = &self.stages[number];
        let mut work = 0;
        let stage = stage.get_or_init(|| {
            let ground = Arc::new(self.ground(*shape));
            let mut walk = Walk::new(Arc::clone(&ground), 0);
            let paths = walk.split(self.lanes);
            work = walk.work + tables::size(*shape) / TABLE_BYTES_PER_WORK;
            Stage { ground, paths }
        });
        Ok((stage, work))
    }

    fn ground(&self, shape: Shape) -> Ground {
        let is_free = self.given_rows.is_empty();
        let mut given = vec![Some(0); self.sequence.origin()];
        given.extend(&self.given_rows);
        if is_free {
            // The first row is chosen freely, but must not be empty.
            given.push(None);
        }
        let has_mirror = self.problem.rule_has(self.sweep.mirror());
        Ground {
            tables: Tables::new(shape, &self.sweep.outcomes(&self.problem)),
            sequence: Arc::clone(&self.sequence),
            given,
            starts_at_origin: is_free,
            skips_mirror_images: is_free && has_mirror && shape.mirror == Mirror::None,
        }
    }

    /// Generation 0 of a walk's rows, in the middle of the strip and with no empty rows ahead of it.
    pub(super) fn cells(&self, shape: Shape, rows: &[Row]) -> Box<[BoxCell]> {
        let rows = rows.iter().step_by(self.sequence.period);
        let mut rows = Vec::from_iter(rows.skip_while(|&&row| row == 0));
        while rows.last() == Some(&&0) {
            rows.pop();
        }
        let sweep = self.sweep.with_rows(rows.len() as i64);
        let margin = (self.width() - i64::from(shape.width())) / 2;
        let mut cells = Vec::new();
        for (y, &row) in (0..).zip(rows) {
            for column in (0..shape.width()).filter(|column| shape.cells(row) >> column & 1 == 1) {
                let (x, y, _) = sweep.site(margin + i64::from(column), y, 0);
                cells.push((y as u16, x as u16, 1));
            }
        }
        cells.sort_unstable();
        cells.into()
    }

    /// Checks a ship by running it in a box that is long enough for it.
    pub(in crate::periodic) fn check(&self, cells: &[BoxCell]) -> Option<Solution> {
        let period = self.problem.period;
        let is_sideways = self.problem.displacement.0 != 0;
        let along = |&(y, x, _): &BoxCell| i64::from(if is_sideways { x } else { y });
        let length = cells.iter().map(along).max()? + 1 + 2 * period;
        let mut problem = self.problem.clone();
        let margin = if is_sideways {
            problem.width = length;
            (period, 0)
        } else {
            problem.height = length;
            (0, period)
        };
        let solution = Solution::check_cells(&problem, cells, margin)?;
        Some(Solution {
            cells: cells.into(),
            ..solution
        })
    }
}

impl Stage {
    /// The paths of one of so many lanes.
    pub(super) fn lane(&self, lane: usize, lanes: usize) -> &[Vec<Row>] {
        let start = |lane: usize| (self.paths.len() as u64 * lane as u64 / lanes as u64) as usize;
        &self.paths[start(lane)..start(lane + 1)]
    }
}

/// Fails with the reason if the request needs a box.
fn check(problem: &Problem, sweep: &Sweep, options: &PeriodicOptions) -> Result<(), &'static str> {
    let limits_population = options.max_population.is_some() || options.min_population > 1;
    let is_mirrored = problem.symmetry.maps().all(|map| map == sweep.mirror());
    if sweep.forwards == 0 || sweep.sideways != 0 {
        Err("only an orthogonal ship can have any length: give a height, or a move along one axis")
    } else if sweep.forwards == problem.period {
        Err("a ship at the speed of light needs a height")
    } else if problem.dying_states() > 0 {
        Err("a search under a Generations rule needs a height")
    } else if !is_mirrored || problem.symmetry.is_glide() {
        Err("a glide reflection needs a height")
    } else if !problem.known.is_empty() {
        Err("known cells need a height; without one, a partial ship can be extended")
    } else if options.all || options.smallest || options.single || limits_population {
        Err("a list, single objects and any aim or limit on population need a height")
    } else if options.kept_rows.is_some() && options.partial.is_none() {
        Err("there is no partial ship to keep rows of")
    } else {
        Ok(())
    }
}

fn asked_shape(problem: &Problem, width: u32) -> Result<Shape, PeriodicError> {
    let (mirror, columns) = if problem.symmetry == BoxSymmetry::None {
        (Mirror::None, width)
    } else if problem.gutter {
        (Mirror::Gutter, width / 2)
    } else if width % 2 == 1 {
        (Mirror::Odd, width / 2 + 1)
    } else {
        (Mirror::Even, width / 2)
    };
    if columns == 0 {
        return Err(PeriodicError::EmptyBox);
    }
    Ok(Shape { mirror, columns })
}

/// The next generation of all rows but the last, which depends on what lies below it. A birth on
/// either side of the strip sets the bit just past its width.
fn step(rows: &[u32], width: u32, outcomes: &[bool; 512]) -> Vec<u32> {
    let padded = [&[0], rows].concat();
    let next = |three: &[u32]| {
        let mut next = 0;
        // Column -1 is number 0.
        for number in 0..width + 2 {
            let block = three
                .iter()
                .fold(0, |block, row| block << 3 | row << 2 >> number & 7);
            let bit = number.checked_sub(1).unwrap_or(width);
            next |= u32::from(outcomes[block as usize]) << bit;
        }
        next
    };
    padded.windows(3).map(next).collect()
}
