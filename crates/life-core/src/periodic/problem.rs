//! A checked request, and the geometry of its box in space and time.

use super::known::KnownCell;
use super::{BoxSymmetry, PeriodicError, PeriodicOptions};
use crate::rule::block::BlockRule;
use crate::rule::{LinearMap, Rule};

/// The limit of each side and of the period.
pub(super) const MAX_SIDE: u32 = 1024;
const MAX_SITES: u64 = 1 << 20;

/// A cell in a generation: x, y and t.
pub(super) type Site = (i64, i64, i64);

/// A turn or a reflection about the middle of the box, then a move, and a wait.
#[derive(Clone, Copy, Debug)]
pub(super) struct Isometry {
    pub map: LinearMap,
    pub shift: (i64, i64),
    pub delay: i64,
}

impl Isometry {
    pub(super) fn new(map: LinearMap, delay: i64) -> Self {
        let shift = (0, 0);
        Self { map, shift, delay }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub rule: Rule,
    pub block: BlockRule,
    pub width: i64,
    pub height: i64,
    pub period: i64,
    pub displacement: (i64, i64),
    pub symmetry: BoxSymmetry,
    /// The symmetry's members but the identity.
    pub isometries: Vec<Isometry>,
    /// Sorted, without repeats.
    pub known: Vec<KnownCell>,
    pub max_population: Option<u64>,
}

impl Problem {
    pub(super) fn new(
        [width, height, period]: [u32; 3],
        options: &PeriodicOptions,
    ) -> Result<Self, PeriodicError> {
        if width == 0 || height == 0 {
            return Err(PeriodicError::EmptyBox);
        } else if period == 0 {
            return Err(PeriodicError::ZeroPeriod);
        } else if width.max(height).max(period) > MAX_SIDE
            || u64::from(width * height) * u64::from(period) > MAX_SITES
        {
            return Err(PeriodicError::TooLarge);
        }
        let mut known = options.known.0.clone();
        known.sort_unstable();
        known.dedup();
        let mut problem = Self {
            rule: options.rule.clone(),
            block: block_rule(&options.rule)?,
            width: width.into(),
            height: height.into(),
            period: period.into(),
            displacement: (options.displacement.0.into(), options.displacement.1.into()),
            symmetry: options.symmetry,
            isometries: Vec::new(),
            known,
            max_population: options.max_population,
        };
        if problem.light_distance() > problem.period {
            return Err(PeriodicError::FasterThanLight);
        }
        let isometries = options.symmetry.maps().map(|map| problem.isometry(map));
        let symmetry = options.symmetry;
        problem.isometries = (isometries.collect::<Result<_, _>>())
            .map_err(|cause| PeriodicError::Symmetry { symmetry, cause })?;
        Ok(problem)
    }

    /// The fewest steps from neighbour to neighbour that make up the displacement.
    fn light_distance(&self) -> i64 {
        let (dx, dy) = self.displacement;
        let corner = if dx * dy < 0 { 0o100 } else { 0o400 };
        match self.block.mask() & corner {
            0 => dx.abs() + dy.abs(),
            _ => dx.abs().max(dy.abs()),
        }
    }

    fn isometry(&self, map: LinearMap) -> Result<Isometry, &'static str> {
        let (dx, dy) = self.displacement;
        if map.0[0] == 0 && self.width != self.height {
            return Err("the box is not square");
        } else if !self.rule_has(map) {
            return Err("the rule lacks it");
        } else if map.apply((dx, dy)) != (dx, dy) {
            return Err("it would change the direction of travel");
        } else if !self.symmetry.is_glide() {
            return Ok(Isometry::new(map, 0));
        }
        // Done twice, a glide must make up the displacement and the period.
        let shift = (dx - dx / 2, dy / 2);
        let mirrored = map.apply(shift);
        if self.period % 2 == 1 {
            Err("the period is odd")
        } else if (shift.0 + mirrored.0, shift.1 + mirrored.1) != (dx, dy) {
            Err("the displacement is odd")
        } else {
            let delay = self.period / 2;
            Ok(Isometry { map, shift, delay })
        }
    }

    pub(super) fn rule_has(&self, map: LinearMap) -> bool {
        (self.rule.traits().symmetry.maps()).any(|member| member == map)
    }

    pub(super) fn sites(&self) -> usize {
        (self.width * self.height * self.period) as usize
    }

    /// For how many generations a cell that has died is still dying.
    pub(super) fn dying_states(&self) -> i64 {
        i64::from(self.block.states()) - 2
    }

    /// The site of generations 0 to P - 1 that has the same state in any solution.
    pub(super) fn wrap(&self, (x, y, t): Site) -> Site {
        if (0..self.period).contains(&t) {
            return (x, y, t);
        }
        let periods = t.div_euclid(self.period);
        let (dx, dy) = self.displacement;
        (
            x - periods * dx,
            y - periods * dy,
            t - periods * self.period,
        )
    }

    /// The place of a site among those of the box, by generation, row and column.
    pub(super) fn index(&self, site: Site) -> Option<usize> {
        let (x, y, t) = self.wrap(site);
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| ((t * self.height + y) * self.width + x) as usize)
    }

    /// Every site of the box, in the order of [`index`](Self::index).
    pub(super) fn all_sites(&self) -> impl Iterator<Item = Site> + use<> {
        let width = self.width;
        let height = self.height;
        (0..self.sites() as i64)
            .map(move |at| (at % width, at / width % height, at / width / height))
    }

    pub(super) fn image(&self, (x, y, t): Site, isometry: Isometry) -> Site {
        // In doubled coordinates the middle of the box is a whole number.
        let right = self.width - 1;
        let bottom = self.height - 1;
        let (x, y) = isometry.map.apply((2 * x - right, 2 * y - bottom));
        let (dx, dy) = isometry.shift;
        self.wrap((
            (x + right) / 2 + dx,
            (y + bottom) / 2 + dy,
            t + isometry.delay,
        ))
    }

    /// A site, and those that the symmetry makes equal to it.
    pub(super) fn orbit(&self, site: Site) -> impl Iterator<Item = Site> {
        let images = (self.isometries.iter()).map(move |&isometry| self.image(site, isometry));
        images.chain([self.wrap(site)])
    }

    /// The primes q for which a pattern could already recur after P / q generations.
    pub(super) fn subperiod_divisors(&self) -> impl Iterator<Item = i64> + use<> {
        let period = self.period;
        let (dx, dy) = self.displacement;
        let divides_all = move |q: &i64| [period, dx, dy].iter().all(|n| n % q == 0);
        (2..=period)
            .filter(divides_all)
            .filter(|q| (2..*q).all(|d| q % d != 0))
    }
}

fn block_rule(rule: &Rule) -> Result<BlockRule, PeriodicError> {
    let block = rule.block().filter(|block| block.colours() == 1);
    let block = *block.ok_or(PeriodicError::Rule(rule.family_name()))?;
    if block.table().next(0) {
        Err(PeriodicError::Rule("rules with B0"))
    } else if !rule.grid().is_open() {
        Err(PeriodicError::Rule("bounded grids"))
    } else {
        Ok(block)
    }
}
