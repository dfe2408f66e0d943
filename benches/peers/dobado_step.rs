//! A step of the simulation against one ray and one swept disc on parry2d's BVH.
//!
//! We run whole steps: sensors, program, sliding, objectives, counters and the watch for a loop.
//! parry2d is given the poses of the same runs, and does only the queries: a ray in every step and
//! one sweep in every step that moves, with nothing spent on sliding.

use std::hint::black_box;

use parlour::dobado::{Action, Level, Point, Simulation, SimulationOptions, Step};
use parlour_benches::arena::{scattered, wanderer};
use parlour_benches::{median, timed};
use parry2d::bounding_volume::{Aabb, BoundingVolume};
use parry2d::math::{Pose, Vector};
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{Ray, RayCast, ShapeCastOptions, cast_shapes};
use parry2d::shape::{Ball, Cuboid, HalfSpace};

const RADIUS: f32 = 10.0;
const TURNS: [u32; 8] = [7, 17, 29, 37, 47, 61, 79, 101];
const LEVELS: u64 = 48;
const STEPS: u64 = 2000;
const ROUNDS: usize = 9;

fn vector(point: Point) -> Vector {
    Vector::new(point.x() as f32, point.y() as f32)
}

struct Baseline {
    arena: Aabb,
    boxes: Vec<Aabb>,
    tree: Bvh,
}

impl Baseline {
    fn new(level: &Level) -> Self {
        let aabb = |rect: &parlour::dobado::geometry::Rect| {
            Aabb::new(vector(rect.min()), vector(rect.max()))
        };
        let boxes: Vec<Aabb> = level.obstacles().iter().map(aabb).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        Self {
            arena: aabb(&level.arena()),
            boxes,
            tree,
        }
    }

    fn laser_distance(&self, ray: &Ray) -> f32 {
        let wall = self
            .arena
            .cast_local_ray(ray, f32::MAX, false)
            .expect("the robot is inside");
        let test = |index: u32, best| self.boxes[index as usize].cast_local_ray(ray, best, true);
        self.tree
            .cast_ray(ray, wall, test)
            .map_or(wall, |hit| hit.1)
            - RADIUS
    }

    fn is_blocked(&self, ray: &Ray) -> bool {
        let to = ray.point_at(1.0);
        let swept = Aabb::new(ray.origin.min(to), ray.origin.max(to)).loosened(RADIUS);
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        let from = Pose::from_translation(ray.origin);
        let disc = Ball::new(RADIUS);
        let hits = self.tree.intersect_aabb(&swept).filter_map(|index| {
            let aabb = self.boxes[index as usize];
            let at = Pose::from_translation(aabb.center());
            let cuboid = Cuboid::new(aabb.half_extents());
            cast_shapes(&from, ray.dir, &disc, &at, Vector::ZERO, &cuboid, options)
                .expect("a known pair")
        });
        let min = self.arena.mins;
        let max = self.arena.maxs;
        let walls = [
            (Vector::X, min),
            (Vector::Y, min),
            (-Vector::X, max),
            (-Vector::Y, max),
        ];
        let near = walls
            .into_iter()
            .filter(|&(normal, corner)| normal.dot(to - corner) < RADIUS);
        let wall_hits = near.filter_map(|(normal, corner)| {
            let at = Pose::from_translation(corner);
            let wall = HalfSpace::new(normal);
            cast_shapes(&from, ray.dir, &disc, &at, Vector::ZERO, &wall, options)
                .expect("a known pair")
        });
        black_box(
            hits.chain(wall_hits)
                .map(|hit| hit.time_of_impact)
                .reduce(f32::min),
        )
        .is_some()
    }

    fn step(&self, (ray, step): &(Ray, Step)) -> (f32, bool) {
        (
            self.laser_distance(ray),
            step.action == Action::MoveForward && self.is_blocked(ray),
        )
    }
}

/// Each step of a run, with the ray that it started from; but not one that ends the run.
fn record(mut simulation: Simulation) -> Vec<(Ray, Step)> {
    let mut pose = (simulation.robot().position(), simulation.robot().heading());
    let with_ray = |step: Step| {
        let (position, heading) = std::mem::replace(&mut pose, (step.position, step.heading));
        let (sin, cos) = f64::from(heading.degrees()).to_radians().sin_cos();
        (
            Ray::new(vector(position), Vector::new(cos as f32, sin as f32)),
            step,
        )
    };
    let mut steps: Vec<_> = simulation.trace(STEPS).map(with_ray).collect();
    steps.pop();
    steps
}

fn main() {
    println!("obstacles    steps  moving  blocked  agreeing   parlour   parry2d  ratio");
    for obstacles in [10, 300, 10_000] {
        let run = |(seed, turn)| {
            let level = scattered(obstacles, seed);
            let options = SimulationOptions::new().turn(turn);
            let simulation =
                Simulation::with_options(&level, &wanderer(), options).expect("a valid turn");
            (
                record(simulation.clone()),
                simulation,
                Baseline::new(&level),
            )
        };
        let runs: Vec<_> = (0..LEVELS)
            .zip(TURNS.into_iter().cycle())
            .map(run)
            .collect();
        let all = || {
            runs.iter()
                .flat_map(|(steps, _, baseline)| steps.iter().map(move |step| (baseline, step)))
        };
        let count = all().count() as f64;
        let percent = |test: &dyn Fn(&Baseline, &(Ray, Step)) -> bool| {
            100.0
                * all()
                    .filter(|(baseline, step)| test(baseline, step))
                    .count() as f64
                / count
        };
        // In `f32`, a ray or a disc that grazes a corner can come out the other way.
        let agreeing = percent(&|baseline, step| {
            let (distance, blocked) = baseline.step(step);
            let whole = step.1.reading.laser_distance as f32;
            (whole - 0.01..whole + 1.01).contains(&distance) && blocked == step.1.blocked
        });
        assert!(agreeing > 99.0, "only {agreeing}% of the steps agree");

        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        for _ in 0..ROUNDS {
            let run = |(steps, simulation, _): &(Vec<_>, Simulation, _)| {
                black_box(simulation.clone().run(steps.len() as u64));
            };
            ours.push(timed(|| runs.iter().for_each(run)).1);
            theirs.push(
                timed(|| all().for_each(|(baseline, step)| _ = black_box(baseline.step(step)))).1,
            );
        }
        let [ours, theirs] = [ours, theirs].map(|seconds| median(&seconds) * 1e9 / count);
        println!(
            "{obstacles:9} {count:8} {:6.1}% {:7.1}% {agreeing:8.2}% {ours:6.1} ns {theirs:6.1} ns {:6.2}",
            percent(&|_, step| step.1.action == Action::MoveForward),
            percent(&|_, step| step.1.blocked),
            theirs / ours,
        );
    }
}
