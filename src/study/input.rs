//! The user's files, and which study each is for.

use super::error::StudyError;
use crate::grid::formats;
use crate::numeric::shared::Shared;
use crate::run::{Packed, RunError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A file's kind shows within this many bytes.
const HEAD_BYTES: usize = 1 << 15;

pub const CITY_NAME: &str = "the simulated city";

/// What a study reads: the bytes of a file, or data that the workers already have.
#[derive(Serialize, Deserialize)]
pub enum Source<Builtin> {
    Builtin(Builtin),
    File { name: String, bytes: Shared<u8> },
}

/// The one built-in table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct City;

/// Tables, and perhaps crews' findings and a saved model.
pub type TableSource = Vec<Source<City>>;
pub type NetworkSources = Vec<Source<crate::grid::builtin::Builtin>>;

/// A file as links, saved studies and the browser's storage hold it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredFile {
    pub name: String,
    /// `None` for the simulated city.
    pub bytes: Option<Shared<u8>>,
}

/// A file's name and its content.
pub type NamedBytes = (String, Shared<u8>);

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

/// Any number of tables, or of networks to pool.
pub fn sort_out(files: Vec<NamedBytes>) -> Result<Dropped, StudyError> {
    let names: Vec<String> = files.iter().map(|file| file.0.clone()).collect();
    match files.iter().filter(|(name, bytes)| is_network(name, bytes)).count() {
        0 => Ok(Dropped::Table(Arc::new(Files { names, content: Packed::new(&sources(files))? }))),
        networks if networks == names.len() => {
            Ok(Dropped::Networks(Arc::new(Files { names, content: Packed::new(&sources(files))? })))
        }
        _ => Err(StudyError::MixedFiles),
    }
}

fn sources<Builtin>(files: Vec<NamedBytes>) -> Vec<Source<Builtin>> {
    files.into_iter().map(|(name, bytes)| Source::File { name, bytes }).collect()
}

impl<Builtin: Serialize + DeserializeOwned> Files<Vec<Source<Builtin>>> {
    pub fn stored(&self) -> Result<Vec<StoredFile>, RunError> {
        let bytes = self
            .content
            .unpack()?
            .into_iter()
            .map(|source| if let Source::File { bytes, .. } = source { Some(bytes) } else { None });
        Ok(self.names.iter().cloned().zip(bytes).map(|(name, bytes)| StoredFile { name, bytes }).collect())
    }

    /// `builtin` stands for a file that has no bytes.
    pub fn of_stored(files: Vec<StoredFile>, builtin: Option<Builtin>) -> Result<Self, RunError>
    where
        Builtin: Copy,
    {
        let names = files.iter().map(|file| file.name.clone()).collect();
        let source = |StoredFile { name, bytes }| {
            bytes.map(|bytes| Source::File { name, bytes }).or(builtin.map(Source::Builtin))
        };
        Ok(Self {
            names,
            content: Packed::new(
                &files.into_iter().map(source).collect::<Option<_>>().ok_or(RunError::Garbled)?,
            )?,
        })
    }
}

impl Files<TableSource> {
    pub fn city() -> Result<Self, RunError> {
        Ok(Self { names: vec![CITY_NAME.into()], content: Packed::new(&vec![Source::Builtin(City)])? })
    }

    /// A newer file replaces one of the same name.
    pub fn and(&self, newer: &Self) -> Result<Self, RunError> {
        let older = self
            .names
            .iter()
            .cloned()
            .zip(self.content.unpack()?)
            .filter(|(name, _)| !newer.names.contains(name));
        let (names, sources): (Vec<String>, TableSource) =
            older.chain(newer.names.iter().cloned().zip(newer.content.unpack()?)).unzip();
        Ok(Self { names, content: Packed::new(&sources)? })
    }
}

fn is_network(name: &str, bytes: &[u8]) -> bool {
    // The marks are ASCII, so the page needs none of the decoders that the workers have.
    let ascii =
        bytes.iter().take(HEAD_BYTES).filter(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    let head: String = ascii.map(|&byte| char::from(byte)).collect();
    formats::is_network(name, &head)
}
