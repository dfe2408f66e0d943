//! A [`Rule`]: a shared [`Definition`] of one family, and a grid.
//!
//! Engines and analyses ask a rule only for its [`Traits`]. Code that needs a 3 x 3 table asks for
//! [`Rule::block`] and refuses `None`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::block::BlockRule;
use super::error::{RuleError, RuleErrorKind};
use super::family::Definition;
use super::grid::Grid;
use super::marks::Marks;
use super::motion::{Motion, Motions};
use super::neighbourhood::{Neighbourhood, Tiling};
#[cfg(feature = "larger-than-life")]
use super::range::RangeRule;
use super::symmetry::RuleSymmetry;
use super::traits::{Lattice, Traits};
use super::tree::{Scheme, TreeRule};

pub(super) const MARKS_REFUSED: RuleErrorKind = RuleErrorKind::Invalid(
    "History and Super follow only a two-state rule of range 1 that steps every generation alike",
);

/// What all clones of a rule share, on any grid.
struct Shared {
    definition: Definition,
    traits: Traits,
    /// On the open plane.
    motions: Motions,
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
/// | weights and triangles (the same feature) | `R1,C2,S2-3,B3,NW121101111`, `R3,C2,S24-31,B24-28,NG`, `B456/S45L` |
/// | Margolus blocks | `M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15`, `Critters` |
/// | two rules by turns | `B3/S23\|B36/S125` |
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
    pub(super) fn new(definition: Definition) -> Self {
        let traits = definition.traits();
        let motions = match &definition {
            Definition::Margolus(rule) => rule.motions(),
            #[cfg(feature = "larger-than-life")]
            Definition::Range(rule) if rule.mask.is_triangular() => rule.mask.triangle_motions(),
            _ => Motion::about_a_cell(traits.symmetry),
        };
        let shared = Shared {
            definition,
            traits,
            motions,
        };
        Self {
            shared: Arc::new(shared),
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
            _ => 1,
        }
    }

