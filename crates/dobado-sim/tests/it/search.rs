//! Finding programs.

use dobado_lang::{Action, Comparison, Condition, Program, ProgramBuilder, Scan};
use dobado_sim::{
    Builtin, Heading, Level, LevelBuilder, Proof, Search, SearchOptions, SearchOutcome, Simulation,
    SimulationError, SimulationOptions,
};

const EAST: Heading = Heading::from_degrees(0);

fn arrives(level: &Level, program: &Program, motion: SimulationOptions, steps: u64) -> bool {
    Simulation::with_options(level, program, motion)
        .unwrap()
        .run(steps)
        .name()
        == "arrived"
}

/// The first answer, with its program checked.
fn decide(level: &Level, motion: SimulationOptions) -> SearchOutcome {
    let mut search = Search::with_options(level, SearchOptions::new().simulation(motion)).unwrap();
    while search.work() < 5_000_000 && search.run(1000) == SearchOutcome::Undecided {}
    let outcome = search.run(0);
    if let SearchOutcome::Solved { program, steps, .. } = &outcome {
        assert!(arrives(
            level,
            &program.to_string().parse().unwrap(),
            motion,
            *steps
        ));
    }
    outcome
}

/// Two rooms, with a gap of this width in the wall between them.
fn rooms(gap: f64) -> LevelBuilder {
    LevelBuilder::new()
        .arena(0.0, 0.0, 120.0, 90.0)
        .segment(61.0, 0.0, 61.0, 31.0)
        .segment(61.0, 31.0 + gap, 61.0, 90.0)
        .starting_point(20.0, 41.0, 10.0, EAST)
}

#[test]
fn mazes_are_solved_at_any_speed_and_turn() {
    for (seed, (speed, turn)) in (0..).zip([
        (1.0, 1),
        (4.0, 15),
        (0.5, 7),
        (25.0, 90),
        (3.0, 350),
        (1000.0, 30),
    ]) {
        let outcome = decide(
            &Level::maze(5, 5, seed).unwrap(),
            SimulationOptions::new().speed(speed).turn(turn),
        );
        assert_eq!(outcome.name(), "solved", "speed {speed}, turn {turn}");
    }
}

#[test]
fn all_objectives_are_collected() {
    let level = rooms(30.0)
        .objective(110.0, 80.0, 5.0, 5.0)
        .objective(2.0, 2.0, 5.0, 5.0)
        .objective(110.0, 2.0, 5.0, 5.0);
    assert_eq!(
        decide(&level.build().unwrap(), SimulationOptions::new()).name(),
        "solved"
    );
}

#[test]
fn a_gap_is_a_way_through_only_if_the_disc_fits() {
    for (gap, expected) in [
        (0.0, "impossible"),
        (19.0, "impossible"),
        (19.9, "impossible"),
        (20.0, "solved"),
        (21.0, "solved"),
    ] {
        let level = rooms(gap)
            .objective(100.0, 36.0, 10.0, 10.0)
            .build()
            .unwrap();
        assert_eq!(
            decide(&level, SimulationOptions::new()).name(),
            expected,
            "{gap}"
        );
    }
}

#[test]
fn an_objective_can_be_touched_through_a_gap_that_is_too_narrow() {
    let level = rooms(16.0).objective(64.0, 38.0, 2.0, 2.0).build().unwrap();
    assert_eq!(decide(&level, SimulationOptions::new()).name(), "solved");
}

#[test]
fn the_proof_names_the_objective_that_is_out_of_reach() {
    let level = rooms(0.0)
        .objective(5.0, 5.0, 5.0, 5.0)
        .objective(100.0, 5.0, 5.0, 5.0)
        .build()
        .unwrap();
    let outcome = decide(&level, SimulationOptions::new());
    assert!(
        matches!(
            outcome,
            SearchOutcome::Impossible {
                proof: Proof::NoWayThrough { objective: 1, .. },
                ..
            }
        ),
        "{outcome:?}"
    );
}

#[test]
fn a_robot_that_cannot_turn_to_its_way_out_is_exhausted() {
    // A shaft as wide as the robot, whose only headings are across it.
    let level = LevelBuilder::new()
        .arena(0.0, 0.0, 200.0, 100.0)
        .segment(20.0, 0.0, 20.0, 60.0)
        .starting_point(10.0, 15.0, 10.0, EAST)
        .objective(150.0, 10.0, 10.0, 10.0);
    let outcome = decide(&level.build().unwrap(), SimulationOptions::new().turn(180));
    assert!(
        matches!(
            outcome,
            SearchOutcome::Impossible {
                proof: Proof::Exhausted,
                ..
            }
        ),
        "{outcome:?}"
    );
}

#[test]
fn a_robot_that_starts_on_its_objective_needs_no_condition() {
    let mut search = Search::new(&rooms(0.0).objective(20.0, 40.0, 5.0, 5.0).build().unwrap());
    assert_eq!(
        search.run(10_000).to_string(),
        "solved with 0 conditions (proved the fewest), arriving after 0 steps"
    );
    assert!(search.is_done());
}

