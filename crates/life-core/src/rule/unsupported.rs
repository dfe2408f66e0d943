//! The families that other programs run and this crate does not, so that an error can name them.

/// The family of a text that could not be read, if its shape tells. `text` has no spaces or grid.
pub(super) fn family(text: &str) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    // Each run of digits becomes one `0`, so that a notation has a few fixed marks to look for.
    let mut shape: Vec<char> = text
        .chars()
        .map(|c| if c.is_ascii_digit() { '0' } else { c })
        .collect();
    shape.dedup_by(|next, last| *next == '0' && *last == '0');
    let shape = String::from_iter(shape);
    let begins = |starts: &[&str]| starts.iter().any(|start| shape.starts_with(start));
    let holds = |parts: &[&str]| parts.iter().any(|part| shape.contains(part));
    let has_counts = begins(&["b0", "b/", "bs", "s0", "s/", "0/", "/"]);
    let has_range = begins(&["r0,"]);
    Some(if text.ends_with("investigator") {
        "Investigator rules"
    } else if text.starts_with("2pca4") {
        "partitioned rules (PCA)"
    } else if text.starts_with("3d") && holds(&["/"]) {
        "three-dimensional rules"
    } else if begins(&["r0/t0"]) {
        "cyclic rules"
    } else if begins(&["rg0/"]) || (has_range && holds(&[",l0", ",rb"])) {
        "regenerating Generations rules"
    } else if begins(&["nw0,", "nw-0,"]) {
        "weighted rules in MCell's spelling"
    } else if begins(&["c0,nm,", "c0,nn,"]) {
        "MCell's general binary rules"
    } else if has_range && holds(&[",i0"]) {
        "integer rules"
    } else if has_range && holds(&[",p0", "0#0"]) {
        "probabilistic rules"
    } else if has_range && holds(&["s0,s0", "b0,b0"]) {
        "MCell's one-dimensional totalistic rules"
    } else if (has_counts || has_range) && ['f', 'k', 'l'].iter().all(|&part| shape.contains(part))
    {
        "BSFKL rules"
    } else if (has_counts && holds(&["d0-0", "/0-0"])) || (has_range && holds(&[",g0"])) {
        "extended Generations rules"
    } else if (has_counts && holds(&["/d", "0d"])) || (has_range && holds(&[",d0"])) {
        "deficient rules"
    } else if has_counts && text.ends_with("ht") {
        "tripod rules of the form B2/S1HT"
    } else {
        return None;
    })
}
