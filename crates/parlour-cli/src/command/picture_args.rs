//! The options of pictures: for any, for those that can be films, and for those of cells.

use anyhow::{Result, bail, ensure};
use parlour::draw::{Camera, DrawOptions, Theme};
use parlour::life::Rect;

use super::number;

const HEADING: &str = "Pictures";

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum ThemeName {
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum CameraName {
    /// Every cell of every frame
    Whole,
    /// Keep the pattern in the middle, as for a spaceship
    Follow,
    /// Leave escaping spaceships out
    Core,
}

#[derive(Debug, clap::Args)]
pub(super) struct PictureArgs {
    /// The colours: dark for screens, light for print
    #[arg(long, default_value = "dark", help_heading = HEADING)]
    theme: ThemeName,
}

impl PictureArgs {
    pub(super) fn options(&self) -> DrawOptions {
        DrawOptions::new().theme(match self.theme {
            ThemeName::Dark => Theme::Dark,
            ThemeName::Light => Theme::Light,
        })
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct FilmArgs {
    #[command(flatten)]
    picture: PictureArgs,
    /// The generations or steps from one frame of a .gif to the next
    #[arg(long, value_name = "N", value_parser = frame_step, help_heading = HEADING)]
    frame_step: Option<u64>,
}

impl FilmArgs {
    pub(super) fn options(&self) -> DrawOptions {
        (self.frame_step.into_iter()).fold(self.picture.options(), DrawOptions::frame_step)
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct CellArgs {
    #[command(flatten)]
    film: FilmArgs,
    /// The pixels from one cell to the next
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = HEADING)]
    scale: Option<u32>,
    /// Outline the cells
    #[arg(long, help_heading = HEADING)]
    grid: bool,
    /// Which cells to draw
    #[arg(long, default_value = "whole", help_heading = HEADING)]
    camera: CameraName,
    /// Draw only the rectangle with this top left cell and size
    #[arg(long, value_name = "X,Y,W,H", value_parser = rectangle, allow_hyphen_values = true)]
    #[arg(conflicts_with = "camera", help_heading = HEADING)]
    crop: Option<Rect>,
}

impl CellArgs {
    pub(super) fn options(&self) -> DrawOptions {
        let camera = match (self.crop, self.camera) {
            (Some(rect), _) => Camera::Crop(rect),
            (None, CameraName::Whole) => Camera::Whole,
            (None, CameraName::Follow) => Camera::Follow,
            (None, CameraName::Core) => Camera::Core,
        };
        let options = self.film.options().grid(self.grid).camera(camera);
        self.scale.into_iter().fold(options, DrawOptions::scale)
    }
}

fn frame_step(text: &str) -> Result<u64> {
    let step = number::whole(text)?;
    ensure!(step > 0, "the least is 1");
    Ok(step)
}

fn rectangle(text: &str) -> Result<Rect> {
    let parts = Vec::from_iter(text.split(',').map(str::trim));
    let [x, y, width, height] = parts[..] else {
        bail!("expected four numbers, as in -10,-10,20,20");
    };
    let width = number::whole(width)?;
    let height = number::whole(height)?;
    ensure!(width > 0 && height > 0, "a side is at least 1");
    Ok(Rect::new(x.parse()?, y.parse()?, width, height))
}
