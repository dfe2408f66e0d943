//! A proved loop in words: what the robot keeps doing, what sends it there, and why nothing changes.
//!
//! Each sentence rests on a replay of one whole round, so it is true of this program and this run.

use std::cmp::Reverse;
use std::fmt;

use dobado_lang::{Action, Condition, Node, Program, Scan};

use super::hint::Hint;
use super::outcome::{Cycle, CycleKind};
use super::robot::Robot;
use super::round::{Branch, Round, Spread};
use super::simulation::Simulation;

/// The most leaves that get a sentence, and the most conditions that one sentence names. A
/// beginner's program has fewer, and nobody reads more.
const MAX_BRANCHES: usize = 4;
const MAX_CONDITIONS: usize = 3;

/// Why what a robot does in its loop brings it no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoopCause {
    /// It has no program.
    NoProgram,
    /// It moves, on a closed way that touches no objective that it lacks.
    RoundMissesGoal,
    /// It pushes into something that it cannot slide along.
    Pushing,
    /// It turns one way, and then back.
    TurnsUndoEachOther,
    /// It turns round and round on the spot.
    Spinning,
    /// It changes its objective for ever.
    ChangingObjective,
    /// It faces an objective that it already faces.
    AlreadyFacing,
}

/// Why one robot never arrives, for the author of its program. `Display` gives a sentence a line.
///
/// See [`Simulation::explain_loops`] for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    robot: usize,
    cause: LoopCause,
    leaves: Vec<usize>,
    sentences: Vec<String>,
}

impl Explanation {
    /// The robot's index.
    pub fn robot(&self) -> usize {
        self.robot
    }

    /// The main reason why nothing changes.
    pub fn cause(&self) -> LoopCause {
        self.cause
    }

    /// The nodes of the program that give the loop's actions, in the order of the text.
    pub fn leaves(&self) -> &[usize] {
        &self.leaves
    }

    /// What it keeps doing and which conditions send it there, then why that changes nothing, and
    /// last any [`Hint`] that applies. They name lines if the program was parsed from a text.
    pub fn sentences(&self) -> &[String] {
        &self.sentences
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentences.join("\n"))
    }
}

impl Simulation {
    /// An explanation for each robot that is proved never to arrive, in the order of the robots.
    ///
    /// It replays one round of the loop, which is no longer than the run so far. So a front end
    /// should keep the answer, and not ask at each frame.
    ///
    /// ```
    /// # use dobado_sim::{Builtin, Simulation, run::LoopCause};
    /// let level = Builtin::named("detour").unwrap().level();
    /// let program = "IF laserDistance > 20\n moveForward\nELSE\n faceObjective".parse()?;
    /// let mut simulation = Simulation::new(&level, &program);
    /// simulation.run(10_000);
    /// let explanation = &simulation.explain_loops()[0];
    /// assert_eq!(explanation.cause(), LoopCause::AlreadyFacing);
    /// assert_eq!(
    ///     explanation.sentences()[0],
    ///     "It keeps doing `faceObjective` (line 4), because `laserDistance > 20` (line 1) is false: \
    ///      laserDistance is 20.",
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain_loops(&self) -> Vec<Explanation> {
        if self
            .race
            .runners
            .iter()
            .all(|runner| runner.cycle.is_none())
        {
            return Vec::new();
        }
        let rounds = Round::of_each(&self.race, self.steps);
        let explained = self.robots().zip(&rounds).filter_map(|(robot, round)| {
            let cycle = robot.runner().cycle?;
            Some(explain(&robot, cycle, round))
        });
        explained.collect()
    }
}

fn explain(robot: &Robot<'_>, cycle: Cycle, round: &Round) -> Explanation {
    let mut sentences = Vec::new();
    let mut reasons = Vec::new();
    if let Some(program) = robot.program() {
        sentences = doings(program, round);
        reasons = match cycle.kind {
            CycleKind::Roaming => vec![(LoopCause::RoundMissesGoal, roaming(cycle, round))],
            _ => staying(robot, round),
        };
    }
    if reasons.is_empty() {
        reasons.push((
            LoopCause::NoProgram,
            "It has no program, so it never acts.".into(),
        ));
    }
    let cause = reasons[0].0;
    sentences.extend(reasons.into_iter().map(|(_, sentence)| sentence));
    if let Some(program) = robot.program() {
        if !program
            .nodes()
            .any(|node| node == Node::Action(Action::MoveForward))
        {
            sentences.push("Only `moveForward` moves a robot, and this program has none.".into());
        }
        sentences.extend(hints(robot, program, round).map(|hint| hint.to_string()));
    }
    Explanation {
        robot: robot.index(),
        cause,
        leaves: round.branches().map(|branch| branch.leaf).collect(),
        sentences,
    }
}

