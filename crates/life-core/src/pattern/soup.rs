//! Seeded random cells.

use parlour_base::Random;

use super::body::Body;
use super::strips::{Planes, StripWriter, ones, paint};

/// Fills the rectangle at (0, 0). Live cells take one of the first `colours` states.
pub(super) fn soup(width: u32, height: u32, density: f64, colours: u8, seed: u64) -> Body {
    let mut random = Random::new(seed);
    let chance = (density * 65536.0).round() as u32;
    let mut writer = StripWriter::new(colours.ilog2() as usize + 1);
    if width == 0 {
        return Body::default();
    }
    for y in 0..height {
        for x in (0..width).step_by(64) {
            let alive = random.bits(chance) & u64::MAX >> 64_u32.saturating_sub(width - x);
            if colours == 1 {
                writer.put(x.into(), y.into(), &[alive]);
                continue;
            }
            let mut cells = Planes::default();
            for bit in ones(alive) {
                paint(
                    &mut cells,
                    1 << bit,
                    1 + (random.word() % u64::from(colours)) as u8,
                );
            }
            writer.put(x.into(), y.into(), &cells);
        }
    }
    writer.into()
}
