//! Scenes as PNG, and as animated GIF.
//!
//! The encoders write to memory, and no scene has a side of 0 or past 65,535, so they cannot fail.

mod paint;
mod palette;

use crate::scene::Scene;

/// How long a frame of a GIF is shown, and how long the last, in hundredths of a second.
const FRAME_DELAY: u16 = 6;
const LAST_DELAY: u16 = 150;

const INFALLIBLE: &str = "a scene's size suits every format";

impl Scene {
    /// The bytes of a PNG file. Letters outside Latin-1 become question marks.
    ///
    /// ```
    /// # use parlour_draw::{DrawOptions, Scene};
    /// let png = Scene::values("Nim", "heap", &[0, 1, 2], &DrawOptions::new()).to_png();
    /// assert!(png.starts_with(b"\x89PNG"));
    /// ```
    pub fn to_png(&self) -> Vec<u8> {
        encode_png(self).expect(INFALLIBLE)
    }

    /// The bytes of a GIF file with one frame.
    ///
    /// ```
    /// # use parlour_draw::{DrawOptions, Scene};
    /// let gif = Scene::values("Nim", "heap", &[0, 1, 2], &DrawOptions::new()).to_gif();
    /// assert!(gif.starts_with(b"GIF89a"));
    /// ```
    pub fn to_gif(&self) -> Vec<u8> {
        self.animate([self.blank()].into_iter())
    }

    /// A looping GIF of `frames`, each drawn over this scene. Only what changes is stored.
    pub(crate) fn animate(&self, frames: impl Iterator<Item = Self>) -> Vec<u8> {
        encode_gif(self, frames).expect(INFALLIBLE)
    }
}

fn encode_png(scene: &Scene) -> Result<Vec<u8>, png::EncodingError> {
    let pixmap = paint::rasterise(scene);
    let rgb = pixmap.data().chunks(4).flat_map(|pixel| &pixel[..3]);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, scene.width, scene.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb.copied().collect::<Vec<u8>>())?;
    writer.finish()?;
    Ok(bytes)
}

fn encode_gif(
    backdrop: &Scene,
    frames: impl Iterator<Item = Scene>,
) -> Result<Vec<u8>, gif::EncodingError> {
    let ground = paint::rasterise(backdrop);
    let width = backdrop.width as u16;
    let height = backdrop.height as u16;
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![0; ground.data().len()];
    let mut frames = frames.peekable();
    while let Some(scene) = frames.next() {
        let mut pixmap = ground.clone();
        paint::paint(&mut pixmap, &scene);
        let mut frame = changes(&shown, pixmap.data(), width);
        frame.delay = frames.peek().map_or(LAST_DELAY, |_| FRAME_DELAY);
        encoder.write_frame(&frame)?;
        shown = pixmap.take();
    }
    encoder.into_inner()
}

/// The rows from the first to the last that differ, with unchanged pixels transparent.
fn changes(old: &[u8], new: &[u8], width: u16) -> gif::Frame<'static> {
    let stride = 4 * usize::from(width);
    let differs = |(old, new): (&[u8], &[u8])| old != new;
    let rows = || old.chunks(stride).zip(new.chunks(stride));
    let top = rows().position(differs).unwrap_or(0);
    let bottom = rows().rposition(differs).unwrap_or(0) + 1;
    let band = top * stride..bottom * stride;
    let mut pixels = new[band.clone()].to_vec();
    for (pixel, old) in pixels.chunks_mut(4).zip(old[band].chunks(4)) {
        if pixel == old {
            pixel.fill(0);
        }
    }
    palette::reduce(pixels.as_chunks_mut().0);
    let mut frame = gif::Frame::from_rgba_speed(width, (bottom - top) as u16, &mut pixels, 10);
    frame.top = top as u16;
    frame.dispose = gif::DisposalMethod::Keep;
    frame
}
