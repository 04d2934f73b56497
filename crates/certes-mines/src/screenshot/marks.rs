//! Names the marks of a board. Marks that look alike form a group, and are named together.

use super::glyph::{Chances, Glyph};
use super::tile::{Mark, Tile, distance, median};

/// Marks are alike if their shapes differ by less than this, and their inks by so many levels.
const SAME_SHAPE: f32 = 0.1;
const SAME_INK: f32 = 30.0;
/// Inks this far apart are not one number's, however the picture was compressed.
const OTHER_INK: f32 = 55.0;
/// A tile that differs from a number's by less than this is open.
const SAME_TILE: f32 = 5.0;
/// How likely the network must find a flag, for a mark on another kind of tile to be one: if the
/// mark is red or there are several, and if not.
const FLAG_CHANCE: [f32; 2] = [0.1, 0.45];
/// Marks below this share of the numbers' height are a solver's writing, not the game's.
const SMALL: f32 = 0.72;
/// How sure the network must be, on average over a group.
const SURE: f32 = 0.8;

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Blank,
    Number(u8),
    Flag,
    /// The player's question mark or a solver's writing, on a hidden cell.
    Note,
    Unreadable,
}

struct Group<'a> {
    members: Vec<(usize, &'a Mark)>,
    chances: Chances,
    glyph: Glyph,
    chance: f32,
}

impl Group<'_> {
    fn first(&self) -> &Mark {
        self.members[0].1
    }

    fn is_sure_number(&self) -> bool {
        self.chance > SURE && matches!(self.glyph, Glyph::Digit(1..=8))
    }
}

pub(super) fn signs(tiles: &[Tile]) -> Vec<Sign> {
    let mut groups = groups(tiles);
    weigh_tiles(&mut groups, tiles);
    let numbers = || groups.iter().filter(|group| group.is_sure_number());
    let heights: Vec<f32> =
        numbers().flat_map(|group| &group.members).map(|(_, mark)| mark.height).collect();
    let middle = median(heights.clone()).unwrap_or(0.0);
    let usual =
        median(heights.into_iter().filter(|&height| height >= middle).collect()).unwrap_or(0.0);
    let open: Vec<usize> = numbers()
        .flat_map(|group| &group.members)
        .filter(|(_, mark)| mark.height > SMALL * usual)
        .map(|&(index, _)| index)
        .collect();
    let is_writing = |index: usize, mark: &Mark| {
        mark.height < SMALL * usual
            && !mark.is_red
            && tiles.iter().any(|blank| {
                blank.mark.is_none() && distance(blank.face, tiles[index].face) < SAME_INK
            })
            && mark.chances.of_flag() < FLAG_CHANCE[0]
            && open.iter().all(|&other| tiles[index].unlikeness(&tiles[other]) > 2.0 * SAME_TILE)
    };
    let mut signs = vec![Sign::Blank; tiles.len()];
    for group in &groups {
        let kin = || {
            groups.iter().filter(|other| {
                other.chance > SURE
                    && other.glyph == group.glyph
                    && other.members.len() >= group.members.len()
            })
        };
        let ink_gap = |other: &Group| distance(other.first().ink, group.first().ink);
        // A fainter verdict will do where a sure group of the same ink agrees.
        let is_sure = group.chance > SURE
            || group.chance > 0.5 && kin().any(|other| ink_gap(other) < SAME_INK);
        let leader = kin().max_by_key(|other| other.members.len());
        let is_off_colour = leader.is_some_and(|leader| ink_gap(leader) > OTHER_INK);
        for &(index, mark) in &group.members {
            let (own, chance) = mark.chances.likeliest();
            let is_usual = (0.78..1.25).contains(&(mark.height / usual)) && mark.offset < 0.15;
            signs[index] = match group.glyph {
                glyph if glyph != Glyph::Flag && is_writing(index, mark) => Sign::Note,
                _ if !is_sure
                    || matches!(own, Glyph::Digit(_)) && own != group.glyph && chance > SURE =>
                {
                    Sign::Unreadable
                }
                Glyph::Digit(number @ 1..=8) if is_usual && !is_off_colour => Sign::Number(number),
                Glyph::Flag if !is_off_colour || mark.is_red => Sign::Flag,
                Glyph::Question => Sign::Note,
                _ => Sign::Unreadable,
            };
        }
    }
    signs
}

/// Flags stand on hidden tiles, and numbers on open ones. The surest numbers show which are which.
fn weigh_tiles(groups: &mut [Group], tiles: &[Tile]) {
    let sure = groups.iter().filter(|group| group.is_sure_number());
    let open: Vec<usize> = sure.flat_map(|group| &group.members).map(|&(index, _)| index).collect();
    for group in groups.iter_mut().filter(|group| !group.is_sure_number() && !open.is_empty()) {
        let is_open = |(index, _): &&(usize, _)| {
            open.iter().any(|&other| tiles[*index].unlikeness(&tiles[other]) < SAME_TILE)
        };
        if 2 * group.members.iter().filter(is_open).count() > group.members.len() {
            (group.glyph, group.chance) = group.chances.on_open_tile().likeliest();
        } else if group.chances.of_flag()
            > FLAG_CHANCE[usize::from(!group.first().is_red && group.members.len() < 3)]
        {
            (group.glyph, group.chance) = (Glyph::Flag, 1.0);
        }
    }
}

fn groups(tiles: &[Tile]) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    for (index, mark) in
        tiles.iter().enumerate().filter_map(|(index, tile)| Some((index, tile.mark.as_ref()?)))
    {
        let is_alike = |first: &Mark| {
            distance(first.ink, mark.ink) < SAME_INK
                && (first.height - mark.height).abs() < 0.1
                && first.shape.difference(&mark.shape) < SAME_SHAPE
        };
        match groups.iter().position(|group| is_alike(group.first())) {
            Some(group) => groups[group].members.push((index, mark)),
            None => groups.push(Group {
                members: vec![(index, mark)],
                chances: Chances::default(),
                glyph: Glyph::Other,
                chance: 0.0,
            }),
        }
    }
    for group in &mut groups {
        let mean = |class: usize| {
            group.members.iter().map(|(_, mark)| mark.chances.0[class]).sum::<f32>()
                / group.members.len() as f32
        };
        group.chances = Chances(std::array::from_fn(mean));
        (group.glyph, group.chance) = group.chances.likeliest();
    }
    groups
}
