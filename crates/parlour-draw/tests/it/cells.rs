//! Pictures and films of Life.

use std::collections::BTreeSet;

use life_core::{Count, Pattern, Rect, Universe};
use parlour_draw::{Camera, DrawError, DrawOptions, Recording, Scene, Theme};

use crate::decode::{BLUE, Colour, GROUND, WHITE, count, frames, pixels};

/// The pixels of one cell of a small pattern.
const CELL: usize = 23 * 23;

fn life(rle: &str) -> Universe {
    Universe::new(&rle.parse().unwrap()).unwrap()
}

pub(crate) fn builtin(name: &str, generations: u64) -> Universe {
    let mut universe = Universe::new(&Pattern::builtin(name).unwrap()).unwrap();
    universe.advance(generations).unwrap();
    universe
}

fn picture(universe: &Universe, options: DrawOptions) -> Vec<Colour> {
    pixels(&Scene::cells(universe, &options).unwrap().to_png())
}

/// Takes every sample, and returns their generations.
pub(crate) fn record(mut universe: Universe, recording: &mut Recording) -> Vec<u64> {
    let mut sampled = Vec::new();
    while let Some(due) = recording.next_due().and_then(Count::to_u64) {
        universe
            .advance(due - universe.generation().to_u64().unwrap())
            .unwrap();
        recording.sample(&universe).unwrap();
        sampled.push(due);
    }
    sampled
}

fn film(universe: Universe, generations: u64, options: DrawOptions) -> Vec<Vec<Colour>> {
    let mut recording = Recording::with_frames(&universe, &generations.into(), &options).unwrap();
    record(universe, &mut recording);
    frames(&recording.into_film().unwrap())
}

#[test]
fn each_player_has_a_colour() {
    let pixels = picture(&life("x=3,y=1,rule=Immigration\n2AB!"), DrawOptions::new());
    assert_eq!(
        [BLUE, [255, 100, 110]].map(|colour| count(&pixels, colour)),
        [2 * CELL, CELL]
    );
}

#[test]
fn each_dying_state_has_a_colour() {
    let pixels = picture(&life("x=4,y=1,rule=345/2/5\nABCD!"), DrawOptions::new());
    assert_eq!(BTreeSet::from_iter(pixels).len(), 5);
}

#[test]
fn a_rule_s_own_colours_are_used_unless_they_would_not_show() {
    let table = "@RULE Inks\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n\
                 @COLORS\n0 0 0 90\n1 255 255 255\n2 200 0 0";
    let inks = life(&format!("x=3,y=1,rule=Inks\n2AB!\n{table}"));
    let dark = picture(&inks, DrawOptions::new());
    assert_eq!(dark[0], [0, 0, 90]);
    assert_eq!(
        [WHITE, [200, 0, 0]].map(|ink| count(&dark, ink)),
        [2 * CELL, CELL]
    );
    let light = picture(&inks, DrawOptions::new().theme(Theme::Light));
    assert_eq!(
        [[0; 3], [200, 0, 0]].map(|ink| count(&light, ink)),
        [2 * CELL, CELL]
    );
}

#[test]
fn hexagonal_neighbours_lie_evenly_round_their_cell() {
    let flower = life("x=3,y=3,rule=B2/S34H\n2o$3o$b2o!");
    let svg = Scene::cells(&flower, &DrawOptions::new()).unwrap().to_svg();
    let outlines = svg
        .split(" d=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    let corner = |outline: &str| {
        assert_eq!(outline.matches('L').count(), 5);
        let mut numbers = outline
            .split(' ')
            .map(|number| number.parse::<f32>().unwrap());
        (numbers.next().unwrap(), numbers.next().unwrap())
    };
    let corners: Vec<_> = outlines.split('M').skip(1).map(corner).collect();
    let (x, y) = corners[3];
    let distances: Vec<_> = corners
        .iter()
        .map(|at| (at.0 - x).hypot(at.1 - y).round())
        .collect();
    assert_eq!(distances, [24.0, 24.0, 24.0, 0.0, 24.0, 24.0, 24.0]);
}

#[test]
fn a_trillion_cells_are_drawn_zoomed_out() {
    let gun = builtin("gosper-gun", 1 << 43);
    assert!(gun.population() > 1_000_000_000_000);
    let pixels = picture(&gun, DrawOptions::new());
    let lit = pixels.len() - count(&pixels, GROUND);
    assert!(
        (512..=2048).contains(&lit),
        "a diagonal line has not {lit} pixels"
    );
    let error = |options| Scene::cells(&gun, &options).unwrap_err();
    assert!(matches!(
        error(DrawOptions::new().grid(true)),
        DrawError::TooLarge { .. }
    ));
    assert!(matches!(
        error(DrawOptions::new().camera(Camera::Core)),
        DrawError::TooManyCells { .. }
    ));
}

