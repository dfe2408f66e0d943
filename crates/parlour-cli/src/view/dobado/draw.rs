//! The arena beside the program, its readings and its diagnostics.

use parlour::dobado::diagnostic::Severity;
use parlour::dobado::level::Lesson;
use parlour::dobado::syntax::TokenKind;
use parlour::dobado::{self, Diagnostic, Outcome};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};

use super::arena;
use super::script::Script;
use super::state::{DobadoView, KEYS, Mode};
use crate::console::{counted, plain};
use crate::view::page;

const PANEL_WIDTH: u16 = 52;

pub(super) fn draw(view: &DobadoView, frame: &mut Frame<'_>) {
    let motion = match view.mode {
        _ if !view.can_run() => "stopped",
        Mode::Paused => "paused",
        Mode::Playing => "playing",
        Mode::Seeking { .. } => "seeking",
    };
    let lesson = view.simulation().level().lesson();
    let title = format!(
        "{} │ step {} │ {motion}, {} │ {}",
        lesson.and_then(Lesson::title).unwrap_or("DobadoBots"),
        view.simulation().steps(),
        view.pace,
        view.script().file.source
    );
    let body = page::draw(
        frame,
        &title,
        &format!("{}{}", view.message, status(view)),
        KEYS,
    );

    let panel = Constraint::Length(PANEL_WIDTH.min(body.width / 2));
    let [left, right] = Layout::horizontal([Constraint::Fill(1), panel]).areas(body);
    arena::draw(frame, left, &view.timeline, view.shown);

    let readings = readings(view);
    let mut notes: Vec<Line<'_>> = view
        .hints()
        .iter()
        .map(|hint| format!(" {hint}").into())
        .collect();
    notes.extend(view.script().checked.diagnostics().iter().map(diagnostic));
    // Wrapping at words can take one row more than the width asks for.
    let rows = notes
        .iter()
        .map(|note| note.width() / usize::from(right.width.max(1)) + 2);
    let rows =
        (rows.sum::<usize>() + usize::from(!notes.is_empty())).min(usize::from(right.height / 2));
    let [top, middle, bottom] = Layout::vertical([
        Constraint::Length(readings.len() as u16),
        Constraint::Fill(1),
        Constraint::Length(rows as u16),
    ])
    .areas(right);
    frame.render_widget(Paragraph::new(readings), top);
    listing(frame, middle, view);
    let notes = Paragraph::new(notes).wrap(Wrap { trim: false });
    frame.render_widget(notes.block(section("diagnostics")), bottom);
}

/// What is wrong, or else how the shown robot has ended, or else its task.
fn status(view: &DobadoView) -> String {
    let lesson = view.simulation().level().lesson();
    let par = lesson
        .and_then(Lesson::par)
        .map(|par| format!(" Par is {}.", counted(par, "step")));
    match (view.first_broken(), view.robot().outcome()) {
        (Some(script), _) => format!("{} has errors. Mend them and save it.", script.file.source),
        (None, Outcome::Undecided { .. }) => lesson
            .and_then(Lesson::task)
            .unwrap_or_default()
            .replace('\n', " "),
        (None, outcome) => format!("The robot {outcome}.{}", par.unwrap_or_default()),
    }
}

fn section(title: &str) -> Block<'_> {
    Block::new()
        .borders(Borders::TOP)
        .title(format!(" {title} "))
}

fn readings(view: &DobadoView) -> Vec<Line<'static>> {
    let robot = view.robot();
    let reading = robot.reading();
    let place = format!("{:.0}, {}°", robot.position(), robot.heading().degrees());
    let mut rows = vec![
        ("laserScan", reading.laser_scan.to_string()),
        ("laserDistance", reading.laser_distance.to_string()),
        ("objectiveDistance", reading.objective_distance.to_string()),
        ("position, heading", place),
    ];
    if let robots @ 2.. = view.scripts.len() {
        rows.push((
            "robot",
            format!("{} of {robots}, in place {}", view.shown + 1, robot.place()),
        ));
    }
    let line = |(name, value): (&str, String)| {
        Line::from_iter([format!(" {name:18}").cyan(), value.into()])
    };
    rows.into_iter().map(line).collect()
}

fn listing(frame: &mut Frame<'_>, area: Rect, view: &DobadoView) {
    let block = section("program");
    let rows = usize::from(block.inner(area).height);
    let branch = view.robot().next_spans();
    let last = view.script().last_line();
    let first = page::scroll(view.focus().saturating_sub(1), last, rows) + 1;
    let lines = (first..=last)
        .take(rows)
        .map(|line| code(view.script(), line, &branch, area.width));
    frame.render_widget(Paragraph::new(lines.collect::<Vec<_>>()).block(block), area);
}

/// One line of the program, with its number and its mark.
fn code(
    script: &Script,
    line: usize,
    branch: &[dobado::diagnostic::Span],
    width: u16,
) -> Line<'static> {
    let on_line = |span: &dobado::diagnostic::Span| span.start.line == line;
    let mark = if branch.last().is_some_and(on_line) {
        '▶'
    } else if branch.iter().any(on_line) {
        '▸'
    } else if script
        .checked
        .diagnostics()
        .iter()
        .any(|found| on_line(&found.span()))
    {
        '!'
    } else {
        ' '
    };
    let digits = script.last_line().to_string().len();
    let mut spans = vec![format!(" {line:>digits$}").dim(), format!("{mark} ").bold()];
    let mut column = 1;
    let width = usize::from(width);
    for token in script
        .line(line)
        .iter()
        .take_while(|token| token.span.start.column <= width)
    {
        let offset = token.span.start.offset;
        let next = branch.partition_point(|span| span.end.offset <= offset);
        let live = branch.get(next).filter(|span| span.start.offset <= offset);
        let lit = |lit: bool| {
            if lit {
                Style::new().reversed()
            } else {
                Style::new()
            }
        };
        let gap = " ".repeat(token.span.start.column.saturating_sub(column));
        spans.push(Span::styled(
            gap,
            lit(live.is_some_and(|span| span.start.offset < offset)),
        ));
        let word: String = script.text[token.span.range()]
            .chars()
            .take(width)
            .collect();
        let style = if live.is_some() {
            lit(true)
        } else {
            style(token.kind)
        };
        spans.push(Span::styled(plain(&word).into_owned(), style));
        column = token.span.end.column;
    }
    spans.into()
}

fn style(kind: TokenKind) -> Style {
    match kind {
        TokenKind::Keyword => Style::new().magenta(),
        TokenKind::Sensor => Style::new().cyan(),
        TokenKind::Number | TokenKind::Scan => Style::new().yellow(),
        TokenKind::Action => Style::new().green(),
        TokenKind::Comment => Style::new().dim(),
        TokenKind::Unknown => Style::new().red().underlined(),
        _ => Style::new(),
    }
}

fn diagnostic(found: &Diagnostic) -> Line<'static> {
    let start = found.span().start;
    let severity = match found.severity() {
        Severity::Error => "error".red(),
        _ => "warning".yellow(),
    };
    let place = format!(" {}:{} ", start.line, start.column);
    Line::from_iter([
        place.into(),
        severity.bold(),
        format!(": {}", plain(found.message())).into(),
    ])
}
