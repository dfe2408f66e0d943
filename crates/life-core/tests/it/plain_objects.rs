//! Splitting and naming by brute force, on nothing but a universe: the oracle for objects.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use life_core::{Neighbourhood, Pattern, Rule, Universe};

type Place = (i64, i64);
type Shape = BTreeSet<Place>;

/// The generations for which two parts must leave each other alone.
const WATCHED: usize = 16;

/// The most ways to choose islands that are tried for one object.
const MAX_CHOICES: usize = 300;

/// How many there are of each apgcode in a two-state pattern that settled long ago. `None` if
/// brute force would take too long.
pub(crate) fn counts(pattern: &Pattern) -> Option<BTreeMap<String, u64>> {
    let rule = pattern.rule();
    let mut counts = BTreeMap::new();
    let cells = pattern.cells().map(|cell| (cell.x, cell.y)).collect();
    let mut groups = components(cells, |dx, dy| dx.abs().max(dy.abs()) <= 5);
    while let Some(group) = groups.pop() {
        let mut islands = components(group, |dx, dy| touch(rule, dx, dy));
        let chosen = smallest_alone(rule, &islands)?.into_iter().rev();
        let part = chosen.flat_map(|at| islands.remove(at)).collect();
        if islands.is_empty() {
            *counts.entry(apgcode(rule, &part)).or_default() += 1;
        } else {
            // Away from the rest, either may fall apart further.
            groups.extend([part, islands.into_iter().flatten().collect()]);
        }
    }
    Some(counts)
}

fn touch(rule: &Rule, dx: i64, dy: i64) -> bool {
    match rule.neighbourhood() {
        Neighbourhood::Hexagonal => dx.abs().max(dy.abs()).max((dx - dy).abs()) <= 1,
        Neighbourhood::VonNeumann => dx.abs() + dy.abs() <= 1,
        _ => dx.abs().max(dy.abs()) <= 1,
    }
}

fn components(mut cells: Shape, near: impl Fn(i64, i64) -> bool) -> Vec<Shape> {
    let mut components = Vec::new();
    while let Some(first) = cells.pop_first() {
        let mut component = Shape::new();
        let mut open = vec![first];
        while let Some((x, y)) = open.pop() {
            component.insert((x, y));
            open.extend(cells.iter().filter(|at| near(at.0 - x, at.1 - y)));
            cells.retain(|at| !near(at.0 - x, at.1 - y));
        }
        components.push(component);
    }
    components
}

fn generations(rule: &Rule, cells: &Shape) -> impl Iterator<Item = Shape> + use<> {
    let mut universe = Universe::new(&Pattern::from_cells(rule.clone(), cells.clone())).unwrap();
    std::iter::repeat_with(move || {
        let now = universe.cells().map(|cell| (cell.x, cell.y)).collect();
        universe.advance(1).unwrap();
        now
    })
}

/// The fewest islands, in order, that can be taken away from the rest.
fn smallest_alone(rule: &Rule, islands: &[Shape]) -> Option<Vec<usize>> {
    let mut choices = VecDeque::from_iter((0..islands.len()).map(|at| vec![at]));
    for _ in 0..MAX_CHOICES {
        let chosen = choices.pop_front()?;
        if are_apart(rule, islands, &chosen) {
            return Some(chosen);
        }
        let later = chosen[chosen.len() - 1] + 1..islands.len();
        choices.extend(later.map(|at| [&chosen[..], &[at]].concat()));
    }
    None
}

/// Whether the chosen islands and the rest each run as they would alone, and never touch.
fn are_apart(rule: &Rule, islands: &[Shape], chosen: &[usize]) -> bool {
    let all: Shape = islands.iter().flatten().copied().collect();
    let some: Shape = chosen.iter().flat_map(|&at| islands[at].clone()).collect();
    let parts = generations(rule, &some).zip(generations(rule, &(&all - &some)));
    let mut both = generations(rule, &all).zip(parts).take(WATCHED);
    both.all(|(all, (some, rest))| {
        let touches = |a: &Place| rest.iter().any(|b| touch(rule, a.0 - b.0, a.1 - b.1));
        all == &some | &rest && !some.iter().any(touches)
    })
}

fn at_origin(cells: &Shape) -> Shape {
    let left = cells.iter().map(|at| at.0).min().unwrap();
    let top = cells.iter().map(|at| at.1).min().unwrap();
    cells.iter().map(|(x, y)| (x - left, y - top)).collect()
}

fn apgcode(rule: &Rule, cells: &Shape) -> String {
    let is_back = |later: &Shape| at_origin(later) == at_origin(cells);
    let period = 1 + generations(rule, cells)
        .skip(1)
        .take(999)
        .position(|it| is_back(&it))
        .unwrap();
    let turn = |(x, y): Place| match rule.neighbourhood() {
        Neighbourhood::Hexagonal => (x - y, x),
        _ => (-y, x),
    };
    let mut forms = Vec::new();
    for mut phase in generations(rule, cells).take(period) {
        for _ in 0..6 {
            phase = phase.into_iter().map(turn).collect();
            forms.push(form(&phase));
            forms.push(form(&phase.iter().map(|&(x, y)| (y, x)).collect()));
        }
    }
    let form = forms
        .into_iter()
        .min_by_key(|it| (it.len(), it.clone()))
        .unwrap();
    if generations(rule, cells).nth(period).unwrap() != *cells {
        format!("xq{period}_{form}")
    } else if period == 1 {
        format!("xs{}_{form}", cells.len())
    } else {
        format!("xp{period}_{form}")
    }
}

fn form(cells: &Shape) -> String {
    let cells = at_origin(cells);
    let (right, bottom) = (cells.iter()).fold((0, 0), |(x, y), at| (at.0.max(x), at.1.max(y)));
    let band = |band: i64| {
        let bit = |x, row: i64| u32::from(cells.contains(&(x, 5 * band + row))) << row;
        let digit = |x| char::from_digit((0..5).map(|row| bit(x, row)).sum(), 32).unwrap();
        let mut text = String::from_iter((0..=right).map(digit))
            .trim_end_matches('0')
            .to_owned();
        for zeros in (4..40).rev() {
            // Upper case keeps a digit 0 in a code for zeros from being replaced again.
            let digit = char::from_digit(zeros - 4, 36)
                .unwrap()
                .to_string()
                .replace('0', "O");
            text = text.replace(&"0".repeat(zeros as usize), &format!("y{digit}"));
        }
        text.replace("000", "x")
            .replace("00", "w")
            .replace('O', "0")
    };
    Vec::from_iter((0..=bottom / 5).map(band)).join("z")
}
