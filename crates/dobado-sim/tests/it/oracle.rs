//! Plain floating-point geometry, which shares no code with the simulator. A fuzz target uses it too.

use super::sim::geometry::Rect;
use super::sim::{Level, Point, Simulation};

pub(crate) type Place = [f64; 2];

pub(crate) fn place(point: Point) -> Place {
    [point.x(), point.y()]
}

pub(crate) fn sides(rect: Rect) -> [[Place; 2]; 4] {
    let [left, top] = place(rect.min());
    let [right, bottom] = place(rect.max());
    let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
    [0, 1, 2, 3].map(|index| [corners[index], corners[(index + 1) % 4]])
}

/// The sides of the obstacles, and the segments.
pub(crate) fn edges(level: &Level) -> impl Iterator<Item = [Place; 2]> {
    let segments = level
        .segments()
        .iter()
        .map(|segment| [place(segment.from()), place(segment.to())]);
    level
        .obstacles()
        .iter()
        .copied()
        .flat_map(sides)
        .chain(segments)
}

pub(crate) fn distance([x, y]: Place, [[x1, y1], [x2, y2]]: [Place; 2]) -> f64 {
    let dx = x2 - x1;
    let dy = y2 - y1;
    let along = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
    let along = along.clamp(0.0, 1.0);
    (x - x1 - along * dx).hypot(y - y1 - along * dy)
}

/// Panics if a robot overlaps the arena's edge, a solid or another robot.
pub(crate) fn assert_apart(simulation: &Simulation) {
    const ROUNDING: f64 = 1e-9;
    let level = simulation.level();
    let robots = simulation
        .robots()
        .filter(|robot| robot.objective().is_some());
    for robot in robots.clone() {
        let at @ [x, y] = place(robot.position());
        let holds = |rect: &Rect| {
            (rect.min().x()..=rect.max().x()).contains(&x)
                && (rect.min().y()..=rect.max().y()).contains(&y)
        };
        assert!(
            holds(&level.arena()) && !level.obstacles().iter().any(holds),
            "{robot:?} in {level}"
        );
        for edge in edges(level).chain(sides(level.arena())) {
            assert!(
                distance(at, edge) >= robot.radius() - ROUNDING,
                "{robot:?} on {edge:?} in {level}"
            );
        }
        for other in robots.clone().filter(|other| other.index() < robot.index()) {
            let apart = distance(at, [place(other.position()); 2]);
            assert!(
                apart >= robot.radius() + other.radius() - ROUNDING,
                "{robot:?} on {other:?}"
            );
        }
    }
}
