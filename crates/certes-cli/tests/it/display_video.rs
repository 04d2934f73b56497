//! `certes display` on video, which the tests make and the program reads with `ffmpeg`.

use std::path::Path;
use std::process::Command;

use crate::program::{certes, command};

/// Makes a video of the numbered JPEG files in `folder`, with `rates` as the pictures and then the frames
/// in a second. `None` if there is no `ffmpeg`, which CI has.
fn film(folder: &str, rates: [&str; 2], video: &Path) -> Option<String> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-framerate", rates[0], "-i"]);
    ffmpeg.arg(certes_testkit::root().join(folder).join("%d.jpg"));
    match ffmpeg
        .args(["-vf", &format!("fps={}", rates[1]), "-c:v", "mjpeg", "-q:v", "2"])
        .arg(video)
        .status()
    {
        Ok(status) => assert!(status.success()),
        Err(_) if std::env::var_os("CI").is_none() => {
            eprintln!("skipped: there is no ffmpeg");
            return None;
        }
        Err(error) => panic!("ffmpeg: {error}"),
    }
    Some(video.to_str().unwrap().into())
}

#[test]
fn a_video_is_diagnosed_like_its_frames() {
    let (folder, frames) = (tempfile::tempdir().unwrap(), "examples/display/clock-frames");
    let expected = certes(&["display", "diagnose", frames], "").stdout;
    for (name, rates) in
        [("a: b.mkv", ["3", "30000/1001"]), ("lapse", ["25", "25"]), ("c.avi", ["1/60", "1/20"])]
    {
        let Some(video) = film(frames, rates, &folder.path().join(name).with_extension("avi"))
        else {
            return;
        };
        let renamed = folder.path().join(name);
        std::fs::rename(video, &renamed).unwrap();
        let ran = certes(&["display", "diagnose", renamed.to_str().unwrap()], "");
        assert_eq!((ran.status, &ran.stdout), (0, &expected), "{name}: {}", ran.stderr);
    }
}

#[test]
fn a_damaged_video_and_a_missing_ffmpeg_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cut.mp4");
    std::fs::write(&path, b"\0\0\0\x18ftypisom\0\0\0\0").unwrap();
    let arguments = ["display", "diagnose", path.to_str().unwrap()];
    let ran = certes(&arguments, "");
    assert!(ran.status == 2 && ran.stderr.contains("`ffmpeg`"), "{ran:?}");
    let without = command(&arguments).env("PATH", folder.path()).output().unwrap();
    assert_eq!(without.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&without.stderr).contains("apt install ffmpeg"));
}

const SCALE: &str = "examples/display/scale-frames";
const WEIGHTS: [&str; 6] = ["0.0", "8.5", "39.4", "72.9", "72.6", "72.6"];

#[test]
fn a_video_is_logged_from_time_zero() {
    let folder = tempfile::tempdir().unwrap();
    let Some(video) = film(SCALE, ["2", "24000/1001"], &folder.path().join("scale.mkv")) else {
        return;
    };
    let (csv, chart) = (folder.path().join("weights.csv"), folder.path().join("weights.svg"));
    let files = ["-o", csv.to_str().unwrap(), "--chart", chart.to_str().unwrap()];
    let ran = certes(&[&["display", "log", &video, "--every", "0.5"][..], &files].concat(), "");
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    let rows =
        (0..).zip(WEIGHTS).map(|(n, text)| format!("{},{},{text}\n", 12 * n, f64::from(n) / 2.0));
    assert_eq!(
        std::fs::read_to_string(csv).unwrap(),
        format!("frame,time,text\n{}", rows.collect::<String>())
    );
    assert!(std::fs::read_to_string(chart).unwrap().contains("6 of 6 samples"));
    assert_eq!(certes(&["display", "log", &video, "--json"], "").json_lines().len(), 72);
}

#[test]
fn a_recording_without_a_display_is_not_found() {
    let ran = certes(&["display", "log", "examples/barcode/labels.jpg"], "");
    assert_eq!((ran.status, ran.stdout.as_str()), (1, "frame,time,text\n0,0,\n"));
    assert!(ran.stderr.contains("no sample was read"));
}

/// A stand-in for `ffmpeg` turns the camera into an endless video.
#[cfg(target_os = "linux")]
#[test]
fn a_log_of_a_camera_keeps_its_rows_however_it_ends() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let Some(video) = film(SCALE, ["2", "2"], &folder.path().join("scale.avi")) else { return };
    let (script, csv) = (folder.path().join("ffmpeg"), folder.path().join("log.csv"));
    let path = std::env::var("PATH").unwrap();
    let body = format!(
        "#!/bin/bash\nPATH='{path}'\nall=\"$*\"\nexec ffmpeg ${{all/-f v4l2 -i \\/dev\\/video3/-stream_loop -1 -i {video}}}\n"
    );
    std::fs::write(&script, body).unwrap();
    std::fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();
    for (signal, status) in [("-INT", Some(3)), ("-KILL", None)] {
        let mut log = command(&["display", "log", "--camera", "3", "-o", csv.to_str().unwrap()]);
        let mut child = log.env("PATH", folder.path()).spawn().unwrap();
        let rows = || std::fs::read_to_string(&csv).unwrap_or_default();
        while rows().lines().count() < 8 {
            assert!(child.try_wait().unwrap().is_none(), "{:?}", child.wait_with_output());
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), status);
        assert!(
            rows().starts_with("frame,time,text\n0,0,0.0\n1,0.5,8.5\n") && rows().ends_with('\n')
        );
        std::fs::remove_file(&csv).unwrap();
    }
}
