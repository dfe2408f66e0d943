//! Reading every format, as people save them.

use dobado_sim::level::{Lesson, LevelFormat, MazeStyle};
use dobado_sim::{Builtin, Level, LevelErrorKind, LevelFile};

const JSON: &str = r#"{
    "name": "a \"rotaton\": level",
    "obstacles": [{"position": {"x": 9, "y": 9}, "size": {"width": 5, "height": 5}, "rotation": 0}],
    "objective": {"position": {"x": 450, "y": 50.5}, "size": {"width": 10, "height": 12}},
    "startingpoints": [
        {"position": {"x": 200, "y": 450}, "size": {"width": 20, "height": 30}, "rotation": -90.4, "velocity": 0}
    ]
}
"#;

const MAZE: &str = "\
o---o---o---o
| G |     G |
o   o   o   o
|   |       |
o   o---o   o
|         S |
o---o---o---o
";

const WALLS: &str = "\
# Walls
3
20 30
90
80 70 # the exit

5 5 100 5
5 5 5 90
30 60 70.5 20
";

/// `UNMARKED`, cell by cell.
const CELLS: &str = "\
0 0 0 1 1 1
0 1 1 0 0 1
1 0 1 1 1 1
1 1 1 1 1 0
";

const UNMARKED: &str = "\
+---+---+
|       |
+   +---+
|   |   |
+---+---+
";

fn warnings(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let file = LevelFile::read(bytes.as_ref()).unwrap();
    file.warnings().iter().map(ToString::to_string).collect()
}

