//! Reading, making and writing levels.

use dobado_sim::level::{LevelFormat, MazeStyle};
use dobado_sim::{Heading, Level, LevelBuilder, LevelFile};

use crate::peak;

/// What a level may take for each obstacle or segment, while it is being built.
const BYTES_PER_SOLID: usize = 450;
const FIXED: usize = 1 << 20;

#[test]
fn reading_and_writing_take_memory_in_proportion_to_the_solids() {
    let maze = Level::maze(128, 128, 1).unwrap();
    // Long slanted walls fill the grid's cells most.
    let fan = (0..10_000).fold(LevelBuilder::new(), |level, index| {
        level.segment(
            100.0 + f64::from(index) / 20.0,
            0.0,
            640.0 - f64::from(index) / 20.0,
            480.0,
        )
    });
    let fan = fan
        .starting_point(20.0, 20.0, 10.0, Heading::default())
        .objective(0.0, 400.0, 9.0, 9.0);
    for level in [maze, fan.build().unwrap()] {
        let limit = FIXED + level.segments().len() * BYTES_PER_SOLID;
        for &format in LevelFormat::ALL {
            let mut written = None;
            let writing = peak(|| written = level.write(format).ok());
            let Some((bytes, _)) = written else { continue };
            assert!(writing <= limit + 2 * bytes.len(), "{format}: {writing}");
            let reading = peak(|| drop(LevelFile::read(&bytes).unwrap()));
            assert!(reading <= limit + bytes.len(), "{format}: {reading}");
        }
    }
}

#[test]
fn making_a_maze_takes_memory_in_proportion_to_its_cells() {
    for &style in MazeStyle::ALL {
        let bytes = peak(|| drop(Level::maze_in_style(128, 128, 1, style).unwrap()));
        assert!(bytes <= 128 * 128 * BYTES_PER_SOLID / 2, "{style}: {bytes}");
    }
}

#[test]
fn a_text_past_a_limit_is_refused_without_being_held() {
    let lists = format!(
        "{{\"segments\": [{}[[0,0],[0,0]]]}}",
        "[[0,0],[0,0]],".repeat(3 * Level::MAX_SOLIDS)
    );
    let bytes = peak(|| {
        assert!(
            lists
                .parse::<Level>()
                .unwrap_err()
                .to_string()
                .starts_with("too many")
        )
    });
    assert!(bytes <= lists.len() + Level::MAX_SOLIDS * 80, "{bytes}");
    for text in [
        "o---".repeat(1 << 18),
        "0 0 0 0 0 0\n99999 0 0 0 0 0".into(),
        "1e9\n1 1".into(),
    ] {
        assert!(peak(|| assert!(text.parse::<Level>().is_err())) <= FIXED);
    }
}
