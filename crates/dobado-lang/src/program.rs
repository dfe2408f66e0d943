//! The decision tree, as a flat array.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::action::Action;
use crate::condition::Condition;
use crate::sensors::Sensors;
use crate::span::{PackedSpan, Span};

/// A node as it is stored: the first branch of an `If` follows it, the second is at the index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Action(Action),
    If(Condition, u32),
}

/// One node of a [`Program`].
///
/// ```
/// # use dobado_lang::{Action, Node, Program};
/// let program: Program = "IF laserScan = wall turnLeft ELSE moveForward".parse()?;
/// let Some(Node::If { otherwise, .. }) = program.node(0) else { panic!() };
/// assert_eq!(program.node(otherwise), Some(Node::Action(Action::MoveForward)));
/// # Ok::<(), dobado_lang::diagnostic::ProgramError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// A leaf.
    Action(Action),
    /// A condition with its two branches.
    If {
        /// What is asked.
        condition: Condition,
        /// The number of the node that is next if the condition holds.
        then: usize,
        /// The number of the node that is next if it does not.
        otherwise: usize,
    },
}

/// A robot's program: one decision tree.
///
/// Nodes are numbered from 0, the root, in the order of the text. They lie in one shared array, so
/// a clone takes constant time and nothing recurses on the tree's depth. `==` compares the nodes,
/// and not where they stood in a text.
///
/// ```
/// # use dobado_lang::{Action, Program, Reading, Scan};
/// let program: Program = "IF laserScan = objective moveForward ELSE faceObjective".parse()?;
/// assert_eq!(program.conditions(), 1);
/// assert_eq!(program.decide(Reading::new(Scan::Wall, 50, 300)), Action::FaceObjective);
/// assert_eq!(program.to_string().parse::<Program>()?, program);
/// # Ok::<(), dobado_lang::diagnostic::ProgramError>(())
/// ```
#[derive(Clone)]
pub struct Program {
    pub(crate) slots: Arc<[Slot]>,
    spans: Option<Arc<Vec<PackedSpan>>>,
}

impl Program {
    /// The most conditions that a program can have.
    pub const MAX_CONDITIONS: usize = 1 << 21;

    /// The most bytes that a program's text can have. Any program prints in fewer.
    pub const MAX_BYTES: usize = 1 << 30;

    pub(crate) fn from_slots(slots: &[Slot]) -> Self {
        Self {
            slots: slots.into(),
            spans: None,
        }
    }

    pub(crate) fn with_spans(self, spans: Vec<PackedSpan>) -> Self {
        Self {
            spans: Some(Arc::new(spans)),
            ..self
        }
    }

    /// The number of conditions.
    ///
    /// ```
    /// # use dobado_lang::Program;
    /// let program: Program = "IF laserScan = wall turnLeft ELSE moveForward".parse().unwrap();
    /// assert_eq!(program.conditions(), 1);
    /// ```
    pub fn conditions(&self) -> usize {
        self.slots.len() / 2
    }

    /// The node of this number, if there is one.
    ///
    /// ```
    /// # use dobado_lang::{Action, Node, Program};
    /// let program: Program = "IF laserScan = wall turnLeft ELSE moveForward".parse().unwrap();
    /// assert_eq!(program.node(1), Some(Node::Action(Action::TurnLeft)));
    /// ```
    pub fn node(&self, index: usize) -> Option<Node> {
        (index < self.slots.len()).then(|| self.at(index))
    }

    /// The nodes, in the order of the text.
    ///
    /// ```
    /// # use dobado_lang::{Node, Program};
    /// let program: Program = "IF laserScan = wall turnLeft ELSE moveForward".parse().unwrap();
    /// assert_eq!(program.nodes().filter(|node| matches!(node, Node::Action(_))).count(), 2);
    /// ```
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + DoubleEndedIterator + Clone {
        (0..self.slots.len()).map(|index| self.at(index))
    }

    /// Where a node stood in the text: its action, or its `IF` and condition. `None` if there is no
    /// such node, or the program was not parsed.
    ///
    /// ```
    /// # use dobado_lang::Program;
    /// let text = "IF laserScan = wall turnLeft ELSE moveForward";
    /// let program: Program = text.parse()?;
    /// assert_eq!(&text[program.span(0).unwrap().range()], "IF laserScan = wall");
    /// # Ok::<(), dobado_lang::diagnostic::ProgramError>(())
    /// ```
    pub fn span(&self, index: usize) -> Option<Span> {
        Some((*self.spans.as_ref()?.get(index)?).into())
    }

    /// The action for what the sensors read.
    ///
    /// Reads one sensor for each condition on the way down, and allocates nothing.
    ///
    /// ```
    /// # use dobado_lang::{Action, Program, Reading, Scan};
    /// let program: Program = "IF laserScan = wall turnLeft ELSE moveForward".parse().unwrap();
    /// assert_eq!(program.decide(Reading::new(Scan::Wall, 9, 300)), Action::TurnLeft);
    /// ```
    #[inline]
    pub fn decide(&self, sensors: impl Sensors) -> Action {
        self.leaf(sensors).1
    }

    /// The number of the leaf that the sensors lead to, and its action.
    ///
    /// ```
    /// # use dobado_lang::{Action, Program, Reading, Scan};
    /// let program: Program = "IF laserScan = wall turnLeft ELSE moveForward".parse().unwrap();
    /// assert_eq!(program.leaf(Reading::new(Scan::Robot, 9, 300)), (2, Action::MoveForward));
    /// ```
    #[inline]
    pub fn leaf(&self, mut sensors: impl Sensors) -> (usize, Action) {
        let mut index = 0;
        loop {
            match self.slots[index] {
                Slot::Action(action) => return (index, action),
                Slot::If(condition, _) if condition.holds(&mut sensors) => index += 1,
                Slot::If(_, otherwise) => index = otherwise as usize,
            }
        }
    }

    /// The numbers of the nodes that the sensors lead through, from the root to a leaf.
    ///
    /// ```
    /// # use dobado_lang::{Program, Reading, Scan};
    /// let program: Program = "IF laserScan = wall turnLeft ELSE moveForward".parse()?;
    /// assert!(program.path(Reading::new(Scan::Robot, 9, 300)).eq([0, 2]));
    /// # Ok::<(), dobado_lang::diagnostic::ProgramError>(())
    /// ```
    pub fn path(&self, mut sensors: impl Sensors) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(0), move |&index| match self.slots[index] {
            Slot::Action(_) => None,
            Slot::If(condition, _) if condition.holds(&mut sensors) => Some(index + 1),
            Slot::If(_, otherwise) => Some(otherwise as usize),
        })
    }

    fn at(&self, index: usize) -> Node {
        match self.slots[index] {
            Slot::Action(action) => Node::Action(action),
            Slot::If(condition, otherwise) => Node::If {
                condition,
                then: index + 1,
                otherwise: otherwise as usize,
            },
        }
    }
}

/// The program that always does this.
impl From<Action> for Program {
    fn from(action: Action) -> Self {
        Self::from_slots(&[Slot::Action(action)])
    }
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.slots == other.slots
    }
}

impl Eq for Program {}

impl Hash for Program {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.slots.hash(state);
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Program")?;
        f.debug_list().entries(self.nodes()).finish()
    }
}
