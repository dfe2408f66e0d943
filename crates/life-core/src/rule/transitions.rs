//! Listing, setting and clearing the transitions of a rule.

use super::block::{BlockRule, Table};
use super::definition::Rule;
use super::error::{RuleError, RuleErrorKind};
use super::family::Definition;
use super::neighbourhood::Neighbourhood;
#[cfg(feature = "larger-than-life")]
use super::range::{Counts, Outcomes, RangeRule};
use super::transition::{RuleSpace, Transition};

pub(super) const NO_TRANSITIONS: RuleErrorKind =
    RuleErrorKind::Invalid("it is not made of one set of births and survivals");
const NO_SUCH_TRANSITION: RuleErrorKind =
    RuleErrorKind::Invalid("its neighbourhood has no such transition");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Set,
    Clear,
}

impl Rule {
    /// The two-state rule with just these transitions, on the open plane.
    ///
    /// Any neighbourhood but the hexagonal and von Neumann's is taken as Moore's. It fails if that
    /// has no such transition.
    ///
    /// ```
    /// # use life_core::{Neighbourhood, Rule, Transition};
    /// let parts = [Transition::birth(3), Transition::survival(2), Transition::survival(3)];
    /// assert_eq!(Rule::from_transitions(Neighbourhood::Moore, parts)?, Rule::default());
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn from_transitions(
        neighbourhood: Neighbourhood,
        transitions: impl IntoIterator<Item = Transition>,
    ) -> Result<Self, RuleError> {
        let table = blocks(neighbourhood.of_table(), &mut transitions.into_iter())
            .map_err(|absent| RuleError::about(&absent.to_string(), NO_SUCH_TRANSITION))?;
        Ok(Self::new(Definition::Block(BlockRule::of_table(
            table,
            neighbourhood,
        ))))
    }

    /// The births and then the survivals, in the fewest transitions: by count where it can, else by
    /// letter, else by block.
    ///
    /// `None` for coloured Life, History, Super, Margolus and alternating rules, and tables of more
    /// than two states.
    ///
    /// ```
    /// # use life_core::Rule;
    /// let rule: Rule = "B2ac/S3".parse()?;
    /// let listed: Vec<_> = rule.transitions().unwrap().map(|part| part.to_string()).collect();
    /// assert_eq!(listed, ["B2a", "B2c", "S3"]);
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn transitions(&self) -> Option<impl Iterator<Item = Transition> + use<>> {
        // A weighted rule may have millions of counts, so they are not gathered first.
        #[cfg(feature = "larger-than-life")]
        let by_count = self.by_counts().map(|rule| each_count(rule.written(false)));
        #[cfg(not(feature = "larger-than-life"))]
        let by_count: Option<std::iter::Empty<Transition>> = None;
        let mut listed = Vec::new();
        if by_count.is_none() {
            let block = self.by_blocks()?;
            for count in Transition::all(RuleSpace::Totalistic, block.neighbourhood()) {
                count.list(block.table(), block.neighbourhood(), &mut listed);
            }
        }
        Some(by_count.into_iter().flatten().chain(listed))
    }

    /// Whether the rule has all of a transition.
    ///
    /// ```
    /// # use life_core::Rule;
    /// let tlife: Rule = "tlife".parse()?;
    /// assert!(tlife.has_transition("S2a".parse()?) && !tlife.has_transition("S2".parse()?));
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn has_transition(&self, transition: Transition) -> bool {
        #[cfg(feature = "larger-than-life")]
        if let Some(rule) = self.by_counts() {
            let Outcomes { births, survivals } = rule.written(false);
            let counts = if transition.is_survival() {
                survivals
            } else {
                births
            };
            return count_of(rule, transition).is_some_and(|count| counts.contains(count));
        }
        self.by_blocks().is_some_and(|rule| {
            let blocks = transition.blocks(rule.neighbourhood());
            !blocks.is_empty() && rule.table().contains(blocks)
        })
    }

    /// The same rule with a transition set. It prints as a `MAP` if no shorter notation has it.
    ///
    /// It fails if the rule has no [`transitions`](Self::transitions), if its neighbourhood has no
    /// such arrangement, or for B0 with more than two states. See [`Transition`] for an example.
    pub fn with_transition(&self, transition: Transition) -> Result<Self, RuleError> {
        self.with_transitions([transition])
    }

    /// The same rule with a transition cleared; see [`with_transition`](Self::with_transition).
    pub fn without_transition(&self, transition: Transition) -> Result<Self, RuleError> {
        self.changed(Change::Clear, &mut [transition].into_iter())
    }

    /// The same rule with many transitions set, for about the cost of one.
    pub fn with_transitions(
        &self,
        transitions: impl IntoIterator<Item = Transition>,
    ) -> Result<Self, RuleError> {
        self.changed(Change::Set, &mut transitions.into_iter())
    }

    /// The same rule with all these transitions cleared.
    #[cfg(feature = "larger-than-life")]
    pub(crate) fn without_transitions(
        &self,
        mut transitions: impl Iterator<Item = Transition>,
    ) -> Result<Self, RuleError> {
        self.changed(Change::Clear, &mut transitions)
    }

