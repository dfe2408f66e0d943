//! No robot overlaps anything, and running, tracing and driving give the same run.

#![no_main]

#[path = "../../crates/dobado-sim/tests/it/oracle.rs"]
mod oracle;

use parlour::dobado::{self as sim, Action, Level, Program, Simulation, SimulationOptions};

libfuzzer_sys::fuzz_target!(|input: (SimulationOptions, [Action; 16], Level, Program)| {
    let (options, actions, level, program) = input;
    let programs = [program, Action::MoveForward.into()];
    let programs: Vec<Program> = programs
        .into_iter()
        .cycle()
        .take(level.starting_points().len())
        .collect();
    let mut traced = Simulation::race(&level, &programs, options).unwrap();
    for action in actions {
        traced.drive(1, |_| action);
        traced.drive(2, |_| Action::MoveForward);
        oracle::assert_apart(&traced);
    }
    let mut run = traced.clone();
    for _ in 0..50 {
        for step in traced.step() {
            assert_eq!(
                programs[step.robot].leaf(step.reading),
                (step.leaf, step.action)
            );
        }
        oracle::assert_apart(&traced);
    }
    assert_eq!(run.run(50), traced.outcome());
    let loops = run
        .robots()
        .filter(|robot| robot.outcome().name() == "never");
    assert_eq!(run.explain_loops().len(), loops.count());
    for (run, traced) in run.robots().zip(traced.robots()) {
        assert_eq!(
            (run.position(), run.laser_end()),
            (traced.position(), traced.laser_end())
        );
    }
});
