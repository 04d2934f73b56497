//! The decisions that requests make for every front.

#![cfg(feature = "default")]

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use certes::request::{Diagnosed, DisplayDiagnose, File, Operation, PlanSolve, Request};
use certes::{Budget, Cancel, ErrorKind, Outcome};

#[test]
fn a_recording_that_is_cut_short_is_never_called_solved() {
    let folder = certes_testkit::root().join("examples/display/clock-frames");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    // Diagnoses the frames, cancelling at the load numbered `last`. Gives the number of loads too.
    let diagnose = |last: usize| {
        let (cancel, loads) = (Cancel::new(), Arc::new(AtomicUsize::new(0)));
        let frame = |path: &std::path::PathBuf| {
            let (path, cancel, loads) = (path.clone(), cancel.clone(), loads.clone());
            File::deferred("frame", move || {
                if loads.fetch_add(1, SeqCst) == last {
                    cancel.cancel();
                }
                Ok(std::fs::read(&path)?)
            })
        };
        let mut request = DisplayDiagnose::default();
        request.pictures = paths.iter().map(frame).collect();
        match request.run(&Budget::new().threads(1).cancelled_by(&cancel)).unwrap() {
            Diagnosed::Done { diagnosis, recording, .. } => {
                (diagnosis.outcome, recording.unwrap().outcome, loads.load(SeqCst))
            }
            unread => panic!("{:?}", unread.recording().unwrap().reason),
        }
    };
    let (outcome, _, loads) = diagnose(usize::MAX);
    assert_eq!(outcome, Outcome::Solved);
    let (outcome, recording, _) = diagnose(loads - 3);
    assert_eq!((outcome, recording), (Outcome::Unfinished, Outcome::Unfinished));
}

#[test]
fn a_table_in_windows_1251_opens() {
    let text = "неисправность,лампа,предохранитель\nнет,горит,цел\nобрыв,не горит,цел\n";
    let mut request = PlanSolve::default();
    request.file = Some(File::new("t.csv", encoding_rs::WINDOWS_1251.encode(text).0));
    assert_eq!(request.run(&Budget::new()).unwrap().next.unwrap().test, "лампа");
}

#[test]
fn every_operation_refuses_a_field_that_it_lacks() {
    let budget = Budget::new();
    for operation in Operation::ALL {
        let error = operation.call(br#"{"colour": 1}"#, &budget).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Malformed, "{}", operation.name());
        assert!(error.message().contains("`colour`"), "{}: {error}", operation.name());
    }
}
