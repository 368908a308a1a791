//! Sets of points as bits, and ways of counting them.

/// The members of a set, lowest first.
#[inline(always)]
pub fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest = set.into();
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        lowest
    })
}

/// The ways to choose `k` of `n`, or `u64::MAX` if there are more.
pub fn choose(n: u32, k: u32) -> u64 {
    let Some(rest) = n.checked_sub(k) else { return 0 };
    let times =
        |ways: u64, i: u32| u64::try_from(u128::from(ways) * u128::from(n - i) / u128::from(i + 1)).ok();
    (0..k.min(rest)).try_fold(1, times).unwrap_or(u64::MAX)
}

/// Every subset of `within` that has `size` members, in rising order.
pub fn subsets(within: u32, size: u32) -> Vec<u32> {
    match within.count_ones() {
        _ if size == 0 => vec![0],
        count if count < size => Vec::new(),
        _ => {
            let top = 1 << within.ilog2();
            let mut all = subsets(within ^ top, size);
            all.extend(subsets(within ^ top, size - 1).into_iter().map(|set| set | top));
            all
        }
    }
}

/// The subset that [`subsets`] would give at this index.
pub fn nth_subset(mut within: u64, mut size: u32, mut index: u64) -> u64 {
    let mut set = 0;
    while size > 0 {
        let top = 1 << within.ilog2();
        within ^= top;
        if let Some(rest) = index.checked_sub(choose(within.count_ones(), size)) {
            (set, size, index) = (set | top, size - 1, rest);
        }
    }
    set
}

/// Where `set` is in a sorted list that holds it.
#[inline]
pub fn place_of(sets: &[u32], set: u32) -> usize {
    sets.partition_point(|&earlier| earlier < set)
}

/// Takes each point to a set, and so a set to the union of those, in three look-ups.
#[derive(Clone)]
pub struct SetMap(Box<[[u32; 2048]; 3]>);

impl SetMap {
    pub fn new(images: &[u32]) -> SetMap {
        let mut tables = Box::new([[0; 2048]; 3]);
        for (third, table) in tables.iter_mut().enumerate() {
            for set in 1..2048usize {
                let lowest = images.get(11 * third + set.trailing_zeros() as usize);
                table[set] = table[set & (set - 1)] | lowest.unwrap_or(&0);
            }
        }
        SetMap(tables)
    }

    #[inline(always)]
    pub fn of(&self, set: u32) -> u32 {
        let [low, middle, high] = &*self.0;
        low[set as usize & 2047] | middle[(set >> 11) as usize & 2047] | high[(set >> 22) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_are_listed_counted_and_numbered_alike() {
        let within = 0b1011_0110_1101;
        for size in 0..=9 {
            let plain: Vec<u32> =
                (0..1 << 12).filter(|set: &u32| set & !within == 0 && set.count_ones() == size).collect();
            assert_eq!((subsets(within, size), choose(8, size)), (plain.clone(), plain.len() as u64));
            for (index, &set) in plain.iter().enumerate() {
                assert_eq!(
                    (nth_subset(within.into(), size, index as u64), place_of(&plain, set)),
                    (set.into(), index)
                );
            }
        }
        assert_eq!((choose(64, 32), choose(150, 30)), (1_832_624_140_942_590_534, u64::MAX));
    }
}
