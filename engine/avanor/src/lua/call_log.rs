//! The record of everything that passed between the scripts and the world.
//!
//! Read one way it replays the world without Lua; read the other, it rebuilds Lua without the world.

use std::{
    borrow::Borrow,
    hash::{Hash as _, Hasher},
    sync::Arc,
};

use foldhash::HashMap;
use watchpost_core::lua::{Call, Reply, Request, Returned, ScriptError};

use super::catch_up::Inherited;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entry {
    Call(Call),
    Request(Request),
    Reply(Reply),
    Return(Returned),
    /// The digest of an edit and its moment. A run that did not make it parts from the call log here.
    Edit(u64),
}

impl Entry {
    /// About how many bytes it takes.
    fn weigh(&self) -> usize {
        /// Hashing passes over every byte of a value, however deep.
        struct ByteCount(usize);
        impl Hasher for ByteCount {
            fn write(&mut self, bytes: &[u8]) {
                self.0 += bytes.len();
            }

            fn finish(&self) -> u64 {
                self.0 as u64
            }
        }
        let mut count = ByteCount(ENTRY_BYTES);
        self.hash(&mut count);
        count.0
    }
}

const CHUNK_LEN: usize = 8192;
/// What an entry takes besides its contents, with a share of whatever it made in the world.
const ENTRY_BYTES: usize = 256;
const MAX_BYTES: usize = 256 << 20;

/// Hooks repeat themselves, so a chunk keeps each different entry once.
#[derive(Clone, Debug, Default)]
struct Chunk {
    distinct: Vec<Arc<Entry>>,
    order: Vec<u16>,
    bytes: usize,
    /// For each call that failed, this has where it returned and where the outermost call began.
    failures: Vec<(usize, usize)>,
}

/// Clones share their full chunks.
#[derive(Clone, Debug, Default)]
pub(crate) struct CallLog {
    chunks: Vec<Arc<Chunk>>,
    /// Where in the last chunk each entry is. Empty until it is needed.
    known: HashMap<Arc<Entry>, u16>,
    bytes: usize,
    pub(crate) inherited: Option<Inherited>,
    /// How many calls are open at its end, and where the outermost of them began.
    open: (usize, usize),
}