    fn changed(
        &self,
        change: Change,
        transitions: &mut dyn Iterator<Item = Transition>,
    ) -> Result<Self, RuleError> {
        let refuse = |kind| RuleError::about(&self.to_string(), kind);
        #[cfg(feature = "larger-than-life")]
        if let Some(rule) = self.by_counts() {
            let rule = with_counts_changed(rule, change, transitions).map_err(refuse)?;
            return Ok(Self::new(Definition::Range(rule)).with_grid(self.grid()));
        }
        let rule = self.by_blocks().ok_or_else(|| refuse(NO_TRANSITIONS))?;
        let blocks =
            blocks(rule.neighbourhood(), transitions).map_err(|_| refuse(NO_SUCH_TRANSITION))?;
        let table = match change {
            Change::Set => rule.table().union(blocks),
            Change::Clear => rule.table().without(blocks),
        };
        if table.next(0) && rule.names_its_states() {
            return Err(refuse(RuleErrorKind::UnsupportedFamily(
                "Generations rules with B0",
            )));
        }
        Ok(Self::new(Definition::Block(rule.with_table(table))).with_grid(self.grid()))
    }

    /// The rule as a table of births and survivals, with or without ageing.
    pub(super) fn by_blocks(&self) -> Option<BlockRule> {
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

    /// The same rule as a 3 x 3 table, if it has two states and range 1, and treats all cells and
    /// generations alike. B0 is allowed.
    #[cfg(feature = "bitboard")]
    pub(crate) fn to_two_state_block(&self) -> Option<Self> {
        let is_uniform = self.traits().lattice == super::traits::Lattice::Cells
            && (self.traits().period == 1 || self.background_alive(true));
        if self.states() > 2 || self.range() > 1 || !is_uniform {
            return None;
        }
        if self.block().is_some() {
            return Some(self.clone());
        }
        let lives =
            |block: u16| self.next_state(|dx, dy| (block >> (4 - dx - 3 * dy) & 1) as u8) == 1;
        let rule = BlockRule::of_table(Table::from_fn(lives), Neighbourhood::Moore);
        Some(Self::new(Definition::Block(rule)).with_grid(self.grid()))
    }

    /// The rule as counts for births and survivals.
    #[cfg(feature = "larger-than-life")]
    pub(super) fn by_counts(&self) -> Option<&RangeRule> {
        self.range_rule().filter(|rule| !rule.alternates())
    }

    /// The rule with this one's states in which a cell lives after the blocks that `lives` accepts,
    /// on the open plane. `lives` must look only at the neighbourhood.
    pub(crate) fn with_isotropic_table(
        &self,
        neighbourhood: Neighbourhood,
        lives: impl Fn(u16) -> bool,
    ) -> Option<Self> {
        let rule = self
            .block()?
            .with_table_on(Table::from_fn(lives), neighbourhood);
        Some(Self::new(Definition::Block(rule)))
    }
}

/// The blocks of all the transitions, or the first one that the neighbourhood does not have.
fn blocks(
    neighbourhood: Neighbourhood,
    transitions: &mut dyn Iterator<Item = Transition>,
) -> Result<Table, Transition> {
    let mut all = Table::EMPTY;
    for transition in transitions {
        let blocks = transition.blocks(neighbourhood);
        if blocks.is_empty() {
            return Err(transition);
        }
        all = all.union(blocks);
    }
    Ok(all)
}

#[cfg(feature = "larger-than-life")]
pub(super) fn each_count(outcomes: &Outcomes) -> impl Iterator<Item = Transition> + use<> {
    let births = outcomes
        .births
        .iter()
        .map(|count| Transition::birth(count as u32));
    births.chain(
        outcomes
            .survivals
            .iter()
            .map(|count| Transition::survival(count as u32)),
    )
}

/// The count of a transition, if the rule could have it.
#[cfg(feature = "larger-than-life")]
fn count_of(rule: &RangeRule, transition: Transition) -> Option<i32> {
    let count = i32::try_from(transition.count()).ok()?;
    (transition.is_whole_count() && rule.mask.counts().contains(&count)).then_some(count)
}

#[cfg(feature = "larger-than-life")]
fn with_counts_changed(
    rule: &RangeRule,
    change: Change,
    transitions: &mut dyn Iterator<Item = Transition>,
) -> Result<RangeRule, RuleErrorKind> {
    let mut births = Vec::new();
    let mut survivals = Vec::new();
    for transition in transitions {
        let count = count_of(rule, transition).ok_or(NO_SUCH_TRANSITION)?;
        let named = if transition.is_survival() {
            &mut survivals
        } else {
            &mut births
        };
        named.push(count..=count);
    }
    let changed = |counts: &Counts, named| match change {
        Change::Set => counts.union(&Counts::new(named)),
        Change::Clear => counts.without(&Counts::new(named), rule.mask.counts()),
    };
    let old = rule.written(false);
    rule.with_outcomes(Outcomes {
        births: changed(&old.births, births),
        survivals: changed(&old.survivals, survivals),
    })
}
