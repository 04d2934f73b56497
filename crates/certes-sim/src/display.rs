//! Pictures of seven-segment displays, with the truth about them.
//!
//! A display is described by rows of bits, as `certes display diagnose` reads them: groups of 7
//! are digits (`a` to `g`), of 8 digits with a decimal point, and of 2 colons. The seed chooses
//! the font, the glass, the viewpoint and the light, which then stay fixed for a whole recording
//! but for shake, exposure and noise.

use fastrand::Rng;

use crate::camera::{Blur, Plane, Pose, Sensor, Shot, between};

/// Segments `a` to `g` of each digit.
const FONT: [&str; 10] = [
    "1111110", "0110000", "1101101", "1111001", "0110011", "1011011", "1011111", "1110000",
    "1111111", "1111011",
];

/// How badly the pictures are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Square on, sharp and evenly lit.
    Easy,
    /// A little askew, with uneven light, ghost segments and noise.
    Medium,
    /// Tilted and in perspective, blurred, shaken, noisy and under glare.
    Hard,
}

impl Level {
    /// The levels with their names.
    pub const ALL: [(Self, &str); 3] =
        [(Self::Easy, "easy"), (Self::Medium, "medium"), (Self::Hard, "hard")];

    /// The strength of every nuisance, as a share of its worst.
    fn severity(self) -> f32 {
        match self {
            Self::Easy => 0.2,
            Self::Medium => 0.55,
            Self::Hard => 1.0,
        }
    }
}

/// The bit row of a text of digits, blanks, `-`, `.` and `:`.
pub fn bit_row(text: &str) -> String {
    let mut row = String::new();
    for character in text.chars() {
        let group = match character {
            '.' => {
                row.pop();
                "1"
            }
            ':' => "11",
            '-' => "0000001",
            digit => digit.to_digit(10).map_or("0000000", |digit| FONT[digit as usize]),
        };
        row.extend([group, " "]);
    }
    row.trim_end().into()
}

/// A bit row as seen through `conditions`, which has `W`, `B` (dark) or `I` (lit) for each bit.
pub fn through(row: &str, conditions: &str) -> String {
    let shown = |(bit, condition)| match condition {
        'B' => '0',
        'I' => '1',
        _ => bit,
    };
    row.chars().zip(conditions.chars()).map(shown).collect()
}

/// Twenty minutes of a 24-hour clock, one row a minute.
#[derive(Clone, Debug)]
pub struct Clock {
    /// Minutes after midnight in the first row.
    pub start: u32,
    /// Whether hours below 10 have a zero or a blank in front.
    pub leading_zero: bool,
    /// The condition of each segment, as [`through`] takes it.
    pub conditions: String,
}

impl Clock {
    /// A clock with up to six stuck segments and, one time in five, a dead digit.
    pub fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(!seed);
        let mut groups = [7, 7, 2, 7, 7].map(|length| vec!['W'; length]);
        for _ in 0..rng.usize(0..=6) {
            let group = &mut groups[rng.usize(..5)];
            let segment = rng.usize(..group.len());
            group[segment] = if rng.bool() { 'B' } else { 'I' };
        }
        if rng.u8(..5) == 0 {
            groups[[0, 1, 3, 4][rng.usize(..4)]].fill('B');
        }
        let conditions = groups.map(String::from_iter).join(" ");
        Self { start: rng.u32(..24 * 60), leading_zero: rng.u8(..3) > 0, conditions }
    }

    /// What the clock shows.
    pub fn rows(&self) -> Vec<String> {
        let row = |minute: u32| {
            let (hour, minute) = (minute / 60 % 24, minute % 60);
            let text = if self.leading_zero {
                format!("{hour:02}:{minute:02}")
            } else {
                format!("{hour:2}:{minute:02}")
            };
            through(&bit_row(&text), &self.conditions)
        };
        (self.start..self.start + 20).map(row).collect()
    }
}

