//! Cutting a frame's colours down to the 256 that a GIF can hold.
//!
//! The gif crate's own quantiser samples the pixels, and so misses the colours of thin lines.

use std::collections::BTreeMap;

type Rgba = [u8; 4];

/// One place in the palette is kept for transparency.
const OPAQUE_COLOURS: usize = 255;

/// A colour of the frame, and the nearest that has been chosen so far.
struct Entry {
    pixels: u64,
    nearest: Rgba,
    error: u64,
}

/// Replaces each opaque pixel by the nearest of at most 255 colours. Each of those is in turn the
/// one whose pixels are, in sum, furthest from all chosen before it.
pub(super) fn reduce(pixels: &mut [Rgba]) {
    let mut colours = BTreeMap::new();
    for run in pixels.chunk_by(Rgba::eq).filter(|run| run[0][3] > 0) {
        let unmatched = Entry {
            pixels: 0,
            nearest: run[0],
            error: u32::MAX.into(),
        };
        colours.entry(run[0]).or_insert(unmatched).pixels += run.len() as u64;
    }
    if colours.len() <= OPAQUE_COLOURS {
        return;
    }
    for _ in 0..OPAQUE_COLOURS {
        let worst = (colours.iter()).max_by_key(|(_, entry)| entry.error * entry.pixels);
        let Some((&chosen, _)) = worst else { break };
        for (colour, entry) in &mut colours {
            let difference = |channel: usize| u64::from(colour[channel].abs_diff(chosen[channel]));
            let error = (0..3).map(|channel| difference(channel).pow(2)).sum();
            if error < entry.error {
                entry.nearest = chosen;
                entry.error = error;
            }
        }
    }
    for pixel in pixels.iter_mut().filter(|pixel| pixel[3] > 0) {
        *pixel = colours[pixel].nearest;
    }
}
