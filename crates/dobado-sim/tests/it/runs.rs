//! Outcomes, budgets and the record of a run.

use dobado_lang::Action;
use dobado_sim::level::LevelObject;
use dobado_sim::{
    Builtin, Hint, Level, LevelFile, Outcome, Simulation, SimulationError, SimulationOptions,
};

use crate::{bare_robot_at, program, robot_at, simulation};

#[test]
fn each_kind_of_loop_is_told_in_words() {
    let words = |text| {
        simulation(&robot_at(600.0, 100.0, 0), text, 1.0)
            .run(100_000)
            .to_string()
    };
    assert_eq!(
        words("changeObjective"),
        "never arrives: stands still at (600, 100) from step 0"
    );
    assert_eq!(
        words("moveForward"),
        "never arrives: is stuck against something at (630, 100) from step 30"
    );
    assert_eq!(
        words("IF objectiveDistance < 660 moveForward ELSE turnLeft"),
        "never arrives: turns on the spot at (610, 100) from step 10"
    );
    let options = SimulationOptions::new().turn(90);
    let round = program("IF laserDistance > 0 moveForward ELSE turnRight");
    let level = robot_at(600.0, 100.0, 0).build().unwrap();
    assert_eq!(
        Simulation::with_options(&level, &round, options)
            .unwrap()
            .run(100_000)
            .to_string(),
        "never arrives: goes round a loop of 2164 steps through (630, 100) from step 31"
    );
}

#[test]
fn the_budget_is_exact_and_a_decided_run_stays_as_it_is() {
    let level = bare_robot_at(100.0, 100.0, 0).objective(200.0, 90.0, 20.0, 20.0);
    let mut run = simulation(&level, "moveForward", 1.0);
    assert!(matches!(run.run(0), Outcome::Undecided { steps: 0, .. }));
    assert!(matches!(run.run(89), Outcome::Undecided { steps: 89, .. }));
    assert!(matches!(run.run(1), Outcome::Arrived { steps: 90, .. }));
    assert!(matches!(
        run.run(u64::MAX),
        Outcome::Arrived { steps: 90, .. }
    ));
    assert_eq!((run.trace(u64::MAX).count(), run.steps()), (0, 90));
}

#[test]
fn a_robot_that_starts_on_its_objectives_has_arrived() {
    let level = (0..Level::MAX_OBJECTIVES).fold(bare_robot_at(100.0, 100.0, 0), |level, _| {
        level.objective(110.0, 90.0, 5.0, 20.0)
    });
    let mut run = simulation(&level, "moveForward", 1.0);
    assert!(matches!(run.run(5), Outcome::Arrived { steps: 0, .. }));
    assert_eq!(run.robot().collected().count(), Level::MAX_OBJECTIVES);
}

#[test]
fn the_record_gives_partial_credit() {
    let level = bare_robot_at(100.0, 100.0, 0)
        .objective(150.0, 95.0, 10.0, 10.0)
        .objective(395.0, 145.0, 10.0, 10.0);
    let mut run = simulation(
        &level,
        "IF laserScan = robot turnLeft ELSE moveForward",
        1.0,
    );
    run.run(10_000);
    let robot = run.robot();
    assert!(robot.collected().eq([0]));
    assert!(robot.leaf_counts().eq([(1, 0), (2, 531)]));
    assert_eq!((robot.closest_approach(), robot.blocked_steps()), (40.0, 1));
}

#[test]
fn a_closure_with_memory_is_never_said_to_loop() {
    let mut run = simulation(&robot_at(100.0, 100.0, 0), "turnLeft", 1.0);
    assert_eq!(run.run(10_000).name(), "never");
    let steps = run.steps();
    assert_eq!(run.drive(2000, |_| Action::TurnRight).name(), "undecided");
    assert!(matches!(run.run(10_000), Outcome::Never { cycle, .. } if cycle.start == steps + 2000));
}

#[test]
fn the_speed_is_the_levels_unless_an_option_sets_it() {
    let level = robot_at(100.0, 100.0, 0).velocity(2.5).build().unwrap();
    let forward = program("moveForward");
    let x = |options| {
        Simulation::with_options(&level, &forward, options)
            .map(|mut run| run.step().next().unwrap().position.x())
    };
    let options = SimulationOptions::new();
    assert_eq!(
        (x(options), x(options.speed(0.01))),
        (Ok(102.5), Ok(100.01))
    );
    for speed in [0.0, -1.0, 0.009, 100_001.0, f64::NAN, f64::INFINITY] {
        assert_eq!(x(options.speed(speed)), Err(SimulationError::Speed));
    }
    for turn in [0, 360, 65_537] {
        assert_eq!(x(options.turn(turn)), Err(SimulationError::Turn));
    }
}

