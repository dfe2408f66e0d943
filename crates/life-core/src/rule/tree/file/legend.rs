//! `@COLORS` and `@NAMES`. As in Golly, a line that makes no sense is passed over.

use std::fmt::{self, Write};

use super::line::{Line, number};
use crate::rule::tree::rule::Legend;

pub(super) fn read(states: u16, colours: &[Line<'_>], names: &[Line<'_>]) -> Vec<Legend> {
    let mut legend = vec![Legend::default(); states.into()];
    for line in colours {
        let numbers: Vec<u32> = line.fields(",").map_while(number).take(6).collect();
        match numbers[..] {
            [_, _, _, _, _, _] => {
                let last = u32::from(states - 2).max(1);
                for (step, entry) in (0..).zip(&mut legend[1..]) {
                    let mix = |channel: usize| {
                        let [from, to] = [channel, channel + 3].map(|at| numbers[at].min(255));
                        ((from * (last - step) + to * step + last / 2) / last) as u8
                    };
                    entry.colour = Some([0, 1, 2].map(mix));
                }
            }
            [state, red, green, blue, ..] if state < states.into() => {
                legend[state as usize].colour =
                    Some([red, green, blue].map(|value| value.min(255) as u8));
            }
            _ => {}
        }
    }
    for line in names {
        if let Some((state, name)) = line.content().split_once(char::is_whitespace)
            && let Some(entry) = number(state).and_then(|state| legend.get_mut(state as usize))
        {
            entry.name = Some(name.trim().to_owned());
        }
    }
    legend
}

pub(super) fn write(text: &mut String, legend: &[Legend]) -> fmt::Result {
    let mut colours = String::new();
    let mut names = String::new();
    for (state, entry) in legend.iter().enumerate() {
        if let Some([red, green, blue]) = entry.colour {
            writeln!(colours, "{state} {red} {green} {blue}")?;
        }
        if let Some(name) = &entry.name {
            writeln!(names, "{state} {name}")?;
        }
    }
    for (tag, lines) in [("@COLORS", colours), ("@NAMES", names)] {
        if !lines.is_empty() {
            write!(text, "{tag}\n{lines}")?;
        }
    }
    Ok(())
}
