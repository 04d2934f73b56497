//! Tells hidden cells from zeros, which both show nothing.
//!
//! A game opens everything around a zero, so a connected patch of blank cells is all hidden or all
//! zeros. A patch that touches a flag, or that some number needs for its mines, is hidden, and shows
//! what hidden cells look like in this skin. The other patches are held against those cells and
//! against the cells that bear numbers, and become zeros only if the numbers then still fit.

use certes_core::Budget;
use certes_count::is_possible;

use super::marks::Sign;
use super::tile::{Tile, median};
use crate::board::{Board, Square};
use crate::model::Model;

/// Neighbours that differ by less are in one patch. A chequered skin's differ by about 12.
const LINKED: f32 = 22.0;
/// Tiles that differ by less may be the same kind.
const ALIKE: f32 = 8.0;
/// Of a large patch, about this many cells are compared.
const COMPARED: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blank {
    Hidden,
    Zero,
    Doubtful,
}

/// For each cell that is blank, what it is. Numbers that stand on hidden tiles become unreadable.
/// `board` is all hidden, and gives the shape.
pub(super) fn judge(
    board: &Board,
    tiles: &[Tile],
    signs: &mut [Sign],
    budget: &Budget,
) -> Vec<Blank> {
    let (patches, patch_of) = patches(board, tiles, signs);
    let needed: Vec<bool> = (0..patches.len())
        .map(|id| is_needed(board, signs, &patches[id], |index| patch_of[index] == Some(id)))
        .collect();
    let gap = |cells: &[usize], others: &[usize]| {
        let nearest = |&index: &usize| {
            others
                .iter()
                .map(|&other| tiles[index].unlikeness(&tiles[other]))
                .fold(f32::INFINITY, f32::min)
        };
        median(thinned(cells).map(nearest).collect()).unwrap_or(f32::INFINITY)
    };
    let open = numbers(signs);
    // A misread number or a wrong flag can make a patch of zeros seem needed.
    let examples = patches
        .iter()
        .zip(&needed)
        .filter(|&(patch, &needed)| needed && gap(patch, &open) >= ALIKE / 2.0);
    let mut hidden: Vec<usize> = examples.flat_map(|(patch, _)| patch).copied().collect();
    if hidden.is_empty() {
        hidden.extend((0..signs.len()).filter(|&index| signs[index] == Sign::Flag));
    }
    let usual_gap = gap(&open, &hidden);
    for &index in
        open.iter().filter(|&&index| gap(&[index], &hidden) < 0.3 * usual_gap.min(4.0 * ALIKE))
    {
        signs[index] = Sign::Unreadable;
    }
    let open = numbers(signs);
    // Hidden tiles may shade from one corner of the board to the other.
    let spread = thinned(&hidden).map(|&index| gap(&[index], &hidden[..1])).fold(0.0, f32::max);
    let to_open: Vec<f32> = patches.iter().map(|patch| gap(patch, &open)).collect();
    let by_looks = |id: usize| {
        let (to_hidden, to_open) = (gap(&patches[id], &hidden), to_open[id]);
        match needed[id] {
            true if to_open < ALIKE / 2.0 => Blank::Doubtful,
            true => Blank::Hidden,
            false if open.is_empty() || to_open > 2.0 * to_hidden => Blank::Hidden,
            false if to_open < ALIKE / 2.0 && to_hidden > ALIKE / 2.0 => Blank::Zero,
            false if to_hidden.is_infinite() => Blank::Doubtful,
            false if to_open < 1.5 * ALIKE && to_hidden > 2.0 * to_open => Blank::Zero,
            // Some skins tint each number's tile, so that a zero is like neither.
            false if to_hidden > 2.0 * ALIKE && spread < 3.0 * ALIKE && to_hidden > spread => {
                Blank::Zero
            }
            false => Blank::Doubtful,
        }
    };
    let mut kinds: Vec<Blank> = (0..patches.len()).map(by_looks).collect();

    let mut known = board.clone();
    for &index in &open {
        let Sign::Number(number) = signs[index] else { continue };
        known.put(board.cell(index), Square::Clue(number));
    }
    let mut order: Vec<usize> =
        (0..patches.len()).filter(|&id| kinds[id] != Blank::Hidden && !needed[id]).collect();
    order.sort_by(|&a, &b| {
        (kinds[a] != Blank::Zero)
            .cmp(&(kinds[b] != Blank::Zero))
            .then(to_open[a].total_cmp(&to_open[b]))
    });
    let clashes =
        |board: &Board| is_possible(&Model::new(board, false).problem, budget) == Ok(false);
    let is_sound = !clashes(&known);
    for id in order.into_iter().filter(|_| is_sound) {
        let mut trial = known.clone();
        patches[id].iter().for_each(|&index| trial.put(board.cell(index), Square::Clue(0)));
        // A zero beside a hidden cell is a cell under the pointer, or a misreading.
        let mut around = patches[id].iter().flat_map(|&index| board.neighbours(index));
        let beside_hidden =
            around.any(|index| patch_of[index].is_some_and(|other| kinds[other] == Blank::Hidden));
        match (to_open[id] < ALIKE / 2.0, beside_hidden || clashes(&trial)) {
            (true, true) if beside_hidden => kinds[id] = Blank::Doubtful,
            (false, true) => kinds[id] = Blank::Hidden,
            (_, false) if kinds[id] == Blank::Zero => known = trial,
            _ => {}
        }
    }
    // A number too faint to be seen leaves a blank that cannot be a zero, on an open tile.
    let hidden = (0..patches.len()).filter(|&id| kinds[id] == Blank::Hidden);
    let usual = hidden.max_by_key(|&id| patches[id].len()).map_or(0.0, |id| to_open[id]);
    for (kind, &to_open) in kinds.iter_mut().zip(&to_open) {
        if *kind == Blank::Hidden && to_open < (0.25 * usual).min(1.5 * ALIKE) {
            *kind = Blank::Doubtful;
        }
    }
    patch_of.iter().map(|patch| patch.map_or(Blank::Doubtful, |id| kinds[id])).collect()
}

