//! What a learned evaluation is shown of a position.

/// The inputs of one game. They are numbered from 0, group after group, and a position turns a few of them on.
/// Files of weights depend on the numbering.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// Each group stands for two counts, and has an input for every pair of their values. These are how many values
    /// each has.
    pub groups: Vec<[usize; 2]>,
    /// The evaluation at which the odds of winning are taken to be e to 1.
    pub unit: i32,
}

impl Inputs {
    pub(crate) fn new(unit: i32) -> Inputs {
        Inputs { groups: Vec::new(), unit }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.groups.iter().map(|[first, second]| first * second).sum()
    }

    /// Adds some groups of one size, and gives the number of their first input.
    pub(crate) fn add(&mut self, groups: usize, size: [usize; 2]) -> usize {
        let first = self.count();
        self.groups.extend(std::iter::repeat_n(size, groups));
        first
    }

    /// Gives the second side a copy of all the groups, and the number at which each side's begin.
    pub(crate) fn for_each_side(&mut self) -> [usize; 2] {
        let second = self.count();
        self.groups.extend_from_within(..);
        [0, second]
    }
}
