//! Proposing rows: where in a picture there may be digits, of what size and at what tilt.
//!
//! The finder knows digits of one octave of heights, so it is run on each level of a pyramid. Every
//! place where it fires votes for a point on a row's middle line, with a height and a tilt. The
//! strongest vote left gathers those in line with it, and they make one proposal. It need only
//! miss nothing: the reader throws out what is no display, and corrects the rest.

use certes_core::{Budget, Stopped};
use certes_vision::{Point, Rgb};

use super::network::{FINDER, Planes, probability};
use super::quad::{Member, Quad};
use super::{MAX_LENGTH, USUAL_SLANT};
use crate::fit::Plane;

/// The height of digit that the finder knows best, and the step between its answers, in pixels.
const DIGIT: f32 = 20.0;
const STRIDE: usize = 8;
/// The size of the finest level. The smallest digits found are then a thirtieth of the mean side.
const FINEST_PIXELS: f32 = 160_000.0;
/// The same for a second look, at one level alone, when the first has found nothing.
const CLOSE_PIXELS: f32 = 4.0 * FINEST_PIXELS;
/// The least probability that counts as a vote, and that starts a proposal.
const LEAST_VOTE: f32 = 0.1;
const LEAST_SEED: f32 = 0.25;
/// The most proposals made for a picture, and the most votes that they are made from.
const MAX_PROPOSALS: usize = 24;
const MAX_VOTES: usize = 2000;

/// A place where a row may be.
pub(super) struct Proposal {
    pub(super) quad: Quad,
    /// The probability of its strongest vote.
    pub(super) strength: f32,
}

struct Vote {
    member: Member,
    along: Point,
}

/// What to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Usual,
    /// Digits too small for the usual look.
    Close,
    /// Rows that run up or down the picture. They are proposed as running up.
    Sideways,
}

/// The rows that there may be, likeliest first.
pub(super) fn propose(
    picture: Rgb<'_>,
    look: Look,
    budget: &Budget,
) -> Result<Vec<Proposal>, Stopped> {
    let area = picture.width() as f32 * picture.height() as f32;
    // A small picture is enlarged a little, since the reader can read smaller digits than these.
    let mut scale = match look {
        Look::Close if area < CLOSE_PIXELS => return Ok(Vec::new()),
        Look::Close => (area / CLOSE_PIXELS).sqrt(),
        Look::Usual => (area / FINEST_PIXELS).sqrt().max(0.75),
        Look::Sideways => (area / FINEST_PIXELS).sqrt().max(1.0),
    };
    let mut level = shrunk(picture, scale);
    let foot = level[0].height as f32 * scale - 1.0;
    if look == Look::Sideways {
        level = level.map(|plane| turned_right(&plane));
    }
    let mut votes = Vec::new();
    while level[0].height as f32 >= 0.65 * DIGIT && level[0].width >= STRIDE / 2 {
        budget.check()?;
        votes.extend(votes_of(&level, scale));
        if look == Look::Close {
            break;
        }
        (level, scale) = (level.each_ref().map(Plane::halved), 2.0 * scale);
    }
    for Vote { member, along } in votes.iter_mut().filter(|_| look == Look::Sideways) {
        member.centre = Point::new(member.centre.y, foot - member.centre.x);
        *along = Point::new(along.y, -along.x);
    }
    votes.sort_by(|a, b| b.member.weight.total_cmp(&a.member.weight));
    votes.truncate(MAX_VOTES);
    let mut proposals = Vec::new();
    while votes.first().is_some_and(|seed| seed.member.weight >= LEAST_SEED)
        && proposals.len() < MAX_PROPOSALS
    {
        proposals.push(gather(&mut votes));
    }
    Ok(proposals)
}

fn turned_right(plane: &Plane) -> Plane {
    let column = |x: usize| (0..plane.height).rev().map(move |y| plane.row(y)[x]);
    let values = (0..plane.width).flat_map(column).collect();
    Plane { width: plane.height, height: plane.width, values }
}

