//! Values in the form in which they cross between the page and its workers.

use super::RunError;
use crate::numeric::shared::{Buffer, Shared, attaching};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;

pub fn encode<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>, RunError> {
    postcard::to_stdvec(value).map_err(|_| RunError::Garbled)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, RunError> {
    postcard::from_bytes(bytes).map_err(|_| RunError::Garbled)
}

/// An encoded value of any type, and the buffers of its shared columns.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parcel {
    /// Clones share it, which is how a worker knows the input that it has already decoded.
    pub body: Shared<u8>,
    pub attached: Vec<Shared<u64>>,
}

impl Parcel {
    pub fn new<T: Serialize + ?Sized>(value: &T) -> Result<Self, RunError> {
        let (body, buffers) = attaching(Vec::new(), || encode(value));
        Ok(Self { body: body?.into(), attached: buffers.into_iter().map(Shared::whole).collect() })
    }

    pub fn open<T: DeserializeOwned>(&self) -> Result<T, RunError> {
        attaching(self.buffers(), || decode(&self.body)).0
    }

    pub fn buffers(&self) -> Vec<Buffer> {
        self.attached.iter().map(|column| column.buffer().clone()).collect()
    }
}

/// An encoded `T`. The page can pass one from a worker to the others without decoding it.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Packed<T> {
    pub parcel: Parcel,
    value: PhantomData<fn() -> T>,
}

impl<T: Serialize> Packed<T> {
    pub fn new(value: &T) -> Result<Self, RunError> {
        Ok(Self { parcel: Parcel::new(value)?, value: PhantomData })
    }

    /// From the body of one that has no shared column.
    pub fn of_body(body: Shared<u8>) -> Self {
        Self { parcel: Parcel { body, attached: Vec::new() }, value: PhantomData }
    }

    pub fn unpack(&self) -> Result<T, RunError>
    where
        T: DeserializeOwned,
    {
        self.parcel.open()
    }
}

impl<T> std::fmt::Debug for Packed<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.parcel.fmt(out)
    }
}

impl<T> Clone for Packed<T> {
    fn clone(&self) -> Self {
        Self { parcel: self.parcel.clone(), value: PhantomData }
    }
}
