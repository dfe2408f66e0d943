//! The search of a narrow box, a row at a time, which remembers its dead ends.
//!
//! A layer holds one row of each generation. For a ship that moves k rows in P generations, the row
//! of generation t is taken `t * k / P` rows ahead, so that after generation P - 1 comes generation
//! 0 of the same layer. With layers `a` and `b` chosen, each step t ties the new layer `c` down:
//!
//! ```text
//! the step stays in its layer:  (a[t], b[t], c[t]) gives b[t + 1]    which narrows c[t], and
//!                               (b[t], c[t], any)  gives c[t + 1]    which looks a layer ahead
//! the step moves up a layer:    (a[t], b[t], c[t]) gives c[t + 1]
//! ```
//!
//! So a layer is a cycle of rows, each linked to the next. Once `c[0]` is chosen, a pass backwards
//! leaves only the rows from which the cycle closes; and each row that is chosen narrows the layer
//! below at once. Whether the box can be finished depends only on the last two layers, which is what
//! makes dead ends recur.

mod dead_ends;
mod tables;

use std::sync::Arc;

use dead_ends::DeadEnds;
use tables::Step;

use super::byte_set::ByteSet;
use super::problem::Problem;
use super::sweep::Sweep;
use super::tree::{DEAD_END, Node, Path, Tree};

const MAX_PERIOD: usize = 16;

/// Two layers, and the [`Layer::subperiods`], must fit the key of a dead end.
const MAX_LAYER_BITS: i64 = 63;

/// The empty layers above the box, and below it.
const BORDER: usize = 2;

type Rows = [u8; MAX_PERIOD];

/// What all threads share.
#[derive(Debug)]
struct Plan {
    problem: Arc<Problem>,
    sweep: Sweep,
    period: usize,
    bits: usize,
    step: Step,
    /// The step from generation P - 1, if it moves sideways.
    last_step: Option<Step>,
    /// The layer of row 0, for each generation up to P.
    first_layers: [usize; MAX_PERIOD + 1],
    layers: usize,
    /// The generations and the move sideways after which the pattern must not recur.
    subperiods: Vec<(usize, i64)>,
    /// The delays, each with a mirror or not, that take every solution to another.
    symmetries: Vec<(usize, bool)>,
}

impl Plan {
    #[inline]
    fn step(&self, t: usize) -> &Step {
        match &self.last_step {
            Some(step) if t + 1 == self.period => step,
            _ => &self.step,
        }
    }

    #[inline]
    fn moves_up(&self, t: usize) -> bool {
        self.first_layers[t + 1] > self.first_layers[t]
    }

    #[inline]
    fn is_inside(&self, layer: usize, t: usize) -> bool {
        layer.wrapping_sub(self.first_layers[t]) < self.sweep.rows as usize
    }

