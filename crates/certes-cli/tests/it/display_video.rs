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
    match ffmpeg.args(["-r", rates[1], "-c:v", "mjpeg", "-q:v", "2"]).arg(video).status() {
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
