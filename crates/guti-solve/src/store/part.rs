//! One file of a table. Format 1, with numbers in little-endian order:
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8, 4, 16 | `GUTIPART`, the format, the rules' fingerprint |
//! | any | the blocks: each is a checksum of 4 bytes and a zstd frame, or no frame if it is all zeros |
//! | 8 each | where each block begins, and where the last one ends |
//! | 8 | the number of blocks |
//!
//! The last block is a note in JSON. A checksum also covers the fingerprint, the file's name, the
//! block's number and the number of blocks, so a sound block in the wrong place is refused too.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use zstd::bulk::{Compressor, Decompressor};

use crate::error::{Error, ErrorKind, Result};

const MAGIC: &[u8; 8] = b"GUTIPART";
const FORMAT: u32 = 1;
const HEADER: usize = 28;
const LARGEST_BLOCK: usize = 1 << 20;
/// Blocks are compressed this many at a time, on all threads.
const BATCH: usize = 2048;

thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// A part that is open for reading.
pub struct Part {
    path: PathBuf,
    file: Mutex<File>,
    seal: Seal,
    index_at: u64,
}

/// What every checksum of one part starts from.
struct Seal {
    start: u32,
    blocks: u64,
}

impl Seal {
    fn new(path: &Path, fingerprint: &str, blocks: u64) -> Seal {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Seal { start: crc32fast::hash(format!("{fingerprint} {name} {blocks}").as_bytes()), blocks }
    }

    fn checksum(&self, block: u64, frame: &[u8]) -> [u8; 4] {
        let mut sum = crc32fast::Hasher::new_with_initial(self.start);
        sum.update(&block.to_le_bytes());
        sum.update(frame);
        sum.finalize().to_le_bytes()
    }

    fn pack(&self, block: u64, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let frame = match bytes.iter().fold(0, |any, byte| any | byte) {
            0 => Vec::new(),
            _ => COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(bytes))?,
        };
        Ok([&self.checksum(block, &frame)[..], &frame].concat())
    }
}

impl Part {
    /// Writes a part atomically. `block` gives each block's bytes, and `go_on` can call a halt.
    pub fn write(
        path: &Path,
        fingerprint: &str,
        blocks: usize,
        block: impl Fn(usize) -> Vec<u8> + Sync,
        note: &impl Serialize,
        go_on: impl Fn() -> Result<()>,
    ) -> Result<()> {
        let (draft, seal) = (path.with_extension("draft"), Seal::new(path, fingerprint, blocks as u64 + 1));
        let note = serde_json::to_vec(note).expect("notes have strings for keys");
        let failed = |error: io::Error| Error::writing(path, &error);
        let write = || {
            let mut file = BufWriter::with_capacity(1 << 20, File::create(&draft).map_err(failed)?);
            file.write_all(&[MAGIC, &FORMAT.to_le_bytes()[..], fingerprint.as_bytes()].concat())
                .map_err(failed)?;
            let mut index = vec![HEADER as u64];
            for first in (0..=blocks).step_by(BATCH) {
                go_on()?;
                let pack = |number| match number == blocks {
                    true => seal.pack(number as u64, &note),
                    false => seal.pack(number as u64, &block(number)),
                };
                let batch: Vec<_> =
                    (first..(first + BATCH).min(blocks + 1)).into_par_iter().map(pack).collect();
                for packed in batch {
                    let packed = packed.map_err(failed)?;
                    file.write_all(&packed).map_err(failed)?;
                    index.push(index[index.len() - 1] + packed.len() as u64);
                }
            }
            index.push(seal.blocks);
            file.write_all(bytemuck::cast_slice(&index))
                .and_then(|()| file.into_inner()?.sync_all())
                .and_then(|()| std::fs::rename(&draft, path))
                .map_err(failed)
        };
        write().inspect_err(|_| drop(std::fs::remove_file(&draft)))
    }