fn level(text: &str) -> Level {
    text.parse()
        .unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// `JSON` with more keys at its top, which end in a comma.
fn with_keys(keys: &str) -> String {
    JSON.replacen('{', &format!("{{{keys}"), 1)
}

fn refusal(text: &str) -> String {
    text.parse::<Level>().unwrap_err().to_string()
}

/// The arena's corners, the start and the objective's centre.
fn outline(text: &str) -> String {
    let level = level(text);
    let arena = level.arena();
    let start = level.starting_points()[0];
    let position = start.position();
    let goal = level.objectives()[0].centre();
    format!(
        "{}-{} {position} r{} h{} v{} {goal}",
        arena.min(),
        arena.max(),
        start.radius(),
        start.heading(),
        start.velocity()
    )
}

#[test]
fn each_format_gives_its_documented_measures() {
    assert_eq!(
        outline(JSON),
        "(0, 0)-(640, 480) (210, 465) r10 h270 v1 (455, 56.5)"
    );
    assert_eq!(
        outline(MAZE),
        "(0, 0)-(120, 120) (100, 100) r10 h270 v1 (100, 20)"
    );
    assert_eq!(
        outline(WALLS),
        "(5, 5)-(100, 90) (20, 30) r8 h90 v1 (80, 70)"
    );
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    for text in [JSON, MAZE, WALLS, CELLS] {
        for saved in [
            format!("\u{feff}{text}"),
            format!("My maze 2\n2024\n\n{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\r\r\n"),
            text.replace('\n', " \t\n\n"),
            text.lines().map(|line| format!("\t{line}\n")).collect(),
            text.replace(' ', "\u{a0}"),
            text.to_uppercase(),
            format!("```\n{text}```\n"),
            text.to_lowercase(),
            text.trim_end().to_owned(),
        ] {
            assert_eq!(level(&saved), level(text), "{saved:?}");
        }
    }
    for saved in [
        MAZE.replace('o', "+"),
        MAZE.replace('o', "."),
        MAZE.replace("o   ", "o\t"),
        MAZE.replace("|   |       |", "|   |\t    |"),
        format!("{MAZE}\nDrawn on a train.\n"),
    ] {
        assert_eq!(level(&saved), level(MAZE), "{saved:?}");
    }
    assert_eq!(level(&WALLS.replace(' ', "\t")), level(WALLS));
}

#[test]
fn the_goal_is_the_nearest_by_walking_then_topmost_then_leftmost() {
    let goal = |text: &str| level(text).objectives()[0].centre().to_string();
    assert_eq!(
        goal(&MAZE.replace("|         S |", "|     S     |")),
        "(20, 20)"
    );
    assert_eq!(
        goal(&MAZE.replace("|         S |", "| G       S |")),
        "(100, 20)"
    );
    assert_eq!(
        goal(&MAZE.replace("o   o---o   o", "o---o---o---o")),
        "(20, 20)"
    );
    let unmarked = MAZE.replace(['S', 'G'], " ");
    assert_eq!(
        outline(&unmarked),
        "(0, 0)-(120, 120) (20, 100) r10 h270 v1 (60, 60)"
    );
    assert_eq!(
        goal("o---o---o\n|       |\no   o   o\n|     S |\no---o---o"),
        "(60, 60)"
    );
}

#[test]
fn a_post_alone_is_nothing() {
    assert_eq!(
        level("o---o---o\n|       |\no   o   o\n|       |\no---o---o")
            .segments()
            .len(),
        4
    );
}

#[test]
fn a_bad_maze_is_refused_at_its_line() {
    let changed = |old, new| refusal(&MAZE.replacen(old, new, 1));
    assert_eq!(
        changed("o   o---o", "o   o- -o"),
        "line 5, column 7: expected a wall (`---`) or three spaces, found ' '"
    );
    assert_eq!(
        changed("|   |       |", "|   |"),
        "line 4, column 6: expected `S`, `G` or a space, found the end of the line"
    );
    assert_eq!(
        changed("S |", "S |   |"),
        "line 6, column 17: expected a line as wide as the maze's first, found '|'"
    );
    assert!(changed("o   o   o   o\n", "").starts_with("line 3, column 1: expected a post"));
    assert!(changed("o---o---o---o", "o--o---o---o").starts_with("line 2: these cells"));
    for lines in 1..7 {
        let cut: Vec<&str> = MAZE.lines().take(lines).collect();
        assert!(
            refusal(&cut.join("\n")).starts_with(&format!("line {lines}: the maze ends without"))
        );
    }
    assert_eq!(
        refusal(&format!("{MAZE}Another\none\n{MAZE}")),
        "line 10: the maze ended on line 7, but goes on here"
    );
    assert!(refusal(&"o---".repeat(100_000)).ends_with("the limit is 512"));
}

#[test]
fn a_bad_list_of_walls_is_refused_at_its_line() {
    let changed = |old, new| refusal(&WALLS.replacen(old, new, 1));
    assert_eq!(
        changed("3", "4"),
        "line 2: 4 walls are announced, but 3 follow"
    );
    assert_eq!(
        changed("3", "2"),
        "line 9: more walls than the 2 that line 2 announces"
    );
    assert_eq!(
        changed("3", "1e12"),
        "line 2: too many walls: the limit is 500000"
    );
    assert_eq!(
        changed("5 5 5 90", "5 5 90"),
        "line 8: expected a wall, as `x1 y1 x2 y2`, found 3 values"
    );
    assert_eq!(
        changed("90", "NaN"),
        "line 4: expected the heading in degrees, found \"NaN\""
    );
    assert_eq!(
        changed("20 30", "50 40"),
        "line 9: the robot of starting point 1, at (50, 40), overlaps segment 3"
    );
    assert_eq!(
        refusal("3\n20 30"),
        "line 2: the text ends before the heading"
    );
}

#[test]
fn bad_json_is_refused_at_its_place() {
    let changed = |old, new| refusal(&format!("Title\n{}", JSON.replacen(old, new, 1)));
    assert_eq!(
        changed(", \"y\": 9", ""),
        "line 4, column 39: missing field `y`"
    );
    assert_eq!(
        changed("450", "\"é\""),
        "line 5, column 39: invalid type: string \"é\", expected a number"
    );
    assert_eq!(
        changed("obstacles", "obstacels"),
        "line 4, column 5: unknown key \"obstacels\": did you mean `obstacles`?"
    );
    assert!(changed("450", "NaN").ends_with("expected a finite number, a list or an object"));
    assert!(changed("velocity", "velocty").ends_with("did you mean `velocity`?"));
    assert_eq!(
        changed("\"height\": 30", "\"height\": -30"),
        "starting point 1 has a negative size"
    );
    assert!(refusal(&format!("{{\"x\": {}", "[".repeat(100_000))).starts_with("line 1"));
    assert!(refusal(&JSON.replacen('{', "", 1)).starts_with("line 2"));
}

#[test]
fn other_texts_are_no_level() {
    for text in [
        "",
        "\n\n",
        "IF laserDistance > 2 moveForward ELSE turnLeft",
        "[]",
    ] {
        assert_eq!(
            text.parse::<Level>().unwrap_err().kind,
            LevelErrorKind::UnknownFormat
        );
    }
}

#[test]
fn lists_of_cells_give_the_maze_that_is_drawn() {
    let shuffled: Vec<&str> = CELLS.lines().rev().collect();
    for text in [
        CELLS,
        &shuffled.join("\n"),
        &format!("X Y N E S W\n{CELLS}"),
        &CELLS.replace(' ', ","),
    ] {
        assert_eq!((level(text), warnings(text)), (level(UNMARKED), vec![]));
    }
    let binary = |bytes: &[u8]| LevelFile::read(bytes).unwrap().into_level();
    assert_eq!(binary(&[0x0e, 0x09, 0x0f, 0x07]), level(UNMARKED));

    let maze = Level::maze(16, 16, 3)
        .unwrap()
        .to_builder()
        .segment(40.0, 600.0, 40.0, 640.0)
        .build()
        .unwrap();
    let (mut bytes, _) = maze.write(LevelFormat::Maz).unwrap();
    bytes[0] = 0x0e;
    bytes[1] &= !4;
    let plain = binary(&bytes);
    let visited: Vec<u8> = bytes.iter().map(|byte| byte | 0xf0).collect();
    assert_eq!(binary(&visited), plain);
    let from_top_left: Vec<u8> = bytes
        .iter()
        .map(|byte| (byte << 1 | byte >> 3) & 15)
        .collect();
    assert_eq!(binary(&from_top_left), plain);
    assert!(warnings(from_top_left)[0].contains("top left"));
    assert_eq!(level(std::str::from_utf8(&bytes).unwrap()), plain);

    let error = |bytes: &[u8]| LevelFile::read(bytes).unwrap_err().to_string();
    assert!(error(&bytes[..200]).starts_with("these 200 bytes are no binary maze"));
    let other_bits: Vec<u8> = bytes
        .iter()
        .map(|byte| byte & 9 | (byte & 2) << 1 | (byte & 4) >> 1)
        .collect();
    assert!(error(&other_bits).starts_with("these 256 bytes are no binary maze"));
}

#[test]
fn a_wall_that_only_one_cell_has_is_kept_with_a_warning() {
    let text = CELLS.replace("1 0 1 1 1 1", "1 0 1 1 1 0");
    assert_eq!(level(&text), level(UNMARKED));
    assert_eq!(
        warnings(&text),
        [
            "line 1, column 1: cell (0, 0) has a wall that its neighbour lacks, which is kept (1 in all)"
        ]
    );
}

#[test]
fn a_bad_list_of_cells_is_refused_at_its_line() {
    for (new, expected) in [
        (
            "0 1 1 0 0",
            "line 2: expected a cell, as `x y N E S W`, found 5 values",
        ),
        ("0 1 2 0 0 1", "line 2: a wall is 0 or 1, not 2"),
        (
            "0 -1 1 0 0 1",
            "line 2: a cell's x and y are whole numbers from 0, not (0, -1)",
        ),
        ("0 0 1 0 0 1", "line 2: cell (0, 0) is on line 1 too"),
        ("", "line 4: cell (0, 1) is missing: is the file cut short?"),
        (
            "1e30 1 1 0 0 1",
            "line 2: too many cells along a side of the maze: the limit is 512",
        ),
    ] {
        assert_eq!(refusal(&CELLS.replace("0 1 1 0 0 1", new)), expected);
    }
    assert!(refusal(&CELLS[..24]).ends_with("east wall: is the file cut short?"));
    assert!(refusal("0 0 0 0 1 1\n1 0 1 1 1 0").ends_with("north wall: is the file cut short?"));
}

#[test]
fn a_long_header_gives_the_same_maze() {
    for settings in ["400\n", "0\n400\n", "1\n0\n250\n"] {
        let long = WALLS.replacen("3\n", &format!("{settings}3\n"), 1);
        assert_eq!(level(&long), level(WALLS));
        assert_eq!(
            level(&long.replace("exit\n", "exit\n50 20\n")),
            level(WALLS)
        );
    }
}

#[test]
fn unknown_walls_are_open_with_one_warning() {
    let text = UNMARKED
        .replace("|       |", "|   .   |")
        .replace("+   +", "+ . +");
    assert_eq!(level(&text), level(UNMARKED));
    assert_eq!(
        warnings(text),
        ["line 2, column 5: a dot is an unknown wall, which is left open (2 in all)"]
    );
}

#[test]
fn a_key_that_only_describes_gets_one_warning() {
    let extra = r#""Difficulty": 3, "tags": ["a"], "meta": {"speed": 9}, "wallColour": [1, 2, 3],
        "story": "Once", "_gravity": 2, "doors": [], "tags": null,"#;
    let text = with_keys(extra);
    assert_eq!(level(&text), level(JSON));
    let warnings_of_text = warnings(&text);
    assert_eq!(
        warnings_of_text[0],
        "line 1, column 2: the key \"difficulty\" does nothing"
    );
    assert_eq!(warnings_of_text.len(), 8);
    for builtin in Builtin::ALL {
        assert_eq!(warnings(builtin.level().to_string()), [""; 0]);
    }
}

#[test]
fn a_lesson_keeps_its_text_and_is_refused_for_a_number_that_cannot_be() {
    let with = |lesson: &str| JSON.replacen('{', &format!("{{\"Lesson\": {lesson},"), 1);
    let read = level(&with(
        "{\"Title\": \"Élan\u{a0}\\\"A\\\" {\", \"task\": \"Go.\\nNow\", \"par\": 1e2, \"speed\": 2.5, \"turn\": 90}",
    ));
    let lesson = Lesson::new()
        .with_title("Élan\u{a0}\"A\" {")
        .with_task("Go.\nNow");
    assert_eq!(
        read.lesson(),
        Some(&lesson.with_par(100).with_speed(2.5).with_turn(90))
    );
    assert_eq!(level(&read.to_string()), read);
    for harmless in ["3", r#"{"title": {"par": 1}}"#] {
        assert_eq!(level(&with(harmless)), level(JSON), "{harmless}");
        assert!(
            warnings(with(harmless))[0].contains("does nothing: it must be"),
            "{harmless}"
        );
    }
    for bad in [
        r#"[{"turn": 9}]"#,
        r#"{"turn": 360}"#,
        r#"{"speed": "2"}"#,
        r#"{"par": 1.5}"#,
    ] {
        assert!(refusal(&with(bad)).contains(" must be "), "{bad}");
    }
}

#[test]
fn a_plain_key_at_the_top_is_obeyed() {
    let keys = r#""Speed": 10, "turn": 90, "par": 5, "title": "T", "width": 500, "walls": [
        {"position": {"x": 1, "y": 2}, "size": {"width": 3, "height": 4}},
        {"from": {"x": 5, "y": 6}, "to": {"x": 7, "y": 8}}],"#;
    let lesson = Lesson::new()
        .with_speed(10.0)
        .with_turn(90)
        .with_par(5)
        .with_title("T");
    let expected = (level(JSON).to_builder().lesson(lesson))
        .arena(0.0, 0.0, 500.0, 480.0)
        .obstacle(1.0, 2.0, 3.0, 4.0)
        .segment(5.0, 6.0, 7.0, 8.0);
    assert_eq!(level(&with_keys(keys)), expected.build().unwrap());
}

