//! Disjoint sets of small numbers.

/// Each set goes by its least member.
#[derive(Clone, Debug, Default)]
pub(crate) struct UnionFind(Vec<usize>);

impl UnionFind {
    pub(crate) fn new(members: usize) -> Self {
        Self((0..members).collect())
    }

    pub(crate) fn all_joined(members: usize) -> Self {
        Self(vec![0; members])
    }

    pub(crate) fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let a = self.find(a);
        let b = self.find(b);
        self.0[a.max(b)] = a.min(b);
    }

    /// For each member, the number of its set, counted from 0 in the order of least members; and
    /// how many sets there are.
    pub(crate) fn into_labels(mut self) -> (Vec<usize>, usize) {
        let mut sets = 0;
        for member in 0..self.0.len() {
            // A parent is less than its child, so it has been turned into its label by now.
            let parent = self.0[member];
            if parent == member {
                self.0[member] = sets;
                sets += 1;
            } else {
                self.0[member] = self.0[parent];
            }
        }
        (self.0, sets)
    }

    /// The members of each set, rising, in the order of their least members.
    pub(crate) fn into_sets(self) -> Vec<Vec<usize>> {
        let (labels, count) = self.into_labels();
        let mut sets = vec![Vec::new(); count];
        for (member, label) in labels.into_iter().enumerate() {
            sets[label].push(member);
        }
        sets
    }
}
