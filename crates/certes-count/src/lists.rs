//! Many short lists of indices in one allocation.

use std::ops::Index;

/// A list of lists, stored end to end.
#[derive(Clone, Debug)]
pub(crate) struct Lists {
    /// List `i` is `entries[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Lists {
    pub(crate) fn with_capacity(lists: usize, entries: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, entries: Vec::with_capacity(entries) }
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Adds a list and returns its length.
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = u32>) -> usize {
        let before = self.entries.len();
        list.into_iter().for_each(|entry| self.entries.push(entry));
        self.starts.push(self.entries.len() as u32);
        self.entries.len() - before
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> + ExactSizeIterator {
        self.starts.windows(2).map(|ends| &self.entries[ends[0] as usize..ends[1] as usize])
    }

    /// For each number below `len`, the lists that hold it, in ascending order.
    pub(crate) fn transposed(&self, len: usize) -> Self {
        let mut starts = vec![0; len + 1];
        for &entry in &self.entries {
            starts[entry as usize] += 1;
        }
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut entries = vec![0; self.entries.len()];
        for (index, list) in self.iter().enumerate().rev() {
            for &entry in list {
                let start = &mut starts[entry as usize];
                *start -= 1;
                entries[*start as usize] = index as u32;
            }
        }
        Self { starts, entries }
    }
}

impl Index<usize> for Lists {
    type Output = [u32];

    fn index(&self, list: usize) -> &[u32] {
        &self.entries[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
