//! How much of each pixel a path covers.
//!
//! Each row of pixels is crossed by a few level lines. Along a line the coverage is exact, so upright
//! bars keep their widths to a fraction of a pixel; the lines are then averaged.

use std::ops::Range;

use hayro_interpret::FillRule;
use hayro_interpret::kurbo::{BezPath, PathEl, Point, flatten};

/// Lines across each row.
const LINES: usize = 4;
/// How far, in pixels, a curve may be from the straight pieces that stand for it.
const FLATNESS: f64 = 0.2;

/// The straight pieces of `path`, with every part closed, each from its upper end, and its direction.
fn edges(path: &BezPath) -> Vec<(Point, Point, i32)> {
    let (mut edges, mut start, mut at) = (Vec::new(), Point::ZERO, Point::ZERO);
    flatten(path.iter().chain([PathEl::ClosePath]), FLATNESS, |element| {
        let to = if let PathEl::LineTo(to) = element { to } else { start };
        if at.y != to.y {
            edges.push(if at.y < to.y { (at, to, 1) } else { (to, at, -1) });
        }
        at = to;
        if let PathEl::MoveTo(to) = element {
            (start, at) = (to, to);
        }
    });
    edges.sort_unstable_by(|a, b| b.0.y.total_cmp(&a.0.y));
    edges
}

/// Gives `paint` each of `rows` with its coverage over `columns`, until that returns false.
pub(super) fn fill(
    path: &BezPath,
    rule: FillRule,
    [columns, rows]: [Range<usize>; 2],
    mut paint: impl FnMut(usize, &[f32]) -> bool,
) {
    let (mut waiting, mut active, mut crossings) = (edges(path), Vec::new(), Vec::new());
    let mut cover = vec![0.0; columns.len() + 2];
    for row in rows {
        // First the changes in coverage from each pixel to the next, and then their running sum.
        cover.fill(0.0);
        for line in 0..LINES {
            let y = row as f64 + (line as f64 + 0.5) / LINES as f64;
            while let Some(edge) = waiting.pop_if(|edge| edge.0.y <= y) {
                active.push(edge);
            }
            active.retain(|edge| edge.1.y > y);
            crossings.clear();
            crossings.extend(
                active
                    .iter()
                    .map(|(a, b, turn)| (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), *turn)),
            );
            crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            let inside = |winding: i32| {
                f32::from(if rule == FillRule::NonZero { winding != 0 } else { winding % 2 != 0 })
            };
            let mut winding = 0;
            for &(x, turn) in &crossings {
                let change = (inside(winding + turn) - inside(winding)) / LINES as f32;
                let x = (x - columns.start as f64).max(0.0).min(columns.len() as f64);
                cover[x as usize] += change * (1.0 - x.fract() as f32);
                cover[x as usize + 1] += change * x.fract() as f32;
                winding += turn;
            }
        }
        (1..columns.len()).for_each(|x| cover[x] += cover[x - 1]);
        if !paint(row, &cover[..columns.len()]) {
            return;
        }
    }
}