    /// The last layer that holds a row 0. Those after it are all alike, until the box ends.
    fn last_front_layer(&self) -> usize {
        self.first_layers[self.period - 1]
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Layer {
    rows: Rows,
    /// The rows of each generation that the two layers above allow.
    allowed: [ByteSet; MAX_PERIOD],
    /// Those of them from which the cycle closes on `rows[0]`.
    closing: [ByteSet; MAX_PERIOD],
    /// The rest is about the whole pattern above this layer.
    populations: [u32; MAX_PERIOD],
    /// A bit for each of the plan's subperiods that it still has.
    subperiods: u8,
    /// A bit for each of the plan's symmetries that it still has.
    symmetries: u32,
    touches_front: bool,
    /// Its key among the dead ends, and the tree's `escapes` and `ends` when the layer was begun.
    record: Option<(u128, u64, u64)>,
}

#[derive(Clone, Debug)]
pub(super) struct RowTree {
    plan: Arc<Plan>,
    layers: Vec<Layer>,
    /// The layer and the generation of the row that is to be chosen next.
    layer: usize,
    t: usize,
    dead_ends: DeadEnds,
    /// How often a branch has ended in a leaf or at the cap on population, and so not as a dead end.
    escapes: u64,
    /// How often the end of the box has had a say.
    ends: u64,
    work: u64,
}

impl RowTree {
    /// The bytes that all threads share, and those of each, if this method can take the problem.
    pub(super) fn size(problem: &Problem, sweep: &Sweep) -> Option<(u64, u64)> {
        let bits = sweep.free_columns(problem);
        let is_plain = problem.dying_states() == 0 && problem.known.is_empty();
        let at_most_mirrored = !problem.symmetry.is_glide()
            && problem.symmetry.maps().all(|map| map == sweep.mirror());
        let is_narrow = bits <= 8 && bits * problem.period <= MAX_LAYER_BITS;
        let fits = is_narrow && problem.period <= MAX_PERIOD as i64;
        (is_plain && at_most_mirrored && fits).then(|| {
            let layers = (sweep.rows + sweep.forwards) as u64 + 2 * BORDER as u64 + 1;
            let steps = 1 + u64::from(sweep.sideways != 0);
            (
                steps * Step::size(bits),
                3 * layers * size_of::<Layer>() as u64,
            )
        })
    }

    /// Keeps dead ends in `memory` bytes.
    pub(super) fn new(problem: Arc<Problem>, sweep: Sweep, memory: u64) -> Self {
        let period = problem.period as usize;
        let first_layers: [usize; MAX_PERIOD + 1] =
            std::array::from_fn(|t| BORDER + t * sweep.forwards as usize / period);
        let can_mirror = problem.isometries.is_empty() && sweep.can_mirror(&problem);
        let symmetries = (0..Sweep::delays(&problem) as usize)
            .flat_map(|delay| [(delay, false), (delay, true)])
            .filter(|&(delay, mirrors)| if mirrors { can_mirror } else { delay > 0 });
        let subperiod = |q: i64| (period / q as usize, sweep.sideways / q);
        let plan = Plan {
            sweep,
            period,
            bits: sweep.free_columns(&problem) as usize,
            step: Step::new(&problem, &sweep, 0),
            last_step: (sweep.sideways != 0).then(|| Step::new(&problem, &sweep, sweep.sideways)),
            first_layers,
            layers: first_layers[period - 1] + sweep.rows as usize + BORDER,
            subperiods: problem.subperiod_divisors().map(subperiod).collect(),
            symmetries: symmetries.collect(),
            problem,
        };
        let mut layers = vec![Layer::default(); plan.layers + 1];
        layers[BORDER - 1].subperiods = (1 << plan.subperiods.len()) - 1;
        layers[BORDER - 1].symmetries = (1 << plan.symmetries.len()) - 1;
        Self {
            plan: Arc::new(plan),
            layers,
            layer: BORDER,
            t: 0,
            dead_ends: DeadEnds::new(memory),
            escapes: 0,
            ends: 0,
            work: 0,
        }
    }

    /// Begins a layer, and gives the choices for its generation 0.
    fn begin_layer(&mut self) -> Node {
        let plan = &*self.plan;
        let at = self.layer;
        let [.., a, b, c] = &mut self.layers[..=at] else {
            return DEAD_END;
        };
        c.record = None;
        self.ends += u64::from(at + 1 >= BORDER + plan.sweep.rows as usize);
        // The earlier generations were done while the layer above was being chosen.
        let first = if at == BORDER {
            0
        } else {
            plan.period.saturating_sub(2)
        };
        self.work += 4;
        if !(first..plan.period).all(|t| c.allow(plan, [a, b], at, t)) {
            return DEAD_END;
        }
        let mut rows = c.allowed[0] & c.followers(plan, [a, b], plan.period - 1);
        if at == BORDER && plan.sweep.can_rephase() {
            rows = rows.filter(|&row| row != 0).collect();
        }
        if rows.is_empty() {
            return DEAD_END;
        }
        if !c.inherit(b, plan, at - 1) || (at > plan.last_front_layer() && !c.touches_front) {
            return DEAD_END;
        }
        if let Some(cap) = plan.problem.max_population
            && c.populations[..plan.period]
                .iter()
                .all(|&cells| u64::from(cells) > cap)
        {
            self.escapes += 1;
            return DEAD_END;
        }
        if at == plan.layers {
            self.escapes += u64::from(c.subperiods == 0);
            return if c.subperiods == 0 {
                Node::Leaf
            } else {
                DEAD_END
            };
        }
        if at > plan.last_front_layer() {
            let pack = |rows: &Rows| {
                (rows[..plan.period].iter()).fold(0, |all, &row| all << plan.bits | u64::from(row))
            };
            let key = u128::from(pack(&a.rows)) << 65 | u128::from(pack(&b.rows)) << 2;
            let key = key | u128::from(c.subperiods);
            self.work += 3;
            if let Some(for_lack_of_room) = self.dead_ends.get(key, plan.layers - at) {
                self.ends += u64::from(for_lack_of_room);
                return DEAD_END;
            }
            c.record = Some((key, self.escapes, self.ends));
        }
        Node::Branch(rows)
    }

    /// Gives the choices for a generation after the first.
    fn continue_layer(&mut self) -> ByteSet {
        let plan = &*self.plan;
        let at = self.layer;
        let [.., a, b, c, d] = &mut self.layers[..=at + 1] else {
            return ByteSet::EMPTY;
        };
        if self.t > 1 {
            self.work += 2;
            if !d.allow(plan, [b, c], at + 1, self.t - 2) {
                return ByteSet::EMPTY;
            }
        } else {
            let mut later = ByteSet::of(c.rows[0]);
            for t in (1..plan.period).rev() {
                let step = plan.step(t);
                let mut earlier = ByteSet::EMPTY;
                if plan.moves_up(t) {
                    for next in later {
                        earlier = earlier | step.below(a.rows[t], b.rows[t], next);
                        self.work += 1;
                    }
                } else {
                    earlier = later.union_of(&step.links(b.rows[t]).backward);
                }
                later = earlier & c.allowed[t];
                self.work += 1;
                if later.is_empty() {
                    return later;
                }
                c.closing[t] = later;
            }
        }
        self.work += 1;
        c.closing[self.t] & link(plan, [a, b, c], at, self.t - 1)
    }
}

/// The rows of layer `c`, number `at`, that can follow its generation `t`.
#[inline]
fn link(plan: &Plan, [a, b, c]: [&Layer; 3], at: usize, t: usize) -> ByteSet {
    let step = plan.step(t);
    if plan.moves_up(t) {
        step.next(a.rows[t], b.rows[t], c.rows[t])
    } else if plan.is_inside(at + 1, t) {
        step.links(b.rows[t]).forward[usize::from(c.rows[t])]
    } else {
        step.next(b.rows[t], c.rows[t], 0)
    }
}

impl Layer {
    /// Finds the rows of generation `t` that the layers `a` and `b` above this one, number `at`,
    /// and its own earlier generations allow. Fails if there are none.
    #[inline]
    fn allow(&mut self, plan: &Plan, [a, b]: [&Self; 2], at: usize, t: usize) -> bool {
        let mut allowed = if plan.is_inside(at, t) {
            plan.step.rows
        } else {
            ByteSet::of(0)
        };
        if !plan.moves_up(t) {
            let next = b.rows[if t + 1 == plan.period { 0 } else { t + 1 }];
            allowed = allowed & plan.step(t).below(a.rows[t], b.rows[t], next);
            if t > 0 {
                allowed = allowed & self.followers(plan, [a, b], t - 1);
            }
        }
        self.allowed[t] = allowed;
        !allowed.is_empty()
    }

    /// All the rows that may follow an allowed row of generation `t`.
    #[inline]
    fn followers(&self, plan: &Plan, [a, b]: [&Self; 2], t: usize) -> ByteSet {
        if plan.moves_up(t) {
            plan.step(t).links(a.rows[t]).forward[usize::from(b.rows[t])]
        } else {
            self.allowed[t].union_of(&plan.step(t).links(b.rows[t]).forward)
        }
    }

    /// Adds the layer `above`, number `at`, to what is known of the pattern. Fails if an image of
    /// the pattern comes earlier in the search, as then this one need not be found.
    #[inline]
    fn inherit(&mut self, above: &Self, plan: &Plan, at: usize) -> bool {
        let rows = &above.rows[..plan.period];
        let cells = |row| plan.step.cells(row);
        self.touches_front = above.touches_front
            || (rows.iter().zip(plan.first_layers)).any(|(&row, first)| first == at && row != 0);
        if plan.problem.max_population.is_some() {
            self.populations =
                std::array::from_fn(|t| above.populations[t] + cells(above.rows[t]).count_ones());
        }
        self.subperiods = above.subperiods;
        self.symmetries = above.symmetries;
        if self.subperiods != 0 {
            for (bit, &(delay, sideways)) in plan.subperiods.iter().enumerate() {
                let recurs = |(&row, &later)| cells(row) << (16 + sideways) == cells(later) << 16;
                self.subperiods &= !(u8::from(!rows.iter().zip(&rows[delay..]).all(recurs)) << bit);
            }
        }
        if self.symmetries != 0 {
            for (bit, &(delay, mirrors)) in plan.symmetries.iter().enumerate() {
                let turn = |&row: &u8| {
                    if mirrors {
                        row.reverse_bits() >> (8 - plan.bits)
                    } else {
                        row
                    }
                };
                let image = rows[delay..].iter().chain(&rows[..delay]).map(turn);
                let order = image.cmp(rows.iter().copied());
                if order.is_lt() && self.symmetries >> bit & 1 == 1 {
                    return false;
                }
                self.symmetries &= !(u32::from(order.is_ne()) << bit);
            }
        }
        true
    }
}

impl Tree for RowTree {
    fn enter(&mut self, path: &[u32]) {
        self.layer = BORDER;
        self.t = 0;
        // Remembered dead ends would cut the way to the node short.
        let dead_ends = std::mem::replace(&mut self.dead_ends, DeadEnds::new(0));
        for &row in path {
            self.expand();
            self.descend(row as u8);
        }
        self.dead_ends = dead_ends;
    }

    fn path(&self) -> Path {
        let period = self.plan.period;
        let rows = self.layers[BORDER..]
            .iter()
            .flat_map(|layer| &layer.rows[..period]);
        let chosen = rows.take((self.layer - BORDER) * period + self.t);
        chosen.map(|&row| row.into()).collect()
    }

    #[inline]
    fn expand(&mut self) -> Node {
        if self.t > 0 {
            return Node::Branch(self.continue_layer());
        }
        match (self.begin_layer(), self.plan.period) {
            // A cycle of one row is linked to itself.
            (Node::Branch(rows), 1) => {
                let plan = &*self.plan;
                let at = self.layer;
                let [.., a, b, c] = &mut self.layers[..=at] else {
                    return DEAD_END;
                };
                let closes = |&row: &u8| {
                    c.rows[0] = row;
                    link(plan, [a, b, c], at, 0).contains(row)
                };
                Node::Branch(rows.filter(closes).collect())
            }
            (node, _) => node,
        }
    }

    #[inline]
    fn descend(&mut self, row: u8) {
        self.layers[self.layer].rows[self.t] = row;
        self.t += 1;
        if self.t == self.plan.period {
            self.layer += 1;
            self.t = 0;
        }
    }

    #[inline]
    fn ascend(&mut self) {
        if self.t == 0 {
            self.layer -= 1;
            self.t = self.plan.period;
        }
        self.t -= 1;
    }

    #[inline]
    fn exhaust(&mut self) {
        if self.t == 0
            && let Some((key, escapes, ends)) = self.layers[self.layer].record
            && escapes == self.escapes
        {
            let room = self.plan.layers - self.layer;
            let near_end = self.layer + 1 >= BORDER + self.plan.sweep.rows as usize;
            self.dead_ends
                .insert(key, (near_end || ends != self.ends).then_some(room));
        }
    }

    fn first_generation(&self) -> Vec<u8> {
        let Plan {
            problem,
            sweep,
            step,
            ..
        } = &*self.plan;
        let mut states = vec![0; (problem.width * problem.height) as usize];
        for (row, layer) in (0..sweep.rows).zip(&self.layers[BORDER..]) {
            for column in 0..sweep.columns {
                let (x, y, _) = sweep.site(column, row, 0);
                states[(y * problem.width + x) as usize] =
                    (step.cells(layer.rows[0]) >> column & 1) as u8;
            }
        }
        states
    }

    #[inline]
    fn work(&self) -> u64 {
        self.work
    }
}
