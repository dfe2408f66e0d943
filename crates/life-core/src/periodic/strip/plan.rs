//! A checked request for a ship of any length, and the order of the work.
//!
//! The work goes by stages, one for each narrower or more symmetric strip and then the one that was
//! asked for. Each column more costs ten times as much or so, which makes the earlier stages nearly
//! free. A stage is split into lanes, and each lane is walked in rounds with a growing limit on
//! length, so that short ships come first. A part is one round of one lane of one stage.

use std::sync::{Arc, OnceLock};

use super::front;
use super::sequence::Sequence;
use super::shape::{MAX_COLUMNS, Mirror, Row, Shape};
use super::tables::{self, Tables};
use super::walk::{Ground, Walk};
use crate::periodic::error::PeriodicError;
use crate::periodic::options::PeriodicOptions;
use crate::periodic::problem::Problem;
use crate::periodic::solution::{BoxCell, Solution};
use crate::periodic::sweep::Sweep;
use crate::periodic::symmetry::BoxSymmetry;

/// The limit of each round, in rows. Most of a search lies in the first dozen rows, so little is
/// walked twice.
pub(super) const ROUNDS: [Option<usize>; 4] = [Some(20), Some(35), Some(60), None];

const MAX_PERIOD: i64 = 64;

/// The most cells in all phases of the box in which a ship is checked.
const MAX_CHECKED_SITES: i64 = 1 << 28;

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
                let rows = front::rows_of(&strip.problem, &sweep, partial, options.kept_rows)?;
                let outcomes = sweep.outcomes(&strip.problem);
                strip.given_rows = front::settled_rows(&strip.sequence, &outcomes, asked, rows)?;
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
        if length * self.width() * period > MAX_CHECKED_SITES {
            return None;
        }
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
    } else if problem.period > MAX_PERIOD {
        Err("a period past 64 needs a height")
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
