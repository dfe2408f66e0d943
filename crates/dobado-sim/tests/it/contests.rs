//! Grading, tournaments, and whether objectives can be reached.

use dobado_lang::Program;
use dobado_sim::contest::{ContestOptions, Total};
use dobado_sim::{
    Builtin, Grading, Heading, Level, Reachability, Simulation, SimulationError, SimulationOptions,
    Tournament,
};

use crate::{bare_robot_at, program};

fn builtins() -> (Vec<Program>, Vec<Level>) {
    let all = Builtin::ALL.iter().chain(Builtin::COURSE);
    all.map(|builtin| (builtin.program(), builtin.level()))
        .unzip()
}

fn credit(level: &Level, text: &str, options: SimulationOptions) -> f64 {
    let options = ContestOptions::new().simulation(options);
    let mut grading =
        Grading::with_options(&[program(text)], std::slice::from_ref(level), options).unwrap();
    grading.run(Grading::DEFAULT_BUDGET);
    grading.grade(0, 0).unwrap().credit
}

#[test]
fn grades_are_those_of_single_runs_whatever_the_threads_and_budgets() {
    let (programs, levels) = builtins();
    let grading = |threads| {
        Grading::with_options(
            &programs,
            &levels,
            ContestOptions::new().steps(2000).threads(threads),
        )
        .unwrap()
    };
    let mut whole = grading(1);
    let mut sliced = grading(1);
    let mut shared = grading(3);
    whole.run(u64::MAX);
    for budget in [0, 1, 77, 30_000].into_iter().cycle() {
        assert_eq!(
            (sliced.run(budget), sliced.work()),
            (shared.run(budget), shared.work())
        );
        if shared.is_done() {
            break;
        }
    }
    assert!(whole.grades().eq(sliced.grades()) && whole.grades().eq(shared.grades()));
    assert_eq!(whole.grades().count(), programs.len() * levels.len());
    for grade in whole.grades() {
        let mut alone = Simulation::new(&levels[grade.level], &programs[grade.program]);
        assert_eq!(
            (alone.run(2000), alone.steps()),
            (grade.outcome, grade.steps)
        );
        assert!((0.0..0.5).contains(&grade.credit) || grade.credit == 1.0);
        assert_eq!(grade.credit == 1.0, grade.outcome.name() == "arrived");
    }
}

#[test]
fn credit_goes_by_walking_and_not_through_walls() {
    let hairpin: Level = "
o---o---o---o---o---o
| G                 |
o---o---o---o---o   o
| S                 |
o---o---o---o---o---o"
        .parse()
        .unwrap();
    let options = SimulationOptions::new().turn(90);
    let nearly = "IF laserScan = objective IF laserDistance > 40 moveForward ELSE changeObjective \
        ELSE IF laserDistance > 10 moveForward ELSE IF laserScan = obstacle turnRight ELSE turnLeft";
    // The walk is about 320 units, and this robot stops 40 short.
    assert!((0.41..0.45).contains(&credit(&hairpin, nearly, options)));
    assert!(credit(&hairpin, "moveForward", options) < 0.05);
    assert_eq!(credit(&hairpin, "turnLeft", options), 0.0);
}

#[test]
fn each_objective_is_an_equal_share_and_one_out_of_reach_earns_nothing() {
    let first = bare_robot_at(100.0, 100.0, 0).objective(150.0, 95.0, 10.0, 10.0);
    let halfway = "IF laserScan = objective moveForward \
        ELSE IF objectiveDistance > 205 moveForward ELSE changeObjective";
    let second = first
        .clone()
        .objective(550.0, 105.0, 10.0, 10.0)
        .build()
        .unwrap();
    assert!((credit(&second, halfway, SimulationOptions::new()) - 0.375).abs() < 0.01);
    let outside = first.objective(-90.0, 0.0, 10.0, 10.0).build().unwrap();
    assert_eq!(
        credit(&outside, "moveForward", SimulationOptions::new()),
        0.25
    );
}

#[test]
fn nothing_to_run_is_done_and_bad_options_are_refused() {
    let (programs, levels) = builtins();
    assert!(Grading::new(&[], &levels).is_done() && Tournament::new(&programs, &[]).is_done());
    let options = ContestOptions::new().simulation(SimulationOptions::new().turn(0));
    assert_eq!(
        Grading::with_options(&programs, &levels, options.clone()).err(),
        Some(SimulationError::Turn)
    );
    assert_eq!(
        Tournament::with_options(&programs, &levels, options).err(),
        Some(SimulationError::Turn)
    );
}

