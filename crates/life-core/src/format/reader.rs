//! What the readers of all formats share: faults, warnings, the memory limit and labels.

use std::mem::discriminant;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of, space0, space1};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::separated_pair;
use num_bigint::BigInt;

#[cfg(feature = "rule-files")]
use super::carried::Carried;
use super::error::{Fault, ReadErrorKind};
use super::labels::{AUTHOR, Labels};
use super::lines::{self, Line, Lines, Locator};
use super::numbering::{self, Numbering};
use super::options::ReadOptions;
use super::script::ScriptScanner;
use super::warning::{Omission, ReadWarning, ReadWarningKind};
use crate::number::{Coordinate, Count, NumberError};
use crate::pattern::{Body, Frame, Pattern, States, Strip};

/// What a strip is charged, the same on every platform.
const STRIP_BYTES: u64 = 32;
const _: () = assert!(size_of::<Strip>() as u64 <= STRIP_BYTES);

/// What a pattern is charged beside its cells and labels.
const PATTERN_BYTES: u64 = 1024;

/// A rule's text of up to this length is free. A longer one is a list of counts, and reading it
/// takes several copies.
const FREE_RULE_BYTES: usize = 1000;

/// One reading of a text: what it has noticed, and the memory that its patterns have taken so far.
pub(super) struct Reader<'a> {
    pub text: &'a [u8],
    /// Where the file in hand begins, if several are joined. `text` ends where that file does.
    pub start: usize,
    pub options: &'a ReadOptions,
    #[cfg(feature = "rule-files")]
    pub carried: &'a [Carried<'a>],
    pub warnings: Vec<ReadWarning>,
    /// Why some of a file's many patterns could not be read.
    pub faults: Vec<Fault>,
    pub omission: Option<Omission>,
    spent: u64,
    scripts: ScriptScanner,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a [u8], options: &'a ReadOptions) -> Self {
        Self {
            text,
            start: 0,
            options,
            #[cfg(feature = "rule-files")]
            carried: &[],
            warnings: Vec::new(),
            faults: Vec::new(),
            omission: None,
            spent: 0,
            scripts: ScriptScanner::default(),
        }
    }

    /// A reading of the same text from the start.
    pub(super) fn anew(&self) -> Self {
        Self {
            #[cfg(feature = "rule-files")]
            carried: self.carried,
            ..Self::new(self.text, self.options)
        }
    }

    /// The lines of the file in hand that begin at `from` or later.
    pub(super) fn lines(&self, from: usize) -> Lines<'a> {
        Lines::new(self.text, from.max(self.start))
    }

    pub(super) fn unexpected(&self, at: usize, expected: &'static str) -> Fault {
        let next = lines::to_string(&self.text[at..self.text.len().min(at + 4)]);
        let found = next.chars().next().filter(|c| !['\r', '\n'].contains(c));
        ReadErrorKind::Unexpected { expected, found }.at(at)
    }

    /// Keeps only the first warning of each kind.
    pub(super) fn warn(&mut self, at: usize, kind: ReadWarningKind) {
        let is_same = |old: &ReadWarning| discriminant(&old.kind) == discriminant(&kind);
        if !self.warnings.iter().any(is_same) {
            let (line, column) = Locator::new(self.text).locate(at);
            self.warnings.push(ReadWarning { line, column, kind });
        }
    }

    /// Notes something that the first pattern does not hold. The first such note is kept.
    pub(super) fn omit(&mut self, omission: Omission) {
        self.omission.get_or_insert(omission);
    }

    /// Adds one of a file's many patterns, which begins at `at`.
    pub(super) fn add(&mut self, patterns: &mut Vec<Pattern>, pattern: Pattern, at: usize) {
        if patterns.len() == 1 {
            self.warn(at, ReadWarningKind::MorePatterns);
            self.omit(Omission::FurtherPatterns);
        }
        patterns.push(pattern);
    }

    /// Notes why one of a file's many patterns could not be read. Returns whether there is memory
    /// left to read more.
    #[must_use]
    pub(super) fn pass_over(&mut self, fault: Fault) -> bool {
        let is_full = matches!(fault.kind, ReadErrorKind::MemoryLimit(_));
        self.warn(
            fault.at,
            ReadWarningKind::UnreadablePattern(fault.kind.clone()),
        );
        self.omit(Omission::FurtherPatterns);
        self.faults.push(fault);
        self.spent = self.spent.saturating_add(PATTERN_BYTES);
        !is_full
    }

    /// Fails unless there is room for this many strips.
    #[inline]
    pub(super) fn afford(&self, strips: u64, at: usize) -> Result<(), Fault> {
        let limit = self.options.memory_limit;
        let wanted = strips.saturating_mul(STRIP_BYTES);
        if wanted.saturating_add(self.spent) <= limit {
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
    pub(super) fn comment(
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
            labels.script.get_or_insert(line.at);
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
        if let Some(rule) = line.rule() {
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

    /// Settles the rule from what the file names, if anything, and what the caller chose.
    pub(super) fn numbering(&self, written: Option<Line<'_>>) -> Result<Numbering, Fault> {
        let Some(line) = written.filter(|line| !line.text.is_empty()) else {
            return Ok(Numbering::unnamed(self.options));
        };
        self.afford(
            line.text.len().saturating_sub(FREE_RULE_BYTES) as u64,
            line.at,
        )?;
        #[cfg(feature = "rule-files")]
        let parsed = numbering::parse(line, self.carried, self.options)?;
        #[cfg(not(feature = "rule-files"))]
        let parsed = numbering::parse(line);
        Numbering::named(line, parsed, self.options)
    }

    /// Makes the pattern. With a frame, `body` already lies where that frame goes on the rule's grid.
    pub(super) fn finish(
        &mut self,
        labels: Labels<'_>,
        numbering: Numbering,
        body: Body,
        frame: Option<Frame>,
    ) -> Result<Pattern, Fault> {
        if let Some(at) = labels.script.filter(|_| !self.options.is_serialized) {
            // Golly and this crate save cells with their position, and copy the comments along.
            let is_saved_run = frame.is_none() && !body.is_empty();
            if !is_saved_run {
                return Err(ReadErrorKind::Script.at(at));
            }
            self.warn(at, ReadWarningKind::ScriptNotRun);
        }
        let body = self.convert_states(&numbering, body);
        // Not checked here, since the cells fitted: it leaves less for the file's next pattern.
        self.spent += PATTERN_BYTES;
        if let Body::Strips(strips) = &body {
            self.spent += strips.len() as u64 * STRIP_BYTES;
        }
        let mut pattern =
            Pattern::from_body(body, numbering.rule, frame).with_generation(labels.generation);
        if let Some(name) = labels.name {
            pattern = pattern.with_name(&name);
        }
        if !labels.comments.is_empty() {
            pattern = pattern.with_comments(labels.comments);
        }
        if self.options.is_serialized || pattern.is_on_grid() {
            Ok(pattern)
        } else if numbering.is_own_grid {
            Ok(self.cut(&pattern, numbering.at))
        } else {
            // What cannot fit stays whole, for a universe to refuse.
            Ok(pattern.on_grid().unwrap_or(pattern))
        }
    }

    /// Gives the cells the states of the rule that is to run.
    fn convert_states(&mut self, numbering: &Numbering, body: Body) -> Body {
        let Some(changed) = numbering
            .written
            .convert(&body, States::of(&numbering.rule))
        else {
            return body;
        };
        // To ask for a plain rule is the usual way to be rid of History's marks.
        if !numbering.written.has_marks() {
            self.warn(numbering.at, ReadWarningKind::StatesChanged);
        }
        self.omit(Omission::States);
        changed
    }

    /// Leaves out the cells outside the grid that the file names at `at`.
    fn cut(&mut self, pattern: &Pattern, at: usize) -> Pattern {
        let grid = pattern.rule().grid();
        let inside = pattern.with_body(pattern.body().crop(grid.columns(), grid.rows()));
        let outside = pattern.population().checked_sub(&inside.population());
        self.warn(
            at,
            ReadWarningKind::OutsideGrid(outside.unwrap_or_default()),
        );
        self.omit(Omission::CellsOutsideGrid);
        inside
    }

    /// For cells drawn from (0, 0): moves them to their position, or else centres `frame`.
    pub(super) fn finish_drawn(
        &mut self,
        labels: Labels<'_>,
        numbering: Numbering,
        body: Body,
        frame: Frame,
    ) -> Result<Pattern, Fault> {
        let (x, y) = frame.corner(&numbering.rule);
        let (body, frame) = match &labels.position {
            Some((x, y)) => (body.translate(x, y), None),
            None => (body.shift(x, y), Some(frame)),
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
