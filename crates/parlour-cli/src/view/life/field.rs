//! The cells on the screen, at each scale.

use parlour::life::{Rule, UniverseError, Viewport};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Stylize};

use super::camera::{Pixel, Scale};
use super::question::Question;
use super::state::{LifeView, Mode};
use crate::view::cells;

/// The bit of each dot of a Braille character, row by row.
const BRAILLE: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// The window's pixels, with what is about to be drawn laid over them.
pub(super) struct Field<'a> {
    rule: &'a Rule,
    window: Viewport,
    pixels: Vec<u8>,
    scale: Scale,
    /// Counted from the window's corner.
    cursor: Option<Pixel>,
    /// The first and the last pixel that are selected.
    selected: Option<[Pixel; 2]>,
}

impl<'a> Field<'a> {
    pub(super) fn new(view: &'a LifeView) -> Result<Self, UniverseError> {
        let universe = view.run.universe();
        let camera = &view.camera;
        let window = camera.window();
        let mut pixels = vec![0; window.width() as usize * window.height() as usize];
        universe.render(&window, &mut pixels)?;
        let mut field = Self {
            rule: universe.rule(),
            window,
            pixels,
            scale: camera.scale,
            cursor: None,
            selected: None,
        };
        field.cursor = field
            .within(camera.cursor)
            .filter(|_| !view.run.is_playing());
        let selected = match &view.mode {
            Mode::Selecting(selection) => selection.rect(camera).ok(),
            &Mode::Asking {
                question: Question::Density(rect),
                ..
            } => Some(rect),
            _ => None,
        };
        field.selected = selected.map(|rect| {
            let pixel =
                |cell: i64, start: i64| (cell >> window.zoom().min(63)).saturating_sub(start);
            let last = |start: i64, length: u64| start.saturating_add_unsigned(length - 1);
            let right = last(rect.x(), rect.width());
            let bottom = last(rect.y(), rect.height());
            [(rect.x(), rect.y()), (right, bottom)]
                .map(|(x, y)| (pixel(x, window.x()), pixel(y, window.y())))
        });
        if let Mode::Drawing { state, stroke } = &view.mode {
            for &cell in stroke {
                field.set(cell, *state);
            }
        }
        if let Some((stamp, middle)) = view.stamp().zip(camera.cell()) {
            let highest = (universe.rule().states() - 1) as u8;
            for cell in stamp.cells(middle, view.brush) {
                field.set((cell.x, cell.y), cell.state.min(highest));
            }
        }
        Ok(field)
    }

    pub(super) fn draw(&self, buffer: &mut Buffer, area: Rect) {
        if self.scale == Scale::Large {
            return self.draw_large(buffer, area);
        }
        let (across, down) = self.scale.pixels((1, 1));
        for at in area.positions() {
            let (x, y) = self
                .scale
                .pixels(((at.x - area.x).into(), (at.y - area.y).into()));
            let (symbol, colour, ground) = match self.scale {
                Scale::Half => self.halves(x, y),
                _ => self.dots(x, y),
            };
            let cell = buffer[at].set_char(symbol).set_fg(colour).set_bg(ground);
            if symbol == ' ' && self.is_off_grid(x, y) {
                cell.set_char('╱').modifier = Modifier::DIM;
            }
            let has_cursor = |at: Pixel| (at.0 / across, at.1 / down) == (x / across, y / down);
            if self.cursor.is_some_and(has_cursor) || self.is_selected((x, y), (across, down)) {
                cell.modifier = Modifier::REVERSED;
            }
        }
    }

    fn draw_large(&self, buffer: &mut Buffer, area: Rect) {
        for y in 0..self.window.height().into() {
            for x in 0..self.window.width().into() {
                let look = self.look(x, y);
                let cell = match (look, self.cursor == Some((x, y))) {
                    (Some((_, colour)), true) => "[]".fg(colour).reversed(),
                    (None, true) => "[]".bold(),
                    (Some((symbol, colour)), false) => symbol.fg(colour),
                    (None, false) if self.is_off_grid(x, y) => "╱╱".dim(),
                    (None, false) => "· ".dark_gray(),
                };
                let cell = if self.is_selected((x, y), (1, 1)) {
                    cell.reversed()
                } else {
                    cell
                };
                cells::put(buffer, area, (x, y), &cell);
            }
        }
    }

    fn halves(&self, x: i64, y: i64) -> (char, Color, Color) {
        match [y, y + 1].map(|y| self.look(x, y).map(|(_, colour)| colour)) {
            [None, None] => (' ', Color::Reset, Color::Reset),
            [Some(top), None] => ('▀', top, Color::Reset),
            [None, Some(bottom)] => ('▄', bottom, Color::Reset),
            [Some(top), Some(bottom)] if top == bottom => ('█', top, Color::Reset),
            // The terminal's own ink cannot be a background.
            [Some(top), Some(Color::Reset)] => ('▄', Color::Reset, top),
            [Some(top), Some(bottom)] => ('▀', top, bottom),
        }
    }

    fn dots(&self, x: i64, y: i64) -> (char, Color, Color) {
        let mut bits = 0;
        let mut colour = Color::Reset;
        for (y, row) in (y..).zip(BRAILLE) {
            for (x, bit) in (x..).zip(row) {
                if let Some(look) = self.look(x, y) {
                    bits |= bit;
                    colour = look.1;
                }
            }
        }
        let symbol = char::from_u32(0x2800 + bits).filter(|_| bits > 0);
        (symbol.unwrap_or(' '), colour, Color::Reset)
    }

    fn look(&self, x: i64, y: i64) -> Option<(&'static str, Color)> {
        match self.pixels[self.index((x, y))] {
            0 => None,
            // Rendering repeats a grid past its joined edges, but here it is shown once.
            _ if self.is_off_grid(x, y) => None,
            _ if self.window.zoom() > 0 => Some(("██", Color::Reset)),
            state => Some(cells::look(self.rule, state)),
        }
    }

    /// Whether any of so many pixels from this one on is selected.
    fn is_selected(&self, (x, y): Pixel, (across, down): Pixel) -> bool {
        self.selected.is_some_and(|[first, last]| {
            x <= last.0 && y <= last.1 && x + across > first.0 && y + down > first.1
        })
    }

    fn is_off_grid(&self, x: i64, y: i64) -> bool {
        self.window.zoom() == 0
            && !self
                .rule
                .grid()
                .contains(self.window.x() + x, self.window.y() + y)
    }

    fn set(&mut self, cell: Pixel, state: u8) {
        if let Some(index) = self.within(cell).map(|at| self.index(at)) {
            self.pixels[index] = state;
        }
    }

    fn within(&self, (x, y): Pixel) -> Option<Pixel> {
        let axis = |at: i64, start, length: u32| {
            at.checked_sub(start)
                .filter(|at| (0..length.into()).contains(at))
        };
        let window = self.window;
        axis(x, window.x(), window.width()).zip(axis(y, window.y(), window.height()))
    }

    fn index(&self, (x, y): Pixel) -> usize {
        (y * i64::from(self.window.width()) + x) as usize
    }
}
