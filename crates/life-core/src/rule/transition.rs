//! Looking into a rule: what it does to a neighbourhood, and a two-state rule's transitions.

use std::fmt;

use super::block::{BlockRule, CENTRE, Table};
use super::{Definition, Neighbourhood, Rule, RuleError, RuleErrorKind};
use parlour_base::Random;

/// The neighbourhoods that one part of a two-state rule, such as `B3` or `S2a`, makes alive.
///
/// ```
/// # use life_core::{Rule, Transition};
/// let tlife = Rule::default()
///     .without_transition(Transition::survival(2).with_letter('i'))?
///     .with_transition(Transition::survival(4).with_letter('q'))?;
/// assert_eq!(tlife.to_string(), "B3/S2-i34q");
/// # Ok::<(), life_core::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    survival: bool,
    count: u32,
    arrangement: Arrangement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Arrangement {
    Any,
    Letter(char),
    /// As a [`Table`] numbers it.
    Block(u16),
}

impl Transition {
    /// A dead cell with this many live neighbours is born.
    pub const fn birth(count: u32) -> Self {
        Self {
            survival: false,
            count,
            arrangement: Arrangement::Any,
        }
    }

    /// A live cell with this many live neighbours survives.
    pub const fn survival(count: u32) -> Self {
        Self {
            survival: true,
            ..Self::birth(count)
        }
    }

    /// Only the arrangement with this letter: Hensel's, or `o`, `m` or `p` among hexagons.
    #[must_use]
    pub const fn with_letter(self, letter: char) -> Self {
        Self {
            arrangement: Arrangement::Letter(letter.to_ascii_lowercase()),
            ..self
        }
    }

    /// One 3 x 3 block, row by row, without its turns and reflections.
    ///
    /// ```
    /// # use life_core::Transition;
    /// let from_north = Transition::from_block([[false, true, false], [false; 3], [false; 3]]);
    /// assert_eq!(from_north.to_string(), "B[.o./.../...]");
    /// ```
    pub fn from_block(rows: [[bool; 3]; 3]) -> Self {
        Self::of_block(
            rows.as_flattened()
                .iter()
                .fold(0, |bits, &alive| bits << 1 | u16::from(alive)),
        )
    }

    fn of_block(block: u16) -> Self {
        Self {
            survival: block & CENTRE != 0,
            count: (block & !CENTRE).count_ones(),
            arrangement: Arrangement::Block(block),
        }
    }

    /// Whether the cell is alive beforehand.
    pub fn is_survival(&self) -> bool {
        self.survival
    }

    /// The number of live neighbours.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Its letter, if it is one arrangement with all its turns and reflections.
    pub fn letter(&self) -> Option<char> {
        match self.arrangement {
            Arrangement::Letter(letter) => Some(letter),
            _ => None,
        }
    }

    /// Its block, if it is just one; see [`from_block`](Self::from_block).
    pub fn block(&self) -> Option<[[bool; 3]; 3]> {
        match self.arrangement {
            Arrangement::Block(block) => {
                Some([6, 3, 0].map(|row| [2, 1, 0].map(|column| block >> (row + column) & 1 == 1)))
            }
            _ => None,
        }
    }

    /// Its blocks, with no live cells but the centre and the neighbours.
    fn blocks(self, neighbourhood: Neighbourhood) -> Vec<u16> {
        let mask = neighbourhood.mask();
        let centre = if self.survival { CENTRE } else { 0 };
        let neighbours =
            (0..512u16).filter(|block| block & !mask == 0 && block.count_ones() == self.count);
        let blocks = neighbours.filter(|&block| match self.arrangement {
            Arrangement::Any => true,
            Arrangement::Letter(letter) => {
                super::block::letter_of(block, neighbourhood) == Some(letter)
            }
            Arrangement::Block(only) => block | centre == only,
        });
        blocks.map(|block| block | centre).collect()
    }

