//! Messages between the page and one worker, in pieces that are each quick to copy.
//!
//! Both ends keep the same list of the buffers that crossed last, so a column that the other end
//! has is only named. The first piece starts with a header, and the new buffers' bytes follow.

use super::{Parcel, RunError, encode};
use crate::numeric::shared::{Buffer, Filling, Shared};
use bytemuck::cast_slice;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;

/// Takes a few milliseconds to copy.
pub const PIECE_BYTES: usize = 1 << 21;

#[derive(Serialize, Deserialize)]
struct Header {
    /// It is short, since a message holds its large values as parcels.
    body: Shared<u8>,
    /// The places of the known buffers that stay known. The new ones follow them in the list.
    kept: Vec<usize>,
    /// In bytes.
    new_sizes: Vec<usize>,
    /// The message's buffers, as places in that list.
    attached: Vec<usize>,
}

/// A message that has begun to arrive.
struct Arrival {
    header: Header,
    filling: Option<Filling>,
}

#[derive(Default)]
pub struct Wire {
    known: Vec<Buffer>,
    arrival: Option<Arrival>,
}

impl Wire {
    /// Both ends forget the buffers that a request does not use.
    pub fn request(&mut self, message: Parcel) -> Result<Pieces, RunError> {
        let (places, buffers) = (self.places(), message.buffers());
        self.send(
            message,
            buffers.iter().filter_map(|buffer| places.get(&Arc::as_ptr(buffer)).copied()).collect(),
        )
    }

    pub fn reply(&mut self, message: Parcel) -> Result<Pieces, RunError> {
        self.send(message, (0..self.known.len()).collect())
    }

    /// By address, which a buffer keeps for as long as it is known.
    fn places(&self) -> HashMap<*const Vec<u64>, usize> {
        self.known.iter().map(Arc::as_ptr).zip(0..).collect()
    }

    fn keep(&mut self, places: &[usize]) -> Result<(), RunError> {
        self.known = self.at(places)?;
        Ok(())
    }

    fn at(&self, places: &[usize]) -> Result<Vec<Buffer>, RunError> {
        places.iter().map(|&place| self.known.get(place).cloned().ok_or(RunError::Garbled)).collect()
    }

    fn send(&mut self, message: Parcel, kept: Vec<usize>) -> Result<Pieces, RunError> {
        self.keep(&kept)?;
        let mut places = self.places();
        let place = |buffer: Buffer| {
            *places.entry(Arc::as_ptr(&buffer)).or_insert_with(|| {
                self.known.push(buffer);
                self.known.len() - 1
            })
        };
        let attached = message.buffers().into_iter().map(place).collect();
        let new = &self.known[kept.len()..];
        let new_sizes = new.iter().map(|buffer| size_of_val(&buffer[..])).collect();
        let header = encode(&Header { body: message.body, kept, new_sizes, attached })?;
        Ok(Pieces { header: Some(header), left: new.iter().rev().cloned().collect(), sent: 0 })
    }

    /// Gives the message with its last piece.
    pub fn receive(&mut self, mut piece: &[u8]) -> Result<Option<Parcel>, RunError> {
        let Arrival { header, mut filling } = match self.arrival.take() {
            Some(arrival) => arrival,
            None => {
                let header: Header;
                (header, piece) = postcard::take_from_bytes(piece).map_err(|_| RunError::Garbled)?;
                self.keep(&header.kept)?;
                Arrival { header, filling: None }
            }
        };
        while let Some(&size) = header.new_sizes.get(self.known.len() - header.kept.len()) {
            let mut buffer = filling.take().unwrap_or_else(|| Filling::with_capacity(size));
            let own;
            (own, piece) = piece.split_at(piece.len().min(size - buffer.filled()));
            buffer.add(own);
            if buffer.filled() < size {
                self.arrival = Some(Arrival { header, filling: Some(buffer) });
                return Ok(None);
            }
            self.known.push(buffer.finish::<u8>().buffer().clone());
        }
        let attached = self.at(&header.attached)?.into_iter().map(Shared::whole).collect();
        Ok(Some(Parcel { body: header.body, attached }))
    }
}

pub struct Pieces {
    header: Option<Vec<u8>>,
    /// The next one last.
    left: Vec<Buffer>,
    /// How many bytes of the next one have gone.
    sent: usize,
}

impl Pieces {
    pub fn is_done(&self) -> bool {
        self.header.is_none() && self.left.is_empty()
    }
}

impl Iterator for Pieces {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let mut piece = (!self.is_done()).then(|| self.header.take().unwrap_or_default())?;
        while let Some(buffer) = self.left.last() {
            let rest = &cast_slice(buffer)[self.sent..];
            let room = PIECE_BYTES.saturating_sub(piece.len());
            piece.extend_from_slice(&rest[..rest.len().min(room)]);
            if rest.len() > room {
                self.sent += room;
                break;
            }
            self.left.pop();
            self.sent = 0;
        }
        Some(piece)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns what arrives, and how many bytes crossed.
    fn cross(mut pieces: Pieces, to: &mut Wire) -> (Vec<Shared<u8>>, usize) {
        let mut bytes = 0;
        loop {
            let piece = pieces.next().unwrap();
            bytes += piece.len();
            assert!(piece.len() <= PIECE_BYTES);
            let message = to.receive(&piece).unwrap();
            assert_eq!(message.is_some(), pieces.is_done());
            if let Some(message) = message {
                return (message.open().unwrap(), bytes);
            }
        }
    }

    fn column(bytes: usize) -> Shared<u8> {
        (0..bytes).map(|place| (place % 251) as u8).collect()
    }

    #[test]
    fn columns_arrive_whole_wherever_a_piece_ends() {
        for first in (PIECE_BYTES - 48..=PIECE_BYTES).step_by(8).chain([3]) {
            for padding in 0..8 {
                let mut sent = vec![column(first), column(0), column(2 * PIECE_BYTES + 1)];
                sent.extend(vec![column(0); padding]);
                let pieces = Wire::default().request(Parcel::new(&sent).unwrap()).unwrap();
                assert_eq!(cross(pieces, &mut Wire::default()).0, sent);
            }
        }
    }

    #[test]
    fn a_column_crosses_once_until_a_request_does_without_it() {
        let (mut page, mut worker, large) = (Wire::default(), Wire::default(), column(10_000));
        let ask = |page: &mut Wire, worker: &mut Wire, sent: &[&Shared<u8>]| {
            cross(page.request(Parcel::new(sent).unwrap()).unwrap(), worker)
        };
        let (arrived, bytes) = ask(&mut page, &mut worker, &[&large, &large]);
        assert_eq!(bytes / 10_000, 1);
        let reply = worker.reply(Parcel::new(&vec![arrived[0].clone(), column(20_000)]).unwrap()).unwrap();
        let (back, bytes) = cross(reply, &mut page);
        assert!(bytes / 10_000 == 2 && Arc::ptr_eq(back[0].buffer(), large.buffer()));
        assert_eq!(ask(&mut page, &mut worker, &[&back[1]]).1 / 10_000, 0);
        assert_eq!(ask(&mut page, &mut worker, &[&large]).1 / 10_000, 1);
    }
}
