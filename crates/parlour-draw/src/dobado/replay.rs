//! A simulation that can be drawn at any of its steps.

use dobado_sim::run::Timeline;
use dobado_sim::{Outcome, Robot, Simulation};

use super::layout::Layout;

use crate::options::DrawOptions;
use crate::scene::{Block, LETTER_HEIGHT, LETTER_WIDTH, Scene, Shape};
use crate::theme::blend;

/// The frames after the first of a film that was given no frame step.
const USUAL_FRAMES: u64 = 150;
/// A robot that would be smaller is drawn with this radius, in pixels.
const LEAST_RADIUS: f64 = 3.0;

/// An objective that would be smaller is drawn with this side, in pixels.
const LEAST_OBJECTIVE: u32 = 4;
/// The pixels between an objective and its frame, and between that and its number.
const GAP: u32 = 3;

/// A simulation that can be drawn at any of its steps, with the robots' trails.
///
/// ```
/// # use dobado_sim::{Builtin, Simulation};
/// # use parlour_draw::{DrawOptions, Replay};
/// let zigzag = Builtin::named("zigzag").unwrap();
/// let start = Simulation::new(&zigzag.level(), &zigzag.program());
/// let mut replay = Replay::new(&start, &DrawOptions::new());
/// replay.seek(100_000);
/// assert!(replay.scene().to_svg().contains(": arrived"));
/// replay.seek(7);
/// assert_eq!(replay.simulation().steps(), 7);
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    timeline: Timeline,
    layout: Layout,
    backdrop: Scene,
    frame_step: Option<u64>,
}

impl Replay {
    /// Starts from a copy of a simulation, at the step that it has reached.
    pub fn new(start: &Simulation, options: &DrawOptions) -> Self {
        let layout = Layout::new(start.level().arena());
        Self {
            timeline: Timeline::new(start.clone()),
            backdrop: layout.backdrop(start.level(), options.theme),
            layout,
            frame_step: options.frame_step,
        }
    }

    /// The simulation at the present step.
    pub fn simulation(&self) -> &Simulation {
        self.timeline.simulation()
    }

    /// Goes forwards or backwards to a step, as [`Timeline::seek`] does.
    pub fn seek(&mut self, step: u64) {
        self.timeline.seek(step);
    }

    /// The arena at the present step.
    pub fn scene(&self) -> Scene {
        let mut scene = self.backdrop.clone();
        scene.shapes.extend(self.frame().shapes);
        scene
    }

    /// The place in the arena that a scene shows at a pixel, as for a click.
    ///
    /// ```
    /// # use dobado_sim::{Builtin, Simulation};
    /// # use parlour_draw::{DrawOptions, Replay};
    /// # let zigzag = Builtin::named("zigzag").unwrap();
    /// # let start = Simulation::new(&zigzag.level(), &zigzag.program());
    /// let replay = Replay::new(&start, &DrawOptions::new());
    /// assert_eq!(replay.locate(8.0, 8.0), (0.0, 0.0));
    /// ```
    pub fn locate(&self, x: f64, y: f64) -> (f64, f64) {
        self.layout.locate(x, y)
    }

    /// An animated GIF from the present step up to `end`, where the replay then stands.
    ///
    /// # Errors
    ///
    /// If the frame step makes more than 2,000 frames.
    ///
    /// ```
    /// # use dobado_sim::{Builtin, Simulation};
    /// # use parlour_draw::{DrawOptions, Replay};
    /// # let zigzag = Builtin::named("zigzag").unwrap();
    /// # let start = Simulation::new(&zigzag.level(), &zigzag.program());
    /// let gif = Replay::new(&start, &DrawOptions::new().frame_step(10)).film(30)?;
    /// assert!(gif.starts_with(b"GIF89a"));
    /// # Ok::<(), parlour_draw::DrawError>(())
    /// ```
    #[cfg(feature = "raster")]
    pub fn film(&mut self, end: u64) -> Result<Vec<u8>, crate::DrawError> {
        use crate::options::MAX_FRAMES;

        let first = self.simulation().steps();
        let steps = end.saturating_sub(first);
        let stride = self
            .frame_step
            .unwrap_or(steps.div_ceil(USUAL_FRAMES).max(1));
        if steps.div_ceil(stride) > MAX_FRAMES {
            return Err(crate::DrawError::TooManyFrames { limit: MAX_FRAMES });
        }
        let backdrop = self.backdrop.clone();
        Ok(backdrop.animate((0..=steps.div_ceil(stride)).map(|frame| {
            self.seek(first + frame.saturating_mul(stride).min(steps));
            self.frame()
        })))
    }

