//! Labels in a column, with consecutive serial numbers.

use certes_barcode::{EncodeOptions, Symbology, encode};
use fastrand::Rng;

use crate::camera::{Blur, Plane, Pose, Sensor, Shot, between};

/// A picture of a stack of labels, and the truth about it.
#[derive(Clone, Debug)]
pub struct Stack {
    /// The picture file.
    pub shot: Shot,
    /// Every character of each label, from the top down.
    pub encoded: Vec<String>,
    /// How it was made.
    pub recipe: String,
}

/// From 3 to `most` labels, touching or apart, with or without captions: as artwork, or scanned askew.
pub fn stack(seed: u64, most: usize) -> Stack {
    use Symbology::{Codabar, Code11, Code39, Code93, Code128, Ean13, Itf, Msi};
    let rng = &mut Rng::with_seed(seed << 8 | 0xfe);
    let symbology = [Code39, Code39, Code128, Code128, Code11, Itf, Msi, Codabar, Ean13, Code93]
        [rng.usize(..10)];
    let (count, first) = (rng.usize(3..=most), rng.u64(10_000_000..99_000_000));
    let (height, caption, is_scan) = (rng.u32(12..=45), rng.bool(), rng.bool());
    let prefix = if symbology == Ean13 { "4006" } else { "" };
    let options =
        EncodeOptions::new().symbology(symbology).module(1).height(height).caption(caption);
    let label = |number| encode(&format!("{prefix}{number}"), &options).expect("digits");
    let labels: Vec<_> = (first..).take(count).map(label).collect();
    let pictures: Vec<_> =
        labels.iter().map(|it| it.to_picture().expect("a small label")).collect();

    // A label has three blank modules above it and three below, of which any number may be left.
    let gap = [0, 1, 2, 4, 6, 6, 12][rng.usize(..7)];
    let pitch = pictures[0].grey().height() - 6 + gap;
    let width = pictures.iter().map(|picture| picture.grey().width()).max().unwrap_or(0);
    let half = [width as f32 / 2.0, (pitch * count) as f32 / 2.0];
    let (scale, angle) = match is_scan {
        true => (between(rng, 1.8, 3.2), between(rng, -0.06, 0.06)),
        false => (f32::from(rng.u8(2..=3)), 0.0),
    };
    let reach = [half[0] + angle.abs() * half[1], half[1] + angle.abs() * half[0]]
        .map(|it| (it.ceil() + 6.0) * scale);
    let pose = Pose {
        centre: [0, 1].map(|axis| reach[axis].round() + (half[axis] * scale).fract()),
        scale,
        angle,
        tilt: [0.0; 2],
    };
    let (paper, ink) = if is_scan { (0.9, 0.08) } else { (1.0, 0.0) };
    let mut plane = Plane::new(2 * reach[0] as usize, 2 * reach[1] as usize, paper);
    let to_sheet = pose.to_object();
    let outline = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
        .map(|[u, v]| pose.to_picture([u * half[0], v * half[1]]));
    plane.paint(&outline, 1 + usize::from(is_scan), |x, y| {
        let [u, v] = to_sheet(x, y);
        let [u, v] = [u + half[0], v + half[1]].map(|it| (it >= 0.0).then_some(it as usize));
        let (grey, row) = (pictures.get(v? / pitch)?.grey(), v? % pitch + 3);
        (row < grey.height() && *grey.row(row).get(u?)? == 0).then_some(ink)
    });
    plane.blur(Blur::Gaussian, if is_scan { between(rng, 0.15, 0.4) * scale } else { 0.0 });
    let sensor =
        Sensor { gamma: 1.0, noise: if is_scan { 2.0 } else { 0.0 }, jpeg: is_scan.then_some(85) };
    Stack {
        shot: plane.expose(sensor, rng),
        encoded: labels.into_iter().map(|label| label.message.encoded).collect(),
        recipe: format!(
            "seed {seed}: {count} of {symbology}, {height} high, gap {gap}, caption {caption}, scale {scale:.1}, angle {angle:.2}"
        ),
    }
}
