//! Which cells are on the screen, and where the cursor is.

use parlour::life::{Bounds, Viewport};
use ratatui::layout::Rect;

pub(super) type Pixel = (i64, i64);

/// The furthest that a viewport zooms out.
const FURTHEST: u32 = 511;
/// How far from the origin the window may lie, which leaves room to add and subtract.
const REACH: i64 = i64::MAX - (1 << 20);

/// How pixels become characters. Each is half the size of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    /// Two characters for a cell.
    Large,
    /// Two cells in a character.
    Half,
    /// Eight Braille dots in a character, each `2^zoom` cells a side.
    Dots { zoom: u32 },
}

impl Scale {
    pub(super) fn zoom(self) -> u32 {
        match self {
            Self::Dots { zoom } => zoom,
            _ => 0,
        }
    }

    /// The pixels in so many columns and rows of characters.
    pub(super) fn pixels(self, (columns, rows): (i64, i64)) -> Pixel {
        match self {
            Self::Large => (columns / 2, rows),
            Self::Half => (columns, 2 * rows),
            Self::Dots { .. } => (2 * columns, 4 * rows),
        }
    }
}

#[derive(Debug)]
pub(super) struct Camera {
    pub(super) area: Rect,
    pub(super) scale: Scale,
    centre: Pixel,
    pub(super) cursor: Pixel,
    /// Whether it keeps the whole pattern in sight, as it does until the user takes over.
    following: bool,
}

impl Camera {
    pub(super) fn new() -> Self {
        Self {
            area: Rect::ZERO,
            scale: Scale::Large,
            centre: (0, 0),
            cursor: (0, 0),
            following: true,
        }
    }

    pub(super) fn window(&self) -> Viewport {
        let (width, height) = self.size(self.scale);
        let x = self.centre.0 - width / 2;
        let y = self.centre.1 - height / 2;
        Viewport::new(x, y, width as u32, height as u32).zoom_out(self.scale.zoom())
    }

    /// The first pixel of the character that is so far into the area.
    pub(super) fn pixel_at(&self, offset: (i64, i64)) -> Pixel {
        let window = self.window();
        let (x, y) = self.scale.pixels(offset);
        moved((window.x(), window.y()), (x, y))
    }

    /// The cell under the cursor, unless it covers many.
    pub(super) fn cell(&self) -> Option<Pixel> {
        (self.scale.zoom() == 0).then_some(self.cursor)
    }

    pub(super) fn point_at(&mut self, pixel: Pixel) {
        self.cursor = pixel;
        self.following = false;
    }

    /// Moves the cursor, and the window too if the cursor would leave it.
    pub(super) fn move_cursor(&mut self, (dx, dy): Pixel) {
        let reach = if self.scale.zoom() == 0 { 1 } else { 4 };
        let by = (dx * reach, dy * reach);
        self.point_at(moved(self.cursor, by));
        if !self.sees(self.cursor) {
            self.centre = moved(self.centre, by);
        }
        if !self.sees(self.cursor) {
            self.centre = self.cursor;
        }
    }

    pub(super) fn pan(&mut self, by: Pixel) {
        self.centre = moved(self.centre, by);
        self.point_at(moved(self.cursor, by));
    }

    /// Pans by quarters of the window.
    pub(super) fn page(&mut self, (dx, dy): Pixel) {
        let (width, height) = self.size(self.scale);
        self.pan((dx * (width / 4).max(1), dy * (height / 4).max(1)));
    }

    /// Closes in on the cursor, unless its coordinates would not fit.
    pub(super) fn zoom_in(&mut self) {
        let (x, y) = self.cursor;
        match self.scale {
            Scale::Large | Scale::Half => self.aim(Scale::Large, (x, y)),
            Scale::Dots { zoom: 0 } => self.aim(Scale::Half, (x, y)),
            _ if x.abs().max(y.abs()) > REACH / 2 => {}
            Scale::Dots { zoom } => self.aim(Scale::Dots { zoom: zoom - 1 }, (2 * x, 2 * y)),
        }
        self.following = false;
    }

    pub(super) fn zoom_out(&mut self) {
        let (x, y) = self.cursor;
        match self.scale {
            Scale::Large => self.aim(Scale::Half, (x, y)),
            Scale::Half => self.aim(Scale::Dots { zoom: 0 }, (x, y)),
            Scale::Dots { zoom: FURTHEST.. } => {}
            Scale::Dots { zoom } => self.aim(Scale::Dots { zoom: zoom + 1 }, (x >> 1, y >> 1)),
        }
        self.following = false;
    }

    /// Shows all of a pattern as large as it can, and follows it from now on.
    pub(super) fn fit(&mut self, bounds: Option<Bounds>) {
        self.following = true;
        let Some(bounds) = bounds else { return };
        for scale in [Scale::Large, Scale::Half, Scale::Dots { zoom: 0 }] {
            let (width, height) = self.size(scale);
            let Some(around) = Viewport::around(&bounds, width as u32, height as u32) else {
                return;
            };
            let scale = match scale {
                Scale::Dots { .. } => Scale::Dots {
                    zoom: around.zoom(),
                },
                _ if around.zoom() > 0 => continue,
                _ => scale,
            };
            let middle = (
                i64::from(around.width() / 2),
                i64::from(around.height() / 2),
            );
            return self.aim(scale, moved((around.x(), around.y()), middle));
        }
    }

    /// Fits again if it is following a pattern that has left the window.
    pub(super) fn follow(&mut self, bounds: impl FnOnce() -> Option<Bounds>) {
        let Some(bounds) = self.following.then(bounds).flatten() else {
            return;
        };
        let seen = Viewport::covering(&bounds, self.scale.zoom()).is_some_and(|all| {
            let last = (
                all.x() + i64::from(all.width()) - 1,
                all.y() + i64::from(all.height()) - 1,
            );
            self.sees((all.x(), all.y())) && self.sees(last)
        });
        if !seen {
            self.fit(Some(bounds));
        }
    }

    /// Takes a new area, and fits the pattern into it if it is following.
    pub(super) fn resize(&mut self, area: Rect, bounds: impl FnOnce() -> Option<Bounds>) {
        if std::mem::replace(&mut self.area, area) != area && self.following {
            self.fit(bounds());
        }
    }

    fn aim(&mut self, scale: Scale, at: Pixel) {
        self.scale = scale;
        self.centre = at;
        self.cursor = at;
    }

    fn size(&self, scale: Scale) -> Pixel {
        scale.pixels((self.area.width.into(), self.area.height.into()))
    }

    fn sees(&self, (x, y): Pixel) -> bool {
        let window = self.window();
        (window.x()..window.x() + i64::from(window.width())).contains(&x)
            && (window.y()..window.y() + i64::from(window.height())).contains(&y)
    }
}

fn moved((x, y): Pixel, (dx, dy): Pixel) -> Pixel {
    let add = |a: i64, b| a.saturating_add(b).clamp(-REACH, REACH);
    (add(x, dx), add(y, dy))
}
