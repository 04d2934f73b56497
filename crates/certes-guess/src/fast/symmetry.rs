//! Guesses that are the same but for the order of the pegs and the names of the colours.
//!
//! A colour that no remaining secret has is *blank*: it never scores, so all blanks are alike. A map
//! of pegs and of the other colours that leaves each guess so far unchanged, blanks aside, preserves
//! the remaining secrets. Such maps are of three kinds:
//!
//! - pegs that have been given the same colours so far (a *class*) may be exchanged;
//! - colours that have not been guessed (the *free* ones) may be exchanged;
//! - whole classes may be exchanged, along with their colours (a *permutation*).
//!
//! A guess's *form* is the same under the first two kinds. Each guess that is kept marks the forms of
//! all its permutations as seen. Using only some permutations would miss symmetries but never claim a false one.

use certes_game::Orbits;
use rustc_hash::FxHashSet;

use crate::game::pegs::{MAX_COLOURS, MAX_PEGS};
use crate::game::{Game, Scoring, Symbol};

/// All the ways to exchange five classes. More would cost more to compare than they save.
const MAX_PERMUTATIONS: usize = 120;
/// The form of a blank colour, and the image of a colour that a permutation has not yet placed.
const BLANK: Symbol = MAX_COLOURS as Symbol;

fn pack(code: impl Iterator<Item = Symbol>) -> u128 {
    code.fold(0, |key, symbol| key << 6 | u128::from(symbol))
}

/// The symmetries of a game of pegs after the guesses `made`, unless it has none.
pub(super) fn of_pegs<'a>(game: &'a Game, made: &[u32], secrets: &[u32]) -> Option<Orbits<'a>> {
    let (classes, permutations, free) = structure(game, made, secrets)?;
    let mut symmetry = Symmetry::new(&classes, permutations, free);
    Some(Box::new(move |guess| symmetry.is_first(game.code(guess))))
}

/// A map of codes: for each peg the peg that it is taken from, and for each colour what it becomes.
pub(crate) type Map = (Vec<usize>, Vec<Symbol>);

/// Maps that keep `secrets`, and whose products are all the symmetries that [`of_pegs`] uses.
pub(crate) fn generators(game: &Game, made: &[u32], secrets: &[u32]) -> Vec<Map> {
    let Some((classes, permutations, free)) = structure(game, made, secrets) else {
        return Vec::new();
    };
    let identity: Map =
        ((0..game.length()).collect(), (0..game.alphabet().len() as Symbol).collect());
    let mut maps = Vec::new();
    let mut add = |change: &dyn Fn(&mut Map)| {
        let mut map = identity.clone();
        change(&mut map);
        maps.extend((map != identity).then_some(map));
    };
    for pair in classes.iter().flat_map(|class| class.pegs.windows(2)) {
        add(&|(pegs, _)| pegs.swap(pair[0], pair[1]));
    }
    for pair in Vec::from_iter((0..MAX_COLOURS).filter(|colour| free >> colour & 1 == 1)).windows(2)
    {
        add(&|(_, colours)| colours.swap(pair[0], pair[1]));
    }
    for permutation in &permutations {
        add(&|(pegs, colours)| {
            for class in &classes {
                let image = &classes[usize::from(permutation.class_of[class.pegs[0]])];
                image.pegs.iter().zip(&class.pegs).for_each(|(&to, &from)| pegs[to] = from);
            }
            let renamed =
                colours.iter_mut().zip(permutation.colours).filter(|&(_, image)| image != BLANK);
            renamed.for_each(|(colour, image)| *colour = image);
        });
    }
    maps
}

/// The classes, the permutations and the free colours, unless there is no symmetry at all.
fn structure(
    game: &Game,
    made: &[u32],
    secrets: &[u32],
) -> Option<(Vec<Class>, Vec<Permutation>, u64)> {
    // A reply for each peg tells pegs apart that the guesses do not.
    if game.scoring() == Scoring::Marks && !made.is_empty() {
        return None;
    }
    let colours_in = |codes: &[u32]| {
        codes.iter().flat_map(|&code| game.code(code)).fold(0_u64, |set, colour| set | 1 << colour)
    };
    let present = colours_in(secrets);
    let free = present & !colours_in(made);
    let classes = classes(game, made, present);
    let mut permutations = Vec::new();
    let mut colours = [BLANK; MAX_COLOURS + 1];
    (0..BLANK)
        .filter(|colour| free >> colour & 1 == 1)
        .for_each(|colour| colours[usize::from(colour)] = colour);
    extend_permutation(&classes, &mut Vec::new(), colours, &mut permutations);

    let blanks = game.alphabet().len() - present.count_ones() as usize;
    if permutations.len() == 1
        && classes.len() == game.length()
        && free.count_ones() < 2
        && blanks < 2
    {
        return None;
    }
    Some((classes, permutations, free))
}

/// Pegs that have had the same colours.
struct Class {
    pegs: Vec<usize>,
    /// The colour in each guess so far, or [`BLANK`].
    history: Vec<Symbol>,
}

