//! The decisions that requests make for every front.

#![cfg(feature = "default")]

use certes::request::{Diagnosed, DisplayDiagnose, File, Operation, PlanSolve, Request};
use certes::{Budget, Cancel, ErrorKind, Outcome};

#[test]
fn a_recording_that_is_cut_short_is_never_called_solved() {
    let folder = certes_testkit::root().join("examples/display/clock-frames");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    let mut request = DisplayDiagnose::default();
    request.pictures = paths.iter().map(|it| File::new("", std::fs::read(it).unwrap())).collect();
    let cancelling_at = |frame: u64| {
        let cancel = Cancel::new();
        let budget = Budget::new().cancelled_by(&cancel).on_progress(move |progress| {
            if progress.done == frame {
                cancel.cancel();
            }
        });
        let Ok(Diagnosed::Done { diagnosis, recording, .. }) = request.run(&budget) else {
            panic!("no diagnosis")
        };
        (diagnosis.outcome, recording.unwrap().log().unwrap().len())
    };
    assert_eq!(cancelling_at(u64::MAX), (Outcome::Solved, 12));
    assert_eq!(cancelling_at(9), (Outcome::Unfinished, 10));
}

#[test]
fn a_table_in_windows_1251_opens() {
    let text = "неисправность,лампа,предохранитель\nнет,горит,цел\nобрыв,не горит,цел\n";
    let mut request = PlanSolve::default();
    request.table.file = Some(File::new("t.csv", encoding_rs::WINDOWS_1251.encode(text).0));
    assert_eq!(request.run(&Budget::new()).unwrap().next.unwrap().test, "лампа");
}

#[test]
fn every_operation_refuses_a_field_that_it_lacks() {
    let budget = Budget::new();
    for operation in Operation::ALL {
        let error = operation.call(br#"{"colour": 1}"#, &[], &budget).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Malformed, "{}", operation.name());
        assert!(error.message().contains("`colour`"), "{}: {error}", operation.name());
    }
}
