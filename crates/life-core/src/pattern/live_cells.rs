//! A History or Super pattern without its marks.

use super::definition::Pattern;
use super::strips::{Planes, occupied, paint};
use crate::rule::Marks;

impl Pattern {
    /// The live cells of a History or Super pattern, under a rule that leaves no trail. Any other
    /// pattern is returned as it is. Analyses look at this, since a trail never repeats.
    ///
    /// The rule is the [plain one](crate::Rule::without_marks), unless there are walls. Walls change
    /// the run, so they stay, in state 6, under a rule that prints as History but has no other mark.
    ///
    /// ```
    /// # use life_core::{Pattern, Rule};
    /// let diagram: Pattern = "x = 5, y = 1, rule = LifeHistory\nACEBD!".parse()?;
    /// let blinker = diagram.live_cells();
    /// assert_eq!(blinker.population(), 3);
    /// assert_eq!(blinker.rule(), &Rule::default());
    /// # Ok::<(), life_core::ReadError>(())
    /// ```
    #[must_use]
    pub fn live_cells(&self) -> Self {
        let Some(rule_with_walls) = self.rule.with_walls_only() else {
            return self.clone();
        };
        let body = self.body.recolour(3, |cells| {
            let walls = !cells[0] & cells[1] & cells[2] & !occupied(&cells[3..]);
            let mut kept = Planes::default();
            // The lowest bit plane holds the odd states.
            kept[0] = cells[0];
            paint(&mut kept, walls, Marks::WALL);
            kept
        });
        let (rule, body) = if body.has_state_above(1) {
            (rule_with_walls, body)
        } else {
            (self.rule.without_marks(), body.recolour(1, |cells| cells))
        };
        Self {
            body,
            rule,
            ..self.clone()
        }
    }
}
