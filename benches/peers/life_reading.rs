//! Loads soups from files, beside Golly's `bgolly` (Debian: `apt-get install golly`) and the
//! `ca-formats` crate; then measures how time and memory grow with the file, on Linux.
//!
//! Every side is a whole process that reads a file and prints its population.

use std::path::Path;
use std::process::Command;

use parlour::life::{Format, Pattern, PatternFile};
use parlour_benches::{bgolly, median, output, timed};

const ROUNDS: usize = 7;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    if let [_, reader, path] = &arguments[..]
        && reader != "--bench"
    {
        return load(reader, path);
    }
    let path = std::env::temp_dir().join(format!("parlour-reading-{}", std::process::id()));
    compare(&path);
    grow(&path);
    std::fs::remove_file(path).unwrap();
}

/// What a child process does.
fn load(reader: &str, path: &str) {
    let bytes = std::fs::read(path).unwrap();
    let population = match reader {
        "RLE" => ca_formats::rle::Rle::new(&bytes[..])
            .unwrap()
            .map(Result::unwrap)
            .count()
            .to_string(),
        "plaintext" => ca_formats::plaintext::Plaintext::new(&bytes[..])
            .unwrap()
            .map(Result::unwrap)
            .count()
            .to_string(),
        _ => PatternFile::read(&bytes)
            .unwrap()
            .into_pattern()
            .population()
            .to_string(),
    };
    if reader == "memory" {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        return println!(
            "{}",
            status
                .split("VmHWM:")
                .nth(1)
                .unwrap()
                .split_whitespace()
                .next()
                .unwrap()
        );
    }
    println!("0: {population}");
}

fn child(reader: &str, path: &Path) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(reader).arg(path);
    command
}

fn compare(path: &Path) {
    println!(
        "| soup | MB | Parlour, ms | `bgolly` | `ca-formats` |\n| --- | --- | --- | --- | --- |"
    );
    for (format, side, rule, algorithm) in [
        (Format::Rle, 1024, "B3/S23", "QuickLife"),
        (Format::Rle, 4096, "B3/S23", "QuickLife"),
        (Format::Rle, 1024, "/2/3", "Generations"),
        (Format::Plaintext, 4096, "B3/S23", "QuickLife"),
        (Format::Life106, 1024, "B3/S23", "QuickLife"),
        (Format::Macrocell, 4096, "B3/S23", "HashLife"),
        (Format::Macrocell, 2048, "/2/3", "Generations"),
    ] {
        let soup = Pattern::soup(rule.parse().unwrap(), side, side, 0.5, 1).unwrap();
        let text = soup.write(format).unwrap();
        std::fs::write(path, &text).unwrap();
        let mut commands = vec![
            child("parlour", path),
            bgolly::command(algorithm, path, 0, &[]),
        ];
        if [Format::Rle, Format::Plaintext].contains(&format) {
            commands.push(child(&format.to_string(), path));
        }
        let mut seconds = vec![Vec::new(); commands.len()];
        let answer = Some(soup.population().to_string());
        for _ in 0..ROUNDS {
            for (command, seconds) in commands.iter_mut().zip(&mut seconds) {
                let (printed, taken) = timed(|| output(command));
                assert_eq!(bgolly::population(&printed), answer);
                seconds.push(taken);
            }
        }
        let ours = median(&seconds[0]);
        let ratio = |peer| {
            seconds
                .get(peer)
                .map_or(String::new(), |theirs: &Vec<f64>| {
                    format!("{:.1} x", median(theirs) / ours)
                })
        };
        let megabytes = text.len() as f64 / 1e6;
        let golly = ratio(1);
        let crate_peer = ratio(2);
        println!(
            "| {format}, {side} x {side}, `{rule}` | {megabytes:.1} | {:.1} | {golly} | {crate_peer} |",
            1e3 * ours
        );
    }
}

/// A soup 1,024 cells wide in each format. Those that are only read are made from the others' text.
fn files(height: u32) -> [(&'static str, Vec<u8>); 9] {
    let soup = Pattern::soup(Default::default(), 1024, height, 0.5, 1).unwrap();
    let [rle, picture, list, tree] = [
        Format::Rle,
        Format::Plaintext,
        Format::Life106,
        Format::Macrocell,
    ]
    .map(|format| soup.write(format).unwrap());
    let rows = picture.split_once('\n').unwrap().1;
    let runs = rle
        .split_once('\n')
        .unwrap()
        .1
        .replace('b', ".")
        .replace('o', "A")
        .replace('\n', "\n#L ");
    let bands = rows.replace('.', "5").replace('O', "q").replace('\n', "z");
    [
        ("gzipped RLE", soup.write_gzipped(Format::Rle).unwrap()),
        ("RLE", rle.into()),
        ("Life 1.05", format!("#Life 1.05\n{rows}").into()),
        ("Life 1.06", list.into()),
        ("macrocell", tree.into()),
        ("MCell", format!("#MCell 4\n#L {runs}").into()),
        ("dblife", picture.replace("...", "3.").into()),
        (
            "apgcode",
            format!("xp2_{}", &bands[..bands.len() / 5]).into(),
        ),
        ("plaintext", picture.into()),
    ]
}

fn grow(path: &Path) {
    println!(
        "\n| format | ms | ms at ten times | peak MB | peak MB at ten times |\n| --- | --- | --- | --- | --- |"
    );
    for ((name, small), (_, large)) in files(1024).into_iter().zip(files(10_240)) {
        let [(time, peak), (more_time, more_peak)] = [small, large].map(|bytes| {
            let seconds = [0; ROUNDS].map(|_| timed(|| PatternFile::read(&bytes).unwrap()).1);
            std::fs::write(path, bytes).unwrap();
            let kibibytes: f64 = output(&mut child("memory", path)).trim().parse().unwrap();
            (1e3 * median(&seconds), kibibytes * 1024.0 / 1e6)
        });
        println!("| {name} | {time:.1} | {more_time:.0} | {peak:.1} | {more_peak:.0} |");
    }
}
