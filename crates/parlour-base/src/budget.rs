//! Counting the work of one call.

/// The work that one call may do, and what it has done.
///
/// Work is paid for once it is done, so any limit above 0 makes progress.
///
/// ```
/// # use parlour_base::Budget;
/// let mut budget = Budget::new(10);
/// while !budget.is_spent() {
///     budget.spend(4);
/// }
/// assert_eq!((budget.spent(), budget.left()), (12, 0));
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    limit: u64,
    spent: u64,
}

impl Budget {
    /// A budget of `limit` units, with none spent.
    #[inline]
    pub const fn new(limit: u64) -> Self {
        Self { limit, spent: 0 }
    }

    /// The units that may still be spent.
    #[inline]
    pub const fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// All the work that was done, which may be more than the limit.
    #[inline]
    pub const fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether the work must stop.
    #[inline]
    pub const fn is_spent(&self) -> bool {
        self.spent >= self.limit
    }

    /// Pays for work that has been done.
    #[inline]
    pub const fn spend(&mut self, units: u64) {
        self.spent = self.spent.saturating_add(units);
    }

    /// Runs `work` on a new budget of `limit`, and adds what it spends to `account`.
    pub fn run<T>(limit: u64, account: &mut u64, work: impl FnOnce(&mut Self) -> T) -> T {
        Self::new(limit).lend(limit, account, work)
    }

    /// Lets `work` have up to `share` of this budget, and adds what it spends to `account` too.
    ///
    /// ```
    /// # use parlour_base::Budget;
    /// let mut budget = Budget::new(10);
    /// let mut account = 100;
    /// budget.lend(3, &mut account, |share| share.spend(share.left()));
    /// assert_eq!((budget.left(), account), (7, 103));
    /// ```
    pub fn lend<T>(
        &mut self,
        share: u64,
        account: &mut u64,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut part = Self::new(share.min(self.left()));
        let result = work(&mut part);
        self.spend(part.spent);
        *account = account.saturating_add(part.spent);
        result
    }
}
