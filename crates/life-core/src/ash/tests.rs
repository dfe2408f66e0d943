//! The field against a universe. The counts are held to a plain census in `tests/it`.

use quickcheck::{Gen, QuickCheck};

use super::field::Field;
use crate::census::SoupSymmetry;
use crate::engine::soup::{SIDE, STRIDE};
use crate::object::stepper::Stepper;
use crate::{Rule, Universe};

/// The last three fill the field at the speed of light.
const RULES: [&str; 12] = [
    "B3/S23",
    "B3/S23",
    "B3/S23",
    "B38/S238",
    "B3678/S34678",
    "B36/S125",
    "B3/S2-i34q",
    "B2/S34H",
    "B3/S012V",
    "B2/S",
    "B1/S1",
    "W30",
];

#[test]
fn the_field_steps_as_a_universe_does() {
    fn agree(rule: u8, symmetry: u8, number: u64) -> bool {
        let rule: Rule = RULES[usize::from(rule) % RULES.len()].parse().unwrap();
        let symmetry = SoupSymmetry::ALL[usize::from(symmetry) % SoupSymmetry::ALL.len()];
        let mut field = Field::new(&Stepper::new(&rule)).unwrap();
        let mut cells = Vec::new();
        // The second soup shows that nothing is left of the first.
        [number, !number].into_iter().all(|number| {
            let soup = symmetry.soup(rule.clone(), "field", number);
            let mut universe = Universe::new(&soup.translate(SIDE / 2 - 128, SIDE / 2)).unwrap();
            field.start((128, 0), symmetry.rows("field", number).into_iter());
            (0..3).all(|_| {
                let strides = (0..77).take_while(|_| field.make_room() && field.advance() > 0);
                universe.advance(strides.count() as u64 * STRIDE).unwrap();
                field.cells(&mut cells);
                universe.cells().eq(cells.iter().copied())
                    && universe.population() == field.population()
            })
        })
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 5));
    check.quickcheck(agree as fn(_, _, _) -> _);
}

#[test]
fn large_ships_leave_the_field_and_the_rest_goes_on() {
    let rule = Rule::default();
    let mut field = Field::new(&Stepper::new(&rule)).unwrap();
    // A lightweight and a heavyweight ship, far to the side of an R-pentomino.
    let text = "bo2bo$o$o3bo$4o40$3b2o$bo4bo$o$o5bo$6o20$91b2o$90b2o$91bo!";
    for pattern in text.parse::<crate::Pattern>().unwrap().orientations() {
        let mut cells: Vec<_> = pattern.cells().collect();
        assert!(field.start_from(&cells).is_some());
        field.cells(&mut cells);
        let start = crate::Pattern::from_cells(rule.clone(), cells.iter().copied());
        let mut universe = Universe::new(&start).unwrap();
        for _ in 0..200 {
            assert!(field.make_room());
            field.advance();
        }
        universe.advance(200 * STRIDE).unwrap();
        field.cells(&mut cells);
        assert!(universe.cells().eq(cells.iter().copied()));
        assert!(
            cells
                .iter()
                .any(|cell| cell.x.abs().max(cell.y.abs()) > SIDE)
        );
    }
}
