//! Independent jobs on several threads, with their results delivered in order.

use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, PoisonError};

/// Results that may wait per thread for a slow predecessor. This bounds memory, whatever the count.
const WAITING_PER_THREAD: usize = 8;

/// Calls `work` for each item on up to `threads` threads, and `deliver` on this thread, in order.
///
/// The first error from `deliver` is returned, and items not yet queued are never started.
pub fn for_each_in_order<I: Sync, T: Send, E>(
    items: &[I],
    threads: usize,
    work: impl Fn(&I) -> T + Sync,
    mut deliver: impl FnMut(&I, T) -> Result<(), E>,
) -> Result<(), E> {
    let threads = threads.min(items.len());
    if threads <= 1 {
        return items.iter().try_for_each(|item| deliver(item, work(item)));
    }
    // A worker takes an item and queues a slot for its result under one lock, so slots are in order.
    let (queue, slots) = sync_channel(threads * WAITING_PER_THREAD);
    let source = Mutex::new((items.iter(), queue));
    let take = || {
        let mut source = source.lock().unwrap_or_else(PoisonError::into_inner);
        let item = source.0.next()?;
        let (fill, slot) = sync_channel(1);
        source.1.send(slot).ok().map(|()| (item, fill))
    };
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some((item, fill)) = take() {
                    // A slot is dropped only after an error, when its result is not wanted.
                    let _ = fill.send(work(item));
                }
            });
        }
        // An empty slot means that a worker panicked, and the scope passes that on.
        items
            .iter()
            .zip(slots)
            .map_while(|(item, slot)| Some((item, slot.recv().ok()?)))
            .try_for_each(|(item, result)| deliver(item, result))
    })
}
