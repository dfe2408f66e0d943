//! A small Immigration grid, a word to a row: cheap enough to copy and step for every move weighed.

use super::player::Player;

/// A column and a row, from the top left.
pub(super) type Place = (usize, usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Row {
    alive: u128,
    /// The second player's, of those alive.
    second: u128,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board {
    rows: Vec<Row>,
    width: usize,
    wraps: bool,
}

/// Adds three bit planes, giving the ones and the twos.
fn add3(a: u128, b: u128, c: u128) -> (u128, u128) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

impl Board {
    pub(super) fn new(width: usize, height: usize, wraps: bool) -> Self {
        Self {
            rows: vec![Row::default(); height],
            width,
            wraps,
        }
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.width, self.rows.len())
    }

    /// The place of the cell that a bounded grid calls `(x, y)`, if it is on the board.
    pub(super) fn place(&self, (x, y): (i64, i64)) -> Option<Place> {
        let index = |at: i64, side: usize| {
            let index = usize::try_from(at.checked_add(side as i64 / 2)?).ok()?;
            (index < side).then_some(index)
        };
        index(x, self.width).zip(index(y, self.rows.len()))
    }

    pub(super) fn coordinates(&self, (x, y): Place) -> (i64, i64) {
        let centred = |at: usize, side: usize| at as i64 - side as i64 / 2;
        (centred(x, self.width), centred(y, self.rows.len()))
    }

    pub(super) fn get(&self, (x, y): Place) -> Option<Player> {
        let Row { alive, second } = self.rows[y];
        if alive >> x & 1 == 0 {
            None
        } else if second >> x & 1 == 0 {
            Some(Player::First)
        } else {
            Some(Player::Second)
        }
    }

    pub(super) fn set(&mut self, (x, y): Place, owner: Option<Player>) {
        let row = &mut self.rows[y];
        row.alive = row.alive & !(1 << x) | u128::from(owner.is_some()) << x;
        row.second = row.second & !(1 << x) | u128::from(owner == Some(Player::Second)) << x;
    }

    /// The places of a player's cells, or of the dead ones, in reading order.
    pub(super) fn places(&self, owner: Option<Player>) -> impl Iterator<Item = Place> {
        let all = (0..self.rows.len()).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        all.filter(move |&place| self.get(place) == owner)
    }

    pub(super) fn population(&self, player: Player) -> u32 {
        let cells = |row: &Row| match player {
            Player::First => row.alive ^ row.second,
            Player::Second => row.second,
        };
        self.rows.iter().map(|row| cells(row).count_ones()).sum()
    }

    /// Whether a live cell is within two of the place, so that a cell added there can matter.
    pub(super) fn is_near_life(&self, (x, y): Place) -> bool {
        let rows = (-2..=2).fold(0, |any, dy| any | self.row(y, dy).alive);
        let spread = |bits| self.beside(bits).iter().fold(0, |any, bits| any | bits);
        spread(spread(rows)) >> x & 1 == 1
    }

    /// A move, or either half of one, and the generation after it unless the move has won.
    pub(super) fn play(&mut self, player: Player, add: Option<Place>, remove: Option<Place>) {
        if let Some(place) = add {
            self.set(place, Some(player));
        }
        if let Some(place) = remove {
            self.set(place, None);
        }
        if self.population(player.other()) > 0 {
            self.step();
        }
    }

    pub(super) fn step(&mut self) {
        let sums = |board: &Self, row: Row| {
            [row.alive, row.second].map(|bits| {
                let [west, middle, east] = board.beside(bits);
                add3(west, middle, east)
            })
        };
        let last = self.rows.len() - 1;
        let beyond = sums(self, self.row(last, 1));
        let mut above = sums(self, self.row(0, -1));
        let mut level = sums(self, self.rows[0]);
        for y in 0..=last {
            let below = self.rows.get(y + 1).map_or(beyond, |&row| sums(self, row));
            // The sum over a 3 x 3 block is ones + 2 * (carry + twos) + 4 * fours.
            let block = |plane: usize| {
                let (ones, carry) = add3(above[plane].0, level[plane].0, below[plane].0);
                let (twos, fours) = add3(above[plane].1, level[plane].1, below[plane].1);
                (ones, carry, twos, fours)
            };
            let (ones, carry, twos, fours) = block(0);
            let three = ones & (carry ^ twos) & !fours;
            let four = !ones & !(carry ^ twos) & (carry ^ fours);
            // A newborn has three parents, and is the second player's if two or more are.
            let (_, carry, twos, fours) = block(1);
            let row = &mut self.rows[y];
            let alive = three | four & row.alive;
            row.second = alive & (row.second | !row.alive & (carry | twos | fours));
            row.alive = alive;
            above = level;
            level = below;
        }
    }

    fn row(&self, y: usize, dy: isize) -> Row {
        let y = y as isize + dy;
        let wrapped = y.rem_euclid(self.rows.len() as isize);
        if self.wraps || wrapped == y {
            self.rows[wrapped as usize]
        } else {
            Row::default()
        }
    }

    /// Each cell's west neighbour, itself and its east neighbour.
    fn beside(&self, bits: u128) -> [u128; 3] {
        let top = 1 << (self.width - 1);
        let mut west = (bits & !top) << 1;
        let mut east = bits >> 1;
        if self.wraps {
            west |= u128::from(bits & top != 0);
            east |= top * (bits & 1);
        }
        [west, bits, east]
    }
}