    /// The next finer transitions that share out its blocks: letters, and then single blocks.
    fn parts(self, neighbourhood: Neighbourhood) -> Vec<Self> {
        let part = |block: u16| match super::block::letter_of(block & !CENTRE, neighbourhood) {
            Some(letter) if self.arrangement == Arrangement::Any => self.with_letter(letter),
            _ => Self::of_block(block),
        };
        let mut parts: Vec<Self> = self.blocks(neighbourhood).into_iter().map(part).collect();
        parts.sort_by_key(Self::letter);
        parts.dedup();
        parts
    }

    /// Lists as much of it as `table` has, in the fewest parts.
    fn list(self, table: &Table, neighbourhood: Neighbourhood, listed: &mut Vec<Self>) {
        let blocks = self.blocks(neighbourhood);
        match blocks.iter().filter(|&&block| table.next(block)).count() {
            0 => {}
            alive if alive == blocks.len() => listed.push(self),
            _ => (self.parts(neighbourhood).into_iter())
                .for_each(|part| part.list(table, neighbourhood, listed)),
        }
    }

    /// The births and then the survivals, by count.
    fn all_counts() -> impl Iterator<Item = Self> {
        (0..=8).map(Self::birth).chain((0..=8).map(Self::survival))
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.survival { 'S' } else { 'B' };
        f.pad(&match self.block() {
            Some(rows) => {
                let rows = rows
                    .map(|row| String::from_iter(row.map(|alive| if alive { 'o' } else { '.' })));
                format!("{kind}[{}]", rows.join("/"))
            }
            None => format!("{kind}{}{}", self.count, String::from_iter(self.letter())),
        })
    }
}

/// The two-state rules that [`Rule::random`] draws from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSpace {
    /// Only the number of neighbours counts, as in `B36/S23`.
    Totalistic,
    /// Their arrangement counts too, up to turns and reflections, as in `B2-a/S12`.
    Isotropic,
    /// Each block has its own outcome, as in a `MAP` rule.
    Map,
}

impl Rule {
    /// What becomes of a cell, given the state at each offset from it within the rule's range.
    ///
    /// A state that the rule lacks counts as its highest. B0 is taken as written.
    ///
    /// ```
    /// # use life_core::Rule;
    /// assert_eq!(Rule::default().next_state(|_, dy| u8::from(dy == -1)), 1);
    /// ```
    pub fn next_state(&self, mut state_at: impl FnMut(i32, i32) -> u8) -> u8 {
        let mut state = |dx, dy| state_at(dx, dy).min((self.states() - 1) as u8);
        let mut cells =
            || std::array::from_fn(|place| state(place as i32 % 3 - 1, place as i32 / 3 - 1));
        match self.family_definition() {
            Definition::Block(block) => block.next_state_as_written(cells()),
            Definition::Tree(tree) => tree.next_state(cells()),
            #[cfg(feature = "larger-than-life")]
            Definition::Range(rule) => {
                let offsets = rule.neighbourhood.offsets(rule.range);
                let alive = offsets.filter(|&(dx, dy)| state(dx, dy) == 1).count();
                rule.next_state(state(0, 0), alive as u32)
            }
        }
    }

    /// The births and then the survivals, in the fewest transitions: by count where it can, else by
    /// letter, else by block. `None` for coloured Life, History, and tables of more than two states.
    ///
    /// ```
    /// # use life_core::Rule;
    /// let rule: Rule = "B2ac/S3".parse()?;
    /// let listed: Vec<_> = rule.transitions().unwrap().map(|part| part.to_string()).collect();
    /// assert_eq!(listed, ["B2a", "B2c", "S3"]);
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn transitions(&self) -> Option<impl Iterator<Item = Transition> + use<>> {
        let mut listed = Vec::new();
        #[cfg(feature = "larger-than-life")]
        if let Some(rule) = self.range_rule() {
            listed.extend(rule.births.iter().cloned().flatten().map(Transition::birth));
            listed.extend(
                rule.survivals
                    .iter()
                    .cloned()
                    .flatten()
                    .map(Transition::survival),
            );
            return Some(listed.into_iter());
        }
        let block = self.as_two_state_block()?;
        Transition::all_counts()
            .for_each(|count| count.list(&block.table(), block.neighbourhood(), &mut listed));
        Some(listed.into_iter())
    }