#[test]
fn a_search_goes_on_where_its_budget_ended_and_only_shrinks() {
    let level = Level::maze(6, 6, 3).unwrap();
    let mut whole = Search::new(&level);
    let mut sliced = Search::new(&level);
    assert_eq!(sliced.run(0), SearchOutcome::Undecided);
    let sizes = (0..10_000).filter_map(|_| match sliced.run(100) {
        SearchOutcome::Solved { program, .. } => Some(program.conditions()),
        _ => None,
    });
    let sizes: Vec<usize> = sizes.collect();
    assert!(
        sizes.is_sorted_by(|a, b| a >= b) && sizes.last() < sizes.first(),
        "{:?}",
        sizes.first()
    );
    assert_eq!(whole.run(1_000_000), sliced.run(0));
    assert_eq!(whole.work(), sliced.work());
}

#[test]
fn a_call_ends_soon_after_its_budget_however_long_a_run_is() {
    // At this speed the one corridor takes 145,000 steps.
    let options = SearchOptions::new().simulation(SimulationOptions::new().speed(0.01));
    let mut search = Search::with_options(&Level::maze(1, 38, 0).unwrap(), options).unwrap();
    let mut allowed = 0;
    while !search.is_done() {
        search.run(1000);
        allowed += 1000;
        assert!(
            search.work() < allowed + 20_000,
            "{} of {allowed}",
            search.work()
        );
    }
    assert!(matches!(
        search.run(0),
        SearchOutcome::Solved { steps: 146_500, .. }
    ));
}

#[test]
fn one_program_arrives_in_several_levels() {
    let motion = SimulationOptions::new().speed(4.0).turn(15);
    let levels = [(4, 4), (1, 1), (5, 3), (3, 4)]
        .map(|(columns, rows)| Level::maze(columns, rows, 1).unwrap());
    let options = SearchOptions::new().simulation(motion);
    let outcome = Search::for_levels(&levels[0], &levels[1..], options)
        .unwrap()
        .run(1_000_000);
    let SearchOutcome::Solved { program, steps, .. } = outcome else {
        panic!("{outcome}")
    };
    let steps_in = |level| {
        let mut simulation = Simulation::with_options(level, &program, motion).unwrap();
        assert_eq!(simulation.run(steps).name(), "arrived");
        simulation.steps()
    };
    assert_eq!(levels.iter().map(steps_in).sum::<u64>(), steps);
}

#[test]
fn aiming_at_the_fewest_steps_finds_the_straight_line_and_beats_the_smallest_program() {
    let steps = |level: &Level, fewest_steps| {
        let options = SearchOptions::new().fewest_steps(fewest_steps);
        match Search::with_options(level, options).unwrap().run(1_500_000) {
            SearchOutcome::Solved { steps, .. } => steps,
            other => panic!("{other}"),
        }
    };
    // One step to face the objective, whose near side is 70 from the robot's rim.
    let behind = crate::bare_robot_at(200.0, 100.0, 0).objective(110.0, 95.0, 10.0, 10.0);
    assert_eq!(steps(&behind.build().unwrap(), true), 71);
    let maze = Level::maze(4, 4, 2).unwrap();
    assert!(steps(&maze, true) < steps(&maze, false));
}

fn general_search(levels: &[Level], motion: SimulationOptions) -> Search {
    let options = SearchOptions::new().simulation(motion).general(true);
    Search::for_levels(&levels[0], &levels[1..], options).unwrap()
}

#[test]
fn a_general_program_is_mended_to_fit_and_carries_over_better_than_a_small_one() {
    let motion = SimulationOptions::new().speed(2.0).turn(5);
    let levels = [0, 1, 2, 3, 4, 5].map(|seed| Level::maze(5, 5, seed).unwrap());
    let arrivals = |program: &Program, levels: &[Level]| {
        let arrived = |level: &&Level| arrives(level, program, motion, 20_000);
        levels.iter().filter(arrived).count()
    };
    let wall_follower = Builtin::named("wall-follower").unwrap().program();
    assert!(arrivals(&wall_follower, &levels) < levels.len());

    let mut whole = general_search(&levels, motion);
    let mut sliced = general_search(&levels, motion);
    let outcome = whole.run(Search::DEFAULT_BUDGET);
    assert!(whole.is_general() && whole.is_done(), "{outcome}");
    while !sliced.is_done() {
        sliced.run(777);
    }
    assert_eq!(
        (sliced.run(0), sliced.work()),
        (outcome.clone(), whole.work())
    );

    let options = SearchOptions::new().simulation(motion);
    let mut plain = Search::for_levels(&levels[0], &levels[1..], options).unwrap();
    let [general, small] = [outcome, plain.run(1_500_000)].map(|outcome| match outcome {
        SearchOutcome::Solved { program, .. } => program,
        other => panic!("{other}"),
    });
    assert!(!general.to_string().contains("objectiveDistance"));
    assert_eq!(arrivals(&general, &levels), levels.len());
    let unseen = whole.unseen_mazes();
    assert!(arrivals(&general, &unseen) > arrivals(&small, &unseen));
}

