//! Any bytes are refused, or are a shard that saves, loads and merges.

#![no_main]

use libfuzzer_sys::fuzz_target;
use parlour::life::Shard;

fuzz_target!(|bytes: &[u8]| {
    // A form feed parts two files, so that merging is fuzzed too.
    let read = |bytes| match Shard::from_json(bytes) {
        Ok(shard) => Some(shard),
        Err(error) => {
            assert!(error.line >= 1 && error.column >= 1);
            None
        }
    };
    let shards: Vec<Shard> = bytes
        .splitn(2, |&byte| byte == 12)
        .filter_map(read)
        .collect();
    let reloads = |shard: &Shard| {
        assert_eq!(
            Shard::from_json(shard.to_json().as_bytes()).as_ref(),
            Ok(shard)
        );
    };
    shards.iter().for_each(reloads);
    if let [a, b] = &shards[..] {
        let mut ab = a.clone();
        let mut ba = b.clone();
        match (ab.merge(b), ba.merge(a)) {
            (Ok(()), Ok(())) => {
                assert_eq!(ab, ba);
                assert_eq!(ab.soups(), a.soups() + b.soups());
                assert_eq!(ab.total(), a.total() + b.total());
                reloads(&ab);
            }
            (Err(_), Err(_)) => assert_eq!((&ab, &ba), (a, b)),
            _ => panic!("only one order was refused"),
        }
    }
});
