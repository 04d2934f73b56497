use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use certes_core::parallel::for_each_in_order;

#[test]
fn results_come_in_order_at_any_thread_count() {
    let items: Vec<u32> = (0..500).collect();
    for threads in [0, 1, 2, 7] {
        let mut seen = Vec::new();
        let deliver = |&item: &u32, square| {
            seen.push((item, square));
            Ok::<(), ()>(())
        };
        for_each_in_order(&items, threads, |n| n * n, deliver).unwrap();
        assert!(seen.into_iter().eq(items.iter().map(|&n| (n, n * n))));
    }
}

#[test]
fn an_error_leaves_the_rest_unstarted() {
    let items: Vec<u32> = (0..10_000).collect();
    let started = AtomicUsize::new(0);
    let work = |_: &u32| started.fetch_add(1, Relaxed);
    let result = for_each_in_order(&items, 3, work, |&n, _| if n == 5 { Err(n) } else { Ok(()) });
    assert_eq!(result, Err(5));
    assert!(started.into_inner() < 100);
}
