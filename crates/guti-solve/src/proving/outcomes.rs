//! A table of win, draw and loss for every board with few counters, at two bits each, in a sowing game whose captures
//! do not score.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use guti_core::Side;
use guti_core::solver_view::{End, SowingView, Unscored, prefetch};
use rayon::prelude::*;

use crate::error::Result;
use crate::resources::large_vec;
use crate::sowing::numbering::Numbering;
use crate::store::{Folder, Part};

/// For the side to move. Whatever is still `OPEN` at the end is a draw.
const OPEN: u64 = 0;
/// It has been looked at in this pass, without a result.
const TRIED: u64 = 1;
const LOST: u64 = 2;
const WON: u64 = 3;
const LOW_BITS: u64 = u64::MAX / 3;
const WORDS_A_BLOCK: usize = 1 << 15;
const WORDS_A_CHUNK: usize = 1 << 10;
/// A longer line is left to a later pass, which bounds the recursion.
const DEEPEST: u32 = 500;

pub struct Outcomes {
    pub numbering: Numbering,
    /// By counters: the index of the first board that has so many. The last is past all the game's boards.
    firsts: Vec<u64>,
    words: Vec<AtomicU64>,
    /// It has the boards with fewer counters than this.
    pub reach: u32,
}

/// A board, with what is worked out once for it.
#[derive(Clone, Copy)]
pub struct Board {
    pub unscored: Unscored,
    pub counters: u32,
    /// Its own among all the game's boards after the opening.
    pub index: u64,
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        let parts =
            |board: &Board| (*board.unscored.holes(), board.unscored.side(), board.unscored.is_endless());
        parts(self) == parts(other)
    }
}

pub fn winner_of(end: End) -> Option<Side> {
    match end {
        End::Outright(winner) => winner,
        End::Counted(_) => None,
    }
}

fn file_name(counters: u32) -> String {
    format!("outcomes-{counters}.proof")
}

impl Outcomes {
    /// An empty table, or `None` if the game has too many boards to number in 64 bits.
    pub fn new(view: &SowingView) -> Option<Outcomes> {
        let (numbering, mut firsts) = (Numbering::new(view), vec![0u64]);
        for counters in 0..=view.total() {
            firsts.push(
                firsts[counters as usize]
                    .checked_add(numbering.length(counters))
                    .filter(|&end| end < u64::MAX)?,
            );
        }
        Some(Outcomes { numbering, firsts, words: Vec::new(), reach: 0 })
    }

    #[inline(always)]
    pub fn board(&self, unscored: Unscored, counters: u32) -> Board {
        Board { unscored, counters, index: self.firsts[counters as usize] + self.numbering.number(&unscored) }
    }

    /// The boards in a table of this reach, if there can be one.
    pub fn boards(&self, reach: u32) -> Option<u64> {
        self.firsts.get(reach as usize).copied()
    }

    #[inline(always)]
    pub fn prefetch(&self, index: u64) {
        prefetch(self.words.as_ptr().wrapping_add((index / 32) as usize));
    }

    #[inline(always)]
    fn get(&self, index: u64) -> u64 {
        self.words[(index / 32) as usize].load(Relaxed) >> (index % 32 * 2) & 3
    }

    /// Says whether the board had no result yet.
    #[inline(always)]
    fn set(&self, index: u64, value: u64) -> bool {
        let shift = index % 32 * 2;
        let raised = |word: u64| (word >> shift & 3 < LOST).then_some(word & !(3 << shift) | value << shift);
        self.words[(index / 32) as usize].fetch_update(Relaxed, Relaxed, raised).is_ok()
    }

    /// The board must be within reach, and after the opening.
    #[inline(always)]
    pub fn winner(&self, board: &Board) -> Option<Side> {
        let value = self.get(board.index);
        (value >= LOST).then(|| Side::BOTH[board.unscored.side().index() ^ usize::from(value == LOST)])
    }

    pub fn is_saved(folder: &Folder, counters: u32) -> bool {
        folder.path.join(file_name(counters)).exists()
    }

    /// Makes room for the boards with one more counter, and gives their words. The first may have earlier boards too.
    fn make_room(&mut self) -> Range<usize> {
        let [first, end] = [0, 1].map(|more| self.firsts[self.reach as usize + more]);
        let (mut words, length) = (large_vec(end.div_ceil(32) as usize), end.div_ceil(32) as usize);
        self.words.truncate(first.div_ceil(32) as usize);
        words.append(&mut self.words);
        words.par_extend((words.len()..length).into_par_iter().map(|_| AtomicU64::new(0)));
        self.words = words;
        (first / 32) as usize..length
    }

