//! What holds in random levels, by plain references.

use std::collections::HashMap;

use dobado_lang::{Action, Scan};
use dobado_sim::level::LevelObject;
use dobado_sim::{Heading, Level, LevelBuilder, Outcome, Simulation, SimulationOptions};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

use crate::oracle::{Place, assert_apart, distance, edges, place, sides};
use crate::program;

fn check(property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(30, 7))
        .tests(200)
        .quickcheck(property);
}

#[derive(Clone, Debug)]
struct Scene {
    level: Level,
    speed: f64,
    options: SimulationOptions,
    program: String,
}

fn pick<T: Copy>(random: &mut Gen, choices: &[T]) -> T {
    *random.choose(choices).unwrap()
}

fn tree(random: &mut Gen, depth: u32) -> String {
    if depth == 0 {
        return pick(
            random,
            &[
                "moveForward",
                "moveForward",
                "turnLeft",
                "faceObjective",
                "changeObjective",
            ],
        )
        .to_owned();
    }
    let condition = pick(
        random,
        &[
            "laserDistance > 9",
            "laserScan = obstacle",
            "laserScan = robot",
            "objectiveDistance < 90",
        ],
    );
    format!(
        "IF {condition} {} ELSE {}",
        tree(random, depth - 1),
        tree(random, depth - 1)
    )
}

impl Arbitrary for Scene {
    fn arbitrary(random: &mut Gen) -> Self {
        let grain = pick(random, &[0.0001, 1.0, 10.0]);
        let below = |random: &mut Gen, limit: f64| {
            f64::from(u32::arbitrary(random) % (limit / grain) as u32) * grain
        };
        let mut builder = LevelBuilder::new().arena(-20.0, -10.0, 220.0, 210.0);
        // A tiny robot makes a race's map large, so only some scenes have any.
        let radii: &[f64] = if u8::arbitrary(random) % 8 == 3 {
            &[0.5, 0.5, 10.0]
        } else {
            &[5.0, 10.0]
        };
        for y in [30.0, 90.0, 150.0] {
            let heading = Heading::from_degrees(i32::arbitrary(random));
            builder = builder.starting_point(below(random, 180.0), y, pick(random, radii), heading);
            builder = builder.objective(below(random, 200.0), below(random, 200.0), 2.0, 2.0);
        }
        for _ in 0..u8::arbitrary(random) % 40 {
            let [x, y] = [(); 2].map(|()| below(random, 200.0));
            let [dx, dy] = [(); 2].map(|()| below(random, 60.0));
            let fuller = match u8::arbitrary(random) % 3 {
                0 => builder.clone().obstacle(x, y, dx, dy),
                1 => builder.clone().segment(x, y, x + dx, y + dy),
                _ => builder.clone().segment(x, y, x + dx, y - dy),
            };
            if fuller.build().is_ok() {
                builder = fuller;
            }
        }
        let speed = pick(random, &[0.5, 1.0, 4.0, 9.0, 70.0, 100_000.0]);
        let options = SimulationOptions::new()
            .speed(speed)
            .turn(pick(random, &[1, 15, 37, 45, 90]));
        Self {
            level: builder.build().unwrap(),
            speed,
            options,
            program: tree(random, 3),
        }
    }

    /// The same scene without one of its solids.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let scene = self.clone();
        let obstacles = (0..self.level.obstacles().len()).map(LevelObject::Obstacle);
        let segments = (0..self.level.segments().len()).map(LevelObject::Segment);
        Box::new(obstacles.chain(segments).map(move |solid| Self {
            level: scene.level.to_builder().without(solid).build().unwrap(),
            ..scene.clone()
        }))
    }
}

impl Scene {
    fn race(&self, robots: usize) -> Simulation {
        Simulation::race(
            &self.level,
            &vec![program(&self.program); robots],
            self.options,
        )
        .unwrap()
    }