/// A single climb stalls on about a third of such sets.
#[test]
fn a_general_search_gets_past_a_stalled_climb() {
    let motion = SimulationOptions::new().speed(2.0).turn(5);
    for set in 1..8 {
        let levels = [0, 1, 2, 3, 4, 5].map(|seed| Level::maze(5, 5, 6 * set + seed).unwrap());
        let mut search = general_search(&levels, motion);
        search.run(Search::DEFAULT_BUDGET);
        assert!(search.is_general(), "set {set}");
    }
}

#[test]
fn a_general_search_still_proves_a_level_impossible() {
    let walled = rooms(0.0).objective(100.0, 5.0, 5.0, 5.0).build().unwrap();
    let levels = [Level::maze(3, 3, 0).unwrap(), walled];
    let mut search = general_search(&levels, SimulationOptions::new());
    assert_eq!(search.run(1_000_000).name(), "impossible");
    assert_eq!(search.impossible_level(), Some(1));
}

#[test]
fn unseen_mazes_are_those_that_were_not_given() {
    // There are four perfect mazes of 2 by 2 cells.
    let given = Level::maze(2, 2, 0).unwrap();
    let unseen = Search::new(&given).unseen_mazes();
    assert!(unseen.len() == 3 && !unseen.contains(&given));
    let no_maze = rooms(30.0).objective(100.0, 5.0, 5.0, 5.0).build().unwrap();
    assert!(Search::new(&no_maze).unseen_mazes().is_empty());
}

/// Every program of no condition and of one, with numbers up to `most`.
fn tiny_programs(most: u32) -> impl Iterator<Item = Program> {
    let comparisons = [Comparison::Less, Comparison::Equal, Comparison::Greater];
    let distances = (0..=most).flat_map(move |n| {
        comparisons.map(|is| {
            [
                Condition::LaserDistance(is, n),
                Condition::ObjectiveDistance(is, n),
            ]
        })
    });
    let conditions = distances
        .flatten()
        .chain(Scan::ALL.map(Condition::LaserScan));
    let branching = conditions.flat_map(|condition| {
        Action::ALL.map(|a| {
            Action::ALL.map(|b| {
                ProgramBuilder::new()
                    .condition(condition)
                    .action(a)
                    .action(b)
                    .build()
                    .unwrap()
            })
        })
    });
    Action::ALL
        .map(Program::from)
        .into_iter()
        .chain(branching.flatten())
}

#[test]
fn the_smallest_program_agrees_with_trying_them_all() {
    let mut sizes = Vec::new();
    for (seed, (columns, rows)) in (0..12).zip(
        [(1, 3), (2, 2), (3, 2), (3, 3), (3, 3), (3, 3)]
            .into_iter()
            .cycle(),
    ) {
        let level = Level::maze(columns, rows, seed).unwrap();
        let motion = SimulationOptions::new().speed(20.0).turn(90);
        let plain = tiny_programs(170).find(|program| arrives(&level, program, motion, 100_000));
        let mut search = Search::with_options(
            &level,
            SearchOptions::new().simulation(motion).smallest(true),
        )
        .unwrap();
        while !search.is_done() && search.fewest_possible() < 2 {
            search.run(1000);
        }
        assert_eq!(
            search.fewest_possible().min(2),
            plain.as_ref().map_or(2, Program::conditions),
            "maze {seed}"
        );
        if let Some(plain) = plain {
            assert!(
                matches!(search.run(0), SearchOutcome::Solved { program, smallest: true, .. } if program.conditions() == plain.conditions())
            );
        }
        sizes.push(search.fewest_possible());
    }
    assert!(
        [0, 1, 2].iter().all(|size| sizes.contains(size)),
        "{sizes:?}"
    );
}

#[test]
fn options_out_of_range_are_refused() {
    let options = SearchOptions::new().simulation(SimulationOptions::new().turn(0));
    assert_eq!(
        Search::with_options(&Level::maze(2, 2, 0).unwrap(), options).unwrap_err(),
        SimulationError::Turn
    );
}

#[cfg(feature = "serde")]
#[test]
fn outcomes_round_trip_in_their_documented_form() {
    for (gap, saved) in [
        (
            20.0,
            r#"{"outcome":"solved","program":"moveForward\n","steps":70,"smallest":true}"#,
        ),
        (
            0.0,
            r#"{"outcome":"impossible","proof":{"kind":"no-way-through","objective":0}}"#,
        ),
    ] {
        let outcome = decide(
            &rooms(gap)
                .objective(100.0, 36.0, 10.0, 10.0)
                .build()
                .unwrap(),
            SimulationOptions::new(),
        );
        assert_eq!(serde_json::to_string(&outcome).unwrap(), saved);
        assert_eq!(
            serde_json::from_str::<SearchOutcome>(saved).unwrap(),
            outcome
        );
    }
}
