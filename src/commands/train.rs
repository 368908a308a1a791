//! `guti train`

use std::io::Write;

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};
use guti_core::Game;
use guti_local::{Machine, OwnWeights};
use guti_search::{Network, Training};
use guti_solve::Watcher;
use serde_json::json;

use crate::WrongCall;
use crate::game_args::GameArgs;
use crate::output::{grouped, paragraph, title};
use crate::progress::Progress;
use crate::searching::own_network;

#[derive(Args)]
pub struct Train {
    #[command(flatten)]
    game: GameArgs,
    /// How many positions to learn from; more take longer, and teach more
    #[arg(long, value_name = "N", default_value_t = 10_000_000, value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    positions: u64,
    /// The same seed and positions give the same weights on every machine
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Games against the present level 5; the weights are kept only if they score at least half. With 0 they always are
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(0..=1_000_000))]
    trial: u64,
    /// Delete the weights that you trained for this game
    #[arg(long, conflicts_with_all = ["positions", "seed", "trial"])]
    forget: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Train {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let game = self.game.open()?.record.state.game().clone();
        let weights = Machine::find().weights(&game)?;
        if self.forget {
            return self.forget(out, &weights);
        }
        if game.start().outcome().is_some() {
            bail!(WrongCall(
                "this game is over before its first move, so there is nothing to learn. Change its start."
                    .to_owned()
            ));
        }
        let (network, [lost, drawn, won]) = self.train(&game, own_network(&game).as_ref());
        let (is_kept, path) = (won >= lost, weights.path.display());
        if is_kept {
            weights.write(&network).with_context(|| {
                format!("cannot write {path}. Set GUTI_HOME to a folder that you may write in")
            })?;
        }
        if self.json {
            let trial = json!({ "won": won, "drawn": drawn, "lost": lost });
            let file = is_kept.then(|| path.to_string());
            return Ok(writeln!(
                out,
                "{}",
                json!({ "positions": self.positions, "seed": self.seed, "trial": trial, "file": file })
            )?);
        }
        let mut text = format!("It learned from {} positions.", grouped(self.positions));
        if self.trial > 0 {
            text += &format!(
                " In quick games against the present level 5 it won {won}, drew {drawn} and lost {lost}."
            );
        }
        text += &match is_kept {
            true => format!(" Level 5, hints and `guti analyse` now use these weights. They are in {path}."),
            false => format!(" So they are not kept. Try --positions {}.", self.positions.saturating_mul(4)),
        };
        writeln!(out, "{}\n", title(game.rules()))?;
        Ok(paragraph(out, "", &text)?)
    }

    /// Gives the weights, and the games of their trial that they lost, drew and won.
    fn train(&self, game: &Game, present: Option<&Network>) -> (Network, [u64; 3]) {
        let (progress, mut training) = (Progress::new(), Training::new(game, self.seed, self.positions));
        while let Some(fraction) = training.step() {
            progress.progress(fraction, "Learning by self-play");
        }
        let (network, mut results) = (training.network(), [0; 3]);
        for number in 0..self.trial {
            progress.progress(number as f64 / self.trial as f64, "Playing the present level 5");
            results[usize::from(network.trial_game(game, present, number))] += 1;
        }
        (network, results)
    }

    fn forget(&self, out: &mut dyn Write, weights: &OwnWeights) -> Result<()> {
        let path = weights.path.display();
        if !weights
            .remove()
            .with_context(|| format!("cannot delete {path}. Check its folder's permissions"))?
        {
            bail!("you have trained no weights for these rules. Check the game and its answers.");
        }
        Ok(writeln!(
            out,
            "{}",
            if self.json {
                json!({ "removed": path.to_string() }).to_string()
            } else {
                format!("Removed {path}.")
            }
        )?)
    }
}
