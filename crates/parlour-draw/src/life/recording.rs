//! Samples of a run of Life, for a film and for a plot of its population.

use life_core::{Count, Universe};

use super::footage::Footage;
use crate::options::MAX_FRAMES;
use crate::{DrawError, DrawOptions, Scene, Theme};

/// A film that was given no frame step has at most `2^FRAMES` frames after its first.
const FRAMES: u32 = 8;
/// A run of at most `2^SHORT` generations is plotted at every one.
const SHORT: u32 = 13;
/// A longer run is plotted at about `2^POINTS` of them.
const POINTS: u32 = 10;

/// Samples of a run, for a plot of its population and, if asked, a film.
///
/// The caller advances the universe, and so keeps charge of the budget: to each generation that
/// [`next_due`](Self::next_due) names, where it calls [`sample`](Self::sample).
///
/// ```
/// # use life_core::{Count, Universe};
/// # use parlour_draw::{DrawOptions, Recording};
/// let mut universe = Universe::new(&"b2o$2o$bo!".parse()?)?;
/// let mut recording = Recording::new(&universe, &Count::from(1103), &DrawOptions::new());
/// while let Some(due) = recording.next_due() {
///     let wait = due.checked_sub(universe.generation()).unwrap();
///     let _ = universe.advance_within(&wait, u64::MAX)?;
///     recording.sample(&universe)?;
/// }
/// assert!(recording.plot()?.to_svg().contains("Population"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    name: Option<String>,
    theme: Theme,
    start: Count,
    end: Count,
    points: Vec<(f64, f64)>,
    point_schedule: Schedule,
    film: Option<(Footage, Schedule)>,
}

/// When samples are due: at the start, at the end, and a step apart between them.
#[derive(Clone, Debug)]
struct Schedule {
    due: Option<Count>,
    step: Count,
    /// Equal steps would show an oscillator whose period divides them in one phase only. So unless
    /// the step is 1 or the caller's, each is up to three generations longer, in no regular order.
    is_uneven: bool,
    taken: u64,
}

impl Schedule {
    fn new(start: &Count, step: Count, is_uneven: bool) -> Self {
        Self {
            due: Some(start.clone()),
            step,
            is_uneven,
            taken: 0,
        }
    }

    /// Whether a sample is due by `now`. If so it counts as taken.
    fn take(&mut self, now: &Count, end: &Count) -> bool {
        if self.due.as_ref().is_none_or(|due| due > now) {
            return false;
        }
        self.taken += 1;
        // The top bits of n² times the golden ratio have no period.
        let extra = self.taken.pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 62;
        let step = &self.step + &(extra * u64::from(self.is_uneven)).into();
        self.due = (now < end).then(|| (now + &step).min(end.clone()));
        true
    }
}

/// The exponent of the least power of two that is not below `count`. Steps are powers of two, as
/// HashLife makes those fastest.
fn bits(count: &Count) -> u32 {
    (0..)
        .find(|&bits| Count::power_of_two(bits) >= *count)
        .unwrap_or(0)
}

impl Recording {
    /// A recording of the population over the next `generations`.
    pub fn new(universe: &Universe, generations: &Count, options: &DrawOptions) -> Self {
        let start = universe.generation();
        let bits = bits(generations);
        let step = Count::power_of_two(if bits > SHORT { bits - POINTS } else { 0 });
        Self {
            name: universe.to_pattern().name().map(str::to_owned),
            theme: options.theme,
            start: start.clone(),
            end: start + generations,
            points: Vec::new(),
            point_schedule: Schedule::new(start, step, bits > SHORT),
            film: None,
        }
    }