fn numbers(signs: &[Sign]) -> Vec<usize> {
    (0..signs.len()).filter(|&index| matches!(signs[index], Sign::Number(_))).collect()
}

fn thinned(cells: &[usize]) -> impl Iterator<Item = &usize> {
    cells.iter().step_by(cells.len().div_ceil(COMPARED).max(1))
}

/// Whether `patch` touches a flag, or a number that has too little room elsewhere.
fn is_needed(
    board: &Board,
    signs: &[Sign],
    patch: &[usize],
    contains: impl Fn(usize) -> bool,
) -> bool {
    let mut around = patch.iter().flat_map(|&index| board.neighbours(index));
    around.any(|index| match signs[index] {
        Sign::Flag | Sign::Note => true,
        Sign::Number(number) => {
            let room = board
                .neighbours(index)
                .filter(|&other| !contains(other) && !matches!(signs[other], Sign::Number(_)));
            room.count() < usize::from(number)
        }
        _ => false,
    })
}

/// The cells of each patch, and the patch of each blank cell.
fn patches(board: &Board, tiles: &[Tile], signs: &[Sign]) -> (Vec<Vec<usize>>, Vec<Option<usize>>) {
    let (mut patches, mut patch_of) = (Vec::new(), vec![None; signs.len()]);
    for start in (0..signs.len()).filter(|&index| signs[index] == Sign::Blank) {
        if patch_of[start].is_some() {
            continue;
        }
        let (mut patch, mut next) = (vec![start], 0);
        patch_of[start] = Some(patches.len());
        while let Some(&index) = patch.get(next) {
            for other in board.neighbours(index) {
                if signs[other] == Sign::Blank
                    && patch_of[other].is_none()
                    && tiles[index].unlikeness(&tiles[other]) < LINKED
                {
                    patch_of[other] = Some(patches.len());
                    patch.push(other);
                }
            }
            next += 1;
        }
        patches.push(patch);
    }
    (patches, patch_of)
}
