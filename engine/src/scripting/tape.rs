//! The record of everything that passed between the scripts and the world.
//!
//! Read one way it replays the world without Lua; read the other, it rebuilds Lua without the world.

use std::{collections::HashMap, sync::Arc};

use super::{Call, Outcome, Reply, Request};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    Call(Call),
    Request(Request),
    Reply(Reply),
    Return(Outcome),
    /// The digest of an edit and its moment. A run that did not make it parts from the tape here.
    Edit(u64),
}

const CHUNK_LEN: usize = 8192;

/// Hooks repeat themselves, so a chunk keeps each different entry once.
#[derive(Clone, Debug, Default)]
struct Chunk {
    distinct: Vec<Arc<Entry>>,
    order: Vec<u16>,
}

/// Clones share their full chunks.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    chunks: Vec<Arc<Chunk>>,
    /// Where in the last chunk each entry is. It may be incomplete, which only costs room.
    known: HashMap<Arc<Entry>, u16>,
}

impl Tape {
    pub fn end(&self) -> usize {
        self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * CHUNK_LEN + last.order.len())
    }

    pub fn get(&self, position: usize) -> Option<&Arc<Entry>> {
        let chunk = self.chunks.get(position / CHUNK_LEN)?;
        chunk.distinct.get(usize::from(*chunk.order.get(position % CHUNK_LEN)?))
    }

    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        (0..self.end()).filter_map(|position| self.get(position))
    }

    pub fn push(&mut self, entry: impl Into<Arc<Entry>>) {
        if self.end().is_multiple_of(CHUNK_LEN) {
            self.chunks.push(Arc::default());
            self.known.clear();
        }
        let Some(chunk) = self.chunks.last_mut().map(Arc::make_mut) else { return };
        let index = *self.known.entry(entry.into()).or_insert_with_key(|entry| {
            chunk.distinct.push(entry.clone());
            u16::try_from(chunk.distinct.len() - 1).expect("a chunk is short")
        });
        chunk.order.push(index);
    }

    /// The entries before `position`.
    pub fn cut(&self, position: usize) -> Self {
        let whole = (position / CHUNK_LEN).min(self.chunks.len());
        let mut cut = Self { chunks: self.chunks[..whole].to_vec(), known: HashMap::new() };
        if let Some(chunk) = self.chunks.get(whole).filter(|_| !position.is_multiple_of(CHUNK_LEN))
        {
            let order: Vec<u16> = chunk.order.iter().copied().take(position % CHUNK_LEN).collect();
            let used = order.iter().max().map_or(0, |&last| usize::from(last) + 1);
            cut.chunks.push(Arc::new(Chunk { distinct: chunk.distinct[..used].to_vec(), order }));
        }
        cut
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_keeps_the_past_and_takes_its_own_future() {
        let mut tape = Tape::default();
        (0..20_000).for_each(|n| tape.push(Entry::Edit(n % 7)));
        assert!(tape.chunks.iter().all(|chunk| chunk.distinct.len() == 7));
        for position in [0, 3, CHUNK_LEN, CHUNK_LEN + 1, 19_999] {
            let mut cut = tape.cut(position);
            cut.push(Entry::Edit(99));
            assert_eq!(cut.end(), position + 1);
            assert!(cut.entries().take(position).eq(tape.entries().take(position)));
            assert_eq!(**cut.get(position).unwrap(), Entry::Edit(99));
            assert_ne!(cut.get(position), tape.get(position));
        }
    }
}
