//! Golly's macrocell format: a quadtree, one node a line, children first.

use bitvec::vec::BitVec;
use num_bigint::BigInt;

use super::error::{Fault, ReadErrorKind, WriteError};
use super::kind::Format;
use super::labels::Labels;
use super::lines::{self, Line};
use super::numbering::Numbering;
use super::output::Output;
use super::reader::Reader;
use super::warning::Omission;
use crate::hash::{Memo, memo};
use crate::pattern::quadtree::LEAF_LEVEL;
use crate::pattern::strips::{self, Planes};
use crate::pattern::{MAX_LEVEL, Pattern, Quadtree};

/// What a line is charged, beside its planes: its node, and its entry in the list of lines.
const NODE_BYTES: u64 = 24;

/// The bits of a leaf's top-left 2 x 2 cells, in the order of a node's children.
const QUARTERS: [u32; 4] = [0, 1, 8, 9];

/// The top-left cell of a root, whose south-east child begins at (0, 1).
fn origin(level: u32) -> (BigInt, BigInt) {
    let half = BigInt::from(1) << (level - 1);
    (-&half, 1 - half)
}

/// Text above `body` is a title.
pub(super) fn read(reader: &mut Reader<'_>, body: usize) -> Result<Pattern, Fault> {
    let mut labels = Labels::default();
    let mut lines = reader
        .lines(0)
        .filter(|line| lines::after(line.text, "[M2]").is_none())
        .peekable();
    let is_header = |line: &Line<'_>| line.text[0] == b'#' && timeline(*line, "#FRAMES").is_none();
    while let Some(line) = lines.next_if(|line| line.at < body || is_header(line)) {
        reader.header(&mut labels, line)?;
    }
    let numbering = reader.numbering(labels.rule)?;
    let states = numbering.written.count();
    let planes = (states - 1).ilog2() as usize + 1;
    let mut nodes = Nodes {
        tree: Quadtree::new(planes),
        states,
        has_rule: numbering.is_named,
        lines: vec![(0, 0)],
        used: BitVec::repeat(true, 1),
        small: vec![0; planes],
    };
    let mut frames_to_come = 0;
    for line in lines {
        let node = match line.text[0] {
            b'#' => {
                if let Some([count, _]) = timeline(line, "#FRAMES") {
                    frames_to_come = count;
                    reader.omit(Omission::Timeline);
                } else if let Some([_, root]) = timeline(line, "#FRAME") {
                    frames_to_come = frames_to_come.saturating_sub(1);
                    reader.omit(Omission::Timeline);
                    if let Some(mut used) = nodes.used.get_mut(root) {
                        *used = true;
                    }
                } else {
                    reader.note(&mut labels, line)?;
                }
                continue;
            }
            b'0'..=b'9' => nodes.branch(reader, line)?,
            _ => {
                let cells = strips::widened(&[leaf(reader, line)?]);
                (LEAF_LEVEL, nodes.tree.add_leaf(&cells[..planes]))
            }
        };
        reader.spend(NODE_BYTES + 8 * planes as u64, line.at)?;
        nodes.lines.push(node);
        nodes.used.push(false);
    }
    // In a whole file each node but the last is a child or a frame.
    nodes.used.pop();
    let cut_short = |how| ReadErrorKind::CutShort(how).at(reader.text.trim_ascii_end().len());
    if nodes.used.not_all() {
        return Err(cut_short("it ends before the node that holds the others"));
    } else if frames_to_come > 0 {
        return Err(cut_short("it ends before the last frame of its timeline"));
    }
    reader.finish(labels, numbering, nodes.into_tree().into(), None)
}

/// The first two numbers of a line of Golly's timeline: `#FRAMES count start step`, which
/// announces it, or `#FRAME number root`. The pattern is still the file's last node.
fn timeline(line: Line<'_>, tag: &str) -> Option<[usize; 2]> {
    let mut words = line.tagged(tag)?.as_str().split_whitespace();
    let first = words.next()?.parse().ok()?;
    Some([first, words.next()?.parse().unwrap_or(0)])
}

