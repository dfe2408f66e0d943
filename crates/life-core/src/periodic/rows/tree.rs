//! The tree whose choices are rows.

use std::sync::Arc;

use super::dead_ends::{DeadEnds, Scope};
use super::layer::{Layer, Rows, link};
use super::plan::{BORDER, Plan};
use crate::periodic::byte_set::ByteSet;
use crate::periodic::problem::Problem;
use crate::periodic::sweep::Sweep;
use crate::periodic::tree::{DEAD_END, Node, Path, Tree};

/// How often branches have met each thing that limits what their failure proves. If a count is the
/// same when a layer is exhausted as when it was begun, that thing played no part in its failure.
#[derive(Clone, Copy, Debug, Default)]
struct Meetings {
    /// A leaf or the cap on population, after which a layer is no dead end at all.
    escapes: u64,
    /// The end of the box.
    ends: u64,
    known_cells: u64,
}

#[derive(Clone, Debug)]
pub(in crate::periodic) struct RowTree {
    plan: Arc<Plan>,
    layers: Vec<Layer>,
    /// The layer and the generation of the row that is to be chosen next.
    layer: usize,
    t: usize,
    dead_ends: DeadEnds,
    meetings: Meetings,
    /// For each layer that could become a dead end, its key and the meetings before it was begun.
    records: Vec<Option<(u128, Meetings)>>,
    cap: Option<u64>,
    work: u64,
}

impl RowTree {
    /// Keeps dead ends in `memory` bytes.
    pub(in crate::periodic) fn new(problem: Arc<Problem>, sweep: Sweep, memory: u64) -> Self {
        let plan = Plan::new(problem, sweep);
        let mut layers = vec![Layer::default(); plan.layers + 1];
        layers[BORDER - 1].subperiods = (1 << plan.subperiods.len()) - 1;
        layers[BORDER - 1].symmetries = (1 << plan.symmetries.len()) - 1;
        Self {
            records: vec![None; layers.len()],
            cap: plan.problem.first_cap(),
            plan: Arc::new(plan),
            layers,
            layer: BORDER,
            t: 0,
            dead_ends: DeadEnds::new(memory),
            meetings: Meetings::default(),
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
        self.records[at] = None;
        let before = self.meetings;
        self.meetings.ends += u64::from(plan.meets_end(at));
        self.meetings.known_cells += u64::from(plan.meets_known_cells(at));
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
        if at == BORDER && plan.can_slide && plan.sweep.can_rephase() {
            rows = rows.filter(|&row| row != 0).collect();
        }
        if rows.is_empty() {
            return DEAD_END;
        }
        let is_wanted = c.inherit(b, plan, at - 1);
        let misses_front = plan.can_slide && at > plan.last_front_layer() && !c.touches_front;
        if !is_wanted || misses_front {
            return DEAD_END;
        }
        if let Some(cap) = self.cap
            && c.populations[..plan.period]
                .iter()
                .all(|&cells| u64::from(cells) > cap)
        {
            self.meetings.escapes += 1;
            return DEAD_END;
        }
        if at == plan.layers {
            if c.subperiods != 0 {
                return DEAD_END;
            }
            self.meetings.escapes += 1;
            return Node::Leaf;
        }
        if at > plan.last_front_layer() {
            let pack = |rows: &Rows| {
                (rows[..plan.period].iter()).fold(0, |all, &row| all << plan.bits | u64::from(row))
            };
            let key = u128::from(pack(&a.rows)) << 65 | u128::from(pack(&b.rows)) << 2;
            let key = key | u128::from(c.subperiods);
            self.work += 3;
            let room = plan.layers - at;
            if let Some(scope) = self.dead_ends.get(key, room) {
                self.meetings.ends += u64::from(scope == Scope::WithLessRoom);
                self.meetings.known_cells += u64::from(scope == Scope::InThisPlace);
                return DEAD_END;
            }
            self.records[at] = Some((key, before));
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
            && let Some((key, before)) = self.records[self.layer]
            && before.escapes == self.meetings.escapes
        {
            let scope = if before.known_cells != self.meetings.known_cells {
                Scope::InThisPlace
            } else if before.ends != self.meetings.ends {
                Scope::WithLessRoom
            } else {
                Scope::Everywhere
            };
            let room = self.plan.layers - self.layer;
            self.dead_ends.insert(key, room, scope);
        }
    }

    fn limit_population(&mut self, cap: u64) {
        self.cap = Some(cap);
    }

    fn first_generation(&self) -> Vec<u8> {
        let Plan {
            problem,
            sweep,
            step,
            ..
        } = &*self.plan;
        let mut states = vec![0; problem.area()];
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
