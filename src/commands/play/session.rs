//! A [`Session`] in the terminal: the prompts, and what is printed after each request.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;

use anyhow::Result;
use guti_api::Session;
use guti_core::notation::{ANTICLOCKWISE, CLOCKWISE};
use guti_core::words::count;
use guti_core::{Board, Side};
use guti_local::GameTable;
use guti_search::{Run, Seat};

use super::input::{self, HELP, Request};
use super::saving::Saving;
use crate::names::{Names, in_movers_case};
use crate::output::{
    BOLD, FAINT, capitalised, complain, grouped, paint, paragraph, sentences, side_style, title, warn,
};
use crate::tables::shortfall;
use crate::{files, move_list};

/// The prompt lists the legal moves if there are no more than this.
const MOVES_SHOWN: usize = 12;
/// A move with a longer name is told on the lines below it.
const LONGEST_LEAD: usize = 20;
/// Two computers that only draw would never finish a match.
const LONGEST_MATCH: u32 = 1000;

pub struct TerminalSession<'a> {
    pub session: Session,
    pub names: Names,
    pub table: GameTable,
    /// The weights that the user has trained.
    pub network: Option<guti_search::Network>,
    /// Whether the trouble with `table` has been told.
    pub has_warned: bool,
    pub saving: Saving,
    pub move_limit: usize,
    pub out: &'a mut dyn Write,
}