impl CallLog {
    pub(crate) fn end(&self) -> usize {
        self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * CHUNK_LEN + last.order.len())
    }

    pub(crate) fn get(&self, position: usize) -> Option<&Arc<Entry>> {
        let chunk = self.chunks.get(position / CHUNK_LEN)?;
        chunk.distinct.get(usize::from(*chunk.order.get(position % CHUNK_LEN)?))
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        (0..self.end()).filter_map(|position| self.get(position))
    }

    pub(crate) fn push(&mut self, entry: impl Borrow<Entry> + Into<Arc<Entry>>) {
        self.push_as(entry, Into::into);
    }

    pub(crate) fn push_copy(&mut self, entry: &Entry) {
        self.push_as(entry, |entry| Arc::new(entry.clone()));
    }

    /// `keep` is called only if the entry is new to the chunk.
    fn push_as<E: Borrow<Entry>>(&mut self, entry: E, keep: impl FnOnce(E) -> Arc<Entry>) {
        if self.end().is_multiple_of(CHUNK_LEN) {
            self.chunks.push(Arc::default());
            self.known.clear();
        }
        let position = self.end();
        let Some(chunk) = self.chunks.last_mut().map(Arc::make_mut) else { return };
        let (depth, start) = &mut self.open;
        match entry.borrow() {
            Entry::Call(_) if *depth == 0 => (*depth, *start) = (1, position),
            Entry::Call(_) => *depth += 1,
            Entry::Return(returned) => {
                *depth = depth.saturating_sub(1);
                chunk.failures.extend(
                    returned
                        .as_ref()
                        .is_err_and(ScriptError::is_a_fault)
                        .then_some((position, *start)),
                );
            }
            _ => {}
        }
        if self.known.is_empty() {
            self.known.extend(chunk.distinct.iter().cloned().zip(0..));
        }
        let mut bytes = size_of::<u16>();
        let index = self.known.get::<Entry>(entry.borrow()).copied().unwrap_or_else(|| {
            let entry = keep(entry);
            let index = u16::try_from(chunk.distinct.len()).expect("a chunk is short");
            bytes += entry.weigh();
            chunk.distinct.push(Arc::clone(&entry));
            self.known.insert(entry, index);
            index
        });
        chunk.order.push(index);
        chunk.bytes += bytes;
        self.bytes += bytes;
    }

    /// Each call has its own limits; this one stops a hook that asks for a little more every turn.
    pub(super) fn check_room(&self) -> Result<(), ScriptError> {
        if self.bytes <= MAX_BYTES {
            return Ok(());
        }
        Err(ScriptError::limit(format!(
            "the record of what the scripts have done is over {} MB; does a hook make things without end?",
            MAX_BYTES >> 20
        )))
    }

    /// The position after the return of the call that begins at `start`.
    pub(crate) fn end_of_call(&self, start: usize) -> Option<usize> {
        let mut open = 0_usize;
        for position in start.. {
            match &**self.get(position)? {
                Entry::Call(_) => open += 1,
                Entry::Return(_) => open = open.checked_sub(1)?,
                _ => {}
            }
            if open == 0 {
                return (position > start).then_some(position + 1);
            }
        }
        None
    }

    /// Counts the failures before `position`, and says where the outermost call of each began.
    pub(crate) fn failures_before(
        &self,
        position: usize,
    ) -> (usize, impl DoubleEndedIterator<Item = usize>) {
        let earlier =
            move |chunk: &'_ Arc<Chunk>| chunk.failures.partition_point(|&(at, _)| at < position);
        let starts = self.chunks.iter().flat_map(move |chunk| &chunk.failures[..earlier(chunk)]);
        (self.chunks.iter().map(earlier).sum(), starts.map(|&(_, start)| start))
    }

    /// The entries before `position`.
    pub(crate) fn cut(&self, position: usize) -> Self {
        let whole = (position / CHUNK_LEN).min(self.chunks.len());
        let mut chunks = self.chunks[..whole].to_vec();
        if let Some(chunk) = self.chunks.get(whole).filter(|_| !position.is_multiple_of(CHUNK_LEN))
        {
            let order: Vec<u16> = chunk.order.iter().copied().take(position % CHUNK_LEN).collect();
            let used = order.iter().max().map_or(0, |&last| usize::from(last) + 1);
            let (distinct, dropped) = chunk.distinct.split_at(used);
            let bytes = chunk.bytes
                - size_of_val(&chunk.order[order.len()..])
                - dropped.iter().map(|entry| entry.weigh()).sum::<usize>();
            let failures =
                chunk.failures.iter().copied().filter(|&(at, _)| at < position).collect();
            chunks.push(Arc::new(Chunk { distinct: distinct.to_vec(), order, bytes, failures }));
        }
        Self {
            bytes: chunks.iter().map(|chunk| chunk.bytes).sum(),
            chunks,
            known: HashMap::default(),
            open: (0, 0),
            inherited: self
                .inherited
                .map(|all| Inherited { entries: all.entries.min(position), ..all }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_keeps_the_past_and_takes_its_own_future() {
        let mut call_log = CallLog::default();
        (0..20_000).for_each(|n| call_log.push(Entry::Edit(n % 7)));
        assert!(call_log.chunks.iter().all(|chunk| chunk.distinct.len() == 7));
        for position in [0, 3, CHUNK_LEN, CHUNK_LEN + 1, 19_999] {
            let mut cut = call_log.cut(position);
            cut.push(Entry::Edit(99));
            assert_eq!(cut.end(), position + 1);
            assert!(cut.entries().take(position).eq(call_log.entries().take(position)));
            assert_eq!(**cut.get(position).unwrap(), Entry::Edit(99));
            assert_ne!(cut.get(position), call_log.get(position));
            cut.push(Entry::Edit(1));
            let mut copy = CallLog::default();
            cut.entries().for_each(|entry| copy.push(entry.clone()));
            assert_eq!(
                cut.bytes, copy.bytes,
                "the limit falls at one place, however it is reached"
            );
        }
    }
}
