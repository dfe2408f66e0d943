//! Rules from a rule file or a function, and back to a file.

use super::definition::Rule;
use super::error::RuleError;
use super::family::Definition;
use super::neighbourhood::Neighbourhood;
use super::parse;
use super::tree::file::{self, DEFAULT_MEMORY_LIMIT, RuleFileError};
use super::tree::function::tabulate;

impl Rule {
    /// Reads a `.rule`, `.table` or `.tree` file, as a rule on the open plane.
    ///
    /// `name` is what patterns call it: the file's name without its extension. If it is empty, the
    /// name after `@RULE` is taken. A name that already spells a rule, as `Life` does, gets `-file`
    /// added, so that a pattern that is saved under it is not taken for that rule.
    ///
    /// ```
    /// # use life_core::Rule;
    /// let table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2";
    /// let rule = Rule::from_file("Spark", table)?;
    /// assert_eq!((rule.to_string().as_str(), rule.states()), ("Spark", 3));
    /// # Ok::<(), life_core::RuleFileError>(())
    /// ```
    pub fn from_file(name: &str, bytes: impl AsRef<[u8]>) -> Result<Self, RuleFileError> {
        Self::from_file_within(name, bytes.as_ref(), DEFAULT_MEMORY_LIMIT)
    }

    /// As [`from_file`](Self::from_file), in about `memory_limit` bytes beside copies of the text.
    pub fn from_file_within(
        name: &str,
        bytes: impl AsRef<[u8]>,
        memory_limit: u64,
    ) -> Result<Self, RuleFileError> {
        let rule = file::read(name, bytes.as_ref(), memory_limit)?;
        Ok(Self::new(Definition::Tree(rule)))
    }

    /// The rule in which a cell becomes `next(cell, neighbours)`, on the open plane.
    ///
    /// The neighbours go clockwise from north, or are west and east in one dimension. `next` is
    /// called once for each way to fill them and the cell, of which there may be 2^30: 10 states
    /// with eight neighbours, 19 with six, and 64 with four. [`file_text`](Self::file_text) gives
    /// the rule as a file for Golly.
    ///
    /// ```
    /// # use life_core::{Neighbourhood, Rule};
    /// let cyclic = Rule::from_fn("Cyclic", 4, Neighbourhood::VonNeumann, |cell, neighbours| {
    ///     let next = (cell + 1) % 4;
    ///     if neighbours.contains(&next) { next } else { cell }
    /// })?;
    /// assert_eq!(cyclic.next_state(|dx, _| if dx == 1 { 3 } else { 2 }), 3);
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn from_fn(
        name: &str,
        states: u16,
        neighbourhood: Neighbourhood,
        mut next: impl FnMut(u8, &[u8]) -> u8,
    ) -> Result<Self, RuleError> {
        let rule = tabulate(name, states, neighbourhood, &mut next);
        let rule = rule.map_err(|kind| RuleError::about(name, kind))?;
        Ok(Self::new(Definition::Tree(rule)))
    }

    /// The text of a `.rule` file, for a rule that came from a file or a function, and for History
    /// and Super.
    ///
    /// Golly runs a pattern that names the rule once this is in its rules folder as `NAME.rule`,
    /// with `_` for any `/` in the name.
    ///
    /// ```
    /// # use life_core::Rule;
    /// let rule: Rule = "WireWorld".parse()?;
    /// assert_eq!(Rule::from_file("", rule.file_text().unwrap()), Ok(rule));
    /// assert_eq!(Rule::default().file_text(), None);
    /// # Ok::<(), life_core::RuleError>(())
    /// ```
    pub fn file_text(&self) -> Option<String> {
        file::write(self.tree()?)
    }

    /// The rule file that must go with the rule's name, if the name does not suffice.
    pub(crate) fn carried_text(&self) -> Option<String> {
        let tree = self.tree().filter(|tree| tree.marked().is_none())?;
        let built_in = file::built_in(tree.name()).and_then(|known| file::write(&known));
        self.file_text()
            .filter(|text| Some(text) != built_in.as_ref())
    }

    /// Reads a name and a grid, where the name stands for `rule`.
    pub(crate) fn with_definition_of(text: &str, rule: &Self) -> Result<Self, RuleError> {
        parse::rule(text, &|_| parse::Found::Rule(rule.clone()))
    }
}
