//! A long column of plain values, which is never copied by a clone or by an encoding.
//!
//! Inside [`attaching`], it is encoded as its place in a list of buffers, and those travel beside the
//! encoded bytes. So the page opens a result of a million rows at once, and holds each column once.
//! Elsewhere, as in a stored file, it is encoded as its bytes.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

/// In words, which suit the alignment of every value here.
pub type Buffer = Arc<Vec<u64>>;
const WORD_BYTES: usize = size_of::<u64>();

thread_local! {
    static ATTACHED: RefCell<Option<Vec<Buffer>>> = const { RefCell::new(None) };
}

/// Runs an encoding, which adds to `buffers`, or a decoding, which draws on them.
pub fn attaching<T>(buffers: Vec<Buffer>, work: impl FnOnce() -> T) -> (T, Vec<Buffer>) {
    let outer = ATTACHED.replace(Some(buffers));
    (work(), ATTACHED.replace(outer).unwrap_or_default())
}

#[derive(Clone)]
pub struct Shared<T> {
    buffer: Buffer,
    bytes: usize,
    value: PhantomData<T>,
}

impl<T> Shared<T> {
    pub fn whole(buffer: Buffer) -> Self {
        Self { bytes: buffer.len() * WORD_BYTES, buffer, value: PhantomData }
    }

    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }
}

impl<T: Pod> Deref for Shared<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        cast_slice(&cast_slice::<_, u8>(&self.buffer)[..self.bytes])
    }
}

impl<'a, T: Pod> IntoIterator for &'a Shared<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Collects a column's bytes, a part at a time.
#[derive(Default)]
pub struct Filling {
    words: Vec<u64>,
    bytes: usize,
}

impl Filling {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { words: Vec::with_capacity(bytes.div_ceil(WORD_BYTES)), bytes: 0 }
    }

    pub fn filled(&self) -> usize {
        self.bytes
    }

    pub fn add(&mut self, part: &[u8]) {
        let end = self.bytes + part.len();
        self.words.resize(end.div_ceil(WORD_BYTES), 0);
        cast_slice_mut(&mut self.words)[self.bytes..end].copy_from_slice(part);
        self.bytes = end;
    }

    pub fn finish<T>(self) -> Shared<T> {
        Shared { buffer: Arc::new(self.words), bytes: self.bytes, value: PhantomData }
    }
}

impl<T: Pod> From<&[T]> for Shared<T> {
    fn from(values: &[T]) -> Self {
        let mut filling = Filling::with_capacity(size_of_val(values));
        filling.add(cast_slice(values));
        filling.finish()
    }
}

impl<T: Pod> From<Vec<T>> for Shared<T> {
    fn from(values: Vec<T>) -> Self {
        values[..].into()
    }
}

impl<T: Pod> FromIterator<T> for Shared<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Vec::from_iter(values).into()
    }
}

impl<T> Default for Shared<T> {
    fn default() -> Self {
        Filling::default().finish()
    }
}

impl<T: Pod + PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T> std::fmt::Debug for Shared<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} bytes", self.bytes)
    }
}

impl<T: Pod> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let attach = |buffers: &mut Vec<Buffer>| {
            buffers.push(Arc::clone(&self.buffer));
            buffers.len() - 1
        };
        match ATTACHED.with_borrow_mut(|buffers| buffers.as_mut().map(attach)) {
            Some(place) => (place, self.bytes).serialize(serializer),
            None => serializer.serialize_bytes(cast_slice(self)),
        }
    }
}

impl<'de, T: Pod> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (buffer, bytes) = if ATTACHED.with_borrow(Option::is_some) {
            let (place, bytes) = <(usize, usize)>::deserialize(deserializer)?;
            (ATTACHED.with_borrow(|buffers| buffers.as_ref()?.get(place).cloned()), bytes)
        } else {
            let Shared { buffer, bytes, .. } = Shared::from(ByteBuf::deserialize(deserializer)?.into_vec());
            (Some(buffer), bytes)
        };
        let fits = |buffer: &Buffer| bytes <= buffer.len() * WORD_BYTES && bytes % size_of::<T>() == 0;
        Ok(Self {
            buffer: buffer.filter(fits).ok_or_else(|| Error::custom("a column is missing"))?,
            bytes,
            value: PhantomData,
        })
    }
}
