//! Pictures and films of robots.

use dobado_sim::{Builtin, Simulation, SimulationOptions};
use parlour_draw::{DrawError, DrawOptions, Replay};

use crate::decode::{BLUE, WHITE, frames, pixels};

fn zigzag(options: DrawOptions) -> Replay {
    let zigzag = Builtin::named("zigzag").unwrap();
    Replay::new(
        &Simulation::new(&zigzag.level(), &zigzag.program()),
        &options,
    )
}

#[test]
fn the_robot_is_a_disc_of_its_true_size_and_place() {
    let replay = zigzag(DrawOptions::new());
    let robot = replay.simulation().robot();
    let svg = replay.scene().to_svg();
    let number = |name: &str| -> f64 {
        let after = svg.split(&format!(" {name}=\"")).nth(1).unwrap();
        after.split('"').next().unwrap().parse().unwrap()
    };
    let (x, y) = replay.locate(number("cx") + number("r"), number("cy"));
    assert!((x - robot.position().x() - robot.radius()).abs() < 0.2);
    assert!((y - robot.position().y()).abs() < 0.2);
    let pixels = pixels(&replay.scene().to_png());
    assert!(
        [BLUE, WHITE, [255, 150, 30]]
            .iter()
            .all(|colour| pixels.contains(colour))
    );
}

#[test]
fn going_back_draws_what_was_drawn_on_the_way() {
    let mut replay = zigzag(DrawOptions::new());
    let mut at = |step| {
        replay.seek(step);
        replay.scene()
    };
    let early = at(100);
    let late = at(400);
    assert!(early != late && at(100) == early);
}

#[test]
fn a_film_has_a_frame_for_each_frame_step_and_for_the_end() {
    assert_eq!(
        frames(&zigzag(DrawOptions::new()).film(5).unwrap()).len(),
        6
    );
    let mut replay = zigzag(DrawOptions::new().frame_step(10));
    assert!(matches!(
        replay.film(20_001),
        Err(DrawError::TooManyFrames { .. })
    ));
    assert_eq!(frames(&replay.film(25).unwrap()).len(), 4);
}

#[test]
fn a_race_s_film_ends_in_the_colours_of_its_picture() {
    let programs = ["race-track", "open-field", "detour"];
    let programs = programs.map(|name| Builtin::named(name).unwrap().program());
    let level = Builtin::named("race-track").unwrap().level();
    let start = Simulation::race(&level, &programs, SimulationOptions::new()).unwrap();
    let mut replay = Replay::new(&start, &DrawOptions::new().frame_step(15));
    let film = frames(&replay.film(450).unwrap());
    let picture = pixels(&replay.scene().to_png());
    let channels = film.last().unwrap().as_flattened().iter();
    let errors = channels.zip(picture.as_flattened());
    let worst = errors.map(|(shown, exact)| shown.abs_diff(*exact)).max();
    assert!(worst < Some(24), "a channel is off by {worst:?}");
}
