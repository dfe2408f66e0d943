//! From a file's bytes to text, for patterns and census shards alike.

use std::borrow::Cow;

/// Why a file's bytes cannot be unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum UnpackError {
    #[error("this is a zip archive: unpack it first")]
    Archive,
    #[error("cannot unpack the gzip file: {0}")]
    Gzip(&'static str),
    #[error("the gzip file unpacks to more than the limit of {0} bytes")]
    #[cfg_attr(not(feature = "gzip"), expect(dead_code))]
    TooLarge(u64),
}

/// The contents of a gzip file, if they are at most `limit` bytes; any other file as it is.
pub(crate) fn unpack(bytes: &[u8], limit: u64) -> Result<Cow<'_, [u8]>, UnpackError> {
    match bytes {
        [0x1f, 0x8b, ..] => inflate(bytes, limit).map(Cow::Owned),
        [b'P', b'K', 3, 4, ..] => Err(UnpackError::Archive),
        _ => Ok(Cow::Borrowed(bytes)),
    }
}

#[cfg(feature = "gzip")]
fn inflate(mut packed: &[u8], limit: u64) -> Result<Vec<u8>, UnpackError> {
    use std::io::Read;

    // Tapes, mail and old file transfers fill a file's last block.
    let is_padding = |byte: &u8| b"\0\x1a".contains(byte) || byte.is_ascii_whitespace();
    let damaged = |_| UnpackError::Gzip("it is damaged or cut short");
    let mut bytes = Vec::new();
    while !packed.iter().all(is_padding) {
        let room = limit - bytes.len() as u64;
        let mut member = flate2::bufread::GzDecoder::new(&mut packed).take(room);
        member.read_to_end(&mut bytes).map_err(damaged)?;
        if member.into_inner().read(&mut [0]).map_err(damaged)? > 0 {
            return Err(UnpackError::TooLarge(limit));
        }
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

#[cfg(not(feature = "gzip"))]
fn inflate(_: &[u8], _: u64) -> Result<Vec<u8>, UnpackError> {
    Err(UnpackError::Gzip("this build lacks the `gzip` feature"))
}

/// Decodes UTF-8, or what a byte order mark names. Other bytes become U+FFFD.
#[cfg(feature = "rule-files")]
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_checked(bytes).0
}

/// Decodes UTF-8, or what a byte order mark names, and tells whether any other bytes became U+FFFD.
pub(crate) fn decode_checked(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (text, is_malformed)
}

/// What editors and web pages add unseen: a byte order mark, a zero-width space, or DOS's end mark.
pub(crate) const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];

/// What web pages indent with.
pub(crate) const NO_BREAK_SPACE: char = '\u{a0}';
