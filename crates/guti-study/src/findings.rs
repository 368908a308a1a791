//! A study's conclusions in plain sentences.

use std::collections::BTreeSet;

use guti_core::words::{capitalised, list};

use crate::agent::Agent;
use crate::effects::{Condition, Effect, Shift};
use crate::grid::{BASE, Change, Factor};
use crate::measures::Group;
use crate::played::Played;
use crate::report::Report;
use crate::stats::{MISS, Sample};
use crate::words::Unit::Percent;
use crate::words::{counted, grouped, to_places};

/// A factor with more answers than this, beside the base's, is summed up in one paragraph.
const TOLD_SINGLY: usize = 4;
const SHIFTS_TOLD: usize = 3;
/// A game is a contest if each side wins at least this share of all games.
const CONTEST: f64 = 0.2;

pub fn findings(report: &Report) -> Vec<String> {
    let mut findings: Vec<String> = report.base_runs().map(|run| outcome(report, run)).collect();
    let leaders: BTreeSet<i8> = report.base_runs().map(|run| leader(report, run)).collect();
    if leaders.contains(&1) && leaders.contains(&-1) {
        findings.push("Which side is favoured depends on the agent.".to_owned());
    }
    if let Some(exact) = report.base_runs().next().and_then(|run| run.exact.as_ref()) {
        findings.push(format!(
            "{}est play gives {}. That is proven.",
            under_base(report, "B", ", b"),
            exact.words
        ));
    }
    for (index, factor) in report.grid.factors.iter().enumerate() {
        let changes: Vec<Change> =
            report.grid.changes.iter().copied().filter(|change| change.factor == index).collect();
        match changes.len() {
            0..=TOLD_SINGLY => {
                findings.extend(changes.iter().filter_map(|&change| one_change(report, change)))
            }
            _ => findings.extend(many_changes(report, index, factor)),
        }
    }
    let has_perfect =
        |variant: usize| report.runs.iter().any(|run| run.variant == variant && run.agent.is_perfect());
    let unsolved = (0..report.grid.variants.len()).filter(|&variant| !has_perfect(variant)).count();
    if report.agents.iter().any(|agent| agent.is_perfect()) && unsolved > 0 {
        findings.push(format!(
            "Perfect play is left out under {unsolved} of the sets of answers, for want of a table."
        ));
    }
    findings
}

/// Begins a sentence, naming the base if there is anything else.
fn under_base(report: &Report, alone: &str, after: &str) -> String {
    match &report.grid.variants[..] {
        [_] => alone.to_owned(),
        variants if report.grid.factors.len() == 1 => {
            format!("Under {}{after}", variants[report.grid.base].label)
        }
        _ => format!("Under {BASE}{after}"),
    }
}

/// 1 if the first side clearly wins more, and −1 if the second does.
fn leader(report: &Report, run: &Played) -> i8 {
    let results = &run.tally.results;
    let sample = Sample::share(results.wins[0] as f64, results.decided(), results.weight());
    let figure = sample.map(|sample| sample.figure(MISS / report.agents.len() as f64));
    figure.map_or(0, |figure| i8::from(figure.low > 0.5) - i8::from(figure.high < 0.5))
}