    pub fn open(path: PathBuf, fingerprint: &str) -> Result<Part> {
        let (mut header, mut count) = ([0; HEADER], [0; 8]);
        let mut open = || {
            // Opening a pipe would wait for ever.
            let mut file = match path.metadata()?.is_file() {
                true => File::open(&path)?,
                false => return Err(io::ErrorKind::NotFound.into()),
            };
            file.read_exact(&mut header)?;
            let index_end = file.seek(SeekFrom::End(-8))?;
            file.read_exact(&mut count).map(|()| (file, index_end))
        };
        let (file, index_end) = open().map_err(|error| Error::reading(&path, &error))?;
        let format = u32::from_le_bytes([header[8], header[9], header[10], header[11]]);
        if !header.starts_with(MAGIC) || format == 0 {
            return Err(Error::damaged(&path, "is not part of a table"));
        }
        if format > FORMAT {
            let problem = format!("{} has format {format}, and this release reads {FORMAT}", path.display());
            return Err(Error::new(
                ErrorKind::Newer,
                format!("{problem}. Update Guti, or remove the table."),
            ));
        }
        if &header[12..] != fingerprint.as_bytes() {
            return Err(Error::damaged(&path, "was made for other rules"));
        }
        let blocks = u64::from_le_bytes(count);
        match index_end.checked_sub(blocks.saturating_add(1).saturating_mul(8)).filter(|_| blocks > 0) {
            Some(index_at) => Ok(Part {
                seal: Seal::new(&path, fingerprint, blocks),
                path,
                file: Mutex::new(file),
                index_at,
            }),
            None => Err(Error::damaged(&path, "is cut short or damaged")),
        }
    }

    /// The number of blocks, leaving out the note.
    pub fn blocks(&self) -> usize {
        self.seal.blocks as usize - 1
    }

    /// A block's bytes. It is empty if they are all zeros.
    pub fn block(&self, number: usize) -> Result<Vec<u8>> {
        let packed = self.checked(number)?;
        let frame = &packed[4..];
        if frame.is_empty() {
            return Ok(Vec::new());
        }
        let size = zstd::zstd_safe::get_frame_content_size(frame).ok().flatten();
        let size = size.filter(|&size| size <= LARGEST_BLOCK as u64).ok_or_else(|| self.damaged())?;
        DECOMPRESSOR
            .with_borrow_mut(|decompressor| decompressor.decompress(frame, size as usize))
            .map_err(|_| self.damaged())
    }

    pub fn note<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.block(self.blocks())?).map_err(|_| self.damaged())
    }

    /// Tests every block's checksum.
    pub fn check(&self) -> Result<()> {
        (0..=self.blocks()).try_for_each(|number| self.checked(number).map(drop))
    }

    /// Fills `bytes`, which must be zeros, from a part whose blocks have `grain` bytes.
    pub fn load(&self, bytes: &mut [u8], grain: usize) -> Result<()> {
        if bytes.len().div_ceil(grain) != self.blocks() {
            return Err(self.damaged());
        }
        bytes.par_chunks_mut(grain).enumerate().try_for_each(|(number, chunk)| {
            match self.block(number)? {
                zeros if zeros.is_empty() => {}
                block if block.len() == chunk.len() => chunk.copy_from_slice(&block),
                _ => return Err(self.damaged()),
            }
            Ok(())
        })
    }

    fn checked(&self, number: usize) -> Result<Vec<u8>> {
        let read = || {
            let (mut file, mut ends) = (self.file.lock().unwrap_or_else(PoisonError::into_inner), [0u64; 2]);
            file.seek(SeekFrom::Start(self.index_at + 8 * number as u64))?;
            file.read_exact(bytemuck::cast_slice_mut(&mut ends))?;
            let [start, end] = ends;
            if end > self.index_at || !(4..=2 * LARGEST_BLOCK as u64).contains(&end.saturating_sub(start)) {
                return Ok(None);
            }
            let mut packed = vec![0; (end - start) as usize];
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut packed).map(|()| Some(packed))
        };
        let packed = if number <= self.blocks() { read() } else { Ok(None) };
        packed
            .map_err(|error| Error::reading(&self.path, &error))?
            .filter(|packed| packed[..4] == self.seal.checksum(number as u64, &packed[4..]))
            .ok_or_else(|| self.damaged())
    }

    fn damaged(&self) -> Error {
        Error::damaged(&self.path, "is damaged")
    }
}