    /// Pushes the first robot on, turning now and then, and calls `look` before and after each step.
    fn bump_around(&self, robots: usize, mut look: impl FnMut(&Simulation, &Simulation)) {
        let mut simulation = self.race(robots);
        for step in 0..400 {
            let before = simulation.clone();
            simulation.drive(1, |_| {
                if step % 9 == 8 {
                    Action::TurnRight
                } else {
                    Action::MoveForward
                }
            });
            look(&before, &simulation);
        }
    }
}

#[test]
fn no_robot_ever_overlaps_anything_solid() {
    fn apart(scene: Scene) {
        scene.bump_around(3, |_, after| assert_apart(after));
    }
    check(apart as fn(_));
}

/// How far along a direction a ray from `from` crosses a segment, if it does.
fn crossing(from: Place, [dx, dy]: Place, [a, b]: [Place; 2]) -> Option<f64> {
    let [ax, ay] = [a[0] - from[0], a[1] - from[1]];
    let [ex, ey] = [b[0] - a[0], b[1] - a[1]];
    let across = dx * ey - dy * ex;
    let far = (ax * ey - ay * ex) / across;
    let part = (ax * dy - ay * dx) / across;
    (far >= 0.0 && (0.0..=1.0).contains(&part)).then_some(far)
}

#[test]
fn no_robot_outruns_its_speed_or_leaves_a_closed_pen() {
    fn kept(scene: Scene, corners: (u8, u8, u8)) {
        scene.bump_around(1, |before, after| {
            let moved = distance(
                place(after.robot().position()),
                [place(before.robot().position()); 2],
            );
            assert!(moved <= scene.speed + 0.001);
        });
        let [a, b, c] = <[u8; 3]>::from(corners).map(|shift| f64::from(shift) * 0.37);
        let pen = [[100.0 + a, 100.0], [500.0, 120.0 + b], [250.0 + c, 450.0]];
        let walls = [0, 1, 2].map(|index| [pen[index], pen[(index + 1) % 3]]);
        let level = walls.iter().fold(
            crate::robot_at(300.0, 240.0, 0),
            |level, &[[x1, y1], [x2, y2]]| level.segment(x1, y1, x2, y2),
        );
        Scene {
            level: level.build().unwrap(),
            ..scene
        }
        .bump_around(1, |_, after| {
            let at = place(after.robot().position());
            assert_eq!(
                walls
                    .iter()
                    .filter_map(|&wall| crossing(at, [0.8, 0.6], wall))
                    .count(),
                1
            );
        });
    }
    check(kept as fn(_, _));
}

#[test]
fn the_laser_agrees_with_floating_point() {
    fn agrees(scene: Scene) {
        scene.bump_around(1, |_, simulation| {
            let robot = simulation.robot();
            let level = simulation.level();
            let (sin, cos) = f64::from(robot.heading().degrees()).to_radians().sin_cos();
            let from = place(robot.position());
            let end = place(robot.laser_end());
            let left = level
                .objectives()
                .iter()
                .enumerate()
                .filter(|(index, _)| !robot.collected().any(|own| own == *index));
            let lines: Vec<_> = (sides(level.arena())
                .map(|side| (side, Scan::Wall))
                .into_iter())
            .chain(edges(level).map(|edge| (edge, Scan::Obstacle)))
            .chain(
                left.flat_map(|(_, &objective)| sides(objective))
                    .map(|side| (side, Scan::Objective)),
            )
            .collect();
            // The end is on a thing of that kind, on the ray, and nothing lies across the way there.
            let reading = robot.reading();
            let length = distance(from, [end; 2]);
            assert!(
                lines
                    .iter()
                    .any(|&(line, kind)| kind == reading.laser_scan && distance(end, line) < 0.001)
            );
            assert!(distance(end, [[from[0] + length * cos, from[1] + length * sin]; 2]) < 0.001);
            assert!(
                (-0.001..1.001)
                    .contains(&(length - robot.radius() - f64::from(reading.laser_distance)))
            );
            for &(line, _) in &lines {
                let grazes = line.iter().any(|&tip| distance(tip, [from, end]) < 0.001);
                assert!(
                    grazes
                        || crossing(from, [cos, sin], line).is_none_or(|far| far > length - 0.001)
                );
            }
        });
    }
    check(agrees as fn(_));
}