    /// A recording that also keeps frames, for a film of at most 1,024 pixels a side.
    ///
    /// # Errors
    ///
    /// If the frame step makes more than 2,000 frames.
    pub fn with_frames(
        universe: &Universe,
        generations: &Count,
        options: &DrawOptions,
    ) -> Result<Self, DrawError> {
        let start = universe.generation();
        let bits = bits(generations);
        let schedule = match options.frame_step {
            Some(step) if generations.to_f64() / step as f64 > MAX_FRAMES as f64 => {
                return Err(DrawError::TooManyFrames { limit: MAX_FRAMES });
            }
            Some(step) => Schedule::new(start, step.into(), false),
            None => Schedule::new(
                start,
                Count::power_of_two(bits.saturating_sub(FRAMES)),
                bits > FRAMES,
            ),
        };
        Ok(Self {
            film: Some((Footage::for_film(universe, options), schedule)),
            ..Self::new(universe, generations, options)
        })
    }

    /// The generation of the next sample, or `None` once the last is taken.
    pub fn next_due(&self) -> Option<&Count> {
        let frame = self
            .film
            .iter()
            .filter_map(|(_, schedule)| schedule.due.as_ref());
        frame.chain(&self.point_schedule.due).min()
    }

    /// Takes the samples that are due by the universe's generation, if any are.
    ///
    /// # Errors
    ///
    /// If the camera cannot be used on so many cells.
    pub fn sample(&mut self, universe: &Universe) -> Result<(), DrawError> {
        let now = universe.generation();
        if self.point_schedule.take(now, &self.end) {
            let elapsed = now.checked_sub(&self.start).unwrap_or_default();
            self.points
                .push((elapsed.to_f64(), universe.population().to_f64()));
        }
        if let Some((footage, schedule)) = &mut self.film
            && schedule.take(now, &self.end)
        {
            footage.take(universe)?;
        }
        Ok(())
    }

    /// The population against the generation.
    ///
    /// # Errors
    ///
    /// If either passes 10^300.
    pub fn plot(&self) -> Result<Scene, DrawError> {
        if self.points.iter().any(|&(x, y)| x.max(y) >= 1e300) {
            return Err(DrawError::OffTheScale);
        }
        let title = match &self.name {
            Some(name) => &format!("Population of {name}"),
            None => "Population",
        };
        let across = if self.start.is_zero() {
            "generation"
        } else {
            &format!("generations after {}", self.start.brief())
        };
        Ok(Scene::curve(title, across, &self.points, self.theme))
    }

    /// The frames as an animated GIF.
    ///
    /// # Errors
    ///
    /// If it was not made [`with_frames`](Self::with_frames), or a scale or a grid makes it too large.
    ///
    /// ```
    /// # use life_core::{Count, Universe};
    /// # use parlour_draw::{Camera, DrawOptions, Recording};
    /// let mut glider = Universe::new(&"bo$2bo$3o!".parse()?)?;
    /// let options = DrawOptions::new().camera(Camera::Follow);
    /// let mut recording = Recording::with_frames(&glider, &Count::from(4), &options)?;
    /// while recording.next_due().is_some() {
    ///     recording.sample(&glider)?;
    ///     glider.advance(1)?;
    /// }
    /// assert!(recording.into_film()?.starts_with(b"GIF89a"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "raster")]
    pub fn into_film(self) -> Result<Vec<u8>, DrawError> {
        let filmed = self.film.filter(|(_, schedule)| schedule.taken > 0);
        let (sheet, shots) = filmed.ok_or(DrawError::NoFrames)?.0.lay_out()?;
        Ok(sheet
            .backdrop("")
            .animate(shots.iter().map(|shot| sheet.frame(shot))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_default_film_shows_every_phase_of_an_oscillator() {
        let universe = Universe::new(&"3o!".parse().unwrap()).unwrap();
        for generations in [100u64, 257, 1000, 8192, 1 << 30] {
            let end = Count::from(generations);
            let recording = Recording::with_frames(&universe, &end, &DrawOptions::new()).unwrap();
            let (_, mut schedule) = recording.film.unwrap();
            let mut frames = Vec::new();
            while let Some(due) = schedule.due.clone() {
                frames.push(due.to_u64().unwrap());
                schedule.take(&due, &end);
            }
            for period in [2, 3, 4] {
                let seen = |phase| frames.iter().filter(|&&at| at % period == phase).count() > 5;
                assert!((0..period).all(seen), "{generations} {period}");
            }
        }
    }
}
