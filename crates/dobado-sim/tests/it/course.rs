//! The lessons are fair: each needs its idea, forgives other numbers, and has a par that holds.

use std::ops::RangeInclusive;

use dobado_lang::Action;
use dobado_sim::search::{Enumeration, EnumerationOptions, Sensor};
use dobado_sim::{Builtin, Level, Simulation};

use crate::program;

/// More than six times the longest par.
const PATIENCE: u64 = 5000;

fn level(lesson: usize) -> Level {
    Builtin::COURSE[lesson - 1].level()
}

fn par(lesson: usize) -> u64 {
    level(lesson).lesson().unwrap().par().unwrap()
}

/// The fewest steps that any of these programs takes, as a finished enumeration proves.
fn fewest_steps(lesson: usize, options: EnumerationOptions) -> Option<u64> {
    let mut enumeration = Enumeration::with_options(&level(lesson), options).unwrap();
    let steps = enumeration.run(u64::MAX).map(|quickest| quickest.steps);
    assert!(enumeration.is_proved());
    steps
}

#[test]
fn no_smaller_program_arrives_and_no_single_if_beats_a_par() {
    for (lesson, builtin) in (1..).zip(Builtin::COURSE) {
        let conditions = builtin.program().conditions();
        assert!(conditions <= 2);
        for size in 0..=1 {
            let expected = (size >= conditions).then(|| par(lesson));
            let options = EnumerationOptions::new(size, PATIENCE);
            assert_eq!(
                fewest_steps(lesson, options),
                expected,
                "lesson {lesson}, size {size}"
            );
        }
    }
}

#[test]
fn no_single_if_arrives_without_the_word_that_is_taught() {
    let any = || EnumerationOptions::new(1, PATIENCE);
    for (lesson, options) in [
        (
            3,
            any()
                .without_action(Action::TurnLeft)
                .without_action(Action::TurnRight),
        ),
        (4, any().without_sensor(Sensor::LaserDistance)),
        (6, any().without_action(Action::FaceObjective)),
        (9, any().without_sensor(Sensor::LaserDistance)),
        (9, any().without_action(Action::FaceObjective)),
    ] {
        assert_eq!(fewest_steps(lesson, options), None, "lesson {lesson}");
    }
}

#[test]
#[ignore = "takes half a minute"]
fn no_two_ifs_meet_a_par_without_the_word_that_is_taught() {
    let any = |lesson| EnumerationOptions::new(2, par(lesson));
    for (lesson, options) in [
        (7, any(7).without_sensor(Sensor::ObjectiveDistance)),
        (8, any(8).without_action(Action::ChangeObjective)),
        (10, any(10).without_sensor(Sensor::LaserDistance)),
    ] {
        assert_eq!(fewest_steps(lesson, options), None, "lesson {lesson}");
    }
}

#[test]
fn each_number_of_a_solution_may_be_any_of_a_range() {
    let cases: [(usize, &str, RangeInclusive<u32>); 7] = [
        (4, "< 40", 1..=40),
        (5, "> 39", 0..=39),
        (7, "< 250", 170..=255),
        (8, "> 250", 225..=310),
        (9, "< 1", 1..=45),
        (10, "= 90", 81..=100),
        (10, "= 10", 1..=20),
    ];
    for (lesson, written, numbers) in cases {
        let source = Builtin::COURSE[lesson - 1].source();
        assert_eq!(source.matches(written).count(), 1);
        for number in numbers {
            let changed = program(&source.replace(written, &format!("{} {number}", &written[..1])));
            let outcome = Simulation::new(&level(lesson), &changed).run(PATIENCE);
            assert_eq!(outcome.name(), "arrived", "lesson {lesson}: {changed}");
        }
    }
}

/// Pupils have these saved.
#[test]
fn the_solutions_of_version_0_1_still_arrive() {
    let at_sight = "IF laserScan = objective moveForward ELSE";
    for (lesson, text) in [
        (
            4,
            "IF laserDistance > 0 moveForward ELSE turnRight".to_owned(),
        ),
        (
            5,
            "IF laserDistance > 0 moveForward ELSE IF laserScan = obstacle turnLeft ELSE turnRight"
                .to_owned(),
        ),
        (
            7,
            format!("{at_sight} IF objectiveDistance < 205 faceObjective ELSE moveForward"),
        ),
        (
            10,
            format!(
                "{at_sight} IF laserDistance = 90 turnLeft ELSE IF laserDistance = 10 turnLeft ELSE moveForward"
            ),
        ),
    ] {
        let outcome = Simulation::new(&level(lesson), &program(&text)).run(PATIENCE);
        assert_eq!(outcome.name(), "arrived", "lesson {lesson}");
    }
}