impl TerminalSession<'_> {
    pub fn run(mut self) -> Result<()> {
        self.welcome()?;
        let mut input = io::stdin().lock();
        loop {
            self.computers_move()?;
            self.show()?;
            let flow =
                if self.session.has_person() { self.answer_requests(&mut input)? } else { self.watch()? };
            if flow.is_break() {
                return Ok(());
            }
            self.autosave()?;
        }
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        paragraph(self.out, "", text)
    }

    /// "Player 1 (you)".
    fn who(&self, side: Side) -> String {
        let name = paint(side_style(side), capitalised(&self.session.game().side_name(side)));
        self.session.seats.holder(side).map_or(name.clone(), |holder| format!("{name} ({holder})"))
    }

    fn welcome(&mut self) -> io::Result<()> {
        let rules = self.session.game().rules().clone();
        self.say(&title(&rules))?;
        rules.file().about().summary.iter().try_for_each(|summary| self.say(summary))?;
        self.introduce()?;
        if self.session.seats.has_perfect() {
            self.warn_of_trouble();
            shortfall(&self.table, self.session.game())
                .iter()
                .try_for_each(|shortfall| self.say(shortfall))?;
        }
        if self.session.has_person() {
            let how = match self.session.state.board() {
                Board::Sowing(_) => "Type a hole to sow from it.",
                Board::Hunt(board) if board.in_hand + board.hunters_in_hand > 0 => {
                    "Type a point to place a piece, or two points to move one, as in c1 c2."
                }
                _ => "Type two points to move a piece, as in c1 c2.",
            };
            self.say(&format!("{how} You can also type rules, hint, undo, save, help or quit."))?;
        }
        Ok(())
    }

    fn introduce(&mut self) -> io::Result<()> {
        let number =
            self.session.seats.run.map_or(String::new(), |run| {
                format!("Game {} of the match. ", u64::from(run.games_played) + 1)
            });
        let seed = if self.session.seats.players == [Seat::Person; 2] {
            String::new()
        } else {
            format!(" Seed {}.", self.session.seats.seed)
        };
        writeln!(self.out)?;
        self.say(&format!(
            "{number}{} against {}.{}",
            self.who(Side::One),
            self.who(Side::Two),
            paint(FAINT, seed)
        ))
    }

    fn computers_move(&mut self) -> Result<()> {
        while self.session.has_person() || self.session.state.move_count() < self.move_limit {
            let computer = self
                .session
                .seats
                .computer(self.session.state.to_move())
                .map(|seated| seated.with_tables(self.table.get()).with_network(self.network.as_ref()));
            let Some(chosen) = computer.and_then(|computer| computer.choose(&self.session.state)) else {
                break;
            };
            if self.session.seats.has_perfect() {
                self.warn_of_trouble();
            }
            self.session.state.play(&chosen)?;
            self.autosave()?;
            self.print_last_move()?;
        }
        Ok(())
    }

    fn warn_of_trouble(&mut self) {
        if let Some(trouble) = self.table.trouble().filter(|_| !self.has_warned) {
            self.has_warned = true;
            warn(trouble);
        }
    }

    fn print_last_move(&mut self) -> io::Result<()> {
        let name = self.names.last_move(&self.session.state).unwrap_or_default();
        let mut lead =
            format!("{:>3}. {} ", self.session.state.move_count(), paint(BOLD, format_args!("{name:5}")));
        if name.len() > LONGEST_LEAD {
            writeln!(self.out, "{}", lead.trim_end())?;
            lead = " ".repeat("  1. a1-a2 ".len());
        }
        paragraph(
            self.out,
            &lead,
            &self.names.sentence(&sentences(&self.session.state.explain_last_move())),
        )?;
        self.out.flush()
    }

    /// Saves after a change, if asked to. A person can still save elsewhere, so their game goes on.
    fn autosave(&mut self) -> Result<()> {
        match self.saving.after_change(|| self.session.record()) {
            Err(error) if self.session.has_person() => {
                complain(format_args!("{error:#}"));
                Ok(())
            }
            saved => saved,
        }
    }

    fn show(&mut self) -> io::Result<()> {
        writeln!(self.out, "\n{}", self.names.board(&self.session.state))?;
        if self.session.state.outcome().is_none() {
            return Ok(());
        }
        self.say(&paint(BOLD, sentences(&self.session.state.explain_end())))?;
        match (self.session.seats.run_after(&self.session.state), self.session.game().rules().match_length())
        {
            (Some(Run { leader: Some(side), wins, .. }), Some(needed)) => {
                let verdict = if self.session.seats.match_is_won(&self.session.state) {
                    " That wins the match."
                } else {
                    ""
                };
                self.say(&format!("Wins in a row for {}: {wins} of {needed}.{verdict}", self.who(side)))
            }
            (Some(_), _) => self.say("Nobody has a run of wins."),
            (None, _) => Ok(()),
        }
    }

    fn next_game(&mut self) -> io::Result<()> {
        let won = self.session.seats.match_is_won(&self.session.state);
        self.session.next_game();
        // All the games of a match are saved in the same file.
        if (won || self.session.seats.run.is_none())
            && let Some(file) = self.saving.next_game()
        {
            let notice = format!("The next game is saved in {}.", file.display());
            self.say(&notice)?;
        }
        self.introduce()
    }

    /// Between two computers: goes on while there is a match to finish.
    fn watch(&mut self) -> io::Result<ControlFlow<()>> {
        match self.session.seats.run_after(&self.session.state) {
            _ if self.session.state.outcome().is_none() => {
                let moves = count(self.session.state.move_count() as u64, "move", "moves");
                self.say(&format!("Unfinished after {moves}."))?
            }
            Some(_) if self.session.seats.match_is_won(&self.session.state) => {}
            Some(run) if run.games_played < LONGEST_MATCH => return self.next_game().map(Continue),
            Some(run) => self.say(&format!("The match is unfinished after {} games.", run.games_played))?,
            None => {}
        }
        Ok(Break(()))
    }

    /// Answers requests until one changes the game or ends the program.
    fn answer_requests(&mut self, input: &mut impl io::BufRead) -> Result<ControlFlow<()>> {
        let (over, legal) = (self.session.state.outcome().is_some(), self.session.state.legal_moves());
        self.say(&match legal.len() {
            0 => "Type next for another game, or undo, save or quit.".to_owned(),
            1..=MOVES_SHOWN => {
                format!(
                    "{} to move: {}",
                    self.who(self.session.state.to_move()),
                    self.names.moves(&legal.join(" "))
                )
            }
            many => format!(
                "{} to move. Type moves to list all {}.",
                self.who(self.session.state.to_move()),
                grouped(many as u64)
            ),
        })?;
        match self.session.state.board() {
            _ if over => {}
            Board::Sowing(board) => board.prompt.iter().try_for_each(|prompt| self.say(prompt))?,
            Board::Hunt(board) if board.to_clear > 0 => self
                .say(&format!("First choose {} to clear away.", count(board.to_clear, "piece", "pieces")))?,
            _ => {}
        }
        let (mut warned, mut undirected) = (false, None);
        loop {
            write!(self.out, "> ")?;
            self.out.flush()?;
            let request = input::read(input)?;
            if !io::stdin().is_terminal() {
                writeln!(self.out)?;
            }
            match request {
                Request::Quit if self.saving.is_behind() && !std::mem::replace(&mut warned, true) => {
                    self.say("The latest moves are not saved. Type save, or quit again to leave them.")?;
                }
                Request::Quit | Request::EndOfInput => return Ok(Break(())),
                Request::Nothing => {}
                Request::Help => writeln!(self.out, "Type a move, or:\n  {HELP}")?,
                Request::Board => writeln!(
                    self.out,
                    "\n{}\n{}",
                    self.names.board(&self.session.state),
                    self.session.state.position()
                )?,
                Request::Rules => crate::commands::rules::statements(self.out, self.session.game().rules())?,
                Request::Save(file) => self.save(file)?,
                Request::Undo if self.session.undo() => break self.say("Taken back.")?,
                Request::Undo => self.say("You have no move to take back.")?,
                Request::Next if over => break self.next_game()?,
                Request::Next => self.say("This game is still going. Finish it, or type resign.")?,
                _ if over => self.say("The game is over. Type next, undo, save or quit.")?,
                Request::Moves(path) => self.list(&legal, &path)?,
                Request::Hint => self.hint()?,
                Request::Resign => break self.session.state.resign(self.session.state.to_move()),
                Request::Agree(how) => match self.agree(&how) {
                    Ok(()) => break,
                    Err(problem) => self.say(&problem)?,
                },
                Request::Move(typed) => {
                    let typed = in_movers_case(&self.session.state, typed);
                    let typed = match &directed_moves(self.session.state.board(), &legal, &typed)[..] {
                        [only] => only.clone(),
                        [_, _] => {
                            self.say(&format!(
                                "Which way from {typed}? Type {CLOCKWISE} for clockwise, or {ANTICLOCKWISE} for anticlockwise."
                            ))?;
                            undirected = Some(typed);
                            continue;
                        }
                        _ => typed,
                    };
                    // A hole and then its direction read as one move, as if they had been typed on one line.
                    let answered = undirected
                        .take()
                        .is_some_and(|hole| self.session.state.play(&format!("{hole} {typed}")).is_ok());
                    if !answered
                        && let Err(refusal) = self.session.state.play(&self.session.state.in_notation(&typed))
                    {
                        self.refuse(&refusal)?;
                        continue;
                    }
                    self.autosave()?;
                    break self.print_last_move()?;
                }
            }
        }
        Ok(Continue(()))
    }

    fn agree(&mut self, how: &str) -> Result<(), String> {
        let possible = self.session.state.agreements();
        match possible.iter().find(|agreement| agreement.id() == how) {
            _ if self.session.seats.players != [Seat::Person; 2] => {
                Err("Only two people can end a game by agreement. You can resign.".to_owned())
            }
            Some(&agreement) => self.session.state.agree(agreement).map_err(|error| error.to_string()),
            None if possible.len() > 1 => {
                Err("Type agree draw, or agree count to stop and count the game.".to_owned())
            }
            None => Err("This game can only be agreed as a draw. Type agree draw.".to_owned()),
        }
    }

    fn list(&mut self, legal: &[String], path: &[String]) -> io::Result<()> {
        let list = move_list::through(legal, path);
        self.say(&match &list.goes_on {
            _ if list.text.is_empty() => "No legal move begins like that. Type moves alone.".to_owned(),
            Some(example) => format!("{} To see their next hops, type moves {example}", list.explained()),
            None => self.names.moves(&list.text),
        })
    }

    fn refuse(&mut self, refusal: &guti_core::Error) -> io::Result<()> {
        let statements = self.session.game().rules().statements();
        let pointer = match statements.iter().position(|statement| Some(&*statement.id) == refusal.rule()) {
            Some(index) if refusal.rule() != Some("board") => {
                format!("(Rule {}; type rules to read it.)", index + 1)
            }
            _ => "(Type help for the commands.)".to_owned(),
        };
        self.say(&format!(
            "Not allowed: {} {}",
            self.names.sentence(&refusal.to_string()),
            paint(FAINT, pointer)
        ))
    }

    fn hint(&mut self) -> io::Result<()> {
        let limits = self.session.limits(&|| false).tables(self.table.get()).network(self.network.as_ref());
        let hint = self.session.hint_within(limits);
        self.warn_of_trouble();
        hint.map_or(Ok(()), |hint| self.say(&self.names.sentence(&hint.in_words(|name| paint(BOLD, name)))))
    }

    fn save(&mut self, named: Option<PathBuf>) -> io::Result<()> {
        match self.saving.save(named, self.session.record()) {
            Ok(file) => writeln!(self.out, "Saved. To resume: {}", files::resume_command(&file))?,
            Err(error) => complain(format_args!("{error:#}")),
        }
        Ok(())
    }
}

/// The legal moves from this hole, if the player chooses the direction there.
fn directed_moves(board: Board, legal: &[String], hole: &str) -> Vec<String> {
    let Board::Sowing(board) = board else { return Vec::new() };
    let moves =
        board.rows.into_iter().flatten().find(|each| each.name == hole).and_then(|hole| hole.directed_moves);
    let both = moves.into_iter().flat_map(|moves| [moves.clockwise, moves.anticlockwise]);
    both.filter(|name| legal.contains(name)).collect()
}
