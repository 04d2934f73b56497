//! Orders of the digits, and of anything else that must each find its own partner.

use std::cmp::Reverse;

use crate::log::Log;
use crate::problem::Problem;

/// The orders worth trying on any log: all of up to four digits, and of more the usual ones.
pub(super) fn digit_orders(log: &Log) -> Vec<Vec<usize>> {
    let digits = log.layout.digits();
    if digits <= 4 {
        let mut orders = Vec::new();
        matchings(&vec![u8::MAX; digits], &mut Vec::new(), &mut orders, usize::MAX);
        return orders.iter().map(|order| order.iter().map(|&to| to.into()).collect()).collect();
    }
    let changes_of = |part: usize| {
        let differs =
            |&frame: &usize| (log.frame(frame - 1)[part] | log.frame(frame)[part]).varied() != 0;
        (1..log.len()).filter(differs).count()
    };
    let changes: Vec<usize> = log.layout.digit_parts().map(changes_of).collect();
    let changed = |change: &dyn Fn(&mut Vec<usize>)| {
        let mut order: Vec<usize> = (0..digits).collect();
        change(&mut order);
        order
    };
    let mut orders = vec![
        changed(&|order| order.reverse()),
        // Modules of three or four digits, each wired from the right, or joined the wrong way.
        changed(&|order| order.chunks_mut(3).for_each(<[_]>::reverse)),
        changed(&|order| order.chunks_mut(4).for_each(<[_]>::reverse)),
        changed(&|order| order.rotate_left(digits / 2)),
        changed(&|order| order.rotate_left(1)),
        changed(&|order| order.rotate_right(1)),
        changed(&|order| order.sort_by_key(|&digit| changes[digit])),
        changed(&|order| order.sort_by_key(|&digit| (changes[digit], Reverse(digit)))),
    ];
    for b in 0..digits {
        let partners = (0..b).filter(|&a| changes[a] + changes[b] > 0);
        orders.extend(partners.map(|a| changed(&|order| order.swap(a, b))));
    }
    let mut distinct = Vec::new();
    for order in orders {
        distinct.extend((!distinct.contains(&order)).then_some(order));
    }
    distinct
}

/// An order of the digits under which every test pattern looks as it should, however many there
/// are. It is a perfect matching, found by augmenting paths from the order that was assumed.
pub(crate) fn matching_order(problem: &Problem<'_>) -> Option<Vec<usize>> {
    fn place(
        digit: usize,
        fits: &[Vec<bool>],
        shows: &mut [Option<usize>],
        tried: &mut [bool],
    ) -> bool {
        (0..fits.len()).any(|at| {
            let is_new = fits[digit][at] && !std::mem::replace(&mut tried[at], true);
            let is_free = is_new && shows[at].is_none_or(|other| place(other, fits, shows, tried));
            shows[at] = if is_free { Some(digit) } else { shows[at] };
            is_free
        })
    }
    let (log, assumed) = (&problem.log, &problem.setup.digit_order);
    let columns: Vec<usize> = log.layout.digit_parts().collect();
    let fits = |digit: usize, at: usize| {
        let agrees = |(frame, &pattern): (usize, &u32)| {
            let sent = problem.model.patterns[pattern as usize][columns[assumed[digit]]];
            log.frame(frame)[columns[at]].against(sent) == 0
        };
        !log.intended.is_empty() && log.intended.iter().enumerate().all(agrees)
    };
    let digits = 0..columns.len();
    let fits: Vec<Vec<bool>> =
        digits.clone().map(|digit| digits.clone().map(|at| fits(digit, at)).collect()).collect();
    let mut shows = vec![None; columns.len()];
    let (right, wrong): (Vec<_>, Vec<_>) =
        digits.clone().partition(|&digit| fits[digit][assumed[digit]]);
    right.into_iter().for_each(|digit| shows[assumed[digit]] = Some(digit));
    for digit in wrong {
        place(digit, &fits, &mut shows, &mut vec![false; columns.len()]).then_some(())?;
    }
    digits.map(|digit| shows.iter().position(|&shown| shown == Some(digit))).collect()
}

/// Up to `most` ways to give each item its own partner from those that it is `allowed`, as a mask.
pub(super) fn matchings(
    allowed: &[u8],
    chosen: &mut Vec<u8>,
    found: &mut Vec<Vec<u8>>,
    most: usize,
) {
    let Some(mask) = allowed.get(chosen.len()) else {
        found.push(chosen.clone());
        return;
    };
    let (item, items) = (chosen.len(), allowed.len());
    for partner in (item..item + items).map(|partner| (partner % items) as u8) {
        if found.len() < most && mask >> partner & 1 == 1 && !chosen.contains(&partner) {
            chosen.push(partner);
            matchings(allowed, chosen, found, most);
            chosen.pop();
        }
    }
}
