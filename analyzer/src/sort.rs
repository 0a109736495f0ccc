use crate::prelude::*;

/// A stable sort, lowest rank first. All callers share one copy of the algorithm, which keeps the download small.
pub fn by_rank<T>(items: &mut [T], mut rank: impl FnMut(&T) -> u64) {
    let mut order = order_of(items.iter().map(&mut rank).collect());
    // Each cycle of the permutation is followed in place, since a second copy of all findings would be large.
    for start in 0..order.len() {
        let mut place = start;
        while order[place].1 != start {
            let source = core::mem::replace(&mut order[place].1, place);
            items.swap(place, source);
            place = source;
        }
        order[place].1 = place;
    }
}

#[inline(never)]
fn order_of(ranks: Vec<u64>) -> Vec<(u64, usize)> {
    let mut order: Vec<_> = ranks.into_iter().zip(0..).collect();
    order.sort_unstable();
    order
}

#[test]
fn agrees_with_the_standard_stable_sort() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..60 {
        let mut ours: Vec<_> = (0..length).map(|index| (random.u64(..8), index)).collect();
        let mut theirs = ours.clone();
        by_rank(&mut ours, |item| item.0);
        theirs.sort_by_key(|item| item.0);
        assert_eq!(ours, theirs);
    }
}
