//! Improves a plan by simulated annealing.
//!
//! The one move is a rotation, `((a b) c)` to `((b c) a)`, which changes a single boundary and the
//! cost of two joins. A move is judged by the ratio of those two costs after to before, so cheap
//! corners of the tree keep moving as freely as the costly ones. Contraction orders for tensor
//! networks are tuned in the same way. The seed is fixed, so plans repeat.

use certes_core::{Stopped, Ticker};
use fastrand::Rng;

use super::tree::{Node, Tree};

/// The first temperature: a move that costs 35% more is taken about one time in three.
const HOT: f32 = 0.3;
/// A round of annealing is worth running if the plan's estimated cost is this many times its moves.
const COST_PER_MOVE: f64 = 400.0;
/// The most moves in one round, which take a second or two.
const MAX_MOVES: usize = 16 << 20;

/// Anneals in ever longer rounds, while the plan is costly enough to repay them.
pub(super) fn improve<'a>(mut best: Tree<'a>, ticker: &mut Ticker) -> Result<Tree<'a>, Stopped> {
    let mut rng = Rng::with_seed(0);
    let mut cost = best.cost();
    let mut sweeps = 16;
    let repays =
        |moves: usize, cost: f64| moves <= MAX_MOVES && moves as f64 * COST_PER_MOVE < cost;
    while !best.is_too_wide() && repays(sweeps * best.groups.len(), cost) {
        let mut tree = best.clone();
        cool(&mut tree, sweeps, &mut rng, ticker)?;
        if tree.cost() < cost {
            cost = tree.cost();
            best = tree;
        }
        sweeps *= 3;
    }
    Ok(best)
}

fn cool(tree: &mut Tree, sweeps: usize, rng: &mut Rng, ticker: &mut Ticker) -> Result<(), Stopped> {
    let mut spare = Node::default();
    for left in (0..sweeps).rev() {
        let temperature = HOT * left as f32 / sweeps as f32;
        for top in tree.groups.len()..tree.nodes.len() {
            ticker.tick()?;
            rotate(tree, top, temperature, rng, &mut spare);
        }
    }
    Ok(())
}

fn rotate(tree: &mut Tree, top: usize, temperature: f32, rng: &mut Rng, spare: &mut Node) {
    let shuffled = |[a, b]: [usize; 2], swap: bool| if swap { [b, a] } else { [a, b] };
    let nodes = &tree.nodes;
    let Some(children) = nodes[top].children else { return };
    let children = shuffled(children, rng.bool());
    let [middle, c] = shuffled(children, nodes[children[0]].children.is_none());
    let Some(below) = nodes[middle].children else { return };
    let [a, b] = shuffled(below, rng.bool());

    tree.join_into([b, c], spare);
    let before = tree.join_cost(&nodes[a], &nodes[b], &nodes[middle])
        + tree.join_cost(&nodes[middle], &nodes[c], &nodes[top]);
    let after =
        tree.join_cost(&nodes[b], &nodes[c], spare) + tree.join_cost(spare, &nodes[a], &nodes[top]);
    if after <= before || ((after / before) as f32).ln() < -temperature * rng.f32().ln() {
        std::mem::swap(&mut tree.nodes[middle], spare);
        tree.nodes[top].children = Some([middle, a]);
    }
}
