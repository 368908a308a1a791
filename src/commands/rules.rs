//! `guti rules`

use std::io::{self, Write};

use anstyle::AnsiColor;
use anyhow::Result;
use clap::Args;
use guti_core::{Basis, BasisKind, Game, NumberAnswers, Question, RuleFile, Rules, Source, SourceKind};

use crate::game_args::GameArgs;
use crate::output::{BOLD, FAINT, paint, paragraph, title, warn};

#[derive(Args)]
pub struct ShowRules {
    #[command(flatten)]
    game: GameArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the rule file itself
    #[arg(long, conflicts_with_all = ["json", "reading", "answers"])]
    toml: bool,
}

impl ShowRules {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let state = self.game.open()?.record.state;
        let rules = state.game().rules();
        match (self.json, self.toml) {
            (true, _) => writeln!(out, "{:#}", guti_api::rules_json(rules))?,
            (_, true) => write!(out, "{}", rules.file().text())?,
            _ => in_words(out, state.game())?,
        }
        rules.warnings().iter().for_each(warn);
        Ok(())
    }
}

fn in_words(out: &mut dyn Write, game: &Game) -> io::Result<()> {
    let (rules, file, about) = (game.rules(), game.rules().file(), game.rules().file().about());
    writeln!(out, "{}", title(rules))?;
    let origin: Vec<&str> =
        [&about.people, &about.place, &about.date].into_iter().flatten().map(String::as_str).collect();
    for text in
        [Some(origin.join("; ")), about.summary.clone()].into_iter().flatten().filter(|text| !text.is_empty())
    {
        paragraph(out, "", &text)?;
    }
    let point = about.latitude.zip(about.longitude).map(|(latitude, longitude)| {
        let [north, east] = [if latitude < 0.0 { 'S' } else { 'N' }, if longitude < 0.0 { 'W' } else { 'E' }];
        format!("{}°{north} {}°{east}", latitude.abs(), longitude.abs())
    });
    let facts = [
        ("Also called", Some(about.aliases.join(", "))),
        ("Played by", about.players.clone()),
        ("Setting", about.setting.clone()),
        (if about.countries.len() == 1 { "Country" } else { "Countries" }, Some(about.countries.join(", "))),
        ("On the map", point),
    ];
    for (name, text) in facts {
        text.iter()
            .filter(|text| !text.is_empty())
            .try_for_each(|text| paragraph(out, &format!("  {name}: "), text))?;
    }
    write!(out, "\n{}", guti_draw::board(&game.start()))?;

    writeln!(out, "\n{}", paint(BOLD, "Rules"))?;
    statements(out, rules)?;

    if !file.questions().is_empty() {
        writeln!(
            out,
            "\n{} (change one with --set QUESTION=ANSWER; * marks the answer in force)",
            paint(BOLD, "Open questions")
        )?;
    }
    for (question, (_, given)) in file.questions().iter().zip(rules.answers()) {
        question_in_words(out, file, question, given)?;
    }

    readings(out, file)?;
    examples(out, rules)?;

    writeln!(out, "\n{}", paint(BOLD, "Sources"))?;
    for (_, source) in file.sources() {
        paragraph(
            out,
            "  - ",
            &format!("{}. {}", citation(source), source.reference.as_deref().unwrap_or_default()),
        )?;
    }
    let mut records: Vec<&str> =
        file.sources().iter().filter_map(|(_, source)| source.evidence.as_deref()).collect();
    records.sort_unstable();
    records.dedup();
    for record in records {
        writeln!(
            out,
            "  To read the record: guti evidence show {}",
            shlex::try_quote(record).unwrap_or_default()
        )?;
    }
    writeln!(out, "\nFingerprint of these rules: {}", rules.fingerprint())
}

/// The numbered rules, each with what it rests on.
pub fn statements(out: &mut dyn Write, rules: &Rules) -> io::Result<()> {
    for (statement, number) in rules.statements().iter().zip(1..) {
        paragraph(out, &format!("{number:>3}. "), &statement.text)?;
        for basis in &statement.basis {
            paragraph(out, "       ", &basis_in_words(rules.file(), basis))?;
        }
        for question in &statement.questions {
            paragraph(out, "       ", &paint(FAINT, format_args!("Open question: {question}")))?;
        }
    }
    Ok(())
}