/// Reads a line such as `.*$..*$***$`, with no branch on the cells, which could not be predicted.
fn leaf(reader: &Reader<'_>, line: Line<'_>) -> Result<u64, Fault> {
    let mut cells = 0;
    let mut x = 0_usize;
    let mut y = 0_usize;
    for (at, &byte) in (line.at..).zip(line.text) {
        let ends_row = usize::from(byte == b'$');
        // `*` and `.` differ in one bit.
        let fault = usize::from((byte | 4) ^ b'.') | (x | y) >> 3;
        if fault & ends_row.wrapping_sub(1) != 0 {
            return Err(reader.unexpected(
                at,
                "a node: five numbers, or 8 x 8 cells of `.`, `*` and `$`",
            ));
        }
        cells |= u64::from(byte == b'*') << ((y % 8 * 8 + x) % 64);
        x = (x + 1) & ends_row.wrapping_sub(1);
        y += ends_row;
    }
    Ok(cells)
}

/// The nodes read so far. Equal ones are not looked for, since writers have merged them already.
struct Nodes {
    tree: Quadtree,
    states: u16,
    /// Whether the file or the caller has named a rule.
    has_rule: bool,
    /// The level and the id of each line's node. Below a leaf's level, the id indexes `small`.
    lines: Vec<(u32, u32)>,
    /// Which lines' nodes a later line has named.
    used: BitVec,
    /// The squares of 2 x 2 and 4 x 4 cells, each in the top left of a leaf's words.
    small: Vec<u64>,
}

impl Nodes {
    fn branch(&mut self, reader: &Reader<'_>, line: Line<'_>) -> Result<(u32, u32), Fault> {
        let mut numbers = [(0, 0); 5];
        let mut rest = line;
        for number in &mut numbers {
            let (after, value) =
                nom::character::complete::u64::<_, ()>(rest.text).map_err(|_| match rest.text {
                    [b'0'..=b'9', ..] => ReadErrorKind::Overflow.at(rest.at),
                    _ => reader.unexpected(rest.at, "a level and four children"),
                })?;
            *number = (value, rest.at);
            rest = line.tail(after);
        }
        let [(level, _), children @ ..] = numbers;
        if !rest.text.is_empty() {
            return Err(reader.unexpected(rest.at, "the end of the line"));
        }
        let level = match level {
            0 => return Err(reader.unexpected(line.at, "a level from 1 up")),
            level if level > MAX_LEVEL.into() => return Err(ReadErrorKind::TooDeep.at(line.at)),
            level => level as u32,
        };
        let mut ids = [0; 4];
        for (id, (number, at)) in ids.iter_mut().zip(children) {
            *id = if level == 1 {
                self.state(number, at)?
            } else {
                self.child(number, level, at)?
            };
        }
        if level > LEAF_LEVEL {
            return Ok((level, self.tree.add_branch(ids)));
        }
        let planes = self.tree.planes();
        let mut square = Planes::default();
        let square = &mut square[..planes];
        for (id, step) in ids.into_iter().zip(QUARTERS) {
            for (plane, word) in square.iter_mut().enumerate() {
                let quarter = match level {
                    1 => u64::from(id >> plane & 1),
                    _ => self.small[id as usize * planes + plane],
                };
                *word |= quarter << (step << (level - 1));
            }
        }
        if level == LEAF_LEVEL {
            return Ok((level, self.tree.add_leaf(square)));
        }
        self.small.extend_from_slice(square);
        Ok((level, (self.small.len() / planes - 1) as u32))
    }

    fn state(&self, state: u64, at: usize) -> Result<u32, Fault> {
        if state < self.states.into() {
            Ok(state as u32)
        } else {
            Err(Numbering::lacks(state, self.states, self.has_rule).at(at))
        }
    }

    fn child(&mut self, number: u64, parent_level: u32, at: usize) -> Result<u32, Fault> {
        let index = usize::try_from(number).unwrap_or(usize::MAX);
        let &(level, id) = self
            .lines
            .get(index)
            .ok_or_else(|| ReadErrorKind::ForwardReference(number).at(at))?;
        if number != 0 && level + 1 != parent_level {
            return Err(ReadErrorKind::ChildLevel(number).at(at));
        }
        self.used.set(index, true);
        Ok(id)
    }