/// The picture's channels with `scale` of its pixels to one: means of boxes, then interpolated.
fn shrunk(picture: Rgb<'_>, scale: f32) -> [Plane; 3] {
    let side = (scale as usize).clamp(1, picture.width().min(picture.height()));
    let (width, height) = (picture.width() / side, picture.height() / side);
    let mut boxes =
        [(); 3].map(|()| Plane { width, height, values: Vec::with_capacity(width * height) });
    let mut sums = vec![[0_u32; 3]; picture.width()];
    // Every other row of a large box says as much as all of them.
    let rows = (0..side).step_by(side.div_ceil(3));
    let weight = 1.0 / (side * rows.len()) as f32;
    for y in 0..height {
        sums.fill([0; 3]);
        for row in rows.clone() {
            for (sum, pixel) in sums.iter_mut().zip(picture.row(y * side + row)) {
                *sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(pixel[channel]));
            }
        }
        for (channel, plane) in boxes.iter_mut().enumerate() {
            let mean = |sums: &[[u32; 3]]| {
                weight * sums.iter().map(|sum| sum[channel]).sum::<u32>() as f32
            };
            plane.values.extend(sums.chunks_exact(side).map(mean));
        }
    }
    let step = scale / side as f32;
    let places = |size: usize| {
        (0..((size as f32 / step) as usize).max(1)).map(move |at| (at as f32 + 0.5) * step - 0.5)
    };
    boxes.map(|plane| plane.resampled(places(width), places(height)))
}

fn votes_of(level: &[Plane; 3], scale: f32) -> Vec<Vote> {
    // A row that fills a picture has room made around it.
    let sizes = [level[0].width, level[0].height];
    let [width, height] =
        sizes.map(|size| (size + if size < 100 { STRIDE } else { 0 }).next_multiple_of(STRIDE));
    let [left, top] = [(width - sizes[0]) / 2, (height - sizes[1]) / 2];
    let mut values = Vec::with_capacity(3 * width * height);
    for plane in level {
        for row in (0..height).map(|y| plane.row(y.saturating_sub(top).min(sizes[1] - 1))) {
            values.extend(std::iter::repeat_n(row[0], left));
            values.extend(row);
            values.extend(std::iter::repeat_n(row[sizes[0] - 1], width - left - sizes[0]));
        }
    }
    let answers = FINDER.run(Planes { width, height, values });
    let places = (0..answers.height).flat_map(|y| (0..answers.width).map(move |x| (x, y)));
    let vote = |(x, y): (usize, usize)| {
        let [logit, below, size, tilt] = answers.at(x, y);
        let weight = Some(probability(logit)).filter(|&weight| weight >= LEAST_VOTE)?;
        let along = Point::towards(tilt / 6.0);
        let [x, y] =
            [(x, left), (y, top)].map(|(at, pad)| (at as f32 + 0.5) * STRIDE as f32 - pad as f32);
        let centre = (Point::new(x, y) + along.perpendicular() * (4.0 * below)) * scale;
        let height = DIGIT * (size / 5.0).clamp(-0.8, 0.8).exp() * scale;
        let member =
            Member { centre: centre - Point::new(0.5, 0.5), height, width: 0.3 * height, weight };
        Some(Vote { member, along })
    };
    places.filter_map(vote).collect()
}

/// Takes the first vote and those in line with it out of `votes`.
fn gather(votes: &mut Vec<Vote>) -> Proposal {
    let seed = votes.remove(0);
    let (mut members, mut heading) = (vec![seed.member], seed.along * seed.member.weight);
    loop {
        let quad = Quad::around(&members, heading * (1.0 / heading.length()), USUAL_SLANT);
        let (centre, along, height) = (quad.centre(), quad.along(), quad.height());
        let reach = quad.length() / 2.0 + 0.9 * height;
        let is_in_line = |vote: &mut Vote| {
            let offset = vote.member.centre - centre;
            (0.76..1.32).contains(&(vote.member.height / height))
                && offset.dot(along.perpendicular()).abs() < 0.27 * height
                && offset.dot(along).abs() < reach.min(MAX_LENGTH / 2.0 * height)
        };
        let count = members.len();
        for vote in votes.extract_if(.., is_in_line) {
            members.push(vote.member);
            heading = heading + vote.along * vote.member.weight;
        }
        if members.len() == count {
            return Proposal { quad, strength: seed.member.weight };
        }
    }
}
