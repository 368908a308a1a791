//! Comparing games, their relatives, the tree and the relatives' advice.

use std::collections::BTreeSet;

use guti_atlas::Atlas;
use guti_atlas::advice::{Advice, VOTERS};
use guti_atlas::compare::compare;
use guti_core::{BasisKind, RuleFile, Rules, SourceKind};

fn rules(id: &str) -> Rules {
    RuleFile::built_in(id).unwrap().resolve(None, &[]).unwrap()
}

fn nearest(id: &str, most: usize) -> Vec<String> {
    Atlas::new(&[]).relatives(&rules(id), most).into_iter().map(|relative| relative.id).collect()
}

/// A small sowing game with one source, whose direction has this basis.
fn invented(name: &str, kind: &str, way: &str, basis: &str) -> RuleFile {
    let text = format!(
        "format = 1\nname = \"{name}\"\nsources.only = {{ kind = \"{kind}\", cite = \"{name} 1900\" }}\n\
         sowing.board.columns = 3\nsowing.start.each = 9\nsowing.direction = {{ way = \"{way}\", basis = {basis} }}\n"
    );
    RuleFile::parse(&format!("{name}.toml"), text.as_bytes()).unwrap()
}

fn voters(advice: &[Advice], point: &str) -> Vec<(String, String)> {
    let polls = advice.iter().flat_map(|advice| &advice.points).filter(|poll| poll.point == point);
    let counts = polls.flat_map(|poll| &poll.counts);
    counts.flat_map(|count| count.votes.iter().map(|voter| (voter.id.clone(), count.value.clone()))).collect()
}

#[test]
fn the_founding_games_find_the_relatives_that_their_sources_name() {
    assert!(nearest("tapata", 5).iter().any(|id| id == "gamacha" || id == "dabuda"));
    assert!(nearest("kanji-guti", 10).contains(&"mawkar-katiya".to_owned()));
    let gamacha = &Atlas::new(&[]).relatives(&rules("gamacha"), 1)[0];
    assert_eq!((&*gamacha.id, gamacha.linked, gamacha.kilometres), ("tapata", true, Some(250)));
}

#[test]
fn a_link_does_not_change_a_distance() {
    let text = RuleFile::built_in("tapata").unwrap().text().replace("game = \"gamacha\"", "game = \"oware\"");
    let relinked = RuleFile::parse("tapata.toml", text.as_bytes()).unwrap().resolve(None, &[]).unwrap();
    let distances = |rules: &Rules| -> Vec<_> {
        Atlas::new(&[]).relatives(rules, 300).into_iter().map(|each| (each.id, each.distance)).collect()
    };
    assert_eq!(distances(&relinked), distances(&rules("tapata")));
}

#[test]
fn every_link_in_the_library_leads_to_a_game_and_shows_at_both_ends() {
    let atlas = Atlas::new(&[]);
    let mut seen = 0;
    for game in &atlas.games {
        for other in game.file().links().iter().filter_map(|link| link.game.as_deref()) {
            assert!(atlas.links(&rules(other)).iter().any(|link| link.from == game.file().id()), "{other}");
            seen += 1;
        }
    }
    assert!(seen > 2);
}

#[test]
fn hunts_and_four_row_games_fall_apart_from_the_rest() {
    let tree = Atlas::new(&[]).tree();
    assert_eq!(tree.joins.len() + 1, RuleFile::built_in_ids().count());
    let kinds = |rows: std::ops::Range<usize>| -> BTreeSet<&str> {
        tree.games[rows].iter().map(|game| &*game.kind).collect()
    };
    let [.., sowing, all] = &tree.joins[..] else { panic!() };
    assert_eq!(kinds(all.first[1]..all.last + 1), ["hunt"].into());
    assert_eq!(kinds(sowing.first[1]..sowing.last + 1), ["four rows"].into());
    assert!(kinds(0..sowing.first[1]).is_disjoint(&["hunt", "four rows"].into()));
}

#[test]
fn a_join_is_at_the_mean_distance_between_its_branches() {
    let tree = Atlas::new(&[]).tree();
    for join in tree.joins.iter().filter(|join| join.last - join.first[0] < 5) {
        let [upper, lower] = [join.first[0]..join.first[1], join.first[1]..join.last + 1]
            .map(|rows| tree.games[rows].iter().map(|game| rules(&game.id)).collect::<Vec<_>>());
        let sum: f64 =
            upper.iter().flat_map(|one| lower.iter().map(move |other| compare([one, other]).distance)).sum();
        assert!((sum / (upper.len() * lower.len()) as f64 - join.distance).abs() < 1e-3);
    }
}

#[test]
fn rules_that_play_differently_always_show_a_difference() {
    for game in &Atlas::new(&[]).games {
        let itself = compare([&game.rules; 2]);
        assert!(itself.different.is_empty() && itself.distance == 0.0);
        for question in game.file().questions() {
            for answer in &question.answers {
                let other = game.file().resolve(None, &[(&question.id, &answer.id)]).unwrap();
                let differs = other.fingerprint() != game.rules.fingerprint();
                let is_worded = other.statements().iter().map(|rule| &rule.text).ne(game
                    .rules
                    .statements()
                    .iter()
                    .map(|rule| &rule.text));
                let shown = !compare([&game.rules, &other]).different.is_empty();
                assert!(
                    shown || !(differs && is_worded),
                    "{} {}={}",
                    game.file().id(),
                    question.id,
                    answer.id
                );
            }
        }
    }
}

