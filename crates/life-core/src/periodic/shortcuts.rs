//! Easier problems, which are tried beside a box's parts so that room does not hide an answer.
//!
//! A solution in a smaller box, or with more symmetry, also solves the request. Each family of such
//! problems has one symmetry and one shape of window, and goes through its sizes from the smallest.
//! The families take turns, in an order that depends only on counted work. So which solution comes
//! first is the same for any threads, jobs and budgets.

use std::ops::Range;
use std::sync::Arc;

use super::boxed::{Approach, BoxWalker, Learning, Method};
use super::problem::Problem;
use super::results::Event;
use super::solution::Solution;
use super::symmetry::BoxSymmetry;
use crate::rule::LinearMap;

/// The parts get this many units of work for each that the shortcuts get.
const PART_SHARE: u64 = 5;

/// The work after which the shortcuts are given up: about two seconds. A solution from a part has to
/// wait this long at most.
const MAX_WORK: u64 = 100_000_000;

/// The same for a box that the method of rows takes. It is narrow, so it has little room to lose
/// itself in, and its parts often have the answer first.
const MAX_WORK_BESIDE_ROWS: u64 = 8_000_000;

/// The first margin in which a stator is sought. Most fit, and showing that none fits a narrower one
/// costs the solver more than this room does.
const STATOR_MARGIN: i64 = 4;

/// The work of one turn.
const TURN: u64 = 1 << 13;

/// The work of making the table of implications, which all families share.
const TABLE_WORK: u64 = 25_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Square,
    /// One column more than a square, for the symmetries whose centre can lie on an edge of a cell.
    Oblong,
    FullWidth,
    FullHeight,
    /// A margin round the known live cells, in which all that is not given is stable.
    Stator,
    Whole,
    /// The whole box by the SAT solver, which starts from what known cells rule out.
    WholeBySolver,
}

impl Shape {
    /// Its turns for each of an ordinary family's. The request itself gets more, so that where it is
    /// easy the wait for the shortcuts ends soon. A stator is the likeliest answer to a given rotor.
    fn turns(self) -> u64 {
        match self {
            Self::Whole => 4,
            Self::Stator => 16,
            _ => 1,
        }
    }

    /// Its share of the memory. The SAT solver needs more than the other methods.
    fn memory_shares(self) -> u64 {
        match self {
            Self::Whole | Self::WholeBySolver | Self::Stator => 12,
            _ => 1,
        }
    }
}

/// One easier problem, and the place of its window in the box.
#[derive(Clone, Debug)]
struct Member {
    approach: Approach,
    corner: (i64, i64),
    /// The bytes for dead ends or learned clauses.
    spare_memory: u64,
    /// Made at the member's first turn, after the family has paid for it.
    walker: Option<Box<BoxWalker>>,
}

#[derive(Clone, Debug)]
struct Family {
    symmetry: BoxSymmetry,
    shape: Shape,
    /// The width and the height of the last window, or zeros.
    size: (i64, i64),
    /// What the shape makes the next window from.
    side: i64,
    member: Option<Member>,
    work: u64,
}

/// What a turn has come to.
#[derive(Debug)]
pub(super) enum Turn {
    Pending,
    Found(Solution),
    /// The request itself has no solution.
    Refuted,
    GivenUp,
}

#[derive(Clone, Debug)]
pub(super) struct Shortcuts {
    request: Arc<Problem>,
    families: Vec<Family>,
    /// The bytes of one of the families' [shares](Shape::memory_shares).
    memory: u64,
    work: u64,
    max_work: u64,
}

