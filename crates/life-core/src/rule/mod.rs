//! Rules: what becomes of a cell, and the grid that it lives on.
//!
//! Each family has a folder and a variant of [`Definition`]. Engines and analyses ask a rule only
//! for its [`Traits`]. Code that needs a 3 x 3 table asks for [`Rule::block`] and refuses `None`.

pub(crate) mod block;
mod error;
#[cfg(feature = "rule-files")]
mod files;
mod grid;
mod marks;
mod names;
mod neighbourhood;
mod parse;
#[cfg(feature = "larger-than-life")]
pub(crate) mod range;
mod symmetry;
mod traits;
mod transition;
pub(crate) mod tree;

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use block::BlockRule;

pub use error::{RuleError, RuleErrorKind};
pub use grid::{Grid, Topology};
pub(crate) use marks::Marks;
pub use neighbourhood::Neighbourhood;
pub(crate) use symmetry::LinearMap;
pub use symmetry::RuleSymmetry;
pub(crate) use traits::{Lattice, Traits};
pub use transition::{RuleSpace, Transition};
use tree::{Scheme, TreeRule};
#[cfg(feature = "rule-files")]
pub use {
    files::RuleFiles,
    tree::file::{RuleFileError, RuleFileErrorKind},
};

/// What becomes of a cell, in the terms of the rule's family.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::large_enum_variant, reason = "clones of a rule share one")]
pub(crate) enum Definition {
    Block(BlockRule),
    Tree(TreeRule),
    #[cfg(feature = "larger-than-life")]
    Range(range::RangeRule),
}

/// What all clones of a rule share, on any grid.
struct Shared {
    definition: Definition,
    traits: Traits,
    /// The kernel's form of the rule, whose type this module cannot name.
    compiled: OnceLock<Box<dyn Any + Send + Sync + RefUnwindSafe + UnwindSafe>>,
}

/// A cellular automaton's rule and its grid. The default is Conway's Life on the open plane.
///
/// A rule is read in any common spelling and printed in Golly's canonical one. Two rules are
/// equal when they print the same, but for two cases: Larger than Life keeps the style that it was
/// written in, and two rule files may share a name.
///
/// | family | examples |
/// | --- | --- |
/// | outer totalistic | `B3/S23`, `b3s23`, `23/3`, `Life`, `B013/S23` |
/// | hexagonal, von Neumann | `B2/S34H`, `B2o/S2m34H`, `B13/S012V` |
/// | isotropic non-totalistic | `B2-a/S12` |
/// | any two-state table | `MAP` and 86, 22 or 6 base64 characters |
/// | Wolfram's even rules | `W110` |
/// | Generations | `/2/3`, `B2/S345/C4` |
/// | coloured Life | `Immigration`, `QuadLife` |
/// | History and Super | `LifeHistory`, `B36/S23Super` |
/// | Larger than Life (feature `larger-than-life`) | `R5,C2,S33-57,B34-45`, `R5,C0,M1,S34..58,B34..45,NM` |
/// | rule files (feature `rule-files`) | `WireWorld`; others through `RuleFiles` or `Rule::from_file` |
/// | a common name | `HighLife`, `Day and Night`, `tlife` |
///
/// A suffix such as `:T64,64` bounds the [`Grid`].
///
/// ```
/// # use life_core::Rule;
/// let rule: Rule = "s23/b63:t100".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T100,100");
/// assert_eq!("Life".parse::<Rule>()?, Rule::default());
/// # Ok::<(), life_core::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    shared: Arc<Shared>,
    grid: Grid,
}

impl Rule {
    /// On the open plane.
    fn new(definition: Definition) -> Self {
        let traits = match &definition {
            Definition::Block(block) => block.traits(),
            Definition::Tree(tree) => tree.traits(),
            #[cfg(feature = "larger-than-life")]
            Definition::Range(range) => range.traits(),
        };
        Self {
            shared: Arc::new(Shared {
                definition,
                traits,
                compiled: OnceLock::new(),
            }),
            grid: Grid::default(),
        }
    }

    /// How many states a cell has, dead included: from 2 to 256.
    pub fn states(&self) -> u16 {
        self.shared.traits.states
    }

