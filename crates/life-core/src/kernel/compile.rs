//! Turns a rule into a small circuit.

use super::circuit::{Circuit, Gate};
use crate::hash::{Memo, memo};
use crate::rule::block::{BlockRule, CENTRE, Table};

/// A gate's output: its place in the list.
type Wire = usize;
const ZERO: Wire = 0;
const ONE: Wire = 1;
/// The centre's place among the nine cells, which are in the order of a [`Table`]'s bits.
const MIDDLE: usize = 4;

/// Room for so many gates is made at once, which is enough for most rules.
const USUAL_GATES: usize = 100;

pub(super) fn compile(rule: &BlockRule, table: &Table) -> Circuit {
    let mut builder = Builder {
        gates: Vec::new(),
        known: memo(),
    };
    builder.known.reserve(USUAL_GATES);
    builder.gate(Gate::Zero);
    builder.gate(Gate::One);
    let cells: [Vec<Wire>; 9] = std::array::from_fn(|bit| {
        let row = 2 - bit / 3;
        let column = 2 - bit % 3;
        (0..=(rule.states() - 1).ilog2() as usize)
            .map(|plane| builder.gate(Gate::Input { plane, row, column }))
            .collect()
    });
    let outputs = match rule.colours() {
        1 => builder.ageing(&cells, table, rule.states()),
        colours => builder.coloured(&cells, table, colours),
    };
    builder.finish(outputs)
}

/// Makes gates, never the same one twice.
struct Builder {
    gates: Vec<Gate>,
    known: Memo<Gate>,
}

impl Builder {
    fn gate(&mut self, gate: Gate) -> Wire {
        *self.known.entry(gate).or_insert_with(|| {
            self.gates.push(gate);
            self.gates.len() as u32 - 1
        }) as Wire
    }

    fn select(&mut self, by: Wire, set: Wire, clear: Wire) -> Wire {
        match (by, set, clear) {
            (ZERO, ..) => clear,
            (ONE, ..) => set,
            (_, ONE, ZERO) => by,
            _ if set == clear => set,
            _ => self.gate(Gate::Select([by, set, clear])),
        }
    }

    /// The function of `wires` with this truth table, as a reduced decision diagram.
    fn function(&mut self, wires: &[Wire], truth: &dyn Fn(usize) -> bool) -> Wire {
        let mut row: Vec<Wire> = (0..1 << wires.len())
            .map(|bits| Wire::from(truth(bits)))
            .collect();
        for &wire in wires {
            let half = row.len() / 2;
            for pair in 0..half {
                row[pair] = self.select(wire, row[2 * pair + 1], row[2 * pair]);
            }
            row.truncate(half);
        }
        row[0]
    }

    /// The binary digits of how many of `wires` are set, lowest first.
    fn count(&mut self, mut wires: Vec<Wire>) -> Vec<Wire> {
        let mut digits = Vec::new();
        while !wires.is_empty() {
            let mut carries = Vec::new();
            while wires.len() > 1 {
                let three = [(); 3].map(|()| wires.pop().unwrap_or(ZERO));
                wires.insert(0, self.gate(Gate::Xor3(three)));
                carries.push(self.gate(Gate::Majority(three)));
            }
            digits.push(wires[0]);
            wires = carries;
        }
        digits
    }

    /// Whether the centre is alive next. Neighbours that the table treats alike are added up.
    fn lives(&mut self, alive: [Wire; 9], table: &Table) -> Wire {
        let matters =
            |&bit: &usize| (0..512).any(|cells| table.next(cells) != table.next(cells ^ 1 << bit));
        let neighbours: Vec<usize> = (0..9)
            .filter(|&bit| bit != MIDDLE)
            .filter(matters)
            .collect();
        // For each count, a block with that many of those neighbours.
        let mut firsts = [0_u16; 16];
        for count in 1..firsts.len() {
            firsts[count] = firsts[count - 1] | neighbours.get(count - 1).map_or(0, |bit| 1 << bit);
        }
        let first = |count: usize| firsts[count];
        let packed = |cells: u16| first((cells & first(8)).count_ones() as usize) | cells & CENTRE;
        if (0..512).any(|cells| table.next(cells) != table.next(packed(cells))) {
            return self.function(&alive, &|cells| table.next(cells as u16));
        }
        let mut wires = self.count(neighbours.iter().map(|&bit| alive[bit]).collect());
        wires.insert(0, alive[MIDDLE]);
        self.function(&wires, &|bits| {
            table.next(first(bits >> 1) | ((bits as u16 & 1) * CENTRE))
        })
    }

