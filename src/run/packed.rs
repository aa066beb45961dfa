//! Values in the form in which they cross between the page and its workers.

use super::RunError;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::marker::PhantomData;
use std::sync::Arc;

pub fn encode<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>, RunError> {
    postcard::to_stdvec(value).map_err(|_| RunError::Garbled)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, RunError> {
    postcard::from_bytes(bytes).map_err(|_| RunError::Garbled)
}

/// An encoded `T`. The page can pass one from a worker to the others without decoding it, and
/// clones share their bytes, which is how a pool knows what a worker already holds.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Packed<T> {
    bytes: Arc<ByteBuf>,
    value: PhantomData<fn() -> T>,
}

impl<T: Serialize> Packed<T> {
    pub fn new(value: &T) -> Result<Self, RunError> {
        Ok(Self { bytes: Arc::new(encode(value)?.into()), value: PhantomData })
    }

    pub fn unpack(&self) -> Result<T, RunError>
    where
        T: DeserializeOwned,
    {
        decode(&self.bytes)
    }

    pub fn bytes(&self) -> &Arc<ByteBuf> {
        &self.bytes
    }
}

impl<T> std::fmt::Debug for Packed<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} bytes", self.bytes.len())
    }
}

impl<T> Clone for Packed<T> {
    fn clone(&self) -> Self {
        Self { bytes: Arc::clone(&self.bytes), value: PhantomData }
    }
}
