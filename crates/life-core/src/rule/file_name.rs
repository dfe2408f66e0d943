//! The names that a rule file may have.

pub(super) const BAD_NAME: &str =
    "a rule's name has 1 to 200 characters, with no space and none of : , ; \\ # $ ! ( [";

/// The name of the file for a rule as it is written, if there can be one. Golly spells `/` as `_`.
pub(super) fn file_name(written: &str) -> Option<String> {
    let name = written.trim().replace('/', "_");
    let plain = |c: char| !c.is_whitespace() && !c.is_control() && !":,;\\#$!([".contains(c);
    ((1..=200).contains(&name.chars().count()) && name.chars().all(plain)).then_some(name)
}