    /// Generations, of which two states are the shortest case.
    fn ageing(&mut self, cells: &[Vec<Wire>; 9], table: &Table, states: u16) -> Vec<Wire> {
        let alive = cells
            .each_ref()
            .map(|planes| self.function(planes, &|state| state == 1));
        let lives = self.lives(alive, table);
        if states == 2 {
            return vec![lives];
        }
        let next = |state: usize, lives: bool| match state {
            0 | 1 if lives => 1,
            0 => 0,
            _ => (state + 1) % usize::from(states),
        };
        let mut wires = cells[MIDDLE].clone();
        wires.insert(0, lives);
        (0..cells[MIDDLE].len())
            .map(|plane| {
                self.function(&wires, &|bits| {
                    next(bits >> 1, bits & 1 == 1) >> plane & 1 == 1
                })
            })
            .collect()
    }

    /// A newborn takes the colour of two of its three parents, or else the one that none has.
    fn coloured(&mut self, cells: &[Vec<Wire>; 9], table: &Table, colours: u8) -> Vec<Wire> {
        let alive = cells
            .each_ref()
            .map(|planes| self.function(planes, &|state| state != 0));
        let lives = self.lives(alive, table);
        // Each bit of a colour counted from 0 needs only the two low digits of its count.
        let mut digits = Vec::new();
        for bit in 0..colours.ilog2() {
            let has_bit = |state: usize| state != 0 && (state - 1) >> bit & 1 == 1;
            let wires = cells
                .iter()
                .map(|planes| self.function(planes, &has_bit))
                .collect();
            digits.extend(self.count(wires).into_iter().take(2));
        }
        if colours > 2 {
            let wires = cells
                .iter()
                .map(|planes| self.function(planes, &|state| state == 4));
            let wires = wires.collect();
            digits.push(self.count(wires)[0]);
        }
        let newborns = newborns();
        (0..cells[MIDDLE].len())
            .map(|plane| {
                let born = self.function(&digits, &|bits| newborns[bits] >> plane & 1 == 1);
                let state = self.select(alive[MIDDLE], cells[MIDDLE][plane], born);
                self.select(lives, state, ZERO)
            })
            .collect()
    }

    /// Drops unused gates and gives the rest registers, reusing each once it is read for the last time.
    fn finish(mut self, outputs: Vec<Wire>) -> Circuit {
        let mut last_read: Vec<Option<Wire>> = vec![None; self.gates.len()];
        for &wire in &outputs {
            last_read[wire] = Some(Wire::MAX);
        }
        for (wire, gate) in self.gates.iter_mut().enumerate().rev() {
            if last_read[wire].is_some() {
                for &mut operand in gate.operands() {
                    last_read[operand].get_or_insert(wire);
                }
            }
        }
        let mut register_of = vec![0; self.gates.len()];
        let mut free = Vec::new();
        let mut registers = 0;
        let mut gates = Vec::new();
        for (wire, mut gate) in self.gates.into_iter().enumerate() {
            if last_read[wire].is_none() {
                continue;
            }
            for operand in gate.operands() {
                if last_read[*operand].take_if(|last| *last == wire).is_some() {
                    free.push(register_of[*operand]);
                }
                *operand = register_of[*operand];
            }
            register_of[wire] = free.pop().unwrap_or(registers);
            registers = registers.max(register_of[wire] + 1);
            gates.push((register_of[wire], gate));
        }
        Circuit {
            gates,
            outputs: outputs.iter().map(|&wire| register_of[wire]).collect(),
            registers,
        }
    }
}

/// The colour born of three parents, by how many have each bit of a colour counted from 0 (two
/// digits each), and whether an odd number have both bits.
fn newborns() -> [usize; 32] {
    let mut colours = [0; 32];
    for parents in 0..64 {
        let [a, b, c]: [usize; 3] = [parents & 3, parents >> 2 & 3, parents >> 4];
        let low = (a & 1) + (b & 1) + (c & 1);
        let high = (a >> 1) + (b >> 1) + (c >> 1);
        let both = a / 3 + b / 3 + c / 3;
        let colour = if a == b || a == c {
            a
        } else if b == c {
            b
        } else {
            a ^ b ^ c
        };
        colours[low | high << 2 | (both & 1) << 4] = colour + 1;
    }
    colours
}
