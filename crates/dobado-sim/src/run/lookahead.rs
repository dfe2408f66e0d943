//! A shortcut for a robot that keeps going straight, in the open or along a wall.
//!
//! Its strides are all equal, so one sweep as long as many strides shows how many of them meet
//! nothing. If the laser also stays on one face all that way, each stride changes its reading by
//! the same amount. Those steps then cost two additions, and give exactly what measuring would.

use dobado_lang::Action;

use super::physics::{Hit, Physics, State};
use crate::geometry::{Contact, MovingRay, Point, Ray, Sweep, TICKS, Vector};

/// The most strides that are looked at in one go. Each is rounded by up to half a tick.
const MAX_STRIDES: i64 = 128;
/// How far that rounding can move the laser's spot along a face that it meets at one degree.
const MAX_DRIFT: i64 = 32 * MAX_STRIDES;
/// The longest stretch that is looked at in one go, in ticks.
const MAX_DISTANCE: i64 = 96 * TICKS;

/// Strides ahead that are known to meet nothing new.
#[derive(Clone, Debug)]
pub(super) struct Lookahead {
    stride: Vector,
    left: i64,
    /// What the laser meets, and how much sooner after each stride, if it stays on one face.
    laser: Option<(Hit, i64)>,
    /// Whether the strides are blocked ones, which slide.
    pub(super) slides: bool,
}

impl Lookahead {
    /// Looks ahead of a lone robot whose last move was by `stride`.
    ///
    /// Gives nothing unless at least two more moves will be the same.
    #[inline(never)] // Seldom called, and large.
    pub(super) fn new(
        physics: &Physics,
        state: &State,
        stride: Vector,
        uses_laser: bool,
    ) -> Option<Self> {
        let level = &physics.level;
        let speed = physics.speed;
        let from = state.position.ticks();
        let slides = stride != state.heading.stride(speed);
        let mut most = MAX_STRIDES.min(MAX_DISTANCE / speed);
        if slides {
            most = most.min(strides_along_face(physics, state, stride)?);
        }
        if most < 2 {
            return None;
        }
        let by = Vector::new(stride.x * most, stride.y * most);
        let sweep = Sweep {
            from,
            by,
            radius: physics.radius,
        };
        let solid = Contact::first(sweep.within(level.arena()), level.grid().sweep(&sweep));
        let touch = Sweep {
            radius: physics.radius + 1,
            ..sweep
        };
        let objectives = state
            .remaining()
            .map(|index| touch.against_rect(level.objectives()[index]));
        let mut first = objectives.fold(solid, Contact::first);
        if state.remaining & 1 == 1 {
            first = level.fold_other_goals(touch.bounds(), first, |first, goal| {
                Contact::first(first, touch.against_rect(goal))
            });
        }
        let left = first.map_or(most, |contact| {
            let (numerator, denominator) = contact.part();
            (i128::from(most) * numerator / denominator) as i64
        });
        (left >= 2).then(|| Self {
            stride,
            left,
            laser: uses_laser
                .then(|| steady_laser(physics, state, stride, left, slides))
                .flatten(),
            slides,
        })
    }

    /// The place after the next stride, unless the known stretch is used up.
    #[inline]
    pub(super) fn advance(&mut self, from: Point) -> Option<Point> {
        (self.left > 0).then(|| {
            self.left -= 1;
            if let Some((hit, gain)) = &mut self.laser {
                hit.time -= *gain;
            }
            Point::from_ticks(from.ticks() + self.stride)
        })
    }

    /// What the laser meets from where the robot is, if that is known.
    #[inline(always)]
    pub(super) fn laser(&self) -> Option<Hit> {
        self.laser.map(|(hit, _)| hit)
    }
}

/// What the laser meets now and how much sooner after each stride, if that holds for `strides`.
fn steady_laser(
    physics: &Physics,
    state: &State,
    stride: Vector,
    strides: i64,
    slides: bool,
) -> Option<(Hit, i64)> {
    let level = &physics.level;
    let from = state.position.ticks();
    let ray = Ray::new(from, state.heading);
    let hit = physics.laser(state, std::iter::empty());
    let spot = ray.at(hit.time);
    let by = Vector::new(stride.x * strides, stride.y * strides);
    let mut moving_ray = MovingRay::new(ray, hit.time, by, level.arena());
    let mut low = spot;
    let mut high = spot;
    if slides {
        // A ray that gets past the face that the robot is on could sweep any number of solids.
        let length = spot - from;
        let across = stride.perpendicular();
        let depth = length.x * across.x.signum() + length.y * across.y.signum();
        if depth.abs() > physics.radius {
            return None;
        }
        low = spot.lower(from);
        high = spot.upper(from);
        low = low.lower(low + by);
        high = high.upper(high + by);
    } else {
        level.grid().follow(&ray, hit.time, |solid, time| {
            moving_ray.consider(solid);
            time
        });
    }
    let drift = Vector::splat(MAX_DRIFT);
    level
        .grid()
        .fold_near(low - drift, high + drift, (), |(), solid| {
            moving_ray.consider(solid)
        });
    for index in state.remaining() {
        moving_ray.consider(&level.objectives()[index].into());
    }
    Some((hit, moving_ray.gain(stride)?))
}

/// How many slides by `stride` start on the horizontal or vertical face that a robot is pushing into.
fn strides_along_face(physics: &Physics, state: &State, stride: Vector) -> Option<i64> {
    let from = state.position.ticks();
    let wish = state.heading.stride(physics.speed);
    let push = wish - stride;
    if stride == Vector::ZERO || ![Vector::new(wish.x, 0), Vector::new(0, wish.y)].contains(&stride)
    {
        return None;
    }
    let touch = from
        + Vector::new(
            push.x.signum() * physics.radius,
            push.y.signum() * physics.radius,
        );
    let tick = Vector::splat(1);
    let inside = physics.level.arena().enters(touch, touch);
    let length = if inside {
        physics
            .level
            .grid()
            .fold_near(touch - tick, touch + tick, None, |longest, solid| {
                let ends = [solid.bounds.min(), solid.bounds.max()]
                    .map(|end| (end.ticks() - touch).dot(stride));
                let strides = (ends[0].max(ends[1]) / stride.dot(stride)) as i64;
                longest.max(solid.slant().is_none().then_some(strides))
            })?
    } else {
        MAX_STRIDES
    };
    // Only at the very start can the robot also touch something behind it.
    let mut next = *state;
    physics.apply(&mut next, Action::MoveForward, std::iter::empty());
    (next.position.ticks() == from + stride).then_some(length)
}
