//! The serde forms that are checked on the way in.

use std::ops::Range;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::condition::{Comparison, Condition};
use crate::diagnostic::{Diagnostic, Edit, Snippet};
use crate::diagnostic::{DiagnosticCode, Severity};
use crate::program::Program;
use crate::span::{Location, Span};

macro_rules! saved_as_text {
    ($($type:ty),*) => {$(
        /// As a string: its text.
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

saved_as_text!(Program, Condition, Comparison);

macro_rules! checked_struct {
    ($type:ident { $($field:ident: $field_type:ty),* }, $sound:expr, $complaint:literal) => {
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(Deserialize)]
                struct $type {
                    $($field: $field_type),*
                }
                let $type { $($field),* } = $type::deserialize(deserializer)?;
                if $sound { Ok(Self { $($field),* }) } else { Err(D::Error::custom($complaint)) }
            }
        }
    };
}

checked_struct!(
    Location {
        offset: usize,
        line: usize,
        column: usize,
        utf16_column: usize
    },
    line >= 1 && column >= 1 && utf16_column >= column,
    "lines and columns count from 1, and `utf16_column` is at least `column`"
);
checked_struct!(
    Span {
        start: Location,
        end: Location
    },
    start.offset <= end.offset && (start.line, start.column) <= (end.line, end.column),
    "a span ends before it starts"
);
checked_struct!(
    Snippet { text: String, highlight: Range<usize> },
    text.get(highlight.clone()).is_some(),
    "a snippet's highlight is not a part of its text"
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Diagnostic")]
struct SavedDiagnostic {
    code: DiagnosticCode,
    severity: Severity,
    message: String,
    span: Span,
    snippet: Snippet,
    related: Option<Related>,
    fix: Option<Edit>,
}

#[derive(Serialize, Deserialize)]
struct Related {
    span: Span,
    label: String,
}

/// As a struct of `code`, `severity`, `message`, `span`, `snippet`, `related` and `fix`.
impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            code,
            message,
            span,
            snippet,
            related,
            fix,
        } = self.clone();
        let related = related.map(|(span, label)| Related { span, label });
        SavedDiagnostic {
            code,
            severity: code.severity(),
            message,
            span,
            snippet,
            related,
            fix,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Diagnostic {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedDiagnostic {
            code,
            severity,
            message,
            span,
            snippet,
            related,
            fix,
        } = SavedDiagnostic::deserialize(deserializer)?;
        if severity != code.severity() {
            return Err(D::Error::custom(format_args!(
                "the severity of `{code}` is not `{severity}`"
            )));
        }
        let related = related.map(|Related { span, label }| (span, label));
        Ok(Self {
            code,
            message,
            span,
            snippet,
            related,
            fix,
        })
    }
}
