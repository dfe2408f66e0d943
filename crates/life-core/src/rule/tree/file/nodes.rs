//! `@TREE`: a node a line, children first.

use std::fmt::{self, Write};

use super::error::{RuleFileError, RuleFileErrorKind};
use super::function::Function;
use super::line::{Line, number};
use super::room::Room;
use crate::rule::neighbourhood::Neighbourhood;
use crate::rule::symmetry::RuleSymmetry;
use crate::rule::tree::diagram::{Diagram, FIRST_ID, Nodes};
use crate::rule::tree::places::{CENTRE, tree_order};
use crate::rule::tree::rule::Lookup;

/// What a node is charged beside its words, and for each word. Lists grow by doubling.
const NODE_BYTES: u64 = 48;
const WORD_BYTES: u64 = 12;

/// A tree has four or eight neighbours. These comments say that fewer of them matter.
const NARROWER: [(&str, Neighbourhood); 2] = [
    ("# neighborhood:hexagonal", Neighbourhood::Hexagonal),
    (
        "# neighborhood:oneDimensional",
        Neighbourhood::OneDimensional,
    ),
];

pub(super) fn read(
    header: Line<'_>,
    lines: &[Line<'_>],
    mut room: Room,
) -> Result<Function, RuleFileError> {
    let filled = || {
        lines
            .iter()
            .copied()
            .filter(|line| !line.content().is_empty())
    };
    let setting = |key, what| {
        let found = filled().find_map(|line| Some((line, line.setting(key)?)));
        found.ok_or_else(|| header.expected("", what))
    };
    let (line, value) = setting("num_states", "`num_states=` in the tree")?;
    let states = line.states(value)?;
    let (line, value) = setting("num_neighbors", "`num_neighbors=` in the tree")?;
    let neighbourhood = match number(value) {
        Some(4) => Neighbourhood::VonNeumann,
        Some(8) => Neighbourhood::Moore,
        _ => return Err(line.expected(value, "4 or 8 neighbours")),
    };
    let order = tree_order(neighbourhood);

    // Each line's level and node, and a bit for each level at which any node's children differ.
    let mut nodes = Nodes::new(states);
    let mut listed = Vec::<(u32, u32)>::new();
    let mut deciding = 0u16;
    let mut last = header;
    for line in filled().filter(|line| !line.content().contains('=')) {
        let mut fields = line.fields(",");
        let field = fields.next().unwrap_or("");
        let level = number(field).filter(|level| (1..=order.len() as u32).contains(level));
        let level = level.ok_or_else(|| {
            line.expected(field, "a level, from 1 to one more than the neighbours")
        })?;
        let child = |field: &str| match number(field) {
            Some(state) if level == 1 && state < u32::from(states) => Ok(state),
            _ if level == 1 => Err(line.error(field, RuleFileErrorKind::State((states - 1) as u8))),
            at => match at.and_then(|at| listed.get(at as usize)) {
                Some(&(below, id)) if below == level - 1 => Ok(id),
                _ => Err(line.expected(field, "the number of an earlier node, one level lower")),
            },
        };
        let children = fields.map(child).collect::<Result<Vec<_>, _>>()?;
        if children.len() != usize::from(states) {
            return Err(line.expected("", "a level, and then one number for each state"));
        }
        room.take(line, 1, NODE_BYTES + WORD_BYTES * u64::from(states))?;
        let too_large = || line.error(line.text, RuleFileErrorKind::TooLarge("64 MiB for a tree"));
        listed.push((level, nodes.add(&children).ok_or_else(too_large)?));
        deciding |= u16::from(children.iter().any(|&child| child != children[0])) << level;
        last = line;
    }
    let (line, value) = setting("num_nodes", "`num_nodes=` in the tree")?;
    if number(value) != Some(listed.len() as u32) {
        return Err(line.expected(value, "the number of nodes that follow"));
    }
    let Some(&(_, root)) = listed
        .last()
        .filter(|(level, _)| *level as usize == order.len())
    else {
        return Err(last.expected(
            last.text,
            "the root last, with a level one more than the neighbours",
        ));
    };

    let narrower = NARROWER.iter().find(|(comment, narrower)| {
        let mut levels = (1..)
            .zip(order.iter().rev())
            .filter(|(level, _)| deciding >> level & 1 == 1);
        lines.iter().any(|line| line.text == *comment)
            && tree_order(*narrower) == order
            && levels.all(|(_, &place)| place == CENTRE || narrower.mask() >> (8 - place) & 1 == 1)
    });
    Ok(Function {
        states,
        neighbourhood: narrower.map_or(neighbourhood, |&(_, narrower)| narrower),
        lookup: Lookup::Diagram(nodes.finish(order, root)),
        declared: RuleSymmetry::NONE,
    })
}

/// The diagram must be in a tree's order, with its root last.
pub(super) fn write(
    text: &mut String,
    diagram: &Diagram,
    states: u16,
    neighbourhood: Neighbourhood,
) -> fmt::Result {
    let nodes = diagram.words[FIRST_ID as usize..].chunks(states.into());
    writeln!(text, "@TREE")?;
    if let Some((comment, _)) = NARROWER.iter().find(|known| known.1 == neighbourhood) {
        writeln!(text, "{comment}")?;
    }
    writeln!(
        text,
        "num_states={states}\nnum_neighbors={}\nnum_nodes={}",
        diagram.order.len() - 1,
        nodes.len()
    )?;
    let number = |word: u32| {
        word.checked_sub(FIRST_ID)
            .map(|offset| offset / u32::from(states))
    };
    let mut levels = Vec::new();
    for node in nodes {
        let level = number(node[0]).map_or(1, |child| levels[child as usize] + 1);
        levels.push(level);
        write!(text, "{level}")?;
        for &word in node {
            write!(text, " {}", number(word).unwrap_or(word))?;
        }
        writeln!(text)?;
    }
    Ok(())
}
