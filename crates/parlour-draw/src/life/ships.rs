//! The part of a pattern that is left without its spaceships.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use life_core::{Cell, FateKind, FateSearch, Grid, Pattern};

/// A larger cluster is not tested, and counts as staying.
const LARGEST_SHIP: usize = 256;
/// The work that a cluster gets to show that it is a spaceship.
const TEST_BUDGET: u64 = 20_000;
/// Clusters of new shapes beyond this many count as staying, which bounds the time.
const MOST_TESTS: usize = 2000;

/// Finds spaceships, and remembers the shapes that it has tested.
#[derive(Clone, Debug, Default)]
pub(super) struct ShipFinder {
    /// By the shape, and by whether the background is alive.
    tested: BTreeMap<(Shape, bool), bool>,
}

/// Cells with their states, counted from the first of them.
type Shape = Vec<(i64, i64, u8)>;

/// The top left and the bottom right cell of a rectangle.
pub(super) type Corners = [(i64, i64); 2];

pub(super) fn widen(corners: Option<Corners>, (x, y): (i64, i64)) -> Option<Corners> {
    let [(left, top), (right, bottom)] = corners.unwrap_or([(x, y); 2]);
    Some([(left.min(x), top.min(y)), (right.max(x), bottom.max(y))])
}

impl ShipFinder {
    /// The rectangle round every cluster that, run alone, is no spaceship.
    pub(super) fn staying(&mut self, pattern: &Pattern, inverted: bool) -> Option<Corners> {
        let mut clusters = clusters(pattern);
        // The large ones soon make a rectangle within which nothing needs a test.
        clusters.sort_by_key(|cluster| Reverse(cluster.len()));
        clusters.iter().fold(None, |staying, cluster| {
            let wider = cluster
                .iter()
                .map(|cell| (cell.x, cell.y))
                .fold(staying, widen);
            if wider == staying || self.is_ship(cluster, pattern, inverted) {
                staying
            } else {
                wider
            }
        })
    }

    fn is_ship(&mut self, cluster: &[Cell], whole: &Pattern, inverted: bool) -> bool {
        if cluster.len() > LARGEST_SHIP {
            return false;
        }
        let offset = |cell: &Cell| (cell.x - cluster[0].x, cell.y - cluster[0].y, cell.state);
        let key = (cluster.iter().map(offset).collect(), inverted);
        if self.tested.len() >= MOST_TESTS {
            return self.tested.get(&key) == Some(&true);
        }
        *self.tested.entry(key).or_insert_with_key(|(shape, _)| {
            let cells = shape.iter().map(|&(x, y, state)| Cell { x, y, state });
            let alone = Pattern::from_cells(whole.rule().clone().with_grid(Grid::default()), cells)
                .with_generation(whole.generation().clone());
            let fate = FateSearch::new(&alone).and_then(|mut search| search.run(TEST_BUDGET));
            fate.is_ok_and(|fate| fate.kind() == FateKind::Spaceship)
        })
    }
}

/// Groups of cells, each in reading order. Cells that share a neighbour are in one group, as they
/// lie in touching squares of twice the rule's range.
fn clusters(pattern: &Pattern) -> Vec<Vec<Cell>> {
    let side = 2 * i64::from(pattern.rule().range());
    let mut squares: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
    for cell in pattern.cells() {
        let square = (cell.x.div_euclid(side), cell.y.div_euclid(side));
        squares.entry(square).or_default().push(cell);
    }
    let mut clusters = Vec::new();
    while let Some((first, mut cluster)) = squares.pop_first() {
        let mut frontier = vec![first];
        while let Some((x, y)) = frontier.pop() {
            for square in (0..9).map(|i| (x + i % 3 - 1, y + i / 3 - 1)) {
                if let Some(cells) = squares.remove(&square) {
                    cluster.extend(cells);
                    frontier.push(square);
                }
            }
        }
        cluster.sort_by_key(|cell| (cell.y, cell.x));
        clusters.push(cluster);
    }
    clusters
}
