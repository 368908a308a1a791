//! The ways in which a board can be laid on itself, since nobody knows how a found one lay between its players.

/// More than any real board has. A star of many spokes would have millions.
pub const MOST: usize = 200;

/// Each way of renaming the points that keeps every segment a segment, the identity first. `None` if there are
/// too many.
pub fn symmetries(points: usize, segments: &[[usize; 2]]) -> Option<Vec<Vec<usize>>> {
    let mut joined = vec![vec![false; points]; points];
    for &[one, other] in segments {
        (joined[one][other], joined[other][one]) = (true, true);
    }
    // Each next point has the most links to those before it, so that a wrong choice fails early.
    let mut order: Vec<usize> = Vec::new();
    while let Some(next) = (0..points)
        .filter(|point| !order.contains(point))
        .max_by_key(|&point| order.iter().filter(|&&other| joined[point][other]).count())
    {
        order.push(next);
    }
    let mut search = Search { joined, order, images: Vec::new(), found: Vec::new(), steps: 0 };
    search.extend();
    search.found.sort();
    (!search.has_given_up()).then_some(search.found)
}

struct Search {
    joined: Vec<Vec<bool>>,
    order: Vec<usize>,
    /// Where the first points of the order go.
    images: Vec<usize>,
    found: Vec<Vec<usize>>,
    steps: u32,
}

impl Search {
    fn has_given_up(&self) -> bool {
        self.found.len() > MOST || self.steps > 1_000_000
    }

    fn extend(&mut self) {
        self.steps += 1;
        let Some(&point) = self.order.get(self.images.len()) else {
            let mut renaming = vec![0; self.order.len()];
            self.order.iter().zip(&self.images).for_each(|(&point, &image)| renaming[point] = image);
            return self.found.push(renaming);
        };
        for image in 0..self.order.len() {
            let degree = |point: usize| self.joined[point].iter().filter(|&&is_joined| is_joined).count();
            let mut earlier = self.order.iter().zip(&self.images);
            let fits = earlier
                .all(|(&other, &its)| its != image && self.joined[point][other] == self.joined[image][its]);
            if fits && degree(point) == degree(image) && !self.has_given_up() {
                self.images.push(image);
                self.extend();
                self.images.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_turns_and_flips_and_a_large_star_is_refused() {
        let count =
            |points, segments: Vec<[usize; 2]>| symmetries(points, &segments).map(|found| found.len());
        assert_eq!(count(5, (0..5).map(|point| [point, (point + 1) % 5]).collect()), Some(10));
        assert_eq!(count(4, vec![[0, 1], [1, 2], [2, 3]]), Some(2));
        assert_eq!(count(7, vec![[0, 1], [0, 2], [2, 3], [0, 4], [4, 5], [5, 6]]), Some(1));
        assert_eq!(count(13, (1..13).map(|spoke| [0, spoke]).collect()), None);
    }
}
