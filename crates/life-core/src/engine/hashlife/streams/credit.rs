//! Stops looking for streams in patterns where that does not pay.
//!
//! A look at a node costs about as much as stepping it, and pays only where streams run both ways.
//! So each look spends a credit, and each such find earns some. With none left, nodes are passed
//! over, twice as many each time, and then a few are looked at again.

/// Looks pay while one in so many finds opposed streams.
const REWARD: u32 = 24;
const MAX_CREDIT: u32 = 1 << 16;
/// The looks at the start, and after each pause.
const TRIAL: u32 = 1 << 10;
const PAUSES: std::ops::RangeInclusive<u32> = 1 << 11..=1 << 17;

#[derive(Clone, Debug)]
pub(super) struct Credit {
    looks: u32,
    /// The nodes yet to be passed over, and how many the next pause takes.
    pause: u32,
    next_pause: u32,
}

impl Credit {
    pub(super) const START: Self = Self {
        looks: TRIAL,
        pause: 0,
        next_pause: *PAUSES.start(),
    };

    /// Whether to look at the next node.
    #[inline(always)]
    pub(super) fn spend(&mut self) -> bool {
        if self.pause > 0 {
            self.pause -= 1;
            return false;
        }
        self.looks -= 1;
        if self.looks == 0 {
            self.looks = TRIAL;
            self.pause = self.next_pause;
            self.next_pause = (2 * self.pause).min(*PAUSES.end());
        }
        true
    }

    pub(super) fn earn(&mut self) {
        self.looks = (self.looks + REWARD).min(MAX_CREDIT);
        if self.looks > 4 * TRIAL {
            self.next_pause = *PAUSES.start();
        }
    }
}
