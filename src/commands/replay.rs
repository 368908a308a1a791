//! `guti replay`

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::Args;
use guti_core::{Record, State};
use guti_records::GameRecord;
use serde_json::json;

use crate::game_args::{Opened, PlayedArgs};
use crate::move_list;
use crate::names::Names;
use crate::output::{FAINT, paint, paragraph, plain, sentences, title};

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    game: PlayedArgs,
    /// The moves to play; after a saved game's own, if GAME is one
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Print one line of JSON for each position, the first included
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let (Opened { record: Record { mut state, notes, .. }, .. }, names) = self.game.open()?;
        let record = GameRecord::from_saved(&state, &notes);
        let show = |out: &mut dyn Write, state: &State| match self.json {
            true => as_json(out, state),
            false => in_words(out, state, &record, &names),
        };
        state.retrace(|state| show(out, state))?;
        let game = state.game().clone();
        for next in self.moves.iter().flat_map(|text| game.split_moves(text)) {
            state.play(&next).with_context(|| format!("move {} is illegal", state.move_count() + 1))?;
            show(out, &state)?;
        }
        if !self.json {
            writeln!(out, "\n{}", names.board(&state))?;
            let next = format!(
                "To move: {}. Legal moves: {}",
                state.game().side_name(state.to_move()),
                names.moves(&move_list::through(&state.legal_moves(), &[]).explained())
            );
            paragraph(
                out,
                "",
                &if state.outcome().is_some() {
                    names.sentence(&sentences(&state.explain_end()))
                } else {
                    next
                },
            )?;
            record.caveat().iter().try_for_each(|caveat| paragraph(out, "", caveat))?;
        }
        Ok(())
    }
}

fn as_json(out: &mut dyn Write, state: &State) -> io::Result<()> {
    let game = state.game();
    let result = state
        .outcome()
        .map(|outcome| json!({ "winner": game.winner_id(outcome.winner), "reason": outcome.reason.id() }));
    let to_move = game.side_id(state.to_move());
    writeln!(
        out,
        "{}",
        json!({ "position": state.position(), "to_move": to_move, "legal": state.legal_moves(), "result": result })
    )
}

fn in_words(out: &mut dyn Write, state: &State, record: &GameRecord, names: &Names) -> io::Result<()> {
    match names.last_move(state) {
        None => {
            writeln!(out, "{}", title(state.game().rules()))?;
            let mut known = record.tags.iter().filter_map(|(name, _)| Some((name, record.tag(name)?)));
            known.try_for_each(|(name, value)| writeln!(out, "  {}: {}", plain(name), plain(value)))?
        }
        Some(played) => paragraph(
            out,
            &format!("{:>4}. {played:6} ", state.move_count()),
            &names.sentence(&sentences(&state.explain_last_move())),
        )?,
    }
    for comment in record.comments.iter().filter(|comment| comment.after == state.move_count()) {
        paragraph(out, &format!("{:13}Comment: ", ""), &plain(&comment.in_words()))?;
    }
    writeln!(out, "{:13}{}", "", paint(FAINT, state.position()))
}