#[test]
fn a_key_that_could_change_the_run_is_refused() {
    for (keys, cause) in [
        (
            r#""gravity": 2,"#,
            "line 1, column 2: unknown key \"gravity\": the run would ignore it",
        ),
        (r#""maxSteps": "50","#, "unknown key"),
        (r#""wrap": true,"#, "unknown key"),
        (r#""mode": "torus","#, "unknown key"),
        (r#""map": ["X.X"],"#, "unknown key"),
        (r#""goals": [{"x": 1}],"#, "is its `objective`"),
        (r#""sped": 2,"#, "did you mean `speed`?"),
        (r#""walls": [[1, 2, 3, 4]],"#, "each of `walls` must have"),
        (r#""turn": 5, "lesson": {"turn": 90},"#, "given twice"),
        (
            r#""width": 9, "arena": {"width": 640, "height": 480},"#,
            "differs",
        ),
    ] {
        let refusal = refusal(&with_keys(keys));
        assert!(refusal.contains(cause), "{keys}: {refusal}");
    }
    assert!(refusal(&JSON.replace("\"rotation\": 0", "\"rotation\": 45")).contains("upright"));
    assert!(refusal(&JSON.replace("velocity", "speed")).contains("has a `velocity`"));
}

#[test]
fn a_byte_order_mark_names_the_encoding_and_any_other_gets_a_message() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let marked = LevelFile::read(&utf16(&format!("\u{feff}{MAZE}"))).unwrap();
    assert_eq!((marked.level(), marked.warnings()), (&level(MAZE), &[][..]));
    let latin = [b"Caf\xe9\n", MAZE.as_bytes()].concat();
    assert_eq!(LevelFile::read(&latin).unwrap().level(), &level(MAZE));
    assert!(warnings(latin)[0].contains("iconv"));
    assert!(
        LevelFile::read(&utf16(MAZE))
            .unwrap_err()
            .to_string()
            .contains("iconv")
    );
}

#[test]
fn every_goal_of_a_maze_is_written_back() {
    let maze = level(MAZE);
    let (bytes, lost) = maze.write(LevelFormat::Micromouse).unwrap();
    assert_eq!(
        (String::from_utf8(bytes).unwrap().as_str(), lost),
        (MAZE, vec![])
    );
    assert_eq!(level(&maze.to_string()), maze);
    assert_eq!(level(UNMARKED).other_goals().len(), 3);
}

#[test]
fn what_is_written_reads_back_or_says_what_is_lost() {
    let written = |level: &Level, format| {
        let (bytes, warnings) = level.write(format).unwrap();
        let file = LevelFile::read(&bytes).unwrap();
        assert_eq!((file.format(), file.warnings()), (format, &[][..]));
        (file.into_level(), warnings.len())
    };
    for (&style, side) in MazeStyle::ALL.iter().zip(1..) {
        let maze = Level::maze_in_style(side, side, 1, style).unwrap();
        for &format in LevelFormat::ALL {
            let (read, warnings) = written(&maze, format);
            assert_eq!(read.segments(), maze.segments(), "{format}");
            assert_eq!(read == maze, warnings == 0, "{format}");
        }
        assert_eq!(written(&maze, LevelFormat::Micromouse).0, maze);
    }
    assert_eq!(
        written(&level(WALLS), LevelFormat::Novelty),
        (level(WALLS), 0)
    );
    assert_eq!(
        written(&level(JSON), LevelFormat::Novelty)
            .0
            .segments()
            .len(),
        8
    );
    assert!(level(JSON).write(LevelFormat::Micromouse).is_err());
    assert!(
        Level::maze(2, 3, 0)
            .unwrap()
            .write(LevelFormat::Maz)
            .is_err()
    );
}
