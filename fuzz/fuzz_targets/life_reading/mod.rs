//! The check that every format's target makes.

use parlour::life::{Format, PatternFile, ReadOptions};

/// Reads `data` after `header`. What is read must survive each format that can hold it.
pub fn check(header: &str, data: &[u8]) {
    let bytes = [header.as_bytes(), data].concat();
    let file = match PatternFile::read_with(&bytes, &ReadOptions::new().memory_limit(1 << 16)) {
        Ok(file) => file,
        Err(error) => {
            assert!(error.line >= 1 && error.column >= 1);
            return assert!(!error.to_string().contains(char::is_control));
        }
    };
    for pattern in file.patterns() {
        // Other formats than its own may not show that a pattern with a script is a saved run.
        if pattern.comments().any(|line| line.contains("[[")) {
            continue;
        }
        let bounds = pattern.bounds();
        let area = bounds.map_or(0.0, |bounds| {
            bounds.width().to_f64() * bounds.height().to_f64()
        });
        let cells = pattern.population().to_f64();
        for &format in Format::WRITABLE {
            // Long texts would only slow the search.
            let size = match format {
                Format::Macrocell => 0.0,
                Format::Plaintext => area / 10.0,
                _ => cells,
            };
            if let Some(Ok(text)) = (size < 2e3).then(|| pattern.write(format)) {
                assert_eq!(text.parse().as_ref(), Ok(pattern), "{text}");
            }
        }
    }
}
