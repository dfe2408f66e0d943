//! What the readers of all formats share: faults, warnings, the memory limit and labels.

use std::mem::discriminant;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of, space0, space1};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::separated_pair;
use num_bigint::BigInt;

use super::ReadOptions;
use super::error::{ReadErrorKind, ReadWarning, ReadWarningKind};
use super::lines::{self, Line, Lines};
pub(super) use super::numbering::Numbering;
use super::script::ScriptScanner;
use crate::number::{Coordinate, Count, NumberError};
use crate::pattern::{Body, Frame, Pattern, Strip};

/// What a strip is charged, the same on every platform.
const STRIP_BYTES: u64 = 32;
const _: () = assert!(size_of::<Strip>() as u64 <= STRIP_BYTES);

/// What a pattern is charged beside its cells and labels.
const PATTERN_BYTES: u64 = 1024;

/// How a comment that came from an `#O` line begins.
pub(super) const AUTHOR: &str = "Author: ";

/// An error, placed by its offset in the text.
#[derive(Debug)]
pub(super) struct Fault {
    pub at: usize,
    pub kind: ReadErrorKind,
}

impl ReadErrorKind {
    pub(super) fn at(self, at: usize) -> Fault {
        Fault { at, kind: self }
    }
}

/// What a file says about a pattern beside its cells.
#[derive(Default)]
pub(super) struct Labels<'a> {
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub rule: Option<Line<'a>>,
    pub generation: Count,
    pub position: Option<(BigInt, BigInt)>,
}

/// One reading of a text: its warnings, and the memory that its patterns have taken so far.
pub(super) struct Reader<'a> {
    pub text: &'a [u8],
    pub warnings: Vec<ReadWarning>,
    pub options: &'a ReadOptions,
    pub keeps_marks: bool,
    #[cfg(feature = "rule-files")]
    pub carried: &'a [super::carried::Carried<'a>],
    spent: u64,
    scripts: ScriptScanner,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a [u8], options: &'a ReadOptions) -> Self {
        Self {
            text,
            warnings: Vec::new(),
            options,
            keeps_marks: options.marks,
            #[cfg(feature = "rule-files")]
            carried: &[],
            spent: 0,
            scripts: ScriptScanner::default(),
        }
    }

    /// A reading of the same text from the start.
    pub(super) fn anew(&self) -> Self {
        Self {
            keeps_marks: self.keeps_marks,
            #[cfg(feature = "rule-files")]
            carried: self.carried,
            ..Self::new(self.text, self.options)
        }
    }

    pub(super) fn lines(&self, from: usize) -> Lines<'a> {
        Lines::new(self.text, from)
    }

    pub(super) fn unexpected(&self, at: usize, expected: &'static str) -> Fault {
        let next = lines::to_string(&self.text[at..self.text.len().min(at + 4)]);
        let found = next.chars().next().filter(|c| !['\r', '\n'].contains(c));
        ReadErrorKind::Unexpected { expected, found }.at(at)
    }

    /// Keeps only the first warning of each kind.
    pub(super) fn warn(&mut self, at: usize, kind: ReadWarningKind) {
        if self
            .warnings
            .iter()
            .all(|old| discriminant(&old.kind) != discriminant(&kind))
        {
            let (line, column) = lines::locate(self.text, at);
            self.warnings.push(ReadWarning { line, column, kind });
        }
    }

    /// Fails unless there is room for this many strips.
    #[inline]
    pub(super) fn afford(&self, strips: u64, at: usize) -> Result<(), Fault> {
        let limit = self.options.memory_limit;
        if strips
            .saturating_mul(STRIP_BYTES)
            .saturating_add(self.spent)
            <= limit
        {
            Ok(())
        } else {
            Err(ReadErrorKind::MemoryLimit(limit).at(at))
        }
    }

    /// Counts memory that stays in use, and fails past the limit.
    pub(super) fn spend(&mut self, bytes: u64, at: usize) -> Result<(), Fault> {
        self.spent = self.spent.saturating_add(bytes);
        self.afford(0, at)
    }

    /// Keeps a line as a comment, without its first `mark` bytes.
    fn comment(
        &mut self,
        labels: &mut Labels<'_>,
        line: Line<'_>,
        mark: usize,
    ) -> Result<(), Fault> {
        let comment = &line.text[mark..];
        let comment = comment
            .strip_prefix(b" ")
            .or(comment.strip_prefix(b"\t"))
            .unwrap_or(comment);
        // It is held twice for a moment, in lists that grow by doubling.
        self.spend(2 * comment.len() as u64 + 128, line.at)?;
        let comment = lines::to_string(comment);
        if self.scripts.makes_cells(&comment) {
            self.warn(line.at, ReadWarningKind::ScriptNotRun);
        }
        labels.comments.push(comment);
        Ok(())
    }

    /// Takes a line that the format has no special use for: a name, a comment or a title.
    pub(super) fn note(&mut self, labels: &mut Labels<'_>, line: Line<'_>) -> Result<(), Fault> {
        if let Some(name) = line.tagged("#N").filter(|_| labels.name.is_none()) {
            return self.name(labels, name);
        }
        let lettered = ["#C", "#D", "#N", "#O"]
            .iter()
            .any(|tag| line.tagged(tag).is_some());
        let mark = if lettered {
            2
        } else {
            usize::from(b"#!".contains(&line.text[0]))
        };
        self.comment(labels, line, mark)?;
        if let Some(author) = line.tagged("#O").and(labels.comments.last_mut()) {
            author.insert_str(0, AUTHOR);
        }
        Ok(())
    }

    pub(super) fn name(&mut self, labels: &mut Labels<'_>, name: Line<'_>) -> Result<(), Fault> {
        self.spend(3 * name.text.len() as u64, name.at)?;
        labels.name = (!name.text.is_empty()).then(|| lines::to_string(name.text));
        Ok(())
    }

    /// Takes a line of the header that macrocell and Life 1.0x share.
    pub(super) fn header(&mut self, labels: &mut Labels<'a>, line: Line<'a>) -> Result<(), Fault> {
        let generation = line
            .tagged("#G")
            .filter(|number| number.text.first().is_some_and(u8::is_ascii_digit));
        if let Some(rule) = line.tagged("#R") {
            labels.rule = Some(rule);
        } else if let Some(number) = generation {
            labels.generation = count(number)?;
        } else {
            self.note(labels, line)?;
        }
        Ok(())
    }

    pub(super) fn overrides_rule(&self) -> bool {
        self.options.rule.is_some()
    }

    /// Whether the caller has chosen a rule of more than two states.
    pub(super) fn expects_states(&self) -> bool {
        self.options
            .rule
            .as_ref()
            .is_some_and(|rule| rule.states() > 2)
    }

    /// Makes the pattern. With a frame, `body` already lies where that frame goes on the rule's grid.
    pub(super) fn finish(
        &mut self,
        labels: Labels<'_>,
        numbering: Numbering,
        body: Body,
        frame: Option<Frame>,
    ) -> Pattern {
        let (rule, body) = self.settle_states(numbering, body);
        // Not checked here, since the cells fitted: it leaves less for the file's next pattern.
        self.spent += PATTERN_BYTES;
        if let Body::Strips(strips) = &body {
            self.spent += strips.len() as u64 * STRIP_BYTES;
        }
        Pattern::from_body(body, rule, frame)
            .with_generation(labels.generation)
            .with_name(&labels.name.unwrap_or_default())
            .with_comments(labels.comments)
    }

    /// For cells drawn from (0, 0): moves them to their position, or else centres `frame`.
    pub(super) fn finish_drawn(
        &mut self,
        labels: Labels<'_>,
        numbering: Numbering,
        body: Body,
        frame: Frame,
    ) -> Pattern {
        let (x, y) = frame.corner(numbering.rule.grid());
        let (body, frame) = match &labels.position {
            Some((x, y)) => (body.translate(x, y), None),
            None => (body.translate(&x.into(), &y.into()), Some(frame)),
        };
        self.finish(labels, numbering, body, frame)
    }
}

