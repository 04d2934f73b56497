//! Ctrl-C.
//!
//! The first press cancels the running search, which then prints what it has proved. A second press,
//! or one that comes while the program is only waiting for input, leaves at once.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use certes::Cancel;

use super::destination;

/// The status that shells give a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// The work that a press would stop gracefully, if any has begun.
static CANCEL: Mutex<Option<Cancel>> = Mutex::new(None);
static WAITING: AtomicBool = AtomicBool::new(false);

/// Fails only where signals cannot be caught, and Ctrl-C then keeps its usual meaning.
static HANDLER: LazyLock<bool> = LazyLock::new(|| ctrlc::set_handler(on_press).is_ok());

fn current() -> MutexGuard<'static, Option<Cancel>> {
    CANCEL.lock().unwrap_or_else(PoisonError::into_inner)
}

fn on_press() {
    match &*current() {
        Some(cancel) if !cancel.is_cancelled() && !WAITING.load(SeqCst) => cancel.cancel(),
        _ => destination::leave(INTERRUPTED),
    }
}

/// Takes over Ctrl-C, so that leaving removes temporary files.
pub(super) fn listen() {
    LazyLock::force(&HANDLER);
}

/// The switch that the next press throws.
pub(super) fn cancel() -> Cancel {
    listen();
    current().get_or_insert_default().clone()
}

/// Whether a press has cancelled the work.
pub(super) fn happened() -> bool {
    current().as_ref().is_some_and(Cancel::is_cancelled)
}

/// Forgets earlier presses, so that a conversation can go on after one stopped a search.
pub(super) fn forget() {
    *current() = None;
}

/// Runs `wait`, during which there is no work for a press to save.
pub(super) fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    WAITING.store(true, SeqCst);
    let result = wait();
    WAITING.store(false, SeqCst);
    result
}
