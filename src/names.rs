//! Holes and points by Guti's names, or by those of the game's own players.

use guti_core::{Board, Game, PlayersNotation, Side, State};

/// It holds the game only if the players' names are wanted.
pub struct Names(Option<Game>);

impl Names {
    pub fn new(game: &Game, are_the_players: bool) -> Names {
        Names((are_the_players && game.players_notation().is_some()).then(|| game.clone()))
    }

    fn renamed(&self, text: &str, in_a_sentence: bool) -> String {
        let Some(game) = &self.0 else { return text.to_owned() };
        let (mut renamed, mut rest) = (String::new(), text);
        while let Some(letter) = rest.chars().next() {
            // A name may follow the `x` of a hop, or the `m` that ends a colour.
            let may_begin = !renamed.ends_with(|last: char| last.is_alphanumeric() && !"xm".contains(last));
            let site = rest
                .get(..2)
                .filter(|_| may_begin && !rest[2..].starts_with(|next: char| next.is_ascii_digit()));
            match site.and_then(|site| game.players_label(site)) {
                Some(names) => {
                    renamed += &names[usize::from(
                        in_a_sentence && !renamed.ends_with("hole ") && !renamed.ends_with("holes "),
                    )];
                    rest = &rest[2..];
                }
                None => {
                    renamed.push(letter);
                    rest = &rest[letter.len_utf8()..];
                }
            }
        }
        renamed
    }

    /// A move, or a list of them.
    pub fn moves(&self, text: &str) -> String {
        self.renamed(text, false)
    }

    pub fn sentence(&self, text: &str) -> String {
        self.renamed(text, true)
    }

    pub fn last_move(&self, state: &State) -> Option<String> {
        state.last_move_in(self.0.as_ref().and_then(Game::players_notation))
    }

    pub fn board(&self, state: &State) -> String {
        let mut board = state.board();
        match &mut board {
            Board::Sowing(board) => {
                board.rows.iter_mut().flatten().for_each(|hole| hole.name = self.moves(&hole.name))
            }
            Board::Hunt(board) => {
                board.points.iter_mut().for_each(|point| point.name = self.moves(&point.name))
            }
            _ => {}
        }
        guti_draw::drawn(state, board)
    }
}

/// Someone at the board need not mind the case of a letter, since they can only mean their own hole.
pub fn in_movers_case(state: &State, typed: String) -> String {
    let is_letter = typed.len() == 1 && state.game().players_notation() == Some(PlayersNotation::Letters);
    if is_letter && state.to_move() == Side::One { typed.to_uppercase() } else { typed }
}