    /// The same rule with a transition set. It prints as a `MAP` if no shorter notation has it.
    ///
    /// It fails if the rule has no [`transitions`](Self::transitions), if its neighbourhood has no
    /// such arrangement, or for B0 in a family that lacks it. See [`Transition`] for an example.
    pub fn with_transition(&self, transition: Transition) -> Result<Self, RuleError> {
        self.with_outcome(transition, true)
    }

    /// The same rule with a transition cleared; see [`with_transition`](Self::with_transition).
    pub fn without_transition(&self, transition: Transition) -> Result<Self, RuleError> {
        self.with_outcome(transition, false)
    }

    fn with_outcome(&self, transition: Transition, alive: bool) -> Result<Self, RuleError> {
        let refuse = |kind| RuleError::about(&self.to_string(), kind);
        let absent = || {
            refuse(RuleErrorKind::Invalid(
                "its neighbourhood has no such transition",
            ))
        };
        let b0 = alive && !transition.survival && transition.count == 0;
        #[cfg(feature = "larger-than-life")]
        if let Some(rule) = self.range_rule() {
            if transition.arrangement != Arrangement::Any || transition.count > rule.size {
                return Err(absent());
            } else if b0 {
                return Err(refuse(RuleErrorKind::UnsupportedFamily(
                    "Larger than Life rules with B0",
                )));
            }
            let rule = rule.with_count(transition.survival, transition.count, alive);
            return Ok(Self::new(Definition::Range(rule)).with_grid(self.grid));
        }
        let rule = self.as_two_state_block();
        let rule = rule.ok_or_else(|| {
            refuse(RuleErrorKind::Invalid(
                "it is not made of births and survivals",
            ))
        })?;
        let blocks = transition.blocks(rule.neighbourhood());
        if blocks.is_empty() {
            return Err(absent());
        } else if b0 && rule.names_its_states() {
            return Err(refuse(RuleErrorKind::UnsupportedFamily(
                "Generations rules with B0",
            )));
        }
        let table = Table::from_fn(|block| {
            if blocks.contains(&(block & (rule.mask() | CENTRE))) {
                alive
            } else {
                rule.table().next(block)
            }
        });
        Ok(Self::new(Definition::Block(rule.with_table(table))).with_grid(self.grid))
    }

    /// The rule as births and survivals, with or without ageing.
    fn as_two_state_block(&self) -> Option<BlockRule> {
        match self.tree() {
            Some(tree) if self.states() == 2 => {
                let cells =
                    |block: u16| std::array::from_fn(|place| (block >> (8 - place) & 1) as u8);
                let table = Table::from_fn(|block| tree.next_state(cells(block)) == 1);
                Some(BlockRule::of_table(table, tree.neighbourhood()))
            }
            _ => self.block().copied().filter(|block| block.colours() == 1),
        }
    }

    /// A two-state rule of range 1 without B0, in which each other transition of `space` is set
    /// with a chance of a half. A seed gives the same rule on every platform.
    ///
    /// ```
    /// # use life_core::{Neighbourhood, Rule, RuleSpace};
    /// let rule = Rule::random(RuleSpace::Isotropic, Neighbourhood::Hexagonal, 7);
    /// assert_eq!(rule.symmetry().to_string(), "D12");
    /// ```
    pub fn random(space: RuleSpace, neighbourhood: Neighbourhood, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mask = neighbourhood.mask();
        let mut drawn = crate::hash::map();
        let alive: [bool; 512] = std::array::from_fn(|block| {
            let centre = block as u16 & CENTRE;
            let neighbours = block as u16 & mask;
            let class = match space {
                RuleSpace::Totalistic => neighbours.count_ones() as u16,
                RuleSpace::Isotropic => super::block::least_image(neighbours, neighbourhood),
                RuleSpace::Map => neighbours,
            };
            centre | class != 0
                && *drawn
                    .entry((centre, class))
                    .or_insert_with(|| random.word() & 1 == 1)
        });
        let table = Table::from_fn(|block| alive[usize::from(block)]);
        Self::new(Definition::Block(BlockRule::of_table(table, neighbourhood)))
    }
}