/// The rectangle from (0, 0) to the last live row and column.
pub(super) fn extent(body: &Body) -> Frame {
    let far = body.bounds().map(|bounds| {
        bounds
            .corners()
            .map(|edge| u64::try_from(edge + 1).unwrap_or(0))
    });
    let [_, _, width, height] = far.unwrap_or_default();
    Frame { width, height }
}

/// Files hold plain digits, so that a number costs no more than its length.
pub(super) fn count(number: Line<'_>) -> Result<Count, Fault> {
    let plain = number
        .text
        .iter()
        .all(|&byte| byte.is_ascii_digit() || byte == b',');
    let text = str::from_utf8(number.text).ok().filter(|_| plain);
    let parsed = text.map_or(Err(NumberError::Invalid), str::parse);
    parsed.map_err(|error| ReadErrorKind::Number(error).at(number.at))
}

/// The two whole numbers that are all of a text, parted by a comma or by spaces.
pub(super) fn pair(text: &[u8]) -> Option<[&str; 2]> {
    let number = || recognize((opt(one_of("+-")), digit1::<_, ()>));
    let gap = alt((recognize((space0, char(','), space0)), space1));
    let (_, (x, y)) = all_consuming(separated_pair(number(), gap, number()))
        .parse(str::from_utf8(text).ok()?)
        .ok()?;
    Some([x, y])
}

/// `None` unless the text is a [`pair`].
pub(super) fn position(line: Line<'_>) -> Option<Result<(BigInt, BigInt), Fault>> {
    let [x, y] = pair(line.text)?.map(|number| {
        let parsed = number.parse::<Coordinate>().map(|number| number.to_big());
        parsed.map_err(|error| ReadErrorKind::Number(error).at(line.at))
    });
    Some(x.and_then(|x| Ok((x, y?))))
}