/// A driver measures everything afresh in each step, and a table of all states finds the first repeat.
#[test]
fn a_run_agrees_with_eager_sensors_and_a_table_of_states() {
    fn agrees(scene: Scene, several: bool) {
        let mut fast = scene.race(if several { 3 } else { 1 });
        let mut plain = fast.clone();
        let mut traced = fast.clone();
        let program = program(&scene.program);
        let outcome = fast.run(1500);
        let states = |simulation: &Simulation| -> Vec<_> {
            let robots = simulation.robots();
            robots
                .map(|robot| {
                    (
                        robot.position(),
                        robot.heading(),
                        robot.objective(),
                        robot.collected().collect::<Vec<_>>(),
                    )
                })
                .collect()
        };
        let mut seen = HashMap::from([(states(&plain), 0)]);
        let mut repeat = None;
        let mut history = vec![states(&plain)];
        for step in 1..=fast.steps() {
            plain.drive_robots(1, |_, reading| Some(program.decide(reading)));
            history.push(states(&plain));
            repeat = repeat.or(seen
                .insert(states(&plain), step)
                .map(|first| (first, step - first)));
        }
        assert_eq!(states(&fast), states(&plain));
        match outcome {
            Outcome::Never { .. } => {
                let (start, length) = repeat
                    .map(|(start, length)| (start as usize, length as usize))
                    .unwrap();
                for robot in fast.robots() {
                    let Outcome::Never { cycle, .. } = robot.outcome() else {
                        continue;
                    };
                    let at = |step: usize| {
                        &history[if step < start {
                            step
                        } else {
                            start + (step - start) % length
                        }][robot.index()]
                    };
                    let repeats = |period: usize, step: usize| at(step) == at(step + period);
                    let period = (1..)
                        .find(|&period| (start..start + length).all(|step| repeats(period, step)))
                        .unwrap();
                    let first = (0..start)
                        .rfind(|&step| !repeats(period, step))
                        .map_or(0, |step| step + 1);
                    assert_eq!(
                        (cycle.start, cycle.length.get(), cycle.position),
                        (first as u64, period as u64, at(first).0)
                    );
                }
            }
            _ => assert!(repeat.is_none_or(|(start, length)| 3 * (start + length) > fast.steps())),
        }

        let steps: Vec<_> = traced.trace(1500).filter(|step| step.robot == 0).collect();
        assert_eq!(traced.outcome(), outcome);
        assert!(
            steps
                .iter()
                .all(|step| program.path(step.reading).last() == Some(step.leaf))
        );
        assert_eq!(
            steps.iter().filter(|step| step.blocked).count() as u64,
            fast.robot().blocked_steps()
        );
        for (leaf, uses) in fast.robot().leaf_counts() {
            assert_eq!(
                steps.iter().filter(|step| step.leaf == leaf).count() as u64,
                uses
            );
        }
    }
    check(agrees as fn(_, _));
}

#[test]
fn a_level_reads_back_from_its_json_and_its_builder() {
    fn same(scene: Scene) -> bool {
        scene.level.to_builder().build().as_ref() == Ok(&scene.level)
            && scene.level.to_string().parse() == Ok(scene.level)
    }
    check(same as fn(_) -> _);
}

#[cfg(feature = "serde")]
#[test]
fn a_restored_simulation_goes_on_as_the_saved_one() {
    fn same(scene: Scene, several: bool, steps: u8, keep_moving: bool) {
        let save = |simulation: &Simulation| serde_json::to_string(simulation).unwrap();
        let mut original = scene.race(if several { 3 } else { 1 });
        original.set_keep_moving(keep_moving);
        original.run(steps.into());
        let mut restored: Simulation = serde_json::from_str(&save(&original)).unwrap();
        assert!(restored.trace(50).eq(original.trace(50)));
        assert_eq!(restored.run(500), original.run(500));
        assert_eq!(save(&restored), save(&original));
    }
    check(same as fn(_, _, _, _));
}