impl Shortcuts {
    pub(super) fn new(request: Arc<Problem>, method: Method, memory: u64) -> Self {
        let mut families = Vec::new();
        for symmetry in BoxSymmetry::all() {
            families.extend(shapes(&request, symmetry).into_iter().map(|shape| Family {
                symmetry,
                shape,
                size: (0, 0),
                side: 1,
                member: None,
                work: 0,
            }));
        }
        let shares: u64 = families.iter().map(|it| it.shape.memory_shares()).sum();
        Self {
            memory: memory / shares.max(1),
            families,
            request,
            work: 0,
            max_work: match method {
                Method::Rows => MAX_WORK_BESIDE_ROWS,
                Method::Cells(_) => MAX_WORK,
            },
        }
    }

    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// Whether they have had less than their share, given the work of the parts.
    pub(super) fn is_due(&self, part_work: u64) -> bool {
        (TABLE_WORK + self.work) * PART_SHARE < part_work
    }

    /// Gives a turn to the family that has had the least. Where the smallest is sought, `cap` is the
    /// most cells that would be an improvement.
    pub(super) fn take_turn(&mut self, cap: Option<u64>) -> Turn {
        let share = |family: &Family| family.work / family.shape.turns();
        let neediest = (0..self.families.len()).min_by_key(|&at| share(&self.families[at]));
        let Some(at) = neediest.filter(|_| self.work < self.max_work) else {
            return Turn::GivenUp;
        };
        let family = &mut self.families[at];
        let before = family.work;
        let turn = family.take_turn(
            &self.request,
            self.memory * family.shape.memory_shares(),
            cap,
        );
        self.work += family.work - before;
        if matches!(turn, Turn::GivenUp) {
            self.families.remove(at);
            return Turn::Pending;
        }
        turn
    }
}

/// The shapes that are worth trying with a symmetry.
fn shapes(request: &Problem, symmetry: BoxSymmetry) -> Vec<Shape> {
    use BoxSymmetry as S;
    let is_requested = symmetry == request.symmetry;
    let is_still = request.displacement == (0, 0);
    // Where the request can be turned, these are other symmetries turned.
    let can_turn = is_still
        && request.known.is_empty()
        && request.symmetry == S::None
        && request.width == request.height
        && request.rule_has(LinearMap::SQUARE[1]);
    let is_turned = matches!(
        symmetry,
        S::TopBottom | S::Antidiagonal | S::GlideTopBottom | S::GlideAntidiagonal
    );
    if !symmetry.implies(request.symmetry) || (can_turn && is_turned) {
        return Vec::new();
    }
    let mut shapes = vec![Shape::Square];
    if matches!(symmetry, S::HalfTurn | S::BothAxes) {
        shapes.push(Shape::Oblong);
    }
    if matches!(symmetry, S::None | S::LeftRight | S::TopBottom) {
        shapes.push(Shape::FullHeight);
        if !can_turn {
            shapes.push(Shape::FullWidth);
        }
    }
    if is_requested {
        shapes.push(Shape::Whole);
        if request.known.has_live_cells() {
            shapes.push(Shape::WholeBySolver);
            if is_still && request.period > 1 {
                shapes.push(Shape::Stator);
            }
        }
    }
    shapes
}

impl Family {
    fn is_whole(&self) -> bool {
        matches!(self.shape, Shape::Whole | Shape::WholeBySolver)
    }

    fn take_turn(&mut self, request: &Arc<Problem>, memory: u64, cap: Option<u64>) -> Turn {
        let Some(member) = &mut self.member else {
            return self.take_next_size(request, memory);
        };
        let walker = member.walker.get_or_insert_with(|| {
            let mut walker = BoxWalker::new(member.approach.clone(), 1, member.spare_memory);
            walker.enter(0);
            Box::new(walker)
        });
        if let Some(cap) = cap {
            walker.limit_population(cap);
        }
        let before = walker.work();
        let event = walker.resume(TURN);
        self.work += 1 + walker.work() - before;
        match event {
            Event::Spent => Turn::Pending,
            Event::Found(found) => Solution::check_cells(request, &found.cells, member.corner)
                .map_or(Turn::Pending, Turn::Found),
            Event::Finished { .. } if self.is_whole() && cap.is_none() => Turn::Refuted,
            Event::Finished { .. } | Event::Failed(_) => {
                self.member = None;
                Turn::Pending
            }
        }
    }

