//! What the author of a rule file should know about it, from the file and from trial games.

use guti_core::measure::{Counted, Observed};
use guti_core::words::list;
use guti_core::{Game, Reason, Rules, State};

use crate::agent::Agent;
use crate::finding::{Finding, Severity, finding};
use crate::grid::{answer_to, with_answer};
use crate::referee::Referee;
use crate::tally::Tally;
use crate::words::{Unit, counted};
use crate::{Design, Stop, fidelity};

/// Trials end at these many games, or sooner at this much [`work`], so that any file is checked in seconds.
const RANDOM_GAMES: (u64, u64) = (20_000, 20_000_000);
const OTHER_READING_GAMES: (u64, u64) = (1_000, 1_000_000);
const KEPT_GAMES: (u64, u64) = (600, 300_000);
/// Every so many of the kept games are played with some skill, which leads to other positions.
const SKILLED_EVERY: u64 = 6;

/// Checks the rules that `start` is played by, the worst findings first. `is_known` says whether an evidence
/// id is in the catalogue. Once `stop` returns true, it judges by the games that it has.
pub fn check(
    start: &State,
    seed: u64,
    is_known: &dyn Fn(&str) -> bool,
    stop: &dyn Fn() -> bool,
) -> Vec<Finding> {
    let (rules, design) = (start.game().rules(), Design { seed, ..Design::default() });
    let mut findings = fidelity::findings(rules, is_known);
    findings
        .extend(rules.warnings().into_iter().map(|text| finding(Severity::Warning, "contradiction", text)));
    if let Some(over) = over_at_start(start) {
        findings.insert(0, over);
        findings.sort_by_key(|finding| finding.level);
        return findings;
    }
    findings.extend(over_under_other_answers(rules));
    let referee = Referee { start, design: &design, tables: None, stop };
    let (mut tally, endless) = random_games(start, &design, RANDOM_GAMES, stop);
    findings.extend(seldom_finishes(rules, &tally, &design));

    let (kept, counted) = (kept_games(&referee), start.game().counted());
    kept.iter().for_each(|game| tally.add(&game.observe(), &counted));
    if tally.results.decided() == 0 {
        let repeated = tally.endings.get(Reason::Repetition.id()).copied().unwrap_or(0);
        let fix = match rules.file().family() == "sowing" && 2 * repeated > tally.results.games() {
            true => {
                "Most ended by repetition. To count a game whose last counters only circle, give `repetition` `then = \"end\"`."
            }
            false => "Look at the rules that end and score the game.",
        };
        // A file that knows its sources to make a poor game offers a better one.
        let playable = rules
            .file()
            .resolve(Some("playable"), &[])
            .ok()
            .filter(|other| other.answers() != rules.answers());
        let (level, fix) = match playable.is_some_and(|playable| !is_never_won(playable, &design, stop)) {
            true => (Severity::Warning, "The reading `playable` makes a better game."),
            false => (Severity::Error, fix),
        };
        findings.push(finding(level, "never-decisive", format!("{} {fix}", no_winner(&tally))));
    }
    let is_endless =
        |game: &&State| game.outcome().is_some_and(|outcome| outcome.reason == Reason::EndlessRelay);
    let endless = endless.map(|number| referee.play([Agent::RANDOM; 2], number));
    findings
        .extend(endless.iter().chain(&kept).find(is_endless).map(|game| endless_relay(game.clone(), &tally)));
    findings.extend(never_fires(rules, &counted, &tally));
    findings.extend(never_matters(start, &kept, stop));
    findings.extend(other_readings(rules, &design, stop));
    findings.sort_by_key(|finding| finding.level);
    findings
}

fn work(game: &Observed) -> u64 {
    1 + game.moves + game.laps / 4 + game.choices / 32
}