#[test]
fn each_built_in_program_is_tidy_and_solves_its_level() {
    for builtin in Builtin::ALL.iter().chain(Builtin::COURSE) {
        assert_eq!(
            Builtin::named(&builtin.name().to_uppercase()),
            Some(*builtin)
        );
        assert_eq!(dobado_lang::check(builtin.source()).diagnostics(), []);
        assert_eq!(
            dobado_lang::format(builtin.source()).unwrap(),
            builtin.source()
        );
        assert_eq!(
            Simulation::new(&builtin.level(), &builtin.program())
                .run(50_000)
                .name(),
            "arrived"
        );
    }
}

#[test]
fn a_simulation_can_live_in_a_server() {
    let run = simulation(&robot_at(600.0, 100.0, 0), "moveForward", 1.0);
    let elsewhere = std::thread::scope(|scope| scope.spawn(|| run.clone().run(99)).join());
    assert_eq!(elsewhere.unwrap(), run.clone().run(99));
}

#[test]
fn each_lesson_has_a_true_par_and_needs_a_new_idea() {
    let mut pars = Vec::new();
    let mut steps = Vec::new();
    for (index, lesson) in Builtin::COURSE.iter().enumerate() {
        let level = lesson.level();
        let mut run = Simulation::new(&level, &lesson.program());
        run.run(10_000);
        pars.push(level.lesson().unwrap().par().unwrap());
        steps.push(run.steps());
        assert_eq!(
            level.to_string().parse::<LevelFile>().unwrap().warnings(),
            []
        );
        for earlier in &Builtin::COURSE[..index] {
            let outcome = Simulation::new(&level, &earlier.program()).run(100_000);
            assert_eq!(
                outcome.name(),
                "never",
                "{} on {}",
                earlier.name(),
                lesson.name()
            );
        }
    }
    assert_eq!(pars, steps);
}

#[test]
fn hints_say_what_a_beginner_cannot_guess() {
    let hints = |level: Level, text: &str, turn: u32| {
        let options = SimulationOptions::new().turn(turn);
        let mut run = Simulation::with_options(&level, &program(text), options).unwrap();
        assert_eq!(run.robot().hints().count(), 0);
        assert_eq!(run.run(100_000).name(), "never");
        run.robot().hints().collect::<Vec<_>>()
    };
    let level = |name: &str| Builtin::named(name).unwrap().level();
    let aim = "IF laserScan = objective moveForward ELSE faceObjective";
    let sweep = "IF laserScan = objective moveForward ELSE turnLeft";
    assert_eq!(
        hints(level("lesson-9"), aim, 1),
        [Hint::LaserMissesObjective]
    );
    assert_eq!(
        hints(level("lesson-9"), sweep, 1),
        [Hint::LaserMissesObjective]
    );
    assert_eq!(
        hints(level("open-field"), sweep, 90),
        [Hint::TurnsPastObjective]
    );
    assert_eq!(hints(level("open-field"), "turnLeft", 1), []);
    assert_eq!(hints(level("detour"), aim, 1), [Hint::ObjectiveHidden]);
    assert_eq!(
        hints(
            level("labyrinth"),
            "IF laserScan = wall turnLeft ELSE moveForward",
            1
        ),
        [Hint::WallReadsAsObstacle]
    );
}

#[test]
fn any_goal_is_an_arrival_and_only_the_objective_is_sensed() {
    let maze: Level = "
o---o---o
| G |   |
o   o   o
|   |   |
o   o---o
| S   G |
o---o---o"
        .parse()
        .unwrap();
    let alone = maze
        .to_builder()
        .without(LevelObject::OtherGoal(0))
        .build()
        .unwrap();
    // At the higher speed the robot is past the goal within one step.
    for (speed, steps) in [(1.0, 65), (500.0, 1)] {
        let options = SimulationOptions::new().speed(speed);
        let run =
            |level| Simulation::with_options(level, &program("moveForward"), options).unwrap();
        assert!(
            matches!(run(&maze).run(1000), Outcome::Arrived { steps: made, .. } if made == steps)
        );
        assert_eq!(run(&alone).run(1000).name(), "never");
        assert!(run(&maze).trace(steps).eq(run(&alone).trace(steps)));
    }
}