#[test]
fn a_glider_beyond_64_bits_is_found_and_an_empty_universe_is_blank() {
    let mut glider = builtin("glider", 0);
    assert!(
        glider
            .advance_within(&Count::power_of_two(100), u64::MAX)
            .unwrap()
            .is_done()
    );
    for (life, blank) in [(glider, false), (life("!"), true)] {
        for camera in [Camera::Whole, Camera::Follow, Camera::Core] {
            let pixels = picture(&life, DrawOptions::new().camera(camera));
            assert_eq!(count(&pixels, GROUND) == pixels.len(), blank);
        }
    }
}

#[test]
fn a_crop_a_scale_a_grid_and_a_theme_give_exactly_their_pixels() {
    let options = DrawOptions::new().theme(Theme::Light).scale(10).grid(true);
    let pixels = picture(
        &life("5o!"),
        options.camera(Camera::Crop(Rect::new(3, -1, 4, 3))),
    );
    assert_eq!(count(&pixels, [0; 3]), 2 * 81);
    assert_eq!(pixels.len() - count(&pixels, WHITE), 41 * 31 - 10 * 81);
}

#[test]
fn extreme_crops_and_scales_are_drawn_or_refused() {
    let block = builtin("block", 0);
    let min = i64::MIN;
    let max = i64::MAX;
    for rect in [
        Rect::new(0, 0, 0, 0),
        Rect::new(min, min, u64::MAX, 1),
        Rect::new(max, max, 9, 9),
    ] {
        assert!(Scene::cells(&block, &DrawOptions::new().camera(Camera::Crop(rect))).is_ok());
    }
    let scaled = |scale| Scene::cells(&block, &DrawOptions::new().scale(scale)).is_ok();
    assert_eq!(
        [0, 2048, 2049, u32::MAX].map(scaled),
        [true, true, false, false]
    );
}

#[test]
fn the_core_of_the_acorn_s_ash_has_all_but_its_thirteen_gliders() {
    let pixels = picture(
        &builtin("acorn", 5206),
        DrawOptions::new().camera(Camera::Core).scale(1),
    );
    assert_eq!(count(&pixels, WHITE), 633 - 13 * 5);
}

#[test]
fn a_gun_s_film_keeps_to_the_gun() {
    let frames = film(
        builtin("gosper-gun", 300),
        30,
        DrawOptions::new().camera(Camera::Core).scale(1),
    );
    assert!(frames[0] == frames[30] && (36..50).contains(&count(&frames[0], WHITE)));
}

#[test]
fn a_film_shows_every_generation_of_a_short_run() {
    let frames = film(builtin("glider", 0), 8, DrawOptions::new());
    assert_eq!(frames.len(), 9);
    assert!(frames.iter().all(|frame| count(frame, WHITE) == 5 * CELL));
    assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_followed_ship_looks_the_same_after_each_period() {
    let options = DrawOptions::new().camera(Camera::Follow).frame_step(4000);
    let frames = film(builtin("glider", 0), 20_000, options.clone());
    assert_eq!((frames.len(), count(&frames[0], WHITE)), (6, 5 * CELL));
    assert!(frames.iter().all(|frame| *frame == frames[0]));
    let endless = Recording::with_frames(&builtin("glider", 0), &8_000_001.into(), &options);
    assert!(matches!(endless, Err(DrawError::TooManyFrames { .. })));
}

#[test]
fn a_name_stays_text_in_an_svg() {
    let pattern = Pattern::builtin("block")
        .unwrap()
        .with_name("</title><b>&\u{ffff}");
    let block = Universe::new(&pattern).unwrap();
    let options = DrawOptions::new();
    let plot = Recording::new(&block, &2.into(), &options).plot();
    for svg in [Scene::cells(&block, &options), plot].map(|scene| scene.unwrap().to_svg()) {
        assert!(
            svg.contains("&lt;/title&gt;&lt;b&gt;&amp; </title>") && !svg.contains("<b>"),
            "{svg}"
        );
    }
}

#[test]
fn triangles_point_down_and_up_by_turns() {
    for (cells, expected) in [("3o", [false, true, false]), ("b3o", [true, false, true])] {
        let row = life(&format!("x=4,y=1,rule=B4/S345L\n{cells}!"));
        for camera in [Camera::Whole, Camera::Follow] {
            let svg = Scene::cells(&row, &DrawOptions::new().camera(camera))
                .unwrap()
                .to_svg();
            let outlines = svg
                .split(" d=\"")
                .nth(1)
                .unwrap()
                .split('"')
                .next()
                .unwrap();
            let points_up = |outline: &str| {
                let numbers = outline
                    .split([' ', 'L', 'Z', 'z'])
                    .filter_map(|number| number.parse().ok());
                let [_, base, _, _, _, tip] = numbers.collect::<Vec<f32>>()[..] else {
                    panic!("no triangle: {outline}");
                };
                tip < base
            };
            assert!(outlines.split('M').skip(1).map(points_up).eq(expected));
        }
    }
}
