//! Reads the mine counter.
//!
//! Red segments on black above the left half of the board are the counter in every classic skin.
//! Elsewhere a counter is ordinary type beside a timer, so a number there is believed only if it
//! makes the usual total for the board's size, or stands after the number of flags and a `/`.

use std::ops::Range;

use certes_vision::Rgb;

use super::glyph::{Blot, Glyph, Shape, blots, enclosing};
use super::lattice::Block;

/// The columns, rows and mines of the common games' levels.
const USUAL: [[usize; 3]; 10] = [
    [8, 8, 10],
    [9, 9, 10],
    [10, 8, 10],
    [10, 10, 10],
    [16, 16, 40],
    [18, 14, 40],
    [30, 16, 99],
    [24, 20, 99],
    [24, 24, 99],
    [20, 24, 99],
];
/// The segments of each digit: top, upper right, lower right, bottom, lower left, upper left, middle.
const SEGMENTS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
const MINUS: u8 = 0x40;
/// Where each segment is, as shares of its digit's width and height.
const PROBES: [[f32; 2]; 7] =
    [[0.5, 0.09], [0.82, 0.29], [0.82, 0.71], [0.5, 0.91], [0.18, 0.71], [0.18, 0.29], [0.5, 0.5]];
/// How far type stands out from the mean around it, in levels.
const TYPE_CONTRAST: i32 = 24;

pub(super) fn usual_total([width, height]: [usize; 2]) -> Option<usize> {
    USUAL.iter().find(|it| it[..2] == [width, height] || it[..2] == [height, width]).map(|it| it[2])
}

/// The number of mines, given the `flags` on the board.
pub(super) fn total(picture: Rgb, block: &Block, flags: usize) -> Option<usize> {
    let (across, down) = (block.span(0, 0.0), block.span(1, 0.0));
    let above_left = [
        block.span(0, 1.0).start..f32::midpoint(across.start, across.end),
        block.span(1, 5.0).start..down.start,
    ];
    if let Some(left) =
        crop(picture, above_left).and_then(|part| segments(part, block.lines[1].pitch))
    {
        return flags.checked_add_signed(left);
    }
    let (wide, tall) = (block.span(0, 7.0), block.span(1, 7.0));
    let bands = [
        [wide.clone(), tall.start..down.start],
        [wide.clone(), down.end..block.span(1, 4.0).end],
        [across.end..wide.end, down.clone()],
        [wide.start..across.start, down],
    ];
    let usual = usual_total(block.size());
    let mut words = bands
        .into_iter()
        .filter_map(|band| crop(picture, band))
        .flat_map(|band| words(band, block.lines[1].pitch));
    words.find_map(|word| match word.split_once('/') {
        Some((placed, total)) => {
            total.parse().ok().filter(|&total| placed.parse() == Ok(flags) || Some(total) == usual)
        }
        None => usual.filter(|usual| {
            word.parse::<usize>().is_ok_and(|left| usual.checked_sub(flags) == Some(left))
        }),
    })
}

fn crop(picture: Rgb, [across, down]: [Range<f32>; 2]) -> Option<Rgb> {
    let (x, y) = (across.start as usize, down.start as usize);
    let (right, bottom) =
        ((across.end as usize).min(picture.width()), (down.end as usize).min(picture.height()));
    picture.crop(x, y, right.checked_sub(x)?, bottom.checked_sub(y)?).ok()
}

/// The number on a panel of three red digits.
fn segments(picture: Rgb, pitch: f32) -> Option<isize> {
    let pixels = (0..picture.height()).flat_map(|y| picture.row(y));
    let on_panel = |[red, green, blue]: [u8; 3]| green.max(blue) < 40 + red / 4;
    let is_panel = |blot: &Blot| {
        let [width, height] = blot.bounds.clone().map(|bounds| bounds.len() as f32);
        height > 0.6 * pitch
            && (1.4..2.1).contains(&(width / height))
            && blot.pixels.len() as f32 > 0.7 * width * height
    };
    let mut panels = blots(pixels.map(on_panel).collect(), picture.width()).filter(is_panel);
    panels.find_map(|blot| panel(picture, blot.bounds))
}

fn panel(picture: Rgb, [across, down]: [Range<usize>; 2]) -> Option<isize> {
    let level = |digit: usize, [x, y]: [f32; 2]| {
        let at = |nudge: [f32; 2]| {
            let x = across.start as f32 - 0.5
                + across.len() as f32 * (digit as f32 + x + nudge[0]) / 3.0;
            let [red, green, blue] =
                picture.sample(x, down.start as f32 - 0.5 + down.len() as f32 * (y + nudge[1]));
            // Compression smears colour more than brightness.
            0.3 * red + 0.59 * green + 0.11 * blue + 0.3 * (red - green)
        };
        // The mean along the segment, at its brightest across it. Unlit ones may be dotted.
        let along = |shift: f32| {
            [-1.0, 0.0, 1.0]
                .map(|step| {
                    at(if x == 0.5 {
                        [0.08 * step, 0.03 * shift]
                    } else {
                        [0.05 * shift, 0.045 * step]
                    })
                })
                .iter()
                .sum::<f32>()
                / 3.0
        };
        [-1.0, 0.0, 1.0].map(along).into_iter().fold(0.0, f32::max)
    };
    let levels = [0, 1, 2].map(|digit| PROBES.map(|probe| level(digit, probe)));
    let brightest = levels.as_flattened().iter().copied().fold(0.0, f32::max);
    if brightest < 70.0
        || levels.as_flattened().iter().any(|level| (0.62..0.7).contains(&(level / brightest)))
    {
        return None;
    }
    let lit = levels.map(|levels| {
        (0..7).map(|segment| u8::from(levels[segment] > 0.66 * brightest) << segment).sum::<u8>()
    });
    let digits = lit.iter().skip_while(|&&lit| lit == MINUS || lit == 0);
    let number = digits
        .map(|lit| SEGMENTS.iter().position(|it| it == lit))
        .try_fold(0, |high, digit| Some(10 * high + digit? as isize))?;
    Some(if lit.contains(&MINUS) { -number } else { number })
}

