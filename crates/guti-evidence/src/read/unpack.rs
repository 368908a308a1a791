//! From bytes to text: zips and encodings.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use zip::ZipArchive;

use crate::Error;

/// The most that is read from one file, after unpacking.
pub const MAX_BYTES: u64 = 1_000_000_000;
/// Enough of a file to tell text from anything else.
const SAMPLE: usize = 4096;

fn too_large(name: &str) -> Error {
    Error(format!(
        "{name} comes to more than the limit of 1 GB. Import a part of it, or only the evidence tables."
    ))
}

/// Calls `visit` with the name and text of the file, or of each text file in it, and with whether
/// any bytes had to be replaced.
pub fn each_text(
    name: &str,
    bytes: &[u8],
    mut visit: impl FnMut(&str, &str, bool) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut visit = |name: &str, bytes: &[u8]| {
        let (text, damaged) = decode(bytes);
        visit(name, &text, damaged)
    };
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large(name));
    }
    if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"PK\x05\x06") {
        return match bytes {
            [0x1f, 0x8b, ..] => {
                Err(Error(format!("{name} is compressed with gzip. Unpack it first, or use a zip.")))
            }
            _ if is_text(bytes) => visit(name, bytes),
            _ => Err(Error(format!(
                "{name} is not text or a zip, so it holds no evidence. Save it as text or CSV."
            ))),
        };
    }

    let corrupt = |error: &dyn std::error::Error| {
        Error(format!("{name} is a zip that cannot be read ({error}). Download or pack it again."))
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| corrupt(&error))?;
    if archive.index_for_name("[Content_Types].xml").or(archive.index_for_name("content.xml")).is_some() {
        return Err(Error(format!("{name} is an office document. Save it as CSV or text, and import that.")));
    }
    let mut declared = 0u64;
    for index in 0..archive.len() {
        declared =
            declared.saturating_add(archive.by_index_raw(index).map_err(|error| corrupt(&error))?.size());
    }
    if declared > MAX_BYTES {
        return Err(too_large(name));
    }
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(|error| corrupt(&error))?;
        let inner =
            format!("{name}/{}", String::from_utf8_lossy(member.name_raw()).replace(char::is_control, "?"));
        let (size, mut bytes) = (member.size(), Vec::new());
        member.by_ref().take(SAMPLE as u64).read_to_end(&mut bytes).map_err(|error| corrupt(&error))?;
        if is_text(&bytes) && !inner.contains("/__MACOSX/") {
            // A member that unpacks past its declared size is not read on to find out how far.
            member.take(size + 1).read_to_end(&mut bytes).map_err(|error| corrupt(&error))?;
            if bytes.len() as u64 > size {
                return Err(corrupt(&std::io::Error::other("a file in it is larger than it says")));
            }
            visit(&inner, &bytes)?;
        }
    }
    Ok(())
}

fn wide_encoding(sample: &[u8]) -> Option<&'static Encoding> {
    let zeros = |parity: usize| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > sample.len() / 4 && even < odd / 8 + 1 => Some(UTF_16LE),
        (even, odd) if even > sample.len() / 4 && odd < even / 8 + 1 => Some(UTF_16BE),
        _ => None,
    }
}

fn is_text(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let controls = sample.iter().filter(|&&byte| byte < 9).count();
    Encoding::for_bom(sample).is_some() || wide_encoding(sample).is_some() || controls <= sample.len() / 200
}

/// The text with every line ending in `\n`, and whether bytes in it had to be replaced.
fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let unmarked =
        || (wide_encoding(&bytes[..bytes.len().min(SAMPLE)]).unwrap_or_else(|| narrow_encoding(bytes)), 0);
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(unmarked);
    let (mut text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    // A file cut in the middle of a character loses that character.
    if damaged && text.ends_with('\u{fffd}') {
        text.to_mut().pop();
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    (text, damaged)
}

/// A few bad bytes do not turn a file full of UTF-8 into Windows-1252.
fn narrow_encoding(bytes: &[u8]) -> &'static Encoding {
    let Err(fault) = str::from_utf8(bytes) else { return UTF_8 };
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    if good >= bad || (fault.error_len().is_none() && bytes.last() < Some(&0xe0)) {
        UTF_8
    } else {
        WINDOWS_1252
    }
}