/// What a meter or a clock might show: two to six digits with a sign, a point or a colon.
pub fn random_text(seed: u64) -> String {
    let rng = &mut Rng::with_seed(!seed);
    if rng.u8(..5) == 0 {
        return format!("{}:{:02}", rng.u8(..24), rng.u8(..60));
    }
    // Rows of 1s are the hardest, since they show nothing of a digit's width.
    let ones = if rng.u8(..8) == 0 { 0.8 } else { 0.0 };
    let digit = |rng: &mut Rng| if rng.f32() < ones { '1' } else { rng.digit(10) };
    let mut text: String = (0..rng.usize(2..=6)).map(|_| digit(rng)).collect();
    if rng.bool() {
        text.insert(rng.usize(1..text.len()), '.');
    }
    if rng.u8(..4) == 0 {
        text.insert(0, '-');
    }
    text
}

/// One photograph of a display that shows `text`. Even seeds are LEDs and odd ones LCDs.
pub fn photograph(seed: u64, level: Level, text: &str) -> Shot {
    record(seed, level, &[bit_row(text)]).remove(0)
}

/// A frame from a fixed camera for each bit row. Even seeds are LEDs and odd ones LCDs.
pub fn record(seed: u64, level: Level, rows: &[String]) -> Vec<Shot> {
    let rng = &mut Rng::with_seed(seed);
    let face = Face::random(rng, &rows[0]);
    let set = Set::random(rng, level.severity(), face.length, seed.is_multiple_of(2));
    rows.iter().map(|row| set.shoot(rng, &face, row)).collect()
}

/// A lit area: a bar with pointed ends, or a dot. Units are digit heights, before slanting.
struct Mark {
    centre: [f32; 2],
    /// Half its extent each way.
    half: [f32; 2],
    /// No two segments are equally strong.
    strength: f32,
}

impl Mark {
    fn contains(&self, [u, v]: [f32; 2]) -> bool {
        let (u, v) = ((u - self.centre[0]).abs(), (v - self.centre[1]).abs());
        let [across, down] = self.half;
        let is_dot = across == down;
        u < across
            && v < down
            && if is_dot { u.hypot(v) < 1.1 * across } else { u + v < across.max(down) }
    }
}

/// The front of a display, centred on the origin.
struct Face {
    /// One for each bit of a row.
    marks: Vec<Mark>,
    length: f32,
    slant: f32,
}

impl Face {
    fn random(rng: &mut Rng, row: &str) -> Self {
        let (width, stroke) = (between(rng, 0.42, 0.62), between(rng, 0.085, 0.155));
        let pitch = width
            + stroke
            + between(rng, 0.1, 0.22)
            + if row.split(' ').any(|group| group.len() == 8) { stroke } else { 0.0 };
        let (colon, dots) = (between(rng, 0.2, 0.36), between(rng, 0.18, 0.24));
        let joint = between(rng, 0.008, 0.022);
        let (level, upright) = ([width / 2.0 - joint, stroke / 2.0], [stroke / 2.0, 0.25 - joint]);
        let (side, dot) = (width / 2.0, [0.55 * stroke; 2]);
        let digit = [
            ([0.0, -0.5], level),
            ([side, -0.25], upright),
            ([side, 0.25], upright),
            ([0.0, 0.5], level),
            ([-side, 0.25], upright),
            ([-side, -0.25], upright),
            ([0.0, 0.0], level),
            ([pitch / 2.0, 0.52], dot),
        ];
        let colon_dots = [([0.0, -dots], dot), ([0.0, dots], dot)];
        let (mut marks, mut length) = (Vec::new(), 0.0);
        for group in row.split(' ') {
            let (shapes, room) = if group.len() == 2 {
                (&colon_dots[..], colon)
            } else {
                (&digit[..group.len()], pitch)
            };
            for &([u, v], half) in shapes {
                marks.push(Mark {
                    centre: [length + room / 2.0 + u, v],
                    half,
                    strength: rng.f32(),
                });
            }
            length += room;
        }
        marks.iter_mut().for_each(|mark| mark.centre[0] -= length / 2.0);
        Self { marks, length, slant: between(rng, -0.03, 0.2).max(0.0) }
    }
}

/// The glass, the light and the camera. Shades are grey levels from 0 to 1.
struct Set {
    severity: f32,
    size: [usize; 2],
    pose: Pose,
    /// Half the window's extent each way.
    window: [f32; 2],
    case: f32,
    glass: f32,
    lit: f32,
    /// The share of a lit segment's contrast that a dark one has.
    ghost: f32,
    /// Seeds the shading and the glare, which every frame shares.
    light: u64,
}

