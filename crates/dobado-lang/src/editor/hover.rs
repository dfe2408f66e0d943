//! Explains the word under the cursor.

use super::document::Document;
use crate::action::Action;
use crate::sensors::Scan;
use crate::span::Span;
use crate::syntax::{Sensor, TokenKind, Word, tokens};

/// What [`Document::hover`] has to say.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hover {
    /// The word that it is about.
    pub span: Span,
    /// Paragraphs of plain text, none of which is taken from the document.
    pub text: String,
}

impl Document {
    /// Explains the word at a byte offset, and says which readings get as far as it.
    ///
    /// ```
    /// let document = dobado_lang::Document::new("IF laserScan = wall turnLeft");
    /// let text = document.hover(22).unwrap().text;
    /// assert!(text.starts_with("turnLeft: ") && text.ends_with("Reached by: laserScan is wall."));
    /// ```
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let token = tokens(&self.text)
            .take_while(|token| token.span.start.offset <= offset)
            .last()
            .filter(|token| offset <= token.span.end.offset && token.kind != TokenKind::Comment)?;
        let written = &self.text[token.span.range()];
        let word = match written.parse() {
            Ok(action) => Some(Word::Action(action)),
            Err(_) => (Word::ALL.into_iter()).find(|it| it.name().eq_ignore_ascii_case(written)),
        };
        let meaning = word.map(|word| format!("{}: {}", word.name(), explain(word)));
        let start = token.span.start.offset;
        let node = (self.tree.node_at(start))
            .filter(|&node| start < self.tree.nodes()[node].span.end.offset);
        let reach = node.map(|node| match self.tree.readings(node) {
            Some(readings) => format!("Reached by: {readings}."),
            None => "No reading gets here.".to_owned(),
        });
        let paragraphs: Vec<String> = meaning.into_iter().chain(reach).collect();
        (!paragraphs.is_empty()).then(|| Hover {
            span: token.span,
            text: paragraphs.join("\n\n"),
        })
    }
}

/// What a word means, for a beginner.
pub(super) const fn explain(word: Word) -> &'static str {
    match word {
        Word::If => {
            "takes the first branch if the condition holds, and else the one after ELSE. The whole tree runs again at each step."
        }
        Word::Else => "starts the branch for when the condition does not hold. Every IF needs one.",
        Word::Sensor(Sensor::LaserDistance) => {
            "the whole units from the robot's rim to the first thing straight ahead."
        }
        Word::Sensor(Sensor::ObjectiveDistance) => {
            "the whole units from the robot's rim to the centre of its current objective, through any walls."
        }
        Word::Sensor(Sensor::LaserScan) => {
            "the kind of the first thing straight ahead: obstacle, wall, robot or objective."
        }
        Word::Scan(Scan::Obstacle) => {
            "anything solid inside the arena, a maze's inner walls included."
        }
        Word::Scan(Scan::Wall) => {
            "the arena's outer edge only. A maze's inner walls read as obstacle."
        }
        Word::Scan(Scan::Robot) => "another robot, in a race.",
        Word::Scan(Scan::Objective) => "an objective that is not collected yet.",
        Word::Action(Action::MoveForward) => {
            "goes one step straight ahead, and slides along what is in the way."
        }
        Word::Action(Action::TurnLeft) => {
            "turns counterclockwise on the spot, by 1 degree unless the run says otherwise."
        }
        Word::Action(Action::TurnRight) => {
            "turns clockwise on the spot, by 1 degree unless the run says otherwise."
        }
        Word::Action(Action::FaceObjective) => {
            "turns at once to the whole degree nearest to the current objective."
        }
        Word::Action(Action::ChangeObjective) => {
            "aims at the next objective that is not collected yet."
        }
    }
}
