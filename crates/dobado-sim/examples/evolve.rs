//! Evolves a program for a lesson, by mutating and crossing subtrees.
//!
//! ```sh
//! cargo run --release -p dobado-sim --example evolve -- lesson-5
//! ```

use std::error::Error;

use dobado_lang::{
    Action, Comparison, Condition, Program, ProgramBuildError, ProgramBuilder, Scan,
};
use dobado_sim::run::WalkMap;
use dobado_sim::{Builtin, Level, Simulation};
use parlour_base::Random;

const POPULATION: usize = 200;
const GENERATIONS: usize = 100;
const MAX_STEPS: u64 = 1500;
const MAX_CONDITIONS: usize = 6;

/// The objectives that a program's robot lacks, and the least walk that it had left. Less is better.
type Cost = (usize, u64);

fn cost(program: &Program, level: &Level, map: &WalkMap) -> Cost {
    let mut simulation = Simulation::new(level, program);
    let mut best = (usize::MAX, u64::MAX);
    loop {
        simulation.run(10);
        let robot = simulation.robot();
        let lacking = level.objectives().len() - robot.collected().count();
        best = best.min((
            lacking,
            map.distance(&robot).map_or(u64::MAX, |units| units as u64),
        ));
        if simulation.is_done() || simulation.steps() >= MAX_STEPS {
            return best;
        }
    }
}

fn pick<'a, T>(choices: &'a [T], random: &mut Random) -> &'a T {
    &choices[random.below(choices.len())]
}

/// A random `IF` with a random action in its first branch, and `otherwise` in its second.
fn random_if(otherwise: &Program, random: &mut Random) -> Result<Program, ProgramBuildError> {
    let comparison = *pick(
        &[Comparison::Less, Comparison::Equal, Comparison::Greater],
        random,
    );
    let conditions = [
        Condition::LaserDistance(comparison, random.below(100) as u32),
        Condition::ObjectiveDistance(comparison, random.below(400) as u32),
        Condition::LaserScan(*pick(&Scan::ALL, random)),
    ];
    let mut builder = ProgramBuilder::new();
    builder.condition(*pick(&conditions, random));
    builder
        .action(*pick(&Action::ALL, random))
        .program(otherwise)
        .build()
}

/// The mother, with one of her subtrees replaced: by one of the father's, or under a new `IF`.
fn child(
    mother: &Program,
    father: &Program,
    random: &mut Random,
) -> Result<Program, Box<dyn Error>> {
    let node = random.below(mother.nodes().len());
    let graft = if random.one_in(3) {
        father
            .subtree(random.below(father.nodes().len()))
            .ok_or("no such node")?
    } else {
        random_if(&mother.subtree(node).ok_or("no such node")?, random)?
    };
    Ok(mother.with_subtree(node, &graft)?.simplify())
}

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().nth(1).unwrap_or_else(|| "lesson-5".into());
    let level = Builtin::named(&name)
        .ok_or("there is no such built-in level")?
        .level();
    let map = WalkMap::new(&level);
    let random = &mut Random::new(0);
    let first = Program::from(Action::MoveForward);
    let mut population = vec![(cost(&first, &level, &map), first)];
    for generation in 1..=GENERATIONS {
        let parents = population.clone();
        for _ in 0..POPULATION {
            let child = child(&pick(&parents, random).1, &pick(&parents, random).1, random)?;
            if child.conditions() <= MAX_CONDITIONS {
                population.push((cost(&child, &level, &map), child));
            }
        }
        // Only the smallest program of each cost survives, which keeps the population varied.
        population.sort_by_key(|(cost, program)| (*cost, program.conditions()));
        population.dedup_by_key(|(cost, _)| *cost);
        population.truncate(POPULATION / 10);
        if let ((0, _), best) = &population[0] {
            let outcome = Simulation::new(&level, best).run(MAX_STEPS);
            print!("# Generation {generation}: the robot {outcome}.\n{best}");
            return Ok(());
        }
    }
    Err(format!("no program arrived in {GENERATIONS} generations").into())
}