    /// Moves on to the next window, which becomes the member if it can hold a solution.
    fn take_next_size(&mut self, request: &Arc<Problem>, memory: u64) -> Turn {
        let (dx, dy) = request.displacement;
        let width = self.side + dx.abs();
        let height = self.side + dy.abs();
        let (width, height) = match self.shape {
            Shape::Square => (width, height),
            Shape::Stator => {
                let margins = 2 * (STATOR_MARGIN + self.side - 1);
                let [columns, rows] =
                    live_spans(request).map(|span| span.map_or(0, |it| it.end - it.start));
                (columns + margins, rows + margins)
            }
            Shape::Oblong => (width + 1, height),
            Shape::FullWidth => (request.width, height),
            Shape::FullHeight => (width, request.height),
            Shape::Whole | Shape::WholeBySolver => (request.width, request.height),
        };
        let size = (width.min(request.width), height.min(request.height));
        let is_request = size == (request.width, request.height)
            && self.symmetry == request.symmetry
            && self.shape != Shape::Stator;
        if size == self.size || (is_request && !self.is_whole()) {
            return Turn::GivenUp;
        }
        self.size = size;
        self.side += 1;
        self.work += 50 + 4 * (request.known.fixed.len() + request.known.repeating.len()) as u64;
        let Some(corner) = corner(request, size) else {
            return Turn::Pending;
        };
        let Some(mut window) = request.window(corner, size, self.symmetry) else {
            return Turn::Pending;
        };
        if self.shape == Shape::Stator {
            window = window.with_stator();
        }
        let window = Arc::new(window);
        let mut approach = Approach::best(Arc::clone(&window));
        if self.shape == Shape::WholeBySolver {
            if approach.learning != Learning::Off {
                return Turn::GivenUp;
            }
            approach = Approach::by_cells(window);
            approach.learning = Learning::Leads;
        } else if approach.learning == Learning::Prunes {
            approach.learning = Learning::Leads;
        }
        let (shared, own) = approach.size();
        let Some(spare_memory) = memory.checked_sub(shared + own) else {
            return Turn::GivenUp;
        };
        self.work += approach.setup_work();
        self.member = Some(Member {
            approach,
            corner,
            spare_memory,
            walker: None,
        });
        Turn::Pending
    }
}

/// The top left corner of a window: round the cells that are known to be alive, or else in the middle
/// of the box. `None` if the request's symmetry needs it exactly in the middle, and it cannot be.
fn corner(request: &Problem, (width, height): (i64, i64)) -> Option<(i64, i64)> {
    let spare = (request.width - width, request.height - height);
    if request.symmetry != BoxSymmetry::None {
        // Twice the way from the window's middle to the box's, which the symmetry must not move.
        let off_centre = (spare.0 % 2, spare.1 % 2);
        let mut maps = request.symmetry.maps();
        let is_centred = maps.all(|map| map.apply(off_centre) == off_centre);
        return is_centred.then_some((spare.0 / 2, spare.1 / 2));
    }
    let [columns, rows] = live_spans(request);
    let start = |span: Option<Range<i64>>, length: i64, spare: i64| match span {
        Some(span) => ((span.start + span.end - length) / 2).clamp(0, spare),
        None => spare / 2,
    };
    Some((start(columns, width, spare.0), start(rows, height, spare.1)))
}

/// The columns and the rows that the known live cells span, if there are any.
fn live_spans(request: &Problem) -> [Option<Range<i64>>; 2] {
    let live = request.known.fixed.iter().filter(|cell| cell.alive);
    let live = live.map(|cell| request.wrap(cell.site()));
    [0, 1].map(|axis| {
        let places = live.clone().map(|(x, y, _)| [x, y][axis]);
        Some(places.clone().min()?..places.max()? + 1)
    })
}