/// A sentence for each of the most used leaves.
fn doings(program: &Program, round: &Round) -> Vec<String> {
    let mut branches: Vec<&Branch> = round.branches().collect();
    let unnamed = branches.len().saturating_sub(MAX_BRANCHES);
    branches.sort_by_key(|branch| Reverse(branch.steps));
    branches.truncate(MAX_BRANCHES);
    let mut sentences = Vec::new();
    for branch in &branches {
        let action = quoted(program, branch.leaf, branch.action);
        let opening = match (sentences.is_empty(), branches.len()) {
            (true, 1) => format!("It keeps doing {action}, because"),
            (true, _) => format!("It keeps doing {action} when"),
            (false, _) => format!("In between it does {action} when"),
        };
        sentences.push(format!("{opening} {}.", conditions(program, branch)));
    }
    if unnamed > 0 {
        sentences.push(format!(
            "Its loop uses {unnamed} more of the program's actions."
        ));
    }
    sentences
}

/// A node's words, with its line if that is known.
fn quoted(program: &Program, node: usize, words: impl fmt::Display) -> String {
    match program.span(node) {
        Some(span) => format!("`{words}` (line {})", span.start.line),
        None => format!("`{words}`"),
    }
}

/// The last conditions on the way to a leaf, with their answers and the readings that give those.
fn conditions(program: &Program, branch: &Branch) -> String {
    let asked = |index| match program.node(index)? {
        Node::If { condition, .. } => Some((index, condition)),
        Node::Action(_) => None,
    };
    let path: Vec<(usize, Condition)> = program.path(branch.example).filter_map(asked).collect();
    if path.is_empty() {
        return "that is its whole program, which runs again at every step".into();
    }
    let unnamed = path.len().saturating_sub(MAX_CONDITIONS);
    let mut answers = Vec::new();
    let mut readings = Vec::new();
    for &(index, condition) in &path[unnamed..] {
        let answer = condition.holds(branch.example);
        answers.push(format!("{} is {answer}", quoted(program, index, condition)));
        let reading = sensed(condition, branch);
        if !readings.contains(&reading) {
            readings.push(reading);
        }
    }
    let others = if unnamed > 0 {
        ", among other conditions"
    } else {
        ""
    };
    format!(
        "{}{others}: {}",
        answers.join(" and "),
        readings.join(", and ")
    )
}

/// What a condition's sensor reads in all the steps of a branch.
fn sensed(condition: Condition, branch: &Branch) -> String {
    let values = |Spread { least, greatest }: Spread| {
        if least == greatest {
            least.to_string()
        } else {
            format!("between {least} and {greatest}")
        }
    };
    match condition {
        Condition::LaserDistance(..) => format!("laserDistance is {}", values(branch.laser)),
        Condition::ObjectiveDistance(..) => {
            format!("objectiveDistance is {}", values(branch.objective))
        }
        _ => {
            let kinds: Vec<&str> = branch.scans.iter().map(|scan| scan.name()).collect();
            format!("laserScan is {}", kinds.join(" or "))
        }
    }
}

/// Why a robot that moves gets no further.
fn roaming(cycle: Cycle, round: &Round) -> String {
    let nearest = round.branches().map(|branch| branch.objective.least).min();
    let mut sentence = format!(
        "Every {} steps it is back where it was, so it takes the same way again. That way misses \
         the objective: objectiveDistance never falls below {}.",
        cycle.length,
        nearest.unwrap_or(0),
    );
    let mut at_sight = round.seeing(Scan::Objective).map(|branch| branch.action);
    if round.seeing(Scan::Objective).next().is_none() {
        sentence += " The laser never shows an objective on the way.";
    } else if let Some(action) = at_sight.find(|&action| action != Action::MoveForward) {
        sentence +=
            &format!(" At one point it does `{action}` while the laser shows an objective.");
    }
    sentence
}

