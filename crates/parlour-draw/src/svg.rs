//! A scene as SVG.

use std::fmt::{self, Display, Formatter};

use crate::scene::{Block, Scene, Shape, Spot};
use crate::theme::Colour;

/// From the top of a line of text to its baseline, in pixels.
const ASCENT: u32 = 12;

impl Scene {
    /// The text of an SVG file, which can also stand inside a web page: names stay text.
    ///
    /// ```
    /// # use parlour_draw::{DrawOptions, Scene};
    /// let svg = Scene::values("a < b", "heap", &[0, 1], &DrawOptions::new()).to_svg();
    /// assert!(svg.contains("a &lt; b"));
    /// ```
    pub fn to_svg(&self) -> String {
        Svg(self).to_string()
    }
}

struct Svg<'a>(&'a Scene);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Scene { width, height, .. } = self.0;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="'Noto Sans Mono',monospace" font-size="11.6">"#
        )?;
        writeln!(f, "<title>{}</title>", escaped(&self.0.title))?;
        let ground = hex(self.0.theme.colours().ground);
        writeln!(
            f,
            r#"<rect width="{width}" height="{height}" fill="{ground}"/>"#
        )?;
        for (shape, colour) in &self.0.shapes {
            write_shape(f, shape, &hex(*colour))?;
        }
        writeln!(f, "</svg>")
    }
}

fn write_shape(f: &mut Formatter<'_>, shape: &Shape, colour: &str) -> fmt::Result {
    match shape {
        Shape::Text { x, y, text } => {
            let y = y + ASCENT;
            let text = escaped(text);
            return writeln!(f, r#"<text x="{x}" y="{y}" fill="{colour}">{text}</text>"#);
        }
        Shape::Disc { centre, radius } => {
            let [x, y, radius] = [centre.0, centre.1, *radius].map(tenths);
            write!(
                f,
                r#"<circle fill="{colour}" cx="{x}" cy="{y}" r="{radius}"#
            )?;
        }
        Shape::Blocks(blocks) => {
            write!(
                f,
                r#"<path fill="{colour}" shape-rendering="crispEdges" d=""#
            )?;
            for Block {
                x,
                y,
                width,
                height,
            } in blocks
            {
                write!(f, "M{x} {y}h{width}v{height}h-{width}z")?;
            }
        }
        Shape::Polygons(polygons) => {
            write!(f, r#"<path fill="{colour}" d=""#)?;
            write_lines(f, polygons)?;
        }
        Shape::Lines { lines, width } => {
            write!(
                f,
                r#"<path fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="square" d=""#
            )?;
            write_lines(f, lines)?;
        }
    }
    writeln!(f, r#""/>"#)
}

fn write_lines(f: &mut Formatter<'_>, lines: &[Vec<Spot>]) -> fmt::Result {
    for (index, &(x, y)) in lines.iter().flat_map(|line| line.iter().enumerate()) {
        let command = if index == 0 { 'M' } else { 'L' };
        write!(f, "{command}{} {} ", tenths(x), tenths(y))?;
    }
    Ok(())
}

fn tenths(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