    fn into_tree(mut self) -> Quadtree {
        let (level, mut root) = self.lines[self.lines.len() - 1];
        if (1..LEAF_LEVEL).contains(&level) {
            let planes = self.tree.planes();
            root = self
                .tree
                .add_leaf(&self.small[root as usize * planes..][..planes]);
        }
        let (x, y) = origin(level.max(1));
        self.tree
            .with_root(root, level.max(LEAF_LEVEL))
            .with_origin(x, y)
    }
}

/// The level of the smallest root that holds the pattern, and that Golly takes.
fn root_level(pattern: &Pattern) -> u64 {
    let [left, top, right, bottom] = pattern
        .bounds()
        .map(|bounds| bounds.corners())
        .unwrap_or_default();
    let from_centre: [BigInt; 4] = [-left - 1, -top, right, bottom - 1];
    let reach = from_centre.into_iter().max().unwrap_or_default();
    (reach.bits() + 1).max(u64::from(LEAF_LEVEL) + 1)
}

/// Writes the same text for the same cells, whether they are held as strips or as a tree.
pub(super) fn write(pattern: &Pattern, out: &mut Output<'_>) -> Result<(), WriteError> {
    let Ok(level @ ..=MAX_LEVEL) = u32::try_from(root_level(pattern)) else {
        return Err(WriteError::TooLarge {
            format: Format::Macrocell,
            limit: "2^511 cells from (0, 0)",
        });
    };
    out.line(format_args!("[M2] (parlour)\n#R {}", pattern.rule()));
    out.generation(pattern);
    out.name_and_comments(pattern, "#C");
    let (x, y) = origin(level);
    let tree = pattern.body().aligned_tree(&x, &y, level);
    let mut printer = Printer {
        numbers: vec![0; tree.len()],
        has_numbered_states: pattern.rule().names_its_states(),
        small: memo(),
        tree: &tree,
        out,
        count: 0,
    };
    printer.node(tree.root(), level);
    Ok(())
}

/// Writes each node once, children first.
struct Printer<'a, 'b> {
    tree: &'a Quadtree,
    out: &'a mut Output<'b>,
    /// How many nodes are written.
    count: u32,
    /// Each node's line, once it is written.
    numbers: Vec<u32>,
    /// Whether the tree goes down to squares of 2 x 2 states, and not to pictures of 8 x 8 cells.
    has_numbered_states: bool,
    /// The lines of the squares below a leaf's level.
    small: Memo<(u32, [u32; 4])>,
}

impl Printer<'_, '_> {
    /// Writes a node unless it is written, and returns its number in the file.
    fn node(&mut self, id: u32, level: u32) -> u32 {
        if id != 0 && self.numbers[id as usize] == 0 {
            let tree = self.tree;
            self.numbers[id as usize] = if level > LEAF_LEVEL {
                let children = tree.children(id).map(|child| self.node(child, level - 1));
                self.line(level, children)
            } else if self.has_numbered_states {
                self.square(tree.leaf(id), 0, level)
            } else {
                self.picture(tree.leaf(id)[0])
            };
        }
        self.numbers[id as usize]
    }

    fn line(&mut self, level: u32, [nw, ne, sw, se]: [u32; 4]) -> u32 {
        self.out.line(format_args!("{level} {nw} {ne} {sw} {se}"));
        self.count += 1;
        self.count
    }

    fn picture(&mut self, mut cells: u64) -> u32 {
        while cells != 0 {
            let row = cells as u8;
            let drawn =
                (0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' });
            self.out.text.extend(drawn.chain(['$']));
            cells >>= 8;
        }
        self.out.push("\n");
        self.count += 1;
        self.count
    }

    /// The square of a leaf whose top-left cell is `bit`; at level 0, that cell's state.
    fn square(&mut self, leaf: &[u64], bit: u32, level: u32) -> u32 {
        if level == 0 {
            return strips::state_at(leaf, bit).into();
        }
        let children =
            QUARTERS.map(|step| self.square(leaf, bit + (step << (level - 1)), level - 1));
        if children == [0; 4] {
            return 0;
        }
        if let Some(&number) = self.small.get(&(level, children)) {
            return number;
        }
        let number = self.line(level, children);
        self.small.insert((level, children), number);
        number
    }
}
