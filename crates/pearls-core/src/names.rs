//! The games that have names.

#[derive(Clone, Copy)]
pub(crate) struct Named {
    /// What is typed for it.
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) code: &'static str,
}

const fn named(name: &'static str, title: &'static str, code: &'static str) -> Named {
    Named { name, title, code }
}

pub(crate) const NAMED: [Named; 9] = [
    named("nim", "Nim", "0.[3]"),
    named("kayles", "Kayles", "0.77"),
    named("dawsons-chess", "Dawson's Chess", "0.137"),
    named("dawsons-kayles", "Dawson's Kayles", "0.07"),
    named("guiles", "Guiles", "0.15"),
    named("officers", "Officers", "0.6"),
    named("grundy", "Grundy's game", "4!.0"),
    named("lasker", "Lasker's Nim", "4.[3]"),
    named("treblecross", "Treblecross", "0.007"),
];
