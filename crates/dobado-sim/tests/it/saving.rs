//! The forms under `serde`.

use dobado_sim::level::Lesson;
use dobado_sim::{Builtin, Level, Outcome, Simulation, SimulationOptions, Step};
use serde_json::{from_str, from_value, json, to_value};

use crate::{robot_at, simulation};

#[test]
fn a_level_is_saved_in_its_file_format_and_checked_on_the_way_in() {
    for level in Builtin::ALL.iter().map(Builtin::level) {
        let mut saved = to_value(&level).unwrap();
        assert_eq!(from_value::<Level>(saved.clone()).unwrap(), level);
        assert_eq!(from_str::<Level>(&level.to_string()).unwrap(), level);
        assert_eq!(saved.to_string().parse(), Ok(level));
        saved["startingpoints"][0]["position"]["x"] = json!(-500);
        assert!(
            from_value::<Level>(saved)
                .unwrap_err()
                .to_string()
                .contains("not inside the arena")
        );
    }
}

#[test]
fn outcomes_and_steps_have_their_documented_forms() {
    let mut run = simulation(&robot_at(600.0, 100.5, 0), "moveForward", 1.0);
    let step = run.step().next().unwrap();
    assert_eq!(from_value::<Step>(to_value(step).unwrap()).unwrap(), step);
    assert_eq!(
        to_value(run.outcome()).unwrap(),
        json!({"undecided": {"steps": 1}})
    );

    let never = |length, x| json!({"never": {"cycle": {"start": 30, "length": length, "position": {"x": x, "y": 100.5}, "kind": "stuck"}}});
    assert_eq!(to_value(run.run(100)).unwrap(), never(1, 630.0));
    assert_eq!(
        from_value::<Outcome>(never(1, 630.0)).unwrap(),
        run.outcome()
    );
    assert!(
        from_value::<Outcome>(never(0, 630.0)).is_err()
            && from_value::<Outcome>(never(1, 1e9)).is_err()
    );
}

#[test]
fn a_lesson_is_saved_with_or_without_keys() {
    let plain = Builtin::ALL[3].level();
    let level = plain
        .to_builder()
        .lesson(Lesson::new().with_title("T").with_speed(2.5))
        .build()
        .unwrap();
    let saved = to_value(&level).unwrap();
    assert_eq!(saved["lesson"], json!({"title": "T", "speed": 2.5}));
    assert_eq!(from_value::<Level>(saved.clone()).unwrap(), level);
    assert_eq!(saved.to_string().parse().as_ref(), Ok(&level));

    // Formats without keys give the fields as a sequence.
    let keys = [
        "arena",
        "obstacles",
        "segments",
        "objective",
        "objectives",
        "startingpoints",
    ];
    let mut fields = keys.map(|key| saved[key].clone()).to_vec();
    fields.push(saved["lesson"].to_string().into());
    assert_eq!(from_value::<Level>(fields.into()).unwrap(), level);
    let mut saved = to_value(&plain).unwrap();
    assert_eq!(
        from_value::<Level>(json!(keys.map(|key| &saved[key]))).unwrap(),
        plain
    );
    saved["lesson"] = json!(7);
    assert_eq!(from_value::<Level>(saved).unwrap(), plain);
}

#[test]
fn a_saved_simulation_that_cannot_be_is_refused() {
    let track = Builtin::named("race-track").unwrap();
    let mut race = Simulation::race(
        &track.level(),
        &vec![track.program(); 2],
        SimulationOptions::new(),
    )
    .unwrap();
    race.run(20);
    let saved = to_value(&race).unwrap();
    for (path, value, cause) in [
        ("/version", json!(3), "version 3"),
        ("/closest_walks", json!([1]), "closest walks"),
        ("/robots", json!([]), "room for 1 to 4 robots"),
        ("/checkpoint", json!(21), "out of order"),
        ("/steps", json!(u64::MAX), "out of order"),
        ("/robots/1/turn", json!(0), "robot 1: the turn"),
        ("/robots/0/uses", json!([1]), "robot 0: its record"),
        ("/robots/0/closest", json!(-1), "robot 0: its record"),
        (
            "/robots/0/state/objective",
            json!(1),
            "robot 0: its objectives",
        ),
        (
            "/robots/0/state/remaining",
            json!([0, 200]),
            "robot 0: its objectives",
        ),
        (
            "/robots/0/origin/position/x",
            json!(5),
            "robot 0: there is no room",
        ),
        (
            "/robots/0/state/position",
            json!({"x": 220, "y": 100}),
            "robot 0: there is no room",
        ),
        (
            "/robots/1/state",
            saved["robots"][0]["state"].clone(),
            "robot 1: there is no room",
        ),
    ] {
        let mut changed = saved.clone();
        *changed.pointer_mut(path).unwrap() = value;
        let error = from_value::<Simulation>(changed).unwrap_err().to_string();
        assert!(error.contains(cause), "{path}: {error}");
    }
}

#[test]
fn a_race_keeps_its_ranking_and_opens_from_either_version() {
    let track = Builtin::named("race-track").unwrap();
    let programs = [track.program(), Builtin::COURSE[3].program()];
    let mut race = Simulation::race(&track.level(), &programs, SimulationOptions::new()).unwrap();
    race.run(3000);
    let walks = |race: &Simulation| Vec::from_iter(race.robots().map(|robot| robot.closest_walk()));
    let mut saved = to_value(&race).unwrap();
    assert_eq!(walks(&from_value(saved.clone()).unwrap()), walks(&race));

    // Formats without keys give the fields as a sequence.
    let keys = [
        "version",
        "level",
        "steps",
        "keep_moving",
        "origin",
        "checkpoint",
        "robots",
        "closest_walks",
    ];
    let fields = json!(keys.map(|key| &saved[key]));
    assert_eq!(walks(&from_value(fields).unwrap()), walks(&race));
    saved["version"] = json!(1);
    let fields = Vec::from_iter(keys[..7].iter().map(|key| &saved[key]));
    let mut older: Simulation = from_value(json!(fields)).unwrap();
    assert_eq!(older.run(1000), race.run(1000));
}

#[test]
fn goals_are_saved_and_keys_are_obeyed_or_refused_as_in_a_file() {
    let maze: Level = "o---o---o---o\n| S   G   G |\no---o---o---o"
        .parse()
        .unwrap();
    let mut saved = to_value(&maze).unwrap();
    assert_eq!(from_value::<Level>(saved.clone()).unwrap(), maze);
    let keys = [
        "arena",
        "obstacles",
        "segments",
        "objective",
        "objectives",
        "startingpoints",
    ];
    let mut fields = keys.map(|key| saved[key].clone()).to_vec();
    fields.push(
        json!({"other_goals": saved["other_goals"]})
            .to_string()
            .into(),
    );
    assert_eq!(from_value::<Level>(fields.into()).unwrap(), maze);

    saved["turn"] = json!(90);
    let level: Level = from_value(saved.clone()).unwrap();
    assert_eq!(level.lesson().unwrap().turn(), Some(90));
    saved["gravity"] = json!(2);
    assert!(
        from_value::<Level>(saved)
            .unwrap_err()
            .to_string()
            .contains("gravity")
    );
}
