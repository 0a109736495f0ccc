use crate::prelude::*;

/// A stable sort, lowest rank first. All callers share one copy of the algorithm, which keeps the download small.
pub fn by_rank<T>(items: &mut Vec<T>, mut rank: impl FnMut(&T) -> u64) {
    let order = order_of(items.iter().map(&mut rank).collect());
    let mut slots: Vec<_> = core::mem::take(items).into_iter().map(Some).collect();
    items.extend(order.into_iter().filter_map(|(_, index)| slots[index].take()));
}

#[inline(never)]
fn order_of(ranks: Vec<u64>) -> Vec<(u64, usize)> {
    let mut order: Vec<_> = ranks.into_iter().zip(0..).collect();
    order.sort_unstable();
    order
}