/// Why each action of a robot that stays in one place gets it no further, the main reason first.
fn staying(robot: &Robot<'_>, round: &Round) -> Vec<(LoopCause, String)> {
    let left = round.does(Action::TurnLeft);
    let right = round.does(Action::TurnRight);
    let aims = round.does(Action::FaceObjective);
    let changes = round.does(Action::ChangeObjective);
    let objectives_left = robot.runner().state.remaining().count();
    let mut reasons = Vec::new();
    if let Some(push) = round
        .branches()
        .find(|branch| branch.action == Action::MoveForward)
    {
        reasons.push((LoopCause::Pushing, pushing(push)));
    }
    if left || right {
        reasons.push(turning(round));
    }
    if changes {
        let sentence = if objectives_left == 1 {
            "Only one objective is left, so `changeObjective` changes nothing.".into()
        } else {
            format!(
                "It changes objective for ever: from where it stands, each of the {objectives_left} \
                 that are left leads to `changeObjective` again."
            )
        };
        reasons.push((LoopCause::ChangingObjective, sentence));
    }
    // Unless it turns or aims at another objective in between, its heading never changes.
    let looks_away = left || right || (changes && objectives_left > 1);
    if aims && !looks_away {
        let sentence = "It already faces the objective, so `faceObjective` changes nothing, and the \
                        next step reads the same again.";
        reasons.push((LoopCause::AlreadyFacing, sentence.into()));
    }
    reasons
}

fn pushing(branch: &Branch) -> String {
    let only_scan = branch.scans.first().filter(|_| branch.scans.len() == 1);
    let touched = match only_scan.filter(|_| branch.laser.greatest == 0) {
        Some(Scan::Wall) => "the arena's edge",
        Some(Scan::Obstacle) => "an obstacle",
        Some(Scan::Robot) => "another robot",
        _ => {
            return "It pushes into something and cannot slide along it, so it stays where it is. \
                    A robot is wider than its laser, so it can be held while there is room straight ahead."
                .into();
        }
    };
    format!("It pushes into {touched} and cannot slide any further, so it stays where it is.")
}

/// Why the turns of a robot that stays in one place lead nowhere.
fn turning(round: &Round) -> (LoopCause, String) {
    let left = round.count(Action::TurnLeft);
    let right = round.count(Action::TurnRight);
    if round.does(Action::FaceObjective) {
        let sentence =
            "Its turns undo each other: it turns away, and `faceObjective` turns it back.";
        return (LoopCause::TurnsUndoEachOther, sentence.into());
    }
    if left == right {
        let sentence = "Its turns undo each other: `turnLeft` and `turnRight` bring it back to a \
                        heading that it has had, where it reads the same again.";
        return (LoopCause::TurnsUndoEachOther, sentence.into());
    }
    let mut sentence =
        "It turns full circle on the spot, and then reads the same again.".to_owned();
    if !round.does(Action::MoveForward) {
        sentence += " On none of its headings does the program choose to move.";
    }
    (LoopCause::Spinning, sentence)
}

/// The robot's hints that hold all through its round, and not only where it is now.
fn hints(robot: &Robot<'_>, program: &Program, round: &Round) -> impl Iterator<Item = Hint> {
    let is_wall_test = |index| {
        let wall = Condition::LaserScan(Scan::Wall);
        matches!(program.node(index), Some(Node::If { condition, .. }) if condition == wall)
    };
    let mut at_obstacles = round.seeing(Scan::Obstacle);
    let mistakes_obstacle =
        at_obstacles.any(|branch| program.path(branch.example).any(is_wall_test));
    let sees_objective = round.seeing(Scan::Objective).next().is_some();
    let turns = round.does(Action::TurnLeft) || round.does(Action::TurnRight);
    let spins = round.count(Action::TurnLeft) != round.count(Action::TurnRight);
    let others = robot.hints().filter(move |hint| match hint {
        Hint::WallReadsAsObstacle => false,
        Hint::LaserMissesObjective => !sees_objective,
        Hint::TurnsPastObjective => spins && !sees_objective,
        Hint::ObjectiveHidden => !turns && !sees_objective,
    });
    others.chain(mistakes_obstacle.then_some(Hint::WallReadsAsObstacle))
}