/// Their totals, and the number of the first to end in an endless relay.
fn random_games(
    start: &State,
    design: &Design,
    (games, most): (u64, u64),
    stop: Stop<'_>,
) -> (Tally, Option<u64>) {
    let (counted, mut tally, mut endless, mut spent) = (start.game().counted(), Tally::default(), None, 0);
    for number in 0..games {
        start.observe_play_out(design.seed, number..number + 1, design.move_limit, &mut |game| {
            tally.add(game, &counted);
            endless = endless
                .or(game.outcome.filter(|outcome| outcome.reason == Reason::EndlessRelay).map(|_| number));
            spent += work(game);
        });
        if spent >= most || stop() {
            break;
        }
    }
    (tally, endless)
}

/// Games with their moves, to follow under other answers.
fn kept_games(referee: &Referee) -> Vec<State> {
    let (skilled, mut spent) = (Agent::parse("2:200").expect("this is an agent"), 0);
    let game = |number: u64| {
        let agent = if number % SKILLED_EVERY == 1 { skilled } else { Agent::RANDOM };
        let game = (spent < KEPT_GAMES.1).then(|| referee.play([agent; 2], RANDOM_GAMES.0 + number))?;
        spent += work(&game.observe());
        (!(referee.stop)()).then_some(game)
    };
    (0..KEPT_GAMES.0).map_while(game).collect()
}

fn over_at_start(start: &State) -> Option<Finding> {
    let why: Vec<String> = start.explain_end().into_iter().map(|remark| remark.text).collect();
    let message = format!(
        "The game is over before a move is made. {} Change the start, who moves first, or the rule that ends it.",
        why.join(" ")
    );
    let found =
        Finding { position: Some(start.position()), ..finding(Severity::Error, "over-at-start", message) };
    start.outcome().map(|_| found)
}

fn over_under_other_answers(rules: &Rules) -> Vec<Finding> {
    let (file, mut others) = (rules.file(), Vec::new());
    for question in file.questions() {
        let with = |id: &str| (format!("`{}={id}`", question.id), with_answer(rules, &question.id, id).ok());
        others.extend(question.answers.iter().map(|answer| with(&answer.id)));
    }
    let reading = |id: &str| (format!("the reading `{id}`"), file.resolve(Some(id), &[]).ok());
    others.extend(file.readings().iter().map(|each| reading(&each.id)));
    let is_over = |(choice, other): (String, Option<Rules>)| {
        let found = over_at_start(&Game::new(other?).start())?;
        Some(finding(Severity::Warning, found.code, format!("Try {choice}. {}", found.message)))
    };
    others.into_iter().filter_map(is_over).collect()
}

fn no_winner(tally: &Tally) -> String {
    let results = &tally.results;
    let (games, draws, unfinished) =
        (counted(results.games(), "trial game"), counted(results.draws, "draw"), results.unfinished);
    format!("Nobody won any of {games}: {draws}, and {} unfinished.", crate::words::grouped(unfinished))
}

fn seldom_finishes(rules: &Rules, tally: &Tally, design: &Design) -> Option<Finding> {
    let (results, limit) = (&tally.results, counted(design.move_limit.into(), "move"));
    let share = Unit::Percent.value(results.unfinished as f64 / results.games() as f64);
    let (level, why) = match rules.mechanisms().contains(&"rounds") {
        true => (
            Severity::Note,
            "That is usual over many rounds, since equal players win back what they have lost.",
        ),
        false => (Severity::Warning, "A rule that ends the game may be missing."),
    };
    let message = format!("{share} of random games were still going after {limit}. {why}");
    (results.unfinished > results.finished()).then(|| finding(level, "seldom-finishes", message))
}

fn endless_relay(mut game: State, tally: &Tally) -> Finding {
    let last = game.last_move().unwrap_or_default();
    game.undo();
    let (position, times) =
        (game.position(), tally.endings.get(Reason::EndlessRelay.id()).copied().unwrap_or(0));
    let games = counted(tally.results.games(), "trial game");
    let message = format!(
        "In {times} of {games} a relay never ended, which Guti calls a draw. One is {last} from \"{position}\"."
    );
    Finding { position: Some(position), ..finding(Severity::Warning, "endless-relay", message) }
}