fn outcome(report: &Report, run: &Played) -> String {
    let (results, [one, two, draws, unfinished]) =
        (&run.tally.results, run.shares().map(|share| Percent.estimate(share)));
    let (limit, [first, second]) = (counted(report.design.move_limit.into(), "move"), &report.parties);
    let mut text = format!("{}ith {}, ", under_base(report, "W", " w"), run.agent.in_words());
    text += &match results.decided() {
        0 => format!("nobody won any of {}.", counted(results.games(), "game")),
        _ => format!("{one} of {} went to {first} and {two} to {second}.", counted(results.games(), "game")),
    };
    if results.draws > 0 {
        text += &format!(" Draws made up {draws}.");
    }
    if results.unfinished > 0 {
        text += &format!(" After {limit}, {unfinished} were still going.");
    }
    text += &match leader(report, run) {
        _ if results.decided() == 0 => String::new(),
        0 => " Neither side is clearly favoured.".to_owned(),
        sign => format!(" That favours {}.", if sign > 0 { first } else { second }),
    };
    if results.unfinished > 0 && results.unfinished >= results.wins[0].abs_diff(results.wins[1]) {
        text += " Who is ahead depends on the move limit.";
    }
    if let Some(length) = run.measure("length") {
        text += &format!(" A finished game has {} moves on average.", length.written());
    }
    if let Some((skill, weaker)) = run.measure("skill").zip(run.weaker) {
        let (agent, score) = (capitalised(&run.agent.in_words()), skill.written());
        text += &format!(" {agent} scores {score} against {}.", weaker.in_words());
    }
    if results.distinct.count == 1 && results.games() > 1 {
        text += " All of the games are the same, so they count as one.";
    } else if results.weight() < 0.9 {
        text += &format!(
            " Only {} of the games differ, so the intervals are wider.",
            grouped(results.distinct.count)
        );
    }
    text
}

fn effects_of(report: &Report, change: Change) -> impl Iterator<Item = &Effect> {
    let is_it =
        move |effect: &&Effect| (effect.change.factor, effect.change.level) == (change.factor, change.level);
    report.effects.iter().filter(is_it)
}

/// "changes 98% of games, from move 5 on average".
pub fn reach(effect: &Effect) -> String {
    match effect.differs.zip(effect.from_move) {
        Some((differs, from)) => {
            format!(
                "changes {} of games, from move {} on average",
                Percent.estimate(differs),
                to_places(from.value, 0)
            )
        }
        None => format!("changes none of the {} compared", counted(effect.compared, "game")),
    }
}

fn one_change(report: &Report, change: Change) -> Option<String> {
    let (factor, effects) =
        (&report.grid.factors[change.factor], effects_of(report, change).collect::<Vec<_>>());
    let [from, to] = [factor.base, change.level].map(|level| factor.label(level));
    let mut text = format!("{}Taking {to} in place of {from}:", factor.asking());
    for effect in &effects {
        let agent = report.runs[effect.runs[0]].agent.in_words();
        let with = if text.ends_with(':') { "with" } else { "With" };
        text += &format!(" {with} {agent} it {}.{}", reach(effect), shifts(report, effect));
    }
    let conditions =
        effects.iter().flat_map(|effect| &effect.shifts).flat_map(|shift| shift.depends_on.iter().copied());
    let conditions: BTreeSet<Condition> = conditions.collect();
    if !conditions.is_empty() {
        text += &format!(
            " The effect depends on {}.",
            list(conditions.iter().map(|each| each.in_words()), "and")
        );
    }
    if let [Some(from), Some(to)] = effects.first()?.runs.map(|run| report.runs[run].exact.as_ref()) {
        text += &match from.words == to.words {
            true => format!(" Best play still gives {}.", to.words),
            false => format!(" Best play then gives {}.", to.words),
        };
    }
    Some(text)
}

fn shifts(report: &Report, effect: &Effect) -> String {
    let [base, other] = effect.runs.map(|run| &report.runs[run]);
    let measure = |shift: &Shift| &base.measures[shift.measure];
    let (balance, mut clear): (Vec<&Shift>, Vec<&Shift>) = effect
        .shifts
        .iter()
        .filter(|shift| shift.is_clear())
        .partition(|shift| measure(shift).id == "balance");
    // Who wins comes first, then what moves most for its size.
    let size = |shift: &Shift| match measure(shift).group {
        Group::Result => shift.by.value.abs(),
        _ => shift.by.value.abs() / measure(shift).figure.value.max(shift.to.value),
    };
    clear.sort_by(|one, other| {
        measure(one).group.cmp(&measure(other).group).then(size(other).total_cmp(&size(one)))
    });
    let moved = |shift: &&Shift| {
        let measure = measure(shift);
        format!("{} from {} to {}", measure.name, measure.written(), measure.unit().estimate(shift.to))
    };
    let mut text = match clear.is_empty() && balance.is_empty() {
        true if effect.example.is_none() => String::new(),
        true => " No measure moves by more than chance allows.".to_owned(),
        false => {
            format!(" It takes {}.", list(clear.iter().chain(&balance).take(SHIFTS_TOLD).map(moved), "and"))
        }
    };
    if other.tally.results.decided() == 0 && base.tally.results.decided() > 0 {
        text += " Nobody then wins.";
    }
    if let Some(balance) = balance.first() {
        text += if balance.by.sign() > 0 {
            " That makes the game fairer."
        } else {
            " That makes the game less fair."
        };
    }
    text
}

