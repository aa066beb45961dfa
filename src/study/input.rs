//! The user's files, and which study each is for.

use super::error::StudyError;
use crate::grid::formats;
use crate::run::Packed;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::sync::Arc;

/// A file's kind shows within this many bytes.
const HEAD_BYTES: usize = 1 << 15;

/// What a study reads: the bytes of a file, or data that the workers already have.
#[derive(Serialize, Deserialize)]
pub enum Source<Builtin> {
    Builtin(Builtin),
    File { name: String, bytes: ByteBuf },
}

/// The one built-in table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct City;

pub type TableSource = Source<City>;
pub type NetworkSources = Vec<Source<crate::grid::builtin::Builtin>>;

pub struct Files<T> {
    pub names: Vec<String>,
    pub content: Packed<T>,
}

pub enum Dropped {
    Table(Arc<Files<TableSource>>),
    Networks(Arc<Files<NetworkSources>>),
}

/// The user's files for each study. They stay until others replace them.
#[derive(Clone, Default)]
pub struct UserFiles {
    pub table: Option<Arc<Files<TableSource>>>,
    pub networks: Option<Arc<Files<NetworkSources>>>,
}

/// One table, or any number of networks to pool. Each file is its name and its bytes.
pub fn sort_out(mut files: Vec<(String, Vec<u8>)>) -> Result<Dropped, StudyError> {
    let names: Vec<String> = files.iter().map(|file| file.0.clone()).collect();
    let mut networks = 0;
    for (name, bytes) in &files {
        networks += usize::from(is_network(name, bytes));
    }
    if networks == names.len() {
        let sources = files.into_iter().map(|(name, bytes)| Source::File { name, bytes: bytes.into() });
        return Ok(Dropped::Networks(Arc::new(Files { names, content: Packed::new(&sources.collect())? })));
    }
    let (name, bytes) = files.pop().filter(|_| files.is_empty()).ok_or(StudyError::MixedFiles)?;
    Ok(Dropped::Table(Arc::new(Files {
        names,
        content: Packed::new(&Source::File { name, bytes: bytes.into() })?,
    })))
}

fn is_network(name: &str, bytes: &[u8]) -> bool {
    // The marks are ASCII, so the page needs none of the decoders that the workers have.
    let ascii =
        bytes.iter().take(HEAD_BYTES).filter(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    let head: String = ascii.map(|&byte| char::from(byte)).collect();
    formats::is_network(name, &head)
}