fn never_fires(rules: &Rules, counts: &[(usize, Counted)], tally: &Tally) -> Vec<Finding> {
    let (statements, games) = (rules.statements(), counted(tally.results.games(), "trial game"));
    let idle = counts.iter().zip(&tally.counts).filter(|(_, sum)| sum.total == 0);
    let finding = |((_, counted), _): (&(usize, Counted), _)| {
        let Counted::Rule(id) = counted else { return None };
        // What Guti adds by itself is no slip of the author's.
        let is_written = |basis: &guti_core::Basis| !basis.is_missing() || id.starts_with("after-lap.");
        statements
            .iter()
            .find(|rule| rule.id == *id && id != "endless-relay" && rule.basis.iter().any(is_written))?;
        let (level, advice) = match id.starts_with("after-lap.") {
            true => {
                (Severity::Warning, "Its tests may never pass, or an earlier rule may always come first.")
            }
            false => (Severity::Note, "It may be rare, or not needed."),
        };
        Some(finding(level, "never-fires", format!("The rule `{id}` never fired in {games}. {advice}")))
    };
    idle.filter_map(finding).collect()
}

fn never_matters(start: &State, kept: &[State], stop: Stop<'_>) -> Vec<Finding> {
    let (rules, mut findings) = (start.game().rules(), Vec::new());
    let is_usual_start = start.position() == start.game().start().position();
    for question in rules.file().questions() {
        let given = answer_to(rules, &question.id);
        let mut answers: Vec<String> = question.answers.iter().map(|answer| answer.id.clone()).collect();
        answers.extend(
            question
                .numbers
                .iter()
                .map(|numbers| numbers.min.to_string())
                .filter(|min| !answers.contains(min))
                .collect::<Vec<_>>(),
        );
        for answer in answers.iter().filter(|answer| *answer != given) {
            let Ok(other) = with_answer(rules, &question.id, answer).map(Game::new) else { continue };
            let is_same = other.rules().fingerprint() == rules.fingerprint();
            // A question about later rounds is judged where they are played.
            let in_all_rounds =
                |rules: &Rules| with_answer(rules, "rounds", "all").map(|all| all.fingerprint()).ok();
            if is_same && question.id != "rounds" && in_all_rounds(other.rules()) != in_all_rounds(rules) {
                continue;
            }
            let other = if is_usual_start { Ok(other.start()) } else { other.start_from(&start.position()) };
            let never_parts =
                |other: State| kept.iter().all(|game| !stop() && game.first_divergence(&other).is_none());
            let (level, what) = match () {
                () if is_same => {
                    (Severity::Warning, "gives the very same rules. Check what it sets".to_owned())
                }
                () if !kept.is_empty() && other.is_ok_and(never_parts) => {
                    (Severity::Note, format!("changed none of {}", counted(kept.len() as u64, "trial game")))
                }
                () => continue,
            };
            let message = format!("Taking `{}={answer}` in place of `{given}` {what}.", question.id);
            findings.push(finding(level, "never-matters", message));
        }
    }
    findings
}

fn is_never_won(rules: Rules, design: &Design, stop: Stop<'_>) -> bool {
    let (tally, _) = random_games(&Game::new(rules).start(), design, OTHER_READING_GAMES, stop);
    tally.results.decided() == 0 && !stop()
}

fn other_readings(rules: &Rules, design: &Design, stop: Stop<'_>) -> Option<Finding> {
    let file = rules.file();
    let is_undecided = |reading: &&str| {
        let other = file.resolve(Some(reading), &[]).ok().filter(|other| other.answers() != rules.answers());
        other.is_some_and(|other| is_never_won(other, design, stop))
    };
    let undecided: Vec<&str> =
        file.readings().iter().map(|reading| &*reading.id).filter(is_undecided).collect();
    let (names, first) = (list(undecided.iter().map(|id| format!("`{id}`")), "or"), undecided.first()?);
    let message =
        format!("Nobody won a trial game under the reading {names}. Check it with --reading {first}.");
    Some(finding(Severity::Note, "other-reading", message))
}