    /// Reads the boards with one more counter.
    pub fn load(&mut self, folder: &Folder) -> Result<()> {
        let part = folder.open(file_name(self.reach))?;
        part.check()?;
        let words = self.make_room();
        self.words[words].par_chunks(WORDS_A_BLOCK).enumerate().try_for_each(|(number, words)| {
            let block = part.block(number)?;
            words
                .iter()
                .zip(block.as_chunks().0)
                .for_each(|(word, &bytes)| word.store(u64::from_le_bytes(bytes), Relaxed));
            Ok(())
        })?;
        self.reach += 1;
        Ok(())
    }

    /// Writes the boards with the most counters.
    pub fn save(&self, folder: &Folder) -> Result<()> {
        let counters = self.reach - 1;
        let blocks: Vec<_> =
            self.words[(self.firsts[counters as usize] / 32) as usize..].chunks(WORDS_A_BLOCK).collect();
        let block =
            |number: usize| blocks[number].iter().flat_map(|word| word.load(Relaxed).to_le_bytes()).collect();
        Part::write(
            &folder.path.join(file_name(counters)),
            &folder.fingerprint,
            blocks.len(),
            block,
            &(),
            || Ok(()),
        )
    }

    /// Works out the boards with one more counter, in passes until one decides nothing. Nearly all fall in the first,
    /// of which `report` is told the fraction done.
    pub fn extend(&mut self, report: &(dyn Fn(f64) -> Result<()> + Sync)) -> Result<()> {
        let (words, counters) = (self.make_room(), self.reach);
        let indices = self.firsts[counters as usize]..self.firsts[counters as usize + 1];
        let (has_decided, done) = (AtomicBool::new(true), AtomicU64::new(0));
        let chunks = words.len().div_ceil(WORDS_A_CHUNK);
        let mut result = Ok(());
        while has_decided.swap(false, Relaxed) && result.is_ok() {
            result = (0..chunks).into_par_iter().try_for_each(|chunk| {
                let mut maker = Maker { table: self, children: Vec::new(), has_decided: false };
                for word in words.clone().skip(chunk * WORDS_A_CHUNK).take(WORDS_A_CHUNK) {
                    maker.decide_word(word, &indices);
                }
                has_decided.fetch_or(maker.has_decided, Relaxed);
                report((done.fetch_add(1, Relaxed) as f64 / chunks as f64).min(1.0))
            });
            self.words[words.clone()]
                .par_iter_mut()
                .map(AtomicU64::get_mut)
                .for_each(|word| *word &= *word >> 1 | !LOW_BITS);
        }
        result.map(|()| self.reach += 1)
    }
}

struct Maker<'a> {
    table: &'a Outcomes,
    /// Those of every board on the line, one list after another.
    children: Vec<Board>,
    has_decided: bool,
}

impl Maker<'_> {
    fn decide_word(&mut self, word: usize, indices: &Range<u64>) {
        let (table, bits) = (self.table, self.table.words[word].load(Relaxed));
        for bit in crate::sets::members(!(bits | bits >> 1) & LOW_BITS) {
            let index = 32 * word as u64 + bit as u64 / 2;
            if indices.contains(&index) && table.get(index) == OPEN {
                let unscored = table.numbering.unscored(table.reach, index - indices.start);
                self.decide(&Board { unscored, counters: table.reach, index }, 0);
            }
        }
    }

    /// Follows the moves that lead to open boards, unless a known one already wins.
    fn decide(&mut self, board: &Board, depth: u32) {
        let (table, first, mover) = (self.table, self.children.len(), board.unscored.side());
        let (children, mut may_lose) = (&mut self.children, true);
        let end = table.numbering.view.turns(&board.unscored, |turn| {
            if turn.next.is_endless() {
                may_lose = false;
            } else {
                let child = table.board(turn.next, board.counters - u32::from(turn.gains[0] + turn.gains[1]));
                table.prefetch(child.index);
                children.push(child);
            }
        });
        let wins = |child: &Board| table.winner(child) == Some(mover);
        let winner = match end {
            Some(end) => winner_of(end),
            None if self.children[first..].iter().any(wins) => Some(mover),
            None => self.follow(board, first, may_lose, depth),
        };
        self.children.truncate(first);
        let value = winner.map_or(TRIED, |winner| if winner == mover { WON } else { LOST });
        self.has_decided |= table.set(board.index, value) && value != TRIED;
    }

    fn follow(&mut self, board: &Board, first: usize, mut may_lose: bool, depth: u32) -> Option<Side> {
        let (table, mover) = (self.table, board.unscored.side());
        for place in first..self.children.len() {
            let child = self.children[place];
            if child.counters == board.counters && depth < DEEPEST && table.get(child.index) == OPEN {
                table.set(board.index, TRIED);
                self.decide(&child, depth + 1);
            }
            match table.winner(&child) {
                Some(winner) if winner == mover => return Some(mover),
                winner => may_lose &= winner.is_some(),
            }
        }
        may_lose.then_some(!mover)
    }
}
