//! Counts, coordinates and rectangles.

use life_core::{Coordinate, Count, NumberError, Rect};
use quickcheck::{Gen, QuickCheck};

#[test]
fn counts_are_read_as_people_write_them() {
    for (text, value) in [
        ("0", 0),
        (" 1,000 ", 1000),
        ("1_0", 10),
        ("1e9", 1_000_000_000),
        ("2.5E+3", 2500),
        ("2^40", 1 << 40),
        ("1^4000000000", 1),
    ] {
        assert_eq!(text.parse(), Ok(Count::from(value)), "{text}");
    }
    for text in [
        "", "-1", "1.5", "1,5", "1.25e1", "2^", "2^-1", "e5", "ten", "2^2^2", "1 000",
    ] {
        assert_eq!(text.parse::<Count>(), Err(NumberError::Invalid), "{text}");
    }
    assert_eq!("1e9999".parse::<Count>().unwrap().to_string().len(), 10_000);
    for text in [
        "1e10000",
        "2^99999999999",
        "3^4000000000",
        &"9".repeat(10_001),
    ] {
        assert_eq!(text.parse::<Count>(), Err(NumberError::TooLarge));
    }
}

#[test]
fn arithmetic_and_order_agree_with_wide_integers() {
    fn agree(a: u64, b: u64, c: u64) -> bool {
        let sum = &Count::from(a) + &Count::from(b);
        let wide = u128::from(a) + u128::from(b);
        let less = wide.checked_sub(c.into()).map(|less| less.to_string());
        let signed = [-(wide as i128), i128::from(c) - i128::from(a)];
        let [x, y] = signed.map(|value| value.to_string().parse::<Coordinate>().unwrap());
        sum.to_string() == wide.to_string()
            && sum.to_u64() == wide.try_into().ok()
            && sum.checked_sub(&c.into()).map(|less| less.to_string()) == less
            && sum.cmp(&c.into()) == wide.cmp(&c.into())
            && x.cmp(&y) == signed[0].cmp(&signed[1])
            && x.to_i64() == signed[0].try_into().ok()
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 1))
        .tests(500)
        .quickcheck(agree as fn(_, _, _) -> _);
    assert_eq!(Count::power_of_two(100).to_f64(), 2_f64.powi(100));
    assert_eq!(
        "-2^100".parse::<Coordinate>().unwrap().to_f64(),
        -(2_f64.powi(100))
    );
}

#[test]
fn a_rectangle_may_reach_the_ends_of_the_plane() {
    let rect = Rect::new(i64::MIN, i64::MAX, u64::MAX, u64::MAX);
    assert!(rect.contains(i64::MAX - 1, i64::MAX));
    assert!(!rect.contains(i64::MAX, i64::MAX) && !rect.contains(0, 0));
}
