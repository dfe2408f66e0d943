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
mod layer;
mod plan;
mod tables;
mod tree;

pub(super) use plan::size;
pub(super) use tree::RowTree;
