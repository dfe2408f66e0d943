//! What a robot can sense.

use std::fmt;

/// The kind of thing that the laser hits.
///
/// ```
/// # use dobado_lang::Scan;
/// assert_eq!(Scan::Wall.to_string(), "wall");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
pub enum Scan {
    /// Anything solid inside the arena.
    Obstacle,
    /// The arena's edge.
    Wall,
    /// Another robot.
    Robot,
    /// An objective.
    Objective,
}

impl Scan {
    /// Every kind, in the order of declaration.
    pub const ALL: [Self; 4] = [Self::Obstacle, Self::Wall, Self::Robot, Self::Objective];

    /// The kind's word in the language.
    ///
    /// ```
    /// assert_eq!(dobado_lang::Scan::Obstacle.name(), "obstacle");
    /// ```
    pub const fn name(self) -> &'static str {
        match self {
            Self::Obstacle => "obstacle",
            Self::Wall => "wall",
            Self::Robot => "robot",
            Self::Objective => "objective",
        }
    }
}

impl fmt::Display for Scan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A robot's sensors, read only when a program asks.
///
/// Each condition on the way to a leaf makes one call, so keep a value that is costly to measure.
/// [`Reading`] is the implementation for values that are already known.
///
/// ```
/// # use dobado_lang::{Action, Program, Scan, Sensors};
/// struct NoLaser;
///
/// impl Sensors for NoLaser {
///     fn laser_scan(&mut self) -> Scan { unreachable!() }
///     fn laser_distance(&mut self) -> u32 { unreachable!() }
///     fn objective_distance(&mut self) -> u32 { 7 }
/// }
///
/// let program: Program = "IF objectiveDistance < 9 moveForward ELSE turnLeft".parse()?;
/// assert_eq!(program.decide(NoLaser), Action::MoveForward);
/// # Ok::<(), dobado_lang::diagnostic::ProgramError>(())
/// ```
pub trait Sensors {
    /// The kind of the first thing on the ray along the robot's heading.
    fn laser_scan(&mut self) -> Scan;
    /// The distance from the robot's rim to that thing.
    fn laser_distance(&mut self) -> u32;
    /// The distance from the robot's rim to the centre of its current objective.
    fn objective_distance(&mut self) -> u32;
}

impl<S: Sensors + ?Sized> Sensors for &mut S {
    #[inline]
    fn laser_scan(&mut self) -> Scan {
        (**self).laser_scan()
    }
    #[inline]
    fn laser_distance(&mut self) -> u32 {
        (**self).laser_distance()
    }
    #[inline]
    fn objective_distance(&mut self) -> u32 {
        (**self).objective_distance()
    }
}

/// The values of all the sensors at one moment.
///
/// ```
/// # use dobado_lang::{Reading, Scan};
/// let reading = Reading::new(Scan::Wall, 12, 300);
/// assert_eq!(reading.laser_distance, 12);
/// assert_eq!(reading.to_string(), "laserScan = wall, laserDistance = 12, objectiveDistance = 300");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Reading {
    /// The kind of the first thing on the ray along the robot's heading.
    pub laser_scan: Scan,
    /// The distance from the robot's rim to that thing.
    pub laser_distance: u32,
    /// The distance from the robot's rim to the centre of its current objective.
    pub objective_distance: u32,
}

impl Reading {
    /// A reading of these values.
    pub const fn new(laser_scan: Scan, laser_distance: u32, objective_distance: u32) -> Self {
        Self {
            laser_scan,
            laser_distance,
            objective_distance,
        }
    }
}

impl Sensors for Reading {
    #[inline]
    fn laser_scan(&mut self) -> Scan {
        self.laser_scan
    }
    #[inline]
    fn laser_distance(&mut self) -> u32 {
        self.laser_distance
    }
    #[inline]
    fn objective_distance(&mut self) -> u32 {
        self.objective_distance
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            laser_scan,
            laser_distance,
            objective_distance,
        } = self;
        write!(
            f,
            "laserScan = {laser_scan}, laserDistance = {laser_distance}, "
        )?;
        write!(f, "objectiveDistance = {objective_distance}")
    }
}
