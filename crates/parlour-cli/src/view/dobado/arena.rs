//! The arena in Braille dots.

use parlour::dobado::run::Timeline;
use parlour::dobado::{self, Point, Robot, Simulation};
use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::widgets::Block;
use ratatui::widgets::canvas::{Canvas, Context, Line, Painter, Shape};

const ORANGE: Color = Color::Indexed(208);
/// A robot with a radius of fewer dots is shown as an arrow.
const MIN_TRIANGLE: f64 = 5.0;
const ARROWS: [&str; 8] = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

/// The colours of the robots' trails, which are used in turn.
const TRAILS: [Color; 4] = [Color::Cyan, Color::Magenta, Color::Green, Color::Yellow];

/// Draws all robots, and the laser and the objectives of the one of index `shown`.
pub(super) fn draw(frame: &mut Frame<'_>, area: Rect, timeline: &Timeline, shown: usize) {
    let simulation = timeline.simulation();
    let trails = timeline.trails();
    let arena = simulation.level().arena();
    let room = area.inner(Margin::new(1, 1));
    if room.is_empty() {
        return;
    }
    // A character is two dots wide and four high, and dots are about as wide as high.
    let dots = (2.0 * f64::from(room.width) / arena.width())
        .min(4.0 * f64::from(room.height) / arena.height());
    let side = |characters: f64| Constraint::Length((characters.round() as u16).max(1) + 2);
    let area = area.centered(
        side(arena.width() * dots / 2.0),
        side(arena.height() * dots / 4.0),
    );
    // The canvas counts y upwards.
    let canvas = Canvas::default()
        .block(Block::bordered())
        .x_bounds([arena.min().x(), arena.max().x()])
        .y_bounds([-arena.max().y(), -arena.min().y()])
        .paint(|context| {
            for (trail, &colour) in trails.iter().zip(TRAILS.iter().cycle()) {
                for ends in trail.lines().iter().flat_map(|line| line.windows(2)) {
                    join(context, ends[0], ends[1], colour);
                }
            }
            if let Some(robot) = simulation.robots().nth(shown) {
                paint_level(context, simulation, &robot);
                join(context, robot.position(), robot.laser_end(), Color::Red);
            }
            for (robot, &colour) in simulation.robots().zip(TRAILS.iter().cycle()) {
                let colour = if robot.index() == shown {
                    Color::White
                } else {
                    colour
                };
                paint_robot(context, &robot, dots, colour);
            }
        });
    frame.render_widget(canvas, area);
}

fn paint_level(context: &mut Context<'_>, simulation: &Simulation, robot: &Robot<'_>) {
    let level = simulation.level();
    for &rect in level.obstacles() {
        context.draw(&Solid {
            rect,
            colour: Color::DarkGray,
        });
    }
    for wall in level.segments() {
        join(context, wall.from(), wall.to(), Color::DarkGray);
    }
    let collected: Vec<usize> = robot.collected().collect();
    if !collected.contains(&0) {
        for &rect in level.other_goals() {
            context.draw(&Solid {
                rect,
                colour: ORANGE,
            });
        }
    }
    for (index, &rect) in level.objectives().iter().enumerate() {
        if !collected.contains(&index) {
            context.draw(&Solid {
                rect,
                colour: ORANGE,
            });
            let mark = if robot.objective() == Some(index) {
                "■"
            } else {
                "□"
            };
            context.print(rect.centre().x(), -rect.centre().y(), mark.fg(ORANGE));
        }
    }
}

fn paint_robot(context: &mut Context<'_>, robot: &Robot<'_>, dots: f64, colour: Color) {
    if robot.radius() * dots >= MIN_TRIANGLE {
        let [a, b, c] = triangle(robot);
        for ((x1, y1), (x2, y2)) in [(a, b), (b, c), (c, a)] {
            context.draw(&Line::new(x1, -y1, x2, -y2, colour));
        }
    } else {
        let arrow = ARROWS[usize::from((robot.heading().degrees() + 22) / 45 % 8)];
        context.print(
            robot.position().x(),
            -robot.position().y(),
            arrow.fg(colour).bold().reversed(),
        );
    }
}

/// The corners of the triangle that stands for a robot, its nose first.
fn triangle(robot: &Robot<'_>) -> [(f64, f64); 3] {
    let centre = robot.position();
    let radius = robot.radius();
    [0.0, 140.0, 220.0].map(|corner| {
        let angle = (f64::from(robot.heading().degrees()) + corner).to_radians();
        (
            centre.x() + radius * angle.cos(),
            centre.y() + radius * angle.sin(),
        )
    })
}

fn join(context: &mut Context<'_>, from: Point, to: Point, colour: Color) {
    context.draw(&Line::new(from.x(), -from.y(), to.x(), -to.y(), colour));
}

/// A filled rectangle.
struct Solid {
    rect: dobado::geometry::Rect,
    colour: Color,
}

impl Shape for Solid {
    fn draw(&self, painter: &mut Painter<'_, '_>) {
        let (&[left, right], &[bottom, top]) = painter.bounds();
        let dot =
            |at: Point| painter.get_point(at.x().clamp(left, right), (-at.y()).clamp(bottom, top));
        if let (Some((x1, y1)), Some((x2, y2))) = (dot(self.rect.min()), dot(self.rect.max())) {
            for y in y1..=y2 {
                for x in x1..=x2 {
                    painter.paint(x, y, self.colour);
                }
            }
        }
    }
}