fn classes(game: &Game, made: &[u32], present: u64) -> Vec<Class> {
    let mut classes: Vec<Class> = Vec::new();
    for peg in 0..game.length() {
        let colours = made.iter().map(|&guess| game.code(guess)[peg]);
        let history =
            colours.map(|colour| if present >> colour & 1 == 1 { colour } else { BLANK }).collect();
        match classes.iter_mut().find(|class| class.history == history) {
            Some(class) => class.pegs.push(peg),
            None => classes.push(Class { pegs: vec![peg], history }),
        }
    }
    classes
}

/// The class that each peg goes to, and the colour that each colour becomes.
struct Permutation {
    class_of: [u8; MAX_PEGS],
    colours: [Symbol; MAX_COLOURS + 1],
}

/// Finds the permutations that send the first classes to `images` and agree with `colours` so far.
fn extend_permutation(
    classes: &[Class],
    images: &mut Vec<usize>,
    colours: [Symbol; MAX_COLOURS + 1],
    permutations: &mut Vec<Permutation>,
) {
    let Some(class) = classes.get(images.len()) else {
        let mut class_of = [0; MAX_PEGS];
        for (class, &image) in classes.iter().zip(&*images) {
            class.pegs.iter().for_each(|&peg| class_of[peg] = image as u8);
        }
        permutations.push(Permutation { class_of, colours });
        return;
    };
    for (index, image) in classes.iter().enumerate() {
        if permutations.len() == MAX_PERMUTATIONS
            || image.pegs.len() != class.pegs.len()
            || images.contains(&index)
        {
            continue;
        }
        let mut colours = colours;
        let agrees = class.history.iter().zip(&image.history).all(|(&from, &to)| {
            if from != BLANK && colours[usize::from(from)] == BLANK && !colours.contains(&to) {
                colours[usize::from(from)] = to;
            }
            colours[usize::from(from)] == to && (from == BLANK) == (to == BLANK)
        });
        if agrees {
            images.push(index);
            extend_permutation(classes, images, colours, permutations);
            images.pop();
        }
    }
}

struct Symmetry {
    /// The first leaves everything in place.
    permutations: Vec<Permutation>,
    seen: FxHashSet<u128>,
    free: u64,
    /// Place values under which a sum tells how many pegs of each class were added.
    weights: Vec<u32>,
}

impl Symmetry {
    fn new(classes: &[Class], permutations: Vec<Permutation>, free: u64) -> Self {
        let next = |weight: &mut u32, class: &Class| {
            Some(std::mem::replace(weight, *weight * (class.pegs.len() as u32 + 1)))
        };
        Self {
            permutations,
            seen: FxHashSet::default(),
            free,
            weights: classes.iter().scan(1, next).collect(),
        }
    }

    fn is_first(&mut self, code: &[Symbol]) -> bool {
        let form = if self.weights.len() == code.len() { Self::plain_form } else { Self::form };
        let is_first = self.seen.insert(form(self, code, &self.permutations[0]));
        if is_first {
            for permutation in &self.permutations[1..] {
                self.seen.insert(form(self, code, permutation));
            }
        }
        is_first
    }

    /// The permuted code when each class is one peg. A free colour is named by its first place.
    fn plain_form(&self, code: &[Symbol], permutation: &Permutation) -> u128 {
        let pegs = || code.iter().zip(&permutation.class_of);
        pegs().fold(0, |key, (&colour, &place)| {
            let mut name = permutation.colours[usize::from(colour)];
            if self.free >> colour & 1 == 1 {
                let first = pegs().fold(
                    place,
                    |first, (&other, &at)| if other == colour { first.min(at) } else { first },
                );
                name = BLANK + 1 + Symbol::from(first);
            }
            key | u128::from(name) << (6 * place)
        })
    }

    /// The permuted code, with free colours renamed by where they stand, and each class sorted.
    fn form(&self, code: &[Symbol], permutation: &Permutation) -> u128 {
        let class_of = &permutation.class_of[..code.len()];
        let is_free = |colour: Symbol| self.free >> colour & 1 == 1;
        let mut standing = [0_u32; MAX_COLOURS];
        for (&colour, &class) in code.iter().zip(class_of) {
            standing[usize::from(colour)] += self.weights[usize::from(class)];
        }
        let mut pegs = [0; MAX_PEGS];
        for ((peg, &colour), &class) in pegs.iter_mut().zip(code).zip(class_of) {
            let mut name = permutation.colours[usize::from(colour)];
            if is_free(colour) {
                let rank = |colour: Symbol| (standing[usize::from(colour)], colour);
                let ahead =
                    code.iter().filter(|&&other| is_free(other) && rank(other) > rank(colour));
                name = BLANK + 1 + ahead.count() as Symbol;
            }
            *peg = Symbol::from(class) << 6 | name;
        }
        pegs[..code.len()].sort_unstable();
        pack(pegs[..code.len()].iter().map(|peg| peg & 63))
    }
}