    /// Which cells are a cell's neighbours.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.shared.definition.neighbourhood()
    }

    /// What a live cell at an offset adds to a cell's count: 1 for a neighbour and else 0, unless
    /// the rule has weights. Among triangles it is for a cell that points down.
    ///
    /// ```
    /// # use life_core::Rule;
    /// assert_eq!([0, 1, 2].map(|dx| Rule::default().weight(dx, 0)), [0, 1, 0]);
    /// ```
    pub fn weight(&self, dx: i32, dy: i32) -> i32 {
        #[cfg(feature = "larger-than-life")]
        if let Some(rule) = self.range_rule() {
            return rule.mask.weight(dx, dy);
        }
        self.neighbourhood().contains(1, dx, dy).into()
    }

    /// Whether the cell (`x`, `y`) is a triangle that points up. On the open plane those are the
    /// cells with an odd x + y. On a bounded grid the top-left cell points down.
    ///
    /// ```
    /// # #[cfg(feature = "larger-than-life")] {
    /// let rule: life_core::Rule = "B456/S45L".parse().unwrap();
    /// assert!(rule.points_up(1, 0) && !rule.points_up(1, 1));
    /// # }
    /// ```
    pub fn points_up(&self, x: i64, y: i64) -> bool {
        let (odd_column, odd_row) = self.grid.parity(x, y);
        odd_column != odd_row && self.neighbourhood().tiling() == Tiling::Triangles
    }

    /// What becomes of the cell (0, 0) in generation 0, given the state at each offset from it
    /// within the rule's range. Most rules do the same to every cell in every generation.
    ///
    /// A state that the rule lacks counts as its highest. B0 is taken as written.
    ///
    /// ```
    /// # use life_core::Rule;
    /// assert_eq!(Rule::default().next_state(|_, dy| u8::from(dy == -1)), 1);
    /// ```
    pub fn next_state(&self, state_at: impl FnMut(i32, i32) -> u8) -> u8 {
        self.next_state_at(0, 0, 0, state_at)
    }

    /// As [`next_state`](Self::next_state), for any cell and generation. These matter to triangles,
    /// Margolus blocks and alternating rules.
    ///
    /// ```
    /// # use life_core::Rule;
    /// let rule: Rule = "B3/S23|B2/S".parse()?;
    /// let row_above = |_, dy| u8::from(dy == -1);
    /// assert_eq!([0, 1].map(|generation| rule.next_state_at(0, 0, generation, row_above)), [1, 0]);
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn next_state_at(
        &self,
        x: i64,
        y: i64,
        generation: u64,
        mut state_at: impl FnMut(i32, i32) -> u8,
    ) -> u8 {
        let highest = (self.states() - 1) as u8;
        let mut state = |dx, dy| state_at(dx, dy).min(highest);
        let mut cells =
            || std::array::from_fn(|place| state(place as i32 % 3 - 1, place as i32 / 3 - 1));
        let odd = generation % 2 == 1;
        match &self.shared.definition {
            Definition::Block(rule) => rule.next_state_as_written(cells()),
            Definition::Alternating(rules) => {
                rules[usize::from(odd)].next_state_as_written(cells())
            }
            Definition::Tree(rule) => rule.next_state(cells()),
            Definition::Margolus(rule) => {
                rule.next_state_as_written(odd, self.grid.parity(x, y), cells())
            }
            #[cfg(feature = "larger-than-life")]
            Definition::Range(rule) => {
                let count = rule.mask.count(self.points_up(x, y), &mut state);
                rule.written(odd)
                    .next_state(state(0, 0), count, rule.states)
            }
        }
    }

    /// How far a cell's neighbours reach along either axis: 1, but for Larger than Life and
    /// triangles.
    pub fn range(&self) -> u32 {
        self.shared.traits.range
    }

    /// The turns and reflections about the cell (0, 0) that commute with the rule on the open plane.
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
            .ok_or_else(|| RuleError::about(&self.to_string(), MARKS_REFUSED))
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

    pub(super) fn with_scheme(&self, scheme: Scheme) -> Option<Self> {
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
        let grid = self.range_rule().map_or(grid, |rule| rule.fitted(grid));
        Self { grid, ..self }
    }

    pub(crate) fn traits(&self) -> &Traits {
        &self.shared.traits
    }

    /// The motions under which an object stays the same one. The identity comes first.
    pub(crate) fn motions(&self) -> Motions {
        if self.grid.is_open() {
            self.shared.motions.clone()
        } else {
            // Blocks and triangles are counted from a bounded grid's corner, and not from (0, 0).
            Motion::about_a_cell(self.symmetry())
        }
    }

    /// For the kernel and the reference engine, which have a case for each family.
    pub(crate) fn family_definition(&self) -> &Definition {
        &self.shared.definition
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
    pub(crate) fn range_rule(&self) -> Option<&RangeRule> {
        match &self.shared.definition {
            Definition::Range(range) => Some(range),
            _ => None,
        }
    }

    /// Whether the 3 x 3 kernel cannot step it, so that it runs on the engine of patches.
    pub(crate) fn runs_on_patches(&self) -> bool {
        !matches!(
            self.shared.definition,
            Definition::Block(_) | Definition::Alternating(_) | Definition::Tree(_)
        )
    }

    /// Why the rule cannot run on its grid, if it cannot.
    pub(crate) fn grid_fault(&self) -> Option<&'static str> {
        let grid = self.grid;
        let is_finite = grid.rect().is_some();
        let is_simple = grid.is_open() || grid.is_plain_torus() || (grid.is_plane() && is_finite);
        let has_odd_side = grid.width() % 2 == 1 || grid.height() % 2 == 1;
        if self.runs_on_patches() && !is_simple {
            Some(
                "this family runs only on the open plane, a finite plane, or a torus with no shift",
            )
        } else if self.traits().lattice != Lattice::Cells && !grid.is_plane() && has_odd_side {
            Some("triangles and Margolus blocks need a torus whose sides are even")
        } else if !self.traits().quiescent && !is_finite {
            Some("the rule gives birth in empty space, so it needs a finite grid such as :T100,100")
        } else {
            None
        }
    }

    /// A plural such as "Generations rules", for refusing the family by name.
    pub(crate) fn family_name(&self) -> &'static str {
        self.shared.definition.family_name()
    }

    /// Whether a B0 rule has turned empty space alive. Cells are then stored inverted.
    pub(crate) fn background_alive(&self, odd_generation: bool) -> bool {
        self.shared.definition.background_alive(odd_generation)
    }

    /// Whether all eight turns and reflections of a pattern do the same to its future.
    pub(crate) fn is_isotropic(&self) -> bool {
        self.shared.traits.symmetry == RuleSymmetry::SQUARE
    }

    /// Whether Golly runs it with an algorithm for many states, even if it has two.
    pub(crate) fn names_its_states(&self) -> bool {
        match &self.shared.definition {
            Definition::Block(block) | Definition::Alternating([block, _]) => {
                block.names_its_states()
            }
            Definition::Margolus(_) => false,
            _ => true,
        }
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

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.shared.definition.to_string();
        self.grid.print(&mut text)?;
        f.pad(&text)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
