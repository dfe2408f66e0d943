//! `@TABLE`: settings, variables and transitions.
//!
//! The first transition that matches wins, so the order of expansion decides ties. It is Golly's:
//! lines, then the values of a line's bound variables, then the symmetric images.

use super::error::{RuleFileError, RuleFileErrorKind};
use super::function::Function;
use super::line::{Line, number};
use super::room::Room;
use crate::hash::{Map, map};
use crate::rule::neighbourhood::Neighbourhood;
use crate::rule::symmetry::RuleSymmetry;
use crate::rule::tree::invariance;
use crate::rule::tree::places::ring;
use crate::rule::tree::rule::Lookup;
use crate::rule::tree::table::{SetId, Table, Transition};

/// The most transitions after expansion. With over 64 states it is 2^26 over the states.
const MAX_TRANSITIONS: usize = 1 << 20;

/// What a variable is charged: its states, its set and their entries.
const VARIABLE_BYTES: u64 = 1024;
/// What a line of transitions is charged, beside the states of its bound variables.
const TEMPLATE_BYTES: u64 = 320;

/// A neighbourhood's name, and its symmetries besides `none` and `permute`: each one's name, number
/// of turns, and whether it mirrors.
type Shape = (
    &'static str,
    Neighbourhood,
    &'static [(&'static str, usize, bool)],
);

#[rustfmt::skip]
const SHAPES: [Shape; 4] = [
    ("vonNeumann", Neighbourhood::VonNeumann,
     &[("rotate4", 4, false), ("rotate4reflect", 4, true), ("reflect_horizontal", 1, true)]),
    ("Moore", Neighbourhood::Moore,
     &[("rotate4", 4, false), ("rotate8", 8, false), ("rotate4reflect", 4, true),
       ("rotate8reflect", 8, true), ("reflect_horizontal", 1, true)]),
    ("hexagonal", Neighbourhood::Hexagonal,
     &[("rotate2", 2, false), ("rotate3", 3, false), ("rotate6", 6, false), ("rotate6reflect", 6, true)]),
    // Mirroring a ring of two is half a turn.
    ("oneDimensional", Neighbourhood::OneDimensional, &[("reflect", 2, false)]),
];

const KEYS: [&str; 4] = ["n_states", "neighborhood", "neighbourhood", "symmetries"];

pub(super) fn read(
    header: Line<'_>,
    lines: &[Line<'_>],
    mut room: Room,
) -> Result<Function, RuleFileError> {
    // As in Golly, the last setting holds for the whole table.
    let setting = |keys: &[&str], what| {
        let mut found = lines
            .iter()
            .filter_map(|&line| Some((line, keys.iter().find_map(|key| line.setting(key))?)));
        found.next_back().ok_or_else(|| header.expected("", what))
    };
    let (line, value) = setting(&KEYS[..1], "`n_states:` in the table")?;
    let states = line.states(value)?;
    let (line, value) = setting(&KEYS[1..3], "`neighborhood:` in the table")?;
    let shape = SHAPES
        .iter()
        .find(|shape| shape.0.eq_ignore_ascii_case(value));
    let &(_, neighbourhood, symmetries) = shape
        .ok_or_else(|| line.expected(value, "vonNeumann, Moore, hexagonal or oneDimensional"))?;
    let ring = ring(neighbourhood).unwrap_or_default();
    let (line, value) = setting(&KEYS[3..], "`symmetries:` in the table")?;
    let mut symmetries = [("none", 1, false), ("permute", 1, false)]
        .iter()
        .chain(symmetries);
    let &(symmetry, turns, mirrors) = symmetries
        .find(|known| known.0.eq_ignore_ascii_case(value))
        .ok_or_else(|| {
            line.expected(value, "none, permute, or a symmetry of this neighbourhood")
        })?;
    let permute = symmetry == "permute";

    let mut reader = Reader {
        states,
        inputs: ring.len() + 1,
        table: Table::new(states, ring, permute),
        variables: map(),
        templates: Vec::new(),
    };
    let images = images(ring.len(), turns, mirrors);
    let limit = MAX_TRANSITIONS.min((64 * MAX_TRANSITIONS) / usize::from(states));
    let mut expanded = 0usize;
    for &line in lines {
        if line.content().is_empty() || KEYS.iter().any(|key| line.setting(key).is_some()) {
            continue;
        } else if line
            .fields("")
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case("var"))
        {
            room.take(line, 1, VARIABLE_BYTES)?;
            reader.variable(line)?;
            continue;
        }
        let template = reader.transition(line)?;
        let count = template.bindings().saturating_mul(images.len());
        expanded = expanded.saturating_add(count);
        if expanded > limit {
            return Err(line.error(line.content(), RuleFileErrorKind::TooManyTransitions(limit)));
        }
        let bound_states = template.bound.len() as u64 * u64::from(states);
        room.take(line, 1, TEMPLATE_BYTES + bound_states)?;
        room.take(line, count, reader.table.bytes_per_transition())?;
        reader.templates.push(template);
    }
    reader
        .table
        .transitions
        .reserve_exact(expanded + usize::from(states));
    for template in &reader.templates {
        template.expand(&images, &mut reader.table.transitions);
    }

    let declared = RuleSymmetry::of(neighbourhood, |map| {
        let slot = |&place: &u8| {
            ring.iter()
                .position(|&other| Some(other) == invariance::image(place, map))
        };
        let moved: Option<Vec<usize>> = ring.iter().map(slot).collect();
        moved.is_some_and(|moved| permute || images.contains(&moved))
    });
    Ok(Function {
        states,
        neighbourhood,
        lookup: Lookup::of_table(reader.table, room.left()),
        declared,
    })
}

