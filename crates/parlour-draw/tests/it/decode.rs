//! Files back to pixels.

use std::io::Cursor;

pub(crate) type Colour = [u8; 3];

pub(crate) const GROUND: Colour = [16, 20, 28];
pub(crate) const WHITE: Colour = [255; 3];
pub(crate) const BLUE: Colour = [80, 190, 255];
const CAPTION: u32 = 24;

/// A PNG's pixels, down to its caption.
pub(crate) fn pixels(png: &[u8]) -> Vec<Colour> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    bytes.truncate((3 * info.width * (info.height - CAPTION)) as usize);
    bytes.as_chunks().0.to_vec()
}

pub(crate) fn count(pixels: &[Colour], colour: Colour) -> usize {
    pixels.iter().filter(|&&pixel| pixel == colour).count()
}

/// What a GIF shows after each frame, down to its caption.
pub(crate) fn frames(gif: &[u8]) -> Vec<Vec<Colour>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(gif).unwrap();
    let width = usize::from(decoder.width());
    let height = usize::from(decoder.height());
    let mut shown = vec![[0; 3]; width * (height - CAPTION as usize)];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let band = shown.iter_mut().skip(usize::from(frame.top) * width);
        for (old, new) in band
            .zip(frame.buffer.chunks(4))
            .filter(|(_, new)| new[3] > 0)
        {
            old.copy_from_slice(&new[..3]);
        }
        frames.push(shown.clone());
    }
    frames
}