/// The runs of one agent at each level of a factor, with the other factors as in the base.
pub fn along(report: &Report, factor: usize, agent: Agent) -> Vec<(usize, &Played)> {
    let run = |level: usize| {
        let variant = report.grid.changed(report.grid.base, Change { factor, level });
        Some((level, report.runs.iter().find(|run| run.variant == variant && run.agent == agent)?))
    };
    (0..report.grid.factors[factor].levels.len()).filter_map(run).collect()
}

/// "3 to 7 and 9".
fn ranges(factor: &Factor, levels: &[usize]) -> String {
    let number = |level: usize| factor.levels[level].parse::<u64>().ok();
    let runs = levels.chunk_by(|&one, &next| number(one).is_some_and(|one| Some(one + 1) == number(next)));
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{} to {}", factor.levels[*first], factor.levels[*last]),
        _ => factor.label(run[0]),
    };
    list(runs.map(range), "or")
}

fn many_changes(report: &Report, index: usize, factor: &Factor) -> Vec<String> {
    let (mut findings, mut contests) = (Vec::new(), Vec::new());
    for &agent in &report.agents {
        let runs = along(report, index, agent);
        let fewer_wins = |run: &Played| run.shares()[0].value.min(run.shares()[1].value);
        let Some(&(level, closest)) =
            runs.iter().max_by(|one, other| fewer_wins(one.1).total_cmp(&fewer_wins(other.1)))
        else {
            continue;
        };
        let contest: Vec<usize> =
            runs.iter().filter(|(_, run)| fewer_wins(run) >= CONTEST).map(|run| run.0).collect();
        let effects = report.effects.iter().filter(|effect| effect.change.factor == index);
        let moves = |effect: &&Effect| {
            report.runs[effect.runs[0]].agent == agent && effect.shifts.iter().any(Shift::is_clear)
        };
        let (asking, moving, others) = (factor.asking(), effects.filter(moves).count(), runs.len() - 1);
        let mut text = format!(
            "{asking}With {}, {moving} of the {others} other answers clearly move a measure.",
            agent.in_words()
        );
        text += &match contest[..] {
            [] => " None makes a contest, in which each side wins a fifth of the games.".to_owned(),
            _ => format!(" Each side wins a fifth of the games or more at {}.", ranges(factor, &contest)),
        };
        if fewer_wins(closest) >= CONTEST / 10.0 {
            let ([one, two, ..], [first, second]) =
                (closest.shares().map(|share| Percent.estimate(share)), &report.parties);
            text += &format!(
                " The closest is {}, where {one} go to {first} and {two} to {second}.",
                factor.label(level)
            );
        }
        let could_be = |(_, run): &(usize, &Played)| {
            (CONTEST - run.unfinished_share()..CONTEST).contains(&fewer_wins(run))
        };
        if runs.iter().any(could_be) {
            text += " With a higher move limit, there might be more contests.";
        }
        findings.push(text);
        contests.push(contest);
    }
    if contests.iter().any(|contest| *contest != contests[0]) {
        findings.push("Which of those answers make a contest depends on the agent.".to_owned());
    }
    findings
}