/// For each image of a ring, the slot from which each of its slots is filled.
fn images(slots: usize, turns: usize, mirrors: bool) -> Vec<Vec<usize>> {
    let directions = [1, slots - 1].into_iter().take(1 + usize::from(mirrors));
    let image = move |direction: usize, turn: usize| {
        (0..slots)
            .map(|slot| (slot * direction + turn * slots / turns) % slots)
            .collect()
    };
    directions
        .flat_map(|direction| (0..turns).map(move |turn| image(direction, turn)))
        .collect()
}

struct Variable {
    /// In the order of their declaration, each once.
    states: Vec<u8>,
    set: SetId,
}

/// A line of the table, with its bound variables still to be filled in.
struct Template {
    transition: Transition,
    /// Each bound variable's states, and a bit for each field that it fills; the output is bit 9.
    /// They are sorted by name, and the first changes fastest.
    bound: Vec<(Vec<u8>, u16)>,
}

impl Template {
    fn bindings(&self) -> usize {
        self.bound.iter().fold(1, |product, (states, _)| {
            product.saturating_mul(states.len())
        })
    }

    fn expand(&self, images: &[Vec<usize>], transitions: &mut Vec<Transition>) {
        for mut binding in 0..self.bindings() {
            let mut filled = self.transition;
            for (states, fields) in &self.bound {
                let state = states[binding % states.len()];
                binding /= states.len();
                for field in (0..9).filter(|field| fields >> field & 1 == 1) {
                    filled.inputs[field] = Table::only(state);
                }
                if fields >> 9 == 1 {
                    filled.output = state;
                }
            }
            let first = transitions.len();
            for image in images {
                let mut turned = filled;
                for (slot, &from) in image.iter().enumerate() {
                    turned.inputs[1 + slot] = filled.inputs[1 + from];
                }
                if !transitions[first..].contains(&turned) {
                    transitions.push(turned);
                }
            }
        }
    }
}

struct Reader<'a> {
    states: u16,
    /// The centre and its neighbours.
    inputs: usize,
    table: Table,
    variables: Map<&'a str, Variable>,
    templates: Vec<Template>,
}

impl<'a> Reader<'a> {
    fn state(&self, line: Line<'_>, field: &str) -> Result<u8, RuleFileError> {
        match number(field) {
            Some(state) if state < self.states.into() => Ok(state as u8),
            Some(_) => Err(line.error(field, RuleFileErrorKind::State((self.states - 1) as u8))),
            None => Err(line.error(
                field,
                RuleFileErrorKind::Variable(field.chars().take(40).collect()),
            )),
        }
    }

    fn variable(&mut self, line: Line<'a>) -> Result<(), RuleFileError> {
        let mut fields = line.fields("={,}").skip(1);
        let name = fields.next();
        let mut states = Vec::new();
        let mut seen = [false; 256];
        for field in fields {
            let members = match self.variables.get(field) {
                Some(variable) => &variable.states[..],
                None => &[self.state(line, field)?],
            };
            for &state in members {
                if !seen[usize::from(state)] {
                    seen[usize::from(state)] = true;
                    states.push(state);
                }
            }
        }
        let name = name.filter(|_| !states.is_empty());
        let name =
            name.ok_or_else(|| line.expected("", "a name and its states, as in `var a={0,1}`"))?;
        let set = self.table.set(states.iter().copied());
        let set = set.ok_or_else(|| {
            line.error(
                name,
                RuleFileErrorKind::TooLarge("65,536 different variables"),
            )
        })?;
        self.variables.insert(name, Variable { states, set });
        Ok(())
    }

    fn transition(&self, line: Line<'_>) -> Result<Template, RuleFileError> {
        // Golly takes whatever follows the new state for a comment.
        let mut fields: Vec<&str> = line.fields(",").take(self.inputs + 1).collect();
        let digits = fields
            .first()
            .and_then(|first| first.get(..=self.inputs))
            .filter(|digits| {
                let plain = self.states <= 10 && !self.variables.contains_key(fields[0]);
                plain && digits.bytes().all(|byte| byte.is_ascii_digit())
            });
        if let Some(digits) = digits {
            fields = (0..=self.inputs).map(|at| &digits[at..=at]).collect();
        } else if fields.len() <= self.inputs {
            return Err(line.error("", RuleFileErrorKind::ShortTransition(self.inputs + 1)));
        }

        let mut transition = Transition {
            inputs: [0; 9],
            output: 0,
        };
        let mut bound = std::collections::BTreeMap::new();
        for (at, &field) in fields.iter().enumerate() {
            let is_output = at == self.inputs;
            match self.variables.get(field) {
                Some(variable) if fields.iter().filter(|&&other| other == field).count() > 1 => {
                    let (_, places) = bound
                        .entry(field)
                        .or_insert_with(|| (variable.states.clone(), 0));
                    *places |= 1 << if is_output { 9 } else { at };
                }
                Some(variable) if is_output => match variable.states[..] {
                    [state] => transition.output = state,
                    _ => return Err(line.error(field, RuleFileErrorKind::UnboundOutput)),
                },
                Some(variable) => transition.inputs[at] = variable.set,
                None if is_output => transition.output = self.state(line, field)?,
                None => transition.inputs[at] = Table::only(self.state(line, field)?),
            }
        }
        Ok(Template {
            transition,
            bound: bound.into_values().collect(),
        })
    }
}
