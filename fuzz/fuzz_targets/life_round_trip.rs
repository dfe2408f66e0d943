//! Any pattern, moved anywhere, reads back from each format and from JSON, and its edits undo.

#![no_main]

use parlour::life::{Combination, Format, Pattern, Rect};

libfuzzer_sys::fuzz_target!(|input: (Rect, (i64, i64), i8, Pattern)| {
    let (rect, (dx, dy), turns, pattern) = input;
    let moved = pattern.translate(dx, dy).rotate(turns.into());
    for &format in Format::WRITABLE {
        for pattern in [&pattern, &moved] {
            if let Ok(text) = pattern.write(format) {
                assert_eq!(text.parse().ok(), pattern.on_grid().ok(), "{text}");
            }
        }
    }
    let json = serde_json::to_string(&moved).unwrap();
    assert_eq!(serde_json::from_str::<Pattern>(&json).unwrap(), moved);

    assert_eq!(
        moved
            .rotate(-i32::from(turns))
            .translate(!dx, !dy)
            .translate(1, 1),
        pattern
    );
    let inside = moved.crop(rect);
    assert!(
        inside
            .cells()
            .eq(moved.cells().filter(|cell| rect.contains(cell.x, cell.y)))
    );
    let outside = moved.combine(&inside, Combination::Difference).unwrap();
    assert_eq!(outside.combine(&inside, Combination::Union).unwrap(), moved);
});