fn readings(out: &mut dyn Write, file: &RuleFile) -> io::Result<()> {
    writeln!(out, "\n{} (choose one with --reading NAME)", paint(BOLD, "Readings"))?;
    for reading in file.readings() {
        paragraph(out, &format!("  {}: ", paint(BOLD, &reading.id)), &reading.title)?;
        let changed =
            reading.answers.iter().zip(file.questions()).filter(|(given, asked)| given.1 != asked.default);
        let mut parts: Vec<String> = reading.about.iter().cloned().collect();
        match file.readings().iter().find(|other| other.answers == reading.answers) {
            Some(first) if first.id != reading.id => {
                parts.push(format!("It has the same answers as `{}`.", first.id))
            }
            _ => parts.extend(changed.map(|((question, answer), _)| format!("{question}={answer}"))),
        }
        if !parts.is_empty() {
            paragraph(out, "    ", &paint(FAINT, parts.join(" ")))?;
        }
    }
    Ok(())
}

fn examples(out: &mut dyn Write, rules: &Rules) -> io::Result<()> {
    let file = rules.file();
    if !file.examples().is_empty() {
        writeln!(
            out,
            "\n{} (`guti check` replays them under every reading)",
            paint(BOLD, "Worked examples")
        )?;
    }
    for example in file.examples() {
        let text: Vec<String> = example.about.iter().cloned().chain([example.in_words(rules)]).collect();
        paragraph(out, &format!("  {}: ", paint(BOLD, &example.id)), &text.join(" "))?;
        let source = file.sources().iter().filter(|(id, _)| *id == example.source);
        let parts =
            source.map(|(_, source)| citation(source) + ".").chain(example.quote.as_deref().map(in_quotes));
        paragraph(out, "    ", &paint(FAINT, parts.collect::<Vec<_>>().join(" ")))?;
        let verdict =
            example.contradiction(rules).map(|instead| format!("These rules contradict it. {instead}"));
        paragraph(out, "    ", verdict.as_deref().unwrap_or("These rules agree with it."))?;
    }
    Ok(())
}

fn question_in_words(
    out: &mut dyn Write,
    file: &RuleFile,
    question: &Question,
    given: &str,
) -> io::Result<()> {
    paragraph(out, &format!("  {}: ", paint(BOLD, &question.id)), &question.ask)?;
    let named = question
        .answers
        .iter()
        .map(|answer| (answer.id.clone(), answer.id == given, &answer.means, &answer.basis));
    let numbered = question.numbers.iter().map(|NumberAnswers { min, max, means, basis, .. }| {
        let range = max.map_or(format!("{min} or more"), |max| format!("{min} to {max}"));
        let chosen = question.answers.iter().all(|answer| answer.id != given);
        (if chosen { format!("{given} (of {range})") } else { range }, chosen, means, basis)
    });
    for (name, chosen, means, basis) in named.chain(numbered) {
        let text =
            format!("{name}: {} {}", means.as_deref().unwrap_or_default(), basis_in_words(file, basis));
        paragraph(out, if chosen { "    * " } else { "    - " }, &text)?;
    }
    Ok(())
}

fn citation(source: &Source) -> String {
    let kind = match source.kind {
        Some(SourceKind::Report) => "Witness's report",
        Some(SourceKind::Rulebook) => "Rulebook",
        Some(SourceKind::Summary) => "Editor's summary",
        Some(SourceKind::Program) => "Program's behaviour",
        _ => "Kind of source not given",
    };
    let record = source.evidence.as_ref().map(|evidence| format!(" ({evidence})"));
    format!("{kind}: {}{}", source.cite, record.unwrap_or_default())
}

fn in_quotes(quote: &str) -> String {
    format!("“{}”", quote.trim())
}

fn basis_in_words(file: &RuleFile, basis: &Basis) -> String {
    let colour = match basis.kind {
        BasisKind::Stated => AnsiColor::Green,
        BasisKind::Inferred => AnsiColor::Yellow,
        BasisKind::Assumed => AnsiColor::Magenta,
    };
    let tag = paint(colour.on_default(), format_args!("[{}]", basis.kind.id()));
    let parts = [
        file.source(basis).map(|source| citation(source) + "."),
        basis.quote.as_deref().map(in_quotes),
        basis.why.clone(),
        basis.no_question.as_ref().map(|reason| format!("No question: {reason}")),
    ];
    format!("{tag} {}", paint(FAINT, parts.into_iter().flatten().collect::<Vec<_>>().join(" ")))
}