impl Set {
    fn random(rng: &mut Rng, severity: f32, length: f32, is_led: bool) -> Self {
        let size = [(length * 86.0).max(128.0) as usize / 8 * 8 + 16, 144];
        let mut either_way = |most: f32| between(rng, -most, most);
        let pose = Pose {
            centre: [size[0] as f32 / 2.0 + either_way(8.0), 72.0 + either_way(5.0)],
            scale: 62.0 + either_way(7.0),
            angle: either_way(0.14) * severity * (3.7 / length).min(1.0),
            tilt: [
                either_way(0.04) * severity * (3.7 / length).min(1.0),
                either_way(0.06) * severity,
            ],
        };
        let (glass, lit) = if is_led {
            (between(rng, 0.03, 0.08), between(rng, 0.8 - 0.5 * severity, 0.85))
        } else {
            (between(rng, 0.7 - 0.25 * severity, 0.75), between(rng, 0.12, 0.15 + 0.1 * severity))
        };
        Self {
            severity,
            size,
            pose,
            window: [length / 2.0 + between(rng, 0.12, 0.3), between(rng, 0.68, 0.8)],
            case: between(rng, 0.15, 0.75),
            glass,
            lit,
            ghost: between(rng, 0.0, if is_led { 0.2 } else { 0.33 }) * severity,
            light: rng.u64(..),
        }
    }

    fn shoot(&self, rng: &mut Rng, face: &Face, row: &str) -> Shot {
        let mut pose = self.pose;
        pose.centre = pose.centre.map(|at| at + between(rng, -1.5, 1.5) * self.severity);
        let mut plane = Plane::new(self.size[0], self.size[1], self.case);
        let to_object = pose.to_object();
        let mut paint = |[u, v]: [f32; 2],
                         [across, down]: [f32; 2],
                         shade: &dyn Fn([f32; 2]) -> Option<f32>| {
            let corners = [[-across, -down], [across, -down], [across, down], [-across, down]];
            let outline = corners.map(|[du, dv]| pose.to_picture([u + du, v + dv]));
            plane.paint(&outline, 2, |x, y| shade(to_object(x, y)));
        };
        let [across, down] = self.window;
        paint([0.0; 2], self.window, &|[u, v]| {
            (u.abs() < across && v.abs() < down).then_some(self.glass)
        });
        for (mark, bit) in face.marks.iter().zip(row.chars().filter(|&bit| bit != ' ')) {
            let share = if bit == '1' { 1.0 } else { self.ghost }
                * (1.0 - 0.2 * self.severity * mark.strength);
            let shade = self.glass + (self.lit - self.glass) * share;
            let centre = [mark.centre[0] - face.slant * mark.centre[1], mark.centre[1]];
            let bounds = [mark.half[0] + face.slant * mark.half[1], mark.half[1]];
            paint(centre, bounds, &|[u, v]| {
                mark.contains([u + face.slant * v, v]).then_some(shade)
            });
        }
        self.expose(rng, plane)
    }

    fn expose(&self, rng: &mut Rng, mut plane: Plane) -> Shot {
        let light = &mut Rng::with_seed(self.light);
        let [width, height] = plane.size();
        plane.shade(light, 0.4 * self.severity);
        let centre = [width * between(light, 0.15, 0.85), height * between(light, 0.25, 0.75)];
        let radii = [between(light, 25.0, 55.0), between(light, 20.0, 45.0)];
        plane.glare(centre, radii, between(light, 0.12, 0.32) * self.severity.powi(2));
        let exposure = 1.0 + between(rng, -0.15, 0.15) * self.severity;
        plane.map(|_, _, shade| shade * exposure);
        plane.blur(Blur::Gaussian, 0.4 + between(light, 0.8, 1.4) * self.severity);
        let jpeg = Some((90.0 - 40.0 * self.severity) as u8);
        plane.expose(Sensor { gamma: 1.0, noise: 1.0 + 6.0 * self.severity, jpeg }, rng)
    }
}