fn ranking(
    programs: &[Program],
    level: &Level,
    threads: usize,
) -> Vec<(usize, usize, f64, u64, u64)> {
    let options = ContestOptions::new().steps(3000).threads(threads);
    let mut tournament =
        Tournament::with_options(programs, std::slice::from_ref(level), options).unwrap();
    while !tournament.is_done() {
        tournament.run(999);
    }
    tournament
        .ranking()
        .map(|own| (own.place, own.program, own.points, own.races, own.steps))
        .collect()
}

#[test]
fn rotating_the_seats_makes_equal_programs_tie() {
    let track = Builtin::named("race-track").unwrap();
    let programs = vec![track.program(); 4];
    let mut race = Simulation::race(&track.level(), &programs, SimulationOptions::new()).unwrap();
    race.run(3000);
    assert!(race.robots().any(|robot| robot.place() > 1));
    let ranking = ranking(&programs, &track.level(), 2);
    assert_eq!(
        ranking,
        Vec::from_iter((0..4).map(|program| (1, program, 6.0, 4, ranking[0].4)))
    );
}

#[test]
fn more_programs_than_seats_each_take_every_seat() {
    // The third starting point overlaps the second, which leaves two seats: 90 and 140 steps away.
    let level = bare_robot_at(100.0, 100.0, 0)
        .starting_point(50.0, 200.0, 10.0, Heading::from_degrees(0))
        .starting_point(55.0, 200.0, 10.0, Heading::from_degrees(0))
        .objective(200.0, 0.0, 10.0, 480.0);
    let timid = "IF laserDistance > 20 moveForward ELSE changeObjective";
    let programs = ["turnLeft", "moveForward", timid, "moveForward"].map(program);
    assert_eq!(
        ranking(&programs, &level.build().unwrap(), 1),
        [
            (1, 1, 5.0, 2, 230),
            (1, 3, 5.0, 2, 230),
            (3, 2, 2.0, 2, 0),
            (4, 0, 0.0, 2, 0)
        ]
    );
}

#[test]
fn an_objective_is_reachable_through_a_gap_as_wide_as_the_robot() {
    let check = |gap: f64| {
        let level = bare_robot_at(30.0, 30.0, 0)
            .starting_point(30.0, 80.0, 16.0, Heading::from_degrees(0))
            .arena(0.0, 0.0, 200.0, 100.0)
            .segment(100.0, 0.0, 100.0, 40.3)
            .segment(100.0, 40.3 + gap, 100.0, 100.0)
            .objective(170.0, 50.0, 10.0, 10.0);
        let mut check = Reachability::new(&level.build().unwrap());
        assert_eq!(check.run(1), None);
        while !check.is_done() {
            check.run(500);
        }
        (check.run(0), check.warnings().len())
    };
    assert_eq!(
        [19.5, 20.0, 32.0].map(check),
        [(Some(false), 2), (Some(true), 1), (Some(true), 0)]
    );
}

#[test]
fn no_result_depends_on_the_order_of_the_entries() {
    let track = Builtin::named("race-track").unwrap().level();
    let entries = [2, 3, 4, 5, 3].map(|lesson| Builtin::COURSE[lesson].program());
    let results = |order: [usize; 5]| {
        let programs = order.map(|index| entries[index].clone());
        let mut results = ranking(&programs, &track, 1);
        for result in &mut results {
            result.1 = order[result.1];
        }
        results.sort_by_key(|result| result.1);
        results
    };
    let first = results([0, 1, 2, 3, 4]);
    assert!(first.iter().any(|result| result.2 != first[0].2));
    for order in [[4, 3, 2, 1, 0], [2, 0, 4, 1, 3], [1, 4, 0, 3, 2]] {
        assert_eq!(results(order), first);
    }
}

#[test]
fn one_arrival_ranks_above_any_wandering() {
    let level = |y: f64| {
        bare_robot_at(100.0, 100.0, 0)
            .objective(400.0, y, 10.0, 10.0)
            .build()
            .unwrap()
    };
    let levels = [level(95.0), level(300.0), level(300.0), level(300.0)];
    let nearly = "IF objectiveDistance < 20 turnLeft ELSE IF laserScan = objective moveForward ELSE faceObjective";
    let one = "IF laserScan = objective moveForward ELSE changeObjective";
    let mut grading = Grading::new(&[program(nearly), program(one)], &levels);
    grading.run(Grading::DEFAULT_BUDGET);
    let totals = [0, 1].map(|program| Total::of((0..4).map(|level| grading.grade(program, level))));
    assert!(totals[0].credit > totals[1].credit && totals[0].credit < 0.5);
    assert_eq!(Total::places(&totals), [2, 1]);
}