#[test]
fn a_comparison_gives_each_side_its_own_source() {
    let file = RuleFile::built_in("kanji-guti").unwrap();
    let comparison = compare([&rules("kanji-guti"), &file.resolve(Some("das-gupta"), &[]).unwrap()]);
    let [point] = &comparison.different[..] else { panic!() };
    let told = point.sides.each_ref().map(|side| {
        let side = side.as_ref().unwrap();
        (&*side.value, side.grounds[0].basis, &*side.grounds[0].source.as_ref().unwrap().cite)
    });
    assert_eq!(told[0], ("the hole opposite the next one", "stated", "DLP summary of Das Gupta 1923: 73"));
    assert_eq!(told[1], ("the hole beyond the next one", "inferred", "Das Gupta 1923: 71-72"));
    let unrelated = compare([&rules("tapata"), &rules("baghchal")]);
    assert_eq!(unrelated.distance, 1.0);
}

#[test]
fn only_what_a_report_states_votes() {
    let stated = "{ kind = \"stated\", source = \"only\" }";
    let own = [
        invented("witness", "report", "clockwise", stated),
        invented("editor", "summary", "clockwise", stated),
        invented(
            "reasoner",
            "report",
            "clockwise",
            "{ kind = \"inferred\", source = \"only\", why = \"So.\" }",
        ),
        invented("guesser", "report", "clockwise", "{ kind = \"assumed\" }"),
        invented("mixed", "report", "clockwise", &format!("[{stated}, {{ kind = \"assumed\" }}]")),
    ];
    let draft = invented("draft", "report", "anticlockwise", "[]").resolve(None, &[]).unwrap();
    let advice = Atlas::new(&own).advice(&draft);
    let votes = voters(&advice, "direction");
    assert_eq!(votes.len(), VOTERS);
    let ours: Vec<_> = votes.iter().filter(|(id, _)| !RuleFile::is_built_in_id(id)).collect();
    assert_eq!(ours, [&("witness".to_owned(), "clockwise".to_owned())]);
    assert!(advice.iter().all(|advice| advice.question.is_none()));
}

#[test]
fn no_game_votes_for_itself_or_its_copy_and_every_vote_has_a_stated_report() {
    let tapata = RuleFile::built_in("tapata").unwrap();
    let copy = RuleFile::parse("copy.toml", tapata.text_named("Copy").unwrap().as_bytes()).unwrap();
    let atlas = Atlas::new(std::slice::from_ref(&copy));
    for file in [tapata, copy] {
        let advice = atlas.advice(&file.resolve(None, &[]).unwrap());
        assert_eq!(advice.iter().filter(|advice| advice.question.is_some()).count(), file.questions().len());
        assert!(!voters(&advice, "opening-relay").is_empty());
        for poll in advice.iter().flat_map(|advice| &advice.points) {
            let votes: Vec<_> = poll.counts.iter().flat_map(|count| &count.votes).collect();
            assert_eq!(
                votes
                    .iter()
                    .map(|voter| &voter.report.cite)
                    .zip(votes.iter().map(|voter| &voter.report.evidence))
                    .collect::<BTreeSet<_>>()
                    .len(),
                votes.len()
            );
            for voter in votes {
                let theirs = rules(&voter.id);
                let answers = theirs
                    .file()
                    .questions()
                    .iter()
                    .flat_map(|question| &question.answers)
                    .map(|answer| answer.basis.clone());
                let mut bases = theirs.statements().into_iter().flat_map(|rule| rule.basis).chain(answers);
                assert!(
                    voter.id != "tapata"
                        && bases.any(|basis| {
                            let source = theirs.file().source(&basis);
                            basis.kind == BasisKind::Stated
                                && source.is_some_and(|source| {
                                    source.kind == Some(SourceKind::Report)
                                        && source.cite == voter.report.cite
                                })
                        })
                );
            }
        }
    }
}

#[test]
fn the_findings_give_the_score_of_today() {
    let score = Atlas::new(&[]).score();
    let (all, findings) = (score.all, include_str!("../../../docs/findings.md").replace(',', ""));
    assert_eq!(all.relatives + score.only[1], all.commonest + score.only[0]);
    for (method, right) in [("The nearest relatives", all.relatives), ("The commonest value", all.commonest)]
    {
        let row = format!(
            "| {method} | {right} of {} | {:.0}% |",
            all.hidden,
            100.0 * f64::from(right) / f64::from(all.hidden)
        );
        assert!(findings.contains(&row), "docs/findings.md needs the row {row}");
    }
}

#[test]
fn a_users_name_stays_text_in_the_tree_s_files() {
    let file = invented("mine", "report", "clockwise", "[]").text_named("=1+<b>").unwrap();
    let tree = Atlas::new(&[RuleFile::parse("mine.toml", file.as_bytes()).unwrap()]).tree();
    assert!(tree.csv().contains("\nmine,'=1+<b>,two rows,") && tree.svg().contains("=1+&lt;b&gt;"));
}