    /// What changes: objectives, trails, lasers, robots and the caption.
    fn frame(&self) -> Scene {
        let simulation = self.simulation();
        let trails = self.timeline.trails();
        let layout = &self.layout;
        let mut scene = self.backdrop.blank();
        let colours = scene.theme.colours();
        self.add_objectives(&mut scene);
        for (trail, &colour) in trails.iter().zip(colours.players.iter().cycle()) {
            let spots = |line: &Vec<_>| line.iter().map(|&point| layout.spot(point)).collect();
            let lines = trail.lines().iter().map(spots).collect();
            scene.add(Shape::Lines { lines, width: 1.5 }, colour);
        }
        let beam = |robot: Robot<'_>| {
            vec![
                layout.spot(robot.position()),
                layout.spot(robot.laser_end()),
            ]
        };
        let lines = simulation.robots().map(beam).collect();
        scene.add(Shape::Lines { lines, width: 1.0 }, colours.laser);
        for (robot, &colour) in simulation.robots().zip(colours.players.iter().cycle()) {
            let centre = layout.spot(robot.position());
            let radius = (robot.radius() * layout.scale).max(LEAST_RADIUS) as f32;
            scene.add(Shape::Disc { centre, radius }, colour);
            let arrow =
                [(0.0, 0.9), (140.0, 0.7), (180.0, 0.25), (220.0, 0.7)].map(|(turn, reach)| {
                    let angle = (f64::from(robot.heading().degrees()) + turn).to_radians();
                    let sine = angle.sin() as f32;
                    let cosine = angle.cos() as f32;
                    (
                        centre.0 + reach * radius * cosine,
                        centre.1 + reach * radius * sine,
                    )
                });
            scene.add(Shape::Polygons(vec![arrow.to_vec()]), [255; 3]);
        }
        scene.caption(&caption(simulation));
        scene
    }

    /// An objective fades once every robot has it. If there are several, each has its number, and a
    /// frame shows the one that a lone robot aims at.
    fn add_objectives(&self, scene: &mut Scene) {
        let simulation = self.simulation();
        let level = simulation.level();
        let colours = scene.theme.colours();
        let robots = simulation.robots().len();
        let mut takers = vec![0; level.objectives().len()];
        for index in simulation.robots().flat_map(|robot| robot.collected()) {
            takers[index] += 1;
        }
        let block = |&rect| self.layout.block(rect, LEAST_OBJECTIVE);
        for (index, objective) in level.objectives().iter().enumerate() {
            let faded = if takers[index] == robots { 0.4 } else { 0.0 };
            let colour = blend(colours.objective, colours.floor, faded);
            scene.add(Shape::Blocks(vec![block(objective)]), colour);
            if index == 0 && !level.other_goals().is_empty() {
                // Outlines, since no sensor reads them.
                let lines = level
                    .other_goals()
                    .iter()
                    .map(|goal| outline(block(goal), 0))
                    .collect();
                scene.add(Shape::Lines { lines, width: 1.0 }, colour);
            }
            if level.objectives().len() > 1 {
                add_number(scene, block(objective), index + 1);
                if robots == 1 && simulation.robot().objective() == Some(index) {
                    let lines = vec![outline(block(objective), GAP)];
                    scene.add(Shape::Lines { lines, width: 1.0 }, colours.text);
                }
            }
        }
    }
}

/// A closed line round a block, `margin` pixels from it.
fn outline(block: Block, margin: u32) -> Vec<(f32, f32)> {
    let left = block.x.saturating_sub(margin) as f32;
    let top = block.y.saturating_sub(margin) as f32;
    let right = (block.x + block.width + margin) as f32;
    let bottom = (block.y + block.height + margin) as f32;
    vec![
        (left, top),
        (right, top),
        (right, bottom),
        (left, bottom),
        (left, top),
    ]
}

/// Writes a number beside a block, on the side towards the middle of the picture.
fn add_number(scene: &mut Scene, block: Block, number: usize) {
    let text = number.to_string();
    let x = if block.x < scene.width() / 2 {
        block.x + block.width + 2 * GAP
    } else {
        block.x - 2 * GAP - text.len() as u32 * LETTER_WIDTH
    };
    let y = (block.y + block.height / 2).saturating_sub(LETTER_HEIGHT / 2);
    scene.text(x, y, &text);
}

fn caption(simulation: &Simulation) -> String {
    let robots = simulation.robots();
    let arrived = robots.clone().filter(|robot| robot.objective().is_none());
    let ending = match simulation.outcome() {
        _ if robots.len() > 1 => &format!(": {} of {} arrived", arrived.count(), robots.len()),
        Outcome::Arrived { .. } => ": arrived",
        Outcome::Never { .. } => ": never arrives",
        _ => "",
    };
    format!("step {}{ending}", simulation.steps())
}
