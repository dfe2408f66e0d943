//! Makes the Rust snippets of the manual run as tests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    pearls_readme: "crates/pearls-core/README.md",
    dobado_lang_readme: "crates/dobado-lang/README.md",
    dobado_sim_readme: "crates/dobado-sim/README.md",
    life_readme: "crates/life-core/README.md",
}