    /// How many of the states are alive: 2 in Immigration, 4 in QuadLife, all but state 0 in a
    /// rule file or History, and otherwise 1. The states above them are dying cells.
    ///
    /// ```
    /// # use life_core::Rule;
    /// assert_eq!("QuadLife".parse::<Rule>()?.colours(), 4);
    /// assert_eq!("Star Wars".parse::<Rule>()?.colours(), 1);
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn colours(&self) -> u8 {
        match &self.shared.definition {
            Definition::Block(block) => block.colours(),
            Definition::Tree(_) => (self.states() - 1) as u8,
            #[cfg(feature = "larger-than-life")]
            Definition::Range(_) => 1,
        }
    }

    /// Which cells are a cell's neighbours.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match &self.shared.definition {
            Definition::Block(block) => block.neighbourhood(),
            Definition::Tree(tree) => tree.neighbourhood(),
            #[cfg(feature = "larger-than-life")]
            Definition::Range(range) => range.neighbourhood,
        }
    }

    /// How far a cell's neighbours reach along either axis: 1, but for Larger than Life.
    pub fn range(&self) -> u32 {
        self.shared.traits.range
    }

    /// The turns and reflections that commute with the rule on the open plane.
    ///
    /// For a rule file too tangled to examine in a moment, it is those that the file declares.
    pub fn symmetry(&self) -> RuleSymmetry {
        self.shared.traits.symmetry
    }

    /// The red, green and blue of a state under a rule file or History; `None` in other families.
    ///
    /// A live state that the file gives no colour gets a hue of its own.
    ///
    /// ```
    /// # use life_core::Rule;
    /// let history = Rule::default().with_history()?;
    /// assert_eq!(history.state_colour(1), Some([0, 255, 0]));
    /// assert_eq!(history.state_name(6), Some("wall"));
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn state_colour(&self, state: u8) -> Option<[u8; 3]> {
        self.tree()?.colour(state)
    }

    /// The name that a rule file, or History, gives to a state.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        self.tree()?.legend(state)?.name.as_deref()
    }

    /// The History of this two-state rule, which is what the suffix `History` gives.
    ///
    /// Odd states are alive. 1 dies to 2, and 3 and 5 die to 4; 0 and 2 are born as 1, and 4 as 3.
    /// State 6 is a wall, beside which a live cell dies. It fails beyond range 1, and for a rule
    /// that steps odd and even generations differently.
    ///
    /// ```
    /// # use life_core::Rule;
    /// let rule = "B36/S23".parse::<Rule>()?.with_history()?;
    /// assert_eq!((rule.to_string().as_str(), rule.states()), ("B36/S23History", 7));
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn with_history(&self) -> Result<Self, RuleError> {
        self.with_scheme(Scheme::Full(Marks::History))
            .ok_or_else(|| RuleError::about(&self.to_string(), parse::MARKS_REFUSED))
    }

    /// Whether it is a History or Super rule.
    pub fn has_marks(&self) -> bool {
        self.marks().is_some()
    }

    /// The two-state rule that a History or Super rule follows, on the same grid. Any other rule
    /// is returned as it is.
    ///
    /// ```
    /// # use life_core::Rule;
    /// let rule: Rule = "HighLifeSuper:T8,8".parse()?;
    /// assert_eq!(rule.without_marks().to_string(), "B36/S23:T8,8");
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    #[must_use]
    pub fn without_marks(&self) -> Self {
        match self.tree().and_then(TreeRule::marked) {
            Some(marked) => Self::new(Definition::Block(marked.plain)).with_grid(self.grid),
            None => self.clone(),
        }
    }

    /// For a History or Super rule, the one with its walls and no other mark.
    pub(crate) fn with_walls_only(&self) -> Option<Self> {
        self.marks()?;
        self.with_scheme(Scheme::WallsOnly)
    }

    pub(crate) fn marks(&self) -> Option<Marks> {
        Some(self.tree()?.marked()?.marks())
    }

    fn with_scheme(&self, scheme: Scheme) -> Option<Self> {
        let tree = TreeRule::with_marks(*self.plain_block()?, scheme)?;
        Some(Self::new(Definition::Tree(tree)).with_grid(self.grid))
    }

    /// The 3 x 3 table of the rule, or of the rule that its marks follow.
    fn plain_block(&self) -> Option<&BlockRule> {
        self.block().or_else(|| Some(&self.tree()?.marked()?.plain))
    }

    /// The surface that the cells live on.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The same rule on another grid; `Grid::default()` is the open plane.
    ///
    /// Under Larger than Life, as in Golly, a side below twice the range becomes that long.
    ///
    /// ```
    /// # use life_core::{Grid, Rule};
    /// let on_torus: Rule = "B3/S23:T64,64".parse()?;
    /// assert_eq!(on_torus.with_grid(Grid::default()), Rule::default());
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    #[must_use]
    pub fn with_grid(self, grid: Grid) -> Self {
        #[cfg(feature = "larger-than-life")]
        let grid = self
            .range_rule()
            .map_or(grid, |rule| grid.with_least_side(2 * rule.range));
        Self { grid, ..self }
    }

    pub(crate) fn traits(&self) -> &Traits {
        &self.shared.traits
    }

    /// For the kernel and the reference engine, which have a case for each family.
    pub(crate) fn family_definition(&self) -> &Definition {
        &self.shared.definition
    }

    /// Calls `compile` at most once for this rule and all its clones. Only the kernel calls this,
    /// and always with the same `T`.
    #[cfg_attr(not(any(feature = "bitboard", feature = "hashlife")), allow(dead_code))]
    pub(crate) fn compiled<T>(&self, compile: impl FnOnce() -> T) -> &T
    where
        T: Any + Send + Sync + RefUnwindSafe + UnwindSafe,
    {
        let compiled: &dyn Any = &**self.shared.compiled.get_or_init(|| Box::new(compile()));
        compiled
            .downcast_ref()
            .expect("a rule is compiled to one type")
    }

    /// The rule as a 3 x 3 table, if it is of that family.
    pub(crate) fn block(&self) -> Option<&BlockRule> {
        match &self.shared.definition {
            Definition::Block(block) => Some(block),
            _ => None,
        }
    }

    pub(crate) fn tree(&self) -> Option<&TreeRule> {
        match &self.shared.definition {
            Definition::Tree(tree) => Some(tree),
            _ => None,
        }
    }

    #[cfg(feature = "larger-than-life")]
    pub(crate) fn range_rule(&self) -> Option<&range::RangeRule> {
        match &self.shared.definition {
            Definition::Range(range) => Some(range),
            _ => None,
        }
    }

    pub(crate) fn is_larger_than_life(&self) -> bool {
        self.block().is_none() && self.tree().is_none()
    }

    /// Why the rule cannot run on its grid, if it cannot.
    pub(crate) fn grid_fault(&self) -> Option<&'static str> {
        if self.is_larger_than_life() && !self.grid.is_plane() && !self.grid.is_plain_torus() {
            return Some("Larger than Life runs only on a plane, or on a torus with no shift");
        }
        (!self.traits().quiescent && self.grid.rect().is_none()).then_some(
            "the rule gives birth in empty space, so it needs a finite grid such as :T100,100",
        )
    }

    /// A plural such as "Generations rules", for refusing the family by name.
    pub(crate) fn family_name(&self) -> &'static str {
        match &self.shared.definition {
            Definition::Block(block) => block.family_name(),
            Definition::Tree(tree) if tree.marked().is_some() => "rules with marks or walls",
            Definition::Tree(_) => "rule tables and trees",
            #[cfg(feature = "larger-than-life")]
            Definition::Range(_) => "Larger than Life rules",
        }
    }

    /// Whether a B0 rule has turned empty space alive. Cells are then stored inverted.
    pub(crate) fn background_alive(&self, odd_generation: bool) -> bool {
        self.plain_block()
            .is_some_and(|block| block.background_alive(odd_generation))
    }

    /// Whether all eight turns and reflections of a pattern do the same to its future.
    pub(crate) fn is_isotropic(&self) -> bool {
        self.shared.traits.symmetry == RuleSymmetry::SQUARE
    }

    /// Whether Golly runs it with an algorithm for many states, even if it has two.
    pub(crate) fn names_its_states(&self) -> bool {
        self.block().is_none_or(BlockRule::names_its_states)
    }

    /// The number of bits in the highest state.
    pub(crate) fn planes(&self) -> usize {
        (self.states() - 1).ilog2() as usize + 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::new(Definition::Block(BlockRule::conway()))
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
            && (Arc::ptr_eq(&self.shared, &other.shared)
                || self.shared.definition == other.shared.definition)
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.shared.definition, self.grid).hash(hasher);
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse::rule(text, &|_| parse::Found::Absent)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = match &self.shared.definition {
            Definition::Block(block) => block.to_string(),
            Definition::Tree(tree) => tree.name().to_owned(),
            #[cfg(feature = "larger-than-life")]
            Definition::Range(range) => range.to_string(),
        };
        self.grid.print(&mut text)?;
        f.pad(&text)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