/// The runs of type in a picture, light on dark or dark on light. What is no digit or `/` is an `x`.
fn words(picture: Rgb, pitch: f32) -> Vec<String> {
    let width = picture.width();
    let grey =
        |[red, green, blue]: [u8; 3]| (i32::from(red) + 2 * i32::from(green) + i32::from(blue)) / 4;
    let levels: Vec<i32> = (0..picture.height()).flat_map(|y| picture.row(y)).map(grey).collect();
    let leads = leads(&levels, width, (pitch as usize / 2).max(8));
    let mut words = Vec::new();
    for sign in [1, -1] {
        let mask = leads.iter().map(|lead| sign * lead > TYPE_CONTRAST).collect();
        let is_letter = |[across, down]: &[Range<usize>; 2]| {
            (6..(1.5 * pitch) as usize).contains(&down.len()) && across.len() < 3 * down.len()
        };
        let mut letters: Vec<_> = blots(mask, width)
            .map(|blot| blot.bounds)
            .filter(is_letter)
            .flat_map(|bounds| letters(&levels, width, sign, &bounds))
            .collect();
        letters.sort_by_key(|(bounds, _)| bounds[0].start);
        let mut runs: Vec<([Range<usize>; 2], String)> = Vec::new();
        for ([across, down], letter) in letters {
            let follows = |[before, line]: &[Range<usize>; 2]| {
                2 * across.start < 2 * before.end + down.len()
                    && 3 * enclosing(line, &down).len() < 4 * down.len().min(line.len()) + 3
            };
            match runs.iter_mut().rev().take(32).find(|(bounds, _)| follows(bounds)) {
                Some(run) => *run = ([across, down], format!("{}{letter}", run.1)),
                None => runs.push(([across, down], letter.to_string())),
            }
        }
        words.extend(runs.into_iter().map(|(_, word)| word));
    }
    words
}

/// How far each level is above the mean of those within `reach` along its row.
fn leads(levels: &[i32], width: usize, reach: usize) -> Vec<i32> {
    let mut leads = Vec::with_capacity(levels.len());
    let mut sums = vec![0; width + 1];
    for row in levels.chunks(width) {
        (0..width).for_each(|x| sums[x + 1] = sums[x] + row[x]);
        leads.extend((0..width).map(|x| {
            let near = x.saturating_sub(reach)..(x + reach + 1).min(width);
            row[x] - (sums[near.end] - sums[near.start]) / near.len() as i32
        }));
    }
    leads
}

/// The letters within `bounds`, parted afresh at half their own contrast.
fn letters(
    levels: &[i32],
    width: usize,
    sign: i32,
    bounds: &[Range<usize>; 2],
) -> Vec<([Range<usize>; 2], char)> {
    let [across, down] = [(0, width), (1, levels.len() / width)]
        .map(|(axis, end)| bounds[axis].start.saturating_sub(1)..(bounds[axis].end + 1).min(end));
    let part: Vec<i32> = down
        .clone()
        .flat_map(|y| &levels[y * width..][across.clone()])
        .map(|level| sign * level)
        .collect();
    let (low, high) = part
        .iter()
        .fold((i32::MAX, i32::MIN), |(low, high), &level| (low.min(level), high.max(level)));
    let ink: Vec<f32> =
        part.iter().map(|level| (level - low) as f32 / (high - low).max(1) as f32).collect();
    let tall = blots(ink.iter().map(|&ink| ink > 0.5).collect(), across.len())
        .filter(|blot| 2 * blot.bounds[1].len() > down.len());
    let letter = |blot: Blot| {
        // A margin of paper, and no ink of the neighbours.
        let stride = across.len() + 2;
        let mut own = vec![0.0; stride * (down.len() + 2)];
        for (y, x) in (0..down.len()).flat_map(|y| blot.bounds[0].clone().map(move |x| (y, x))) {
            own[(y + 1) * stride + x + 1] = ink[y * across.len() + x];
        }
        let [columns, rows] = blot.bounds;
        let shifted = |range: &Range<usize>, by: usize| range.start + by..range.end + by;
        let letter = match Shape::fit(&own, stride, &[shifted(&columns, 1), shifted(&rows, 1)])
            .chances()
            .likeliest()
        {
            (Glyph::Digit(digit), 0.6..) => char::from(b'0' + digit),
            (Glyph::Slash, 0.6..) => '/',
            _ => 'x',
        };
        ([shifted(&columns, across.start), shifted(&rows, down.start)], letter)
    };
    tall.map(letter).collect()
}
