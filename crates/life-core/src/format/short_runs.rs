//! The fast loop of the RLE reader: runs of under 64 cells, in the states that have one letter.
//!
//! In a soup no branch on the kind of byte can be predicted, so tables do that work. Eight bytes of
//! two states with only one-digit counts take four look-ups; other bytes take one each.

use crate::pattern::strips::StripWriter;

/// The classes of bytes, after the digits, which are their own.
const DEAD: u8 = 10;
const ALIVE: u8 = 11;
const BLANK: u8 = 12;
const OTHER: u8 = 13;

const CLASSES: [u8; 256] = {
    let mut classes = [OTHER; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            digit @ b'0'..=b'9' => digit - b'0',
            b'b' | b'.' => DEAD,
            b'o' | b'A' => ALIVE,
            b' ' | b'\t' | b'\r' | b'\n' => BLANK,
            _ => OTHER,
        };
        byte += 1;
    }
    classes
};

/// The cells that two bytes draw, and how many, by their classes and that of the byte before. The
/// length is 64 if they need more than that to be understood.
static PAIRS: [(u16, u8); 4096] = {
    let mut pairs = [(0, 0); 4096];
    let mut index = 0;
    while index < 4096 {
        let mut cells = 0;
        let mut length = 0;
        let mut shift = 8;
        while shift > 0 && length < 64 {
            let before = (index >> shift & 15) as u8;
            let class = (index >> (shift - 4) & 15) as u8;
            let counted = before > 0 && before < DEAD;
            if class == DEAD || class == ALIVE {
                let run = if counted { before } else { 1 };
                cells |= ((class == ALIVE) as u16 * ((1 << run) - 1)) << length;
                length += run;
            } else if counted || class == OTHER {
                length = 64;
            }
            shift -= 4;
        }
        pairs[index] = (cells, length);
        index += 1;
    }
    pairs
};

/// What one byte does, as factors.
#[derive(Clone, Copy)]
struct Effect {
    /// Multiplies the count: 10 for a digit, 1 for white space, 0 for a run.
    scale: u8,
    digit: u8,
    /// 1 for a run.
    moves: u8,
    /// The state of a run; 255 for a byte that this loop does not take.
    state: u8,
}

static EFFECTS: [Effect; 256] = {
    let none = Effect {
        scale: 0,
        digit: 0,
        moves: 0,
        state: 0,
    };
    let mut effects = [none; 256];
    let mut byte = 0;
    while byte < 256 {
        effects[byte] = match (CLASSES[byte], byte as u8) {
            (digit @ 0..DEAD, _) => Effect {
                scale: 10,
                digit,
                ..none
            },
            (BLANK, _) => Effect { scale: 1, ..none },
            (class @ (DEAD | ALIVE), _) => Effect {
                moves: 1,
                state: class - DEAD,
                ..none
            },
            (_, letter @ b'B'..=b'X') => Effect {
                moves: 1,
                state: letter - b'@',
                ..none
            },
            _ => Effect {
                state: u8::MAX,
                ..none
            },
        };
        byte += 1;
    }
    effects
};

/// A row being drawn, 64 cells at a time.
struct Row<'a, const PLANES: usize> {
    writer: &'a mut StripWriter,
    y: i64,
    /// Where `words` begin.
    left: i64,
    words: [u64; PLANES],
    filled: u64,
}

impl<const PLANES: usize> Row<'_, PLANES> {
    /// `length` is below 64.
    #[inline(always)] // Keeps the fields in registers.
    fn push(&mut self, cells: [u64; PLANES], length: u64) {
        let words: [u64; PLANES] =
            std::array::from_fn(|plane| self.words[plane] | cells[plane] << self.filled);
        self.words = words;
        if self.filled + length >= 64 {
            self.writer.put(self.left, self.y, &words);
            self.words = cells.map(|cells| cells >> (64 - self.filled));
            self.left += 64;
        }
        self.filled = (self.filled + length) % 64;
    }
}

/// Draws from `place`, with `count` read so far, until it meets something else.
///
/// Returns how many bytes it has used and how many cells they cover, and leaves the new count.
pub(super) fn draw(
    bytes: &[u8],
    states: u16,
    writer: &mut StripWriter,
    place: (i64, i64),
    count: &mut u64,
) -> (usize, u64) {
    let draw = match states {
        ..=2 => draw_planes::<1>,
        3..=4 => draw_planes::<2>,
        5..=8 => draw_planes::<3>,
        _ => draw_planes::<5>,
    };
    draw(bytes, states.min(25) as u8, writer, place, count)
}

fn draw_planes<const PLANES: usize>(
    bytes: &[u8],
    states: u8,
    writer: &mut StripWriter,
    (x, y): (i64, i64),
    count: &mut u64,
) -> (usize, u64) {
    let mut row = Row {
        writer,
        y,
        left: x & !63,
        words: [0; PLANES],
        filled: (x & 63) as u64,
    };
    let mut rest = bytes;
    let mut pending = *count;
    'bytes: while !rest.is_empty() {
        while let Some((eight, after)) = rest
            .split_first_chunk()
            .filter(|_| PLANES == 1 && pending < 10)
        {
            let Some((cells, length, last)) = eight_bytes(pending, eight) else {
                break;
            };
            row.push([cells; PLANES], length);
            rest = after;
            pending = last;
        }
        for &byte in rest.iter().take(if PLANES == 1 { 8 } else { usize::MAX }) {
            let effect = EFFECTS[usize::from(byte)];
            if effect.state >= states || pending >= 64 {
                break 'bytes;
            }
            let length = pending.max(1) * u64::from(effect.moves);
            let plane = |plane: usize| ((1 << length) - 1) * u64::from(effect.state >> plane & 1);
            row.push(std::array::from_fn(plane), length);
            pending = pending * u64::from(effect.scale) + u64::from(effect.digit);
            rest = &rest[1..];
        }
    }
    row.writer.put(row.left, y, &{ row.words });
    *count = pending;
    (
        bytes.len() - rest.len(),
        (row.left - x + row.filled as i64) as u64,
    )
}

/// The cells, how many they are, and the count that is left pending.
#[inline(always)]
fn eight_bytes(pending: u64, bytes: &[u8; 8]) -> Option<(u64, u64, u64)> {
    let mut cells = 0;
    let mut length = 0;
    let mut before = pending as usize;
    for pair in bytes.as_chunks::<2>().0 {
        let [first, second] = pair.map(|byte| usize::from(CLASSES[usize::from(byte)]));
        let (drawn, more) = PAIRS[(before << 8 | first << 4 | second) % PAIRS.len()];
        cells |= u64::from(drawn).wrapping_shl(length);
        length += u32::from(more);
        before = second;
    }
    (length < 64).then_some((cells, length.into(), before as u64 * u64::from(before < 10)))
}
