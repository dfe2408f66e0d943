//! The ways to arrange live neighbours, up to turns and reflections, and their letters.

use super::table::{CENTRE, Table, image};
use crate::rule::neighbourhood::Neighbourhood;
use crate::rule::symmetry::LinearMap;

/// For each number of neighbours up to half of them, each letter and one block that has it. Above
/// half, a letter stands for the complement of its block.
type Letters = &'static [&'static [(char, u16)]];

#[rustfmt::skip]
const HENSEL_LETTERS: Letters = &[
    &[],
    &[('c', 0o001), ('e', 0o002)],
    &[('a', 0o003), ('c', 0o005), ('e', 0o012), ('i', 0o050), ('k', 0o041), ('n', 0o104)],
    &[('a', 0o013), ('c', 0o105), ('e', 0o052), ('i', 0o007), ('j', 0o016), ('k', 0o142),
      ('n', 0o015), ('q', 0o106), ('r', 0o051), ('y', 0o141)],
    &[('a', 0o017), ('c', 0o505), ('e', 0o252), ('i', 0o055), ('j', 0o152), ('k', 0o143),
      ('n', 0o107), ('q', 0o146), ('r', 0o053), ('t', 0o151), ('w', 0o116), ('y', 0o145),
      ('z', 0o154)],
];

/// Ortho, meta and para, as in chemistry.
const HEXAGONAL_LETTERS: Letters = &[
    &[],
    &[],
    &[('m', 0o201), ('o', 0o210), ('p', 0o202)],
    &[('m', 0o212), ('o', 0o211), ('p', 0o241)],
];

/// Hensel's own. They name transitions, but no notation for a whole rule has them.
const VON_NEUMANN_LETTERS: Letters = &[&[], &[], &[('e', 0o012), ('i', 0o050)]];

static MOORE: List = list(0o757, HENSEL_LETTERS, &LinearMap::SQUARE);
static HEXAGONAL: List = list(0o653, HEXAGONAL_LETTERS, &LinearMap::HEXAGON);
static VON_NEUMANN: List = list(0o252, VON_NEUMANN_LETTERS, &LinearMap::SQUARE);

/// Some live neighbours, with all their turns and reflections.
#[derive(Clone, Copy)]
pub(in crate::rule) struct Arrangement {
    pub count: u32,
    /// `None` if it is the only one of its count.
    pub letter: Option<char>,
    /// The blocks in which it stands round a dead cell.
    pub births: Table,
}

/// The arrangements of one neighbourhood, by count and then by letter.
struct List {
    /// Moore's neighbourhood fills it.
    all: [Arrangement; 51],
    /// Where each count begins. Those that a cell cannot have begin at the end.
    starts: [usize; 10],
    /// By count and by letter from `a`, the index in `all`, or one beyond it.
    lettered: [[u8; 26]; 9],
}

const fn list(mask: u16, letters: Letters, maps: &[LinearMap]) -> List {
    let mut all = [Arrangement {
        count: 0,
        letter: None,
        births: Table::EMPTY,
    }; 51];
    let mut starts = [0; 10];
    let mut lettered = [[u8::MAX; 26]; 9];
    let mut filled = 0;
    let mut count = 0;
    while count <= mask.count_ones() {
        starts[count as usize] = filled;
        let dead = mask.count_ones() - count;
        let (few, flip) = if count > dead {
            (dead, mask)
        } else {
            (count, 0)
        };
        let letters = letters[few as usize];
        let mut at = 0;
        while at == 0 || at < letters.len() {
            let (letter, example) = match letters {
                [] if few == 0 => (None, 0),
                [] => (None, 0o002),
                _ => (Some(letters[at].0), letters[at].1),
            };
            all[filled] = Arrangement {
                count,
                letter,
                births: images(example ^ flip, mask, maps),
            };
            if let Some(letter) = letter {
                lettered[count as usize][letter as usize - 'a' as usize] = filled as u8;
            }
            filled += 1;
            at += 1;
        }
        count += 1;
    }
    while count < 10 {
        starts[count as usize] = filled;
        count += 1;
    }
    List {
        all,
        starts,
        lettered,
    }
}

const fn images(neighbours: u16, mask: u16, maps: &[LinearMap]) -> Table {
    let mut table = Table::EMPTY;
    let mut at = 0;
    while at < maps.len() {
        table = table.union(Table::matching(image(neighbours, maps[at]), mask | CENTRE));
        at += 1;
    }
    table
}

/// Any neighbourhood but the hexagonal and von Neumann's is taken as Moore's.
fn list_of(neighbourhood: Neighbourhood) -> &'static List {
    match neighbourhood {
        Neighbourhood::Hexagonal => &HEXAGONAL,
        Neighbourhood::VonNeumann => &VON_NEUMANN,
        _ => &MOORE,
    }
}

/// By count, and then by letter.
pub(in crate::rule) fn all(neighbourhood: Neighbourhood) -> &'static [Arrangement] {
    let list = list_of(neighbourhood);
    &list.all[..list.starts[9]]
}

/// Empty if a cell has not so many neighbours.
pub(in crate::rule) fn with_count(
    neighbourhood: Neighbourhood,
    count: u32,
) -> &'static [Arrangement] {
    let list = list_of(neighbourhood);
    match list.starts.get(count as usize..) {
        Some(&[start, end, ..]) => &list.all[start..end],
        _ => &[],
    }
}

pub(in crate::rule) fn with_letter(
    neighbourhood: Neighbourhood,
    count: u32,
    letter: char,
) -> Option<&'static Arrangement> {
    let list = list_of(neighbourhood);
    let by_letter = list.lettered.get(count as usize)?;
    let index = by_letter.get((letter as usize).checked_sub('a' as usize)?)?;
    list.all.get(usize::from(*index))
}

/// The blocks in which any of them stands round a dead cell.
pub(in crate::rule) fn births(arrangements: &[Arrangement]) -> Table {
    let each = arrangements.iter().map(|arrangement| arrangement.births);
    each.fold(Table::EMPTY, Table::union)
}

/// Whether the outcome depends only on the cell and the arrangement of its neighbours.
pub(in crate::rule) fn is_isotropic(table: Table, neighbourhood: Neighbourhood) -> bool {
    all(neighbourhood)
        .iter()
        .all(|arrangement| is_alike_on(table, arrangement.births))
}

/// Whether the outcome depends only on the cell and the number of its neighbours.
pub(in crate::rule) fn is_totalistic(table: Table, neighbourhood: Neighbourhood) -> bool {
    let mut counts = all(neighbourhood).chunk_by(|one, next| one.count == next.count);
    counts.all(|count| is_alike_on(table, births(count)))
}

fn is_alike_on(table: Table, births: Table) -> bool {
    // Either half is as likely as the other to hold, so a branch would cost more than both.
    let is_alike = |blocks: Table| table.contains(blocks) | !table.meets(blocks);
    is_alike(births) && is_alike(births.with_live_centre())
}
