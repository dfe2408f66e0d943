//! The lists of ships, `.sss` and `gliders.db`.

#![no_main]

mod life_reading;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    life_reading::check("5, B3/S23, 1, 1, 4, bo$2bo$3o!\n", data);
    life_reading::check("::B3/S23:B3/S23:4/2:1:1:3:3:bo$2bo$3o!\n", data);
});
