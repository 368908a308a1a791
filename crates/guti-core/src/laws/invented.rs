//! The same laws on invented games, which combine the vocabulary in ways that no built-in game does.

use super::answers::is_exhaustive;
use super::batches::check_batch;
use super::engines::check_walks;
use super::histories::check_games_in_flight;
use super::measures::check_measures;
use crate::engine::twin::pick;
use crate::{Game, Random, RuleFile};

/// Replaces each `<a|b|c>` with one of its parts, innermost first. `<RARE:a>` is for what the basic copy of an
/// engine leaves out: some games have none of that, and some have much.
fn choose(template: &str, random: &mut Random) -> String {
    let blanks = *pick(&[400, 6, 1], random);
    let mut text = template.replace("RARE:", &"|".repeat(blanks));
    while let Some(open) = text.rfind('<') {
        let close = open + text[open..].find('>').unwrap();
        let chosen = pick(&text[open + 1..close].split('|').collect::<Vec<_>>(), random).to_string();
        text.replace_range(open..=close, &chosen);
    }
    text
}

fn sowing(random: &mut Random) -> String {
    let test = r#"{ <whose = "<own|opponent|nobody>", ||><RARE:number = [1, 3], ><RARE:claimed = "<own|opponent|either|nobody>", >holds = <1|"2+"|"1+"|0|[2, 4]|"even"|"odd"|"0+"> }"#;
    let hole = "<last|next|beyond|previous|opposite|opposite-next|opposite-beyond|opposite-previous>";
    let rule = |name: &str| {
        format!(
            r#"<|[[sowing.after-lap]]
            name = "{name}"
            <when.last = {test}|when.last = {{ holds = "2+" }}|>
            <when.next = {test}||>
            <when.<beyond|previous|opposite|opposite-next> = {test}||>
            <|take = "{hole}"|take = ["last", "{hole}"]|take = "last"
            chain = true
            <RARE:stop-at-origin = true>>
            <RARE:to = "owner">
            <RARE:claim = <"last"|"{hole}"|["last", "{hole}"]
            even-out = <true|false>>>
            then = "<end-turn|end-turn|lift-last|lift-next|move-again>">"#
        )
    };
    let template = r#"format = 1
        name = "Invented"
        [sowing]
        board.columns = <3|4|6|8|12|15>
        start.each = <1|2|4|8>
        direction.way = "<clockwise|anticlockwise>"
        <RARE:direction.other-way-from = ["a1", "c2"<|, "b1">]>
        <RARE:direction.either-way-from = ["c1"<|, "a2", "b2">]>
        <||first.player = 2>
        <||starting.from = "<opponent|owned|any>">
        <RARE:starting.least = <2|3>>
        <RARE:single-counters.played = "<last|last|any-time>">
        <||first-counter.falls = "emptied-hole">
        <RARE:passing = { holds = <2|4|"odd"|"3+">, <|whose = "<own|opponent>", >to = "<mover|owner>", taken = "<at-once|after-lap>", last = <true|false> }>
        claims = { counters = "<stay|drain>", <|most = <1|3>, >distinct-numbers = <true|false> }
        <||owners = { player-1 = ["a1", "a2"], player-2 = ["c1", "c2", "b1"] }>
        <|stores.sown = <true|true|false>>
        circuit.emptied-hole = "<sown|skipped>"
        <|opening = { moves = <1|2|5>, <|from = ["a1", "c2"], >skip = [<|"b1"|"a2", "c1">], cross = <true|false>, <RARE:whole-turns = true, > <one-lap|no-capture|no-relay> = <true|false> }>
        first-lap.ends = "<anywhere|anywhere|not-in-occupied-own-hole|not-in-occupied-own-hole|not-in-own-hole>"
        feeding.required = <true|false>
        <RARE:feeding.by = "turn">
        <RARE:feeding.if-possible = true>
        <|||start.captured = [1, 3]>
        grand-slam.then = "<captures|captures-nothing|forbidden>"
        stuck.then = "<pass|lose|end>"
        <|empty-side = { tested = "<at-once|on-turn|each-lap>", then = "<lose|end|win>" }>
        <scoring.winner = "nobody"|majority.wins = <true|false>
        <|||target.captures = <3|6>>
        leftovers.then = "<to-owner|uncounted|draw|to-last-mover>">
        <|||[[sowing.after-lap]]
        name = "store"
        when.last.whose = "store"
        then = "move-again">
        <RARE:[[sowing.after-lap]]
        name = "over"
        <when.next = { whose = "nobody", holds = "1+" }|when.next.holds = "odd"|when.last.holds = 1|>
        then = "pass-over">"#;
    choose(&[template, &rule("one"), &rule("two"), &rule("three")].join("\n"), random)
}

/// Games that only the wide engine plays. Each has a few of its mechanisms, on any board.
fn wide_sowing(random: &mut Random) -> String {
    let (board, across, places) = *pick(
        &[
            ("rows = 1", "beyond", r#"<"b1"|["a1", "b1"]>"#),
            ("end-holes = true", "<opposite|opposite-next>", r#"<"b1"|["c1", "d1"]>"#),
            ("rows = 2", "<opposite|opposite-next>", r#"<"a1"|["b1", "c1"]>"#),
            ("rows = 2", "<opposite|opposite-previous>", r#"<"c1"|"a1-b1">"#),
            ("rows = 3", "<opposite|opposite-outer>", r#"<"a1"|["b1", "c1"]>"#),
            ("rows = 4", "<opposite|opposite-outer>", r#"<"inner"|"inner"|"outer"|["a2", "b1"]>"#),
            ("rows = 4", "<opposite|opposite|opposite-beyond|behind>", r#"<"inner"|"b2">"#),
        ],
        random,
    );
    let only = |rows: &str, text: &str| if rows.contains(board) { text.to_owned() } else { String::new() };
    let holds = r#"holds = <1|"2+"|"2+"|"1+"|[2, 4]|"even"|"even-from-2"|"odd">"#;
    let test = format!(
        r#"{{ <||whose = "<own|opponent>", ><||among = {places}, ><||||||lifted = <true|false>, ><||||||claimed = "<own|opponent|either>", >{holds} }}"#
    );
    let hole = format!("<last|next|beyond|previous|{across}|{across}>");
    let sown_from = only("rows = 2 rows = 3 rows = 4", "|end|end");
    let rule = |name: &str| {
        format!(
            r#"[[sowing.after-lap]]
            name = "{name}"
            when.last = {test}
            <|||||lap-of = <"3+"|[1, 2]>>
            <||||||||during = "<opening|later>"|captured = <0|"odd">|fullest = <"4+"|[1, 2, 3]>>
            <||when.<next|{across}> = {{ holds = <0|"1+"|"1+"> }}>
            <then = "<lift-last|lift-last|lift-next>"|claim = "last"|take = ["{hole}"<|, "{hole}">]
            <||at-most = <1|2>>
            <||repeat = {{ way = "<back|forward|alternating|both-ways>"<|, while = {test}><|, most = 2> }}>
            <|||to = "<owner|opponent>">
            <|||stop-at-origin = true>
            <then = "<end-turn|end-turn|take-extra|lift-last|move-again>"|put = "<last|origin|behind>"
            then = "<end-turn|lift-put>"|sow-from = "<last|origin|behind{sown_from}>"
            nearest-end = <0|1>
            <||begin-there = true>
            <|||put = "last"
            put-only = "{hole}">
            then = "<go-on|go-on|end-turn|lift-last>"|>>"#
        )
    };
    let before_lap = only(
        "rows = 2 rows = 3 rows = 4",
        &format!(
            r#"<||||before-lap = {{ when.last = {test}, take = "opposite"<|, at-most = 1><|, put = "<last|behind>">, every-hole = <true|false>, moves-on = <true|false> }}>"#
        ),
    );
    let stores = only("rows = 2", "<|stores = { sown = true, both = <true|false> }>");
    let route = only("rows = 3", r#"<|route.holes = ["a1-d1", "d2-a2", "a3-d3"]>"#);
    let template = format!(
        r#"format = 1
        name = "Invented"
        [sowing]
        board = {{ {board}, columns = <4|4|4|5|6|8> }}
        {route}
        {stores}
        start.each = <1|2|2|3>
        direction.way = "<clockwise|anticlockwise>"
        <|||direction.either-way-from = ["b1-d1"]
        direction.chosen = "<every-turn|once|once-each|whole-turn>"|reversing = {{ from = {places}, relays = <true|false>, lasts = "<lap|turn|relays>"<|, when.last = {test}> }}>
        <||||reserve = {{ counters = <2|6>, enter = "<arranged|arranged-in-turn|one-a-turn|one-a-turn>", singles-last = <true|false><|, among = {places}> }}>
        <||||||||||||set-moves.from = {{ b1 = ["c1", "d1"], c1 = ["d1", "d1"] }}|set-moves = {{ tip = true, from = {{ b1 = ["c1"], c1 = ["d1"] }} }}>
        <||||||starting.<from = "<following|opponent|any>"|least = 2>>
        <||||single-counters = {{ played = "<last|any-time>", into-empty = <true|false> }}>
        <|||||last-resort = {{ among = {places}<|, {holds}|, lifted = true> }}>
        <|||||first-counter.falls = "emptied-hole<|-always>">
        <|||circuit.emptied-hole = "skipped">
        <|||||skipping = {{ holds = <3|"2+"|"odd">, counter = "<every|not-last|last>"<|, whose = "opponent"> }}>
        <|||||opening = {{ moves = <1|3>, <skip = ["c1"]|cross = true|one-lap = true|no-capture = true|from = ["b1"]|one-way = true> }}>
        <||||||first-lap.ends = "<not-in-occupied-own-hole|crosses-or-in-empty-hole>">
        <|||||feeding = {{ required = true, by = "<first-lap|turn|each-lap>", if-possible = <true|false> }}>
        <||||passing = {{ holds = <2|4>, to = "<mover|owner|opponent>", taken = <"at-once"|"at-once"|"<after-lap|within-reach|anywhere|last-circuit>"<||, if-last = {test}>>, last = <true|false><||, then = "<end-turn|move-again>"> }}>
        {before_lap}
        <|||capturing = {{ compulsory = <true|false>, only-from-reserve = <true|false|false>, first-lap-decides = <true|false> }}>
        extra = {{ optional = <true|false>, holes = <1|2><|, spared = {places}> }}
        <||||stopping.among = {places}>
        <||||house = {{ hole = "c1", without-capture = "<may-stop|must-stop>"<|, tax = 2<|, keeps = 2>> }}>
        claims = {{ counters = "<stay|stay|drain>", end = "<with-the-round|when-emptied|when-collected>"<||, covered = {places}><||, most = 2> }}
        <||||||grand-slam.then = "<captures-nothing|forbidden>">
        <|||||refill.each = 1>
        stuck = {{ then = "<pass|pass|end|end|lose>"<||||, reprieve = true><|||, draws-with = 2|, both-draw = true> }}
        <|empty-side = {{ tested = "<at-once|on-turn|each-lap|before-lap>", then = "<end|end|end|lose>"<||, among = {places}> }}>
        <||||||few-left = {{ counters = <1|3>, with-last-capture = <true|false><||, counted = "each-side"> }}|few-left = {{ counters = 1, counted = "each-hole" }}>
        <||||||prizes.holes = ["b1"<|, "d1">]>
        <|||||||majority.wins = true>
        leftovers = {{ then = "<to-owner|to-owner|uncounted|to-last-mover|to-player-2>"<||||, among = {places}> }}
        <|rounds = {{ fill = "<in-order|in-order|chosen|chosen-in-turn|evenly|arranged>", first = "<next|loser|winner>", remainder = "<kept|next-hole|pooled|singly|one-short>"<||, each = <1|3>><|, extra-move = true>, copy = "<no|no|no|no|turned|opposite>", unfilled = "<closed|unsown|open|won>", reopen = <true|false>, begins = "<in-turn|loser|winner|next|fewer-holes>", tie = "<next|player-1|player-2>", nothing-loses = <true|false|false>, opening = <true|false><||, least = 1> }}
        <|handicaps = {{ short-hole-claimed = <true|false>, spare-captured-by = "<nobody|mover|opponent>"<||, winner-claims = {places}><||, toll-with = 1><|||, claim-with = 2> }}>>"#
    );
    let mut text =
        choose(&[template, rule("one"), rule("two"), format!("<|{}>", rule("three"))].join("\n"), random);
    if text.contains("stores =") {
        text += &choose(
            "\n<|[[sowing.after-lap]]\nwhen.last.whose = \"store\"\nthen = \"<lift-next|move-again>\">",
            random,
        );
    }
    text
}

/// Some lines of a grid.
fn hunt_lines(random: &mut Random) -> Vec<String> {
    let (width, height) = (3 + random.below(6) as i32, 3 + random.below(6) as i32);
    let name = |x: i32, y: i32| format!("{}{}", char::from(b'a' + x as u8), y + 1);
    let inside = |&(x, y): &(i32, i32)| (0..width).contains(&x) && (0..height).contains(&y);
    let mut lines = Vec::new();
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1), (2, 1)] {
            let points: Vec<String> =
                (0..).map(|n| (x + n * dx, y + n * dy)).take_while(inside).map(|(x, y)| name(x, y)).collect();
            if !inside(&(x - dx, y - dy)) && points.len() > 1 && (dy == 0 || random.below(3) == 0) {
                lines.push(points.join(" "));
            }
        }
    }
    lines
}

fn hunt(random: &mut Random) -> String {
    let lines = hunt_lines(random);
    let heading = r#"{ forward = "<up|down|left|right>", allowed = "<any|not-backward|forward-only>" }"#;
    let template = format!(
        r#"format = 1
        name = "Invented"
        [hunt]
        board.lines = {lines:?}
        start = {{ hunters = ["a1"<|, "c3"|, "b2", "c3">], prey = [<"a2", "b1"|"c1">], prey-in-hand = <0|2|4|12><RARE:, hunters-in-hand = <1|2>><RARE:, stacks = {{ a3 = <1|4><|, c2 = 2> }}> }}
        <RARE:placing-hunters = {{ at-first = <1|1|2><||, rest-at-once = true><|, on = ["b3", "c2"]> }}>
        <RARE:placing.rest-at-once = true>
        <RARE:placing.on = ["b3", "c2", "a3", "a1"]>
        stacks.restack = <true|false>
        <RARE:hunter-steps = {heading}>
        <RARE:prey-steps = {heading}>
        <||||capture.by = "none">
        <RARE:huffing.removes = "<none|moved|one|every>">
        <RARE:hunters-goal.reach = ["c2"<|, "b3">]>
        <RARE:prey-goal.fill = [<"b3"|"b3", "c2">]>
        <RARE:stuck-hunters.counts = "<once-placed|after-a-step>">
        <RARE:move-limit = {{ moves = <5|40>, winner = "<hunters|prey|nobody>" }}>
        first.side = "<hunters|prey>"
        placing.at-first = <1|1|2>
        hops.chain = <true|false>
        hopping.compulsory = <true|false>
        hunters-win.<captures = <"all"|2>|prey-left = 1>
        stuck-hunters.then = "<pass|lose>"
        stuck-prey.then = "<pass|lose>""#
    );
    choose(&template, random)
}

/// Hunts with the mechanisms that the engine plays out of line, and the other late ones.
fn rarer_hunt(random: &mut Random) -> String {
    let lines = hunt_lines(random);
    let heading = r#"{ forward = "<up|down|left|right>", allowed = "<any|any|not-backward|forward-only>" }"#;
    let template = format!(
        r#"format = 1
        name = "Invented"
        [hunt]
        board.<lines = {lines:?}|lines = {lines:?}|squares = {{ files = <3|4|6>, ranks = <3|5>, played-on = "all" }}>
        start.hunters = ["a1"<|, "c3"|, "b2", "c3">]
        start.prey = ["a2", "b1"<|, "c1">]
        start.prey-in-hand = <0|1|2|4|9>
        <||start.hunters-in-hand = 1|start.hunters-in-hand = 2
        placing-hunters = {{ at-first = <1|2>, other-side-waits = <true|false> }}>
        <first.side = "hunters"
        clearing = {{ prey = <1|2>, then = "<removed|moved>"<|, after-placing = 0> }}|first.side = "<hunters|prey>"|first.side = "<hunters|prey>"
        start.stacks = {{ a3 = <2|4>, c2 = 3 }}
        stacks.restack = <true|false>>
        <|||placing.other-side-waits = true>
        <||||steps.prey-only = ["a1 b1"<|, "b2 c2">]>
        <||long-moves.most = <2|3|"any">>
        <|||barred.<hunters|prey> = ["b3"<|, "c2", "a1">]>
        <||||hunter-steps = {heading}>
        <|||prey-steps = {heading}
        getting-past.wins = "<level|behind>">
        <|||trap = {{ points = ["b3"<|, "a3", "c3", "b2"|, "a1", "a2", "c3">], when = "<entered|shut-in|blocked>" }}>
        capture.by = "<hopping|hopping|hopping|stepping-between|none>"
        <row-hops.over = <"odd"|"any"|[2, 4]>|hops = {{ chain = true, straight-back = <false|false|true> }}|hops.extra-move = true|>
        <||enclosing = {{ by = "<hunters|prey|both>", rows = <true|false><|, also-along = ["a2 a1 b1", "a3 b2 b1 c1"]> }}>
        <||||||huffing.removes = "<moved|one|every>">
        <|||hopping.compulsory = true>
        <||||hunters-win.prey-left = 1>
        <||||move-limit = {{ moves = 40, winner = "nobody" }}>
        <|||repetition = {{ then = "<lose|ban>", times = <2|3> }}>
        stuck-hunters = {{ then = "<pass|lose|draw>", counts = "<always|once-placed|after-a-step>" }}
        stuck-prey.then = "<pass|lose|draw>""#
    );
    choose(&template, random)
}

/// Prints the rule file of a game that breaks a law.
struct ShownOnPanic<'a>(&'a str);

impl Drop for ShownOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the game\n{}", self.0);
        }
    }
}

fn check_invented(invent: fn(&mut Random) -> String) {
    let mut valid = 0;
    for stream in 0..if is_exhaustive() { 5000 } else { 900 } {
        let mut random = Random::new(2, stream);
        if let Ok(file) = RuleFile::parse("invented.toml", invent(&mut random).as_bytes()) {
            let rules = file.resolve(None, &[]).unwrap();
            let _shown = ShownOnPanic(file.text());
            check_walks(&rules, &mut random);
            check_games_in_flight(&rules, &mut random.clone());
            check_measures(&rules, &mut random);
            // A batch cannot start from a game that is already over.
            if Game::new(rules.clone()).start().outcome().is_none() {
                check_batch(&rules, &mut random);
                valid += 1;
            }
        }
    }
    assert!(valid > 400, "only {valid} of the invented games were valid");
}

#[test]
fn invented_sowing_games_obey_the_laws() {
    check_invented(sowing);
}

#[test]
fn invented_games_of_the_wide_engine_obey_the_laws() {
    check_invented(wide_sowing);
}

#[test]
fn batches_see_the_repetitions_of_the_smallest_sowing_games() {
    let template = r#"format = 1
        name = "Small"
        [sowing]
        board.columns = 2
        start = { bottom = [<0|1|2>, 1], top = [<0|0|1|5>, <0|1>] }
        direction.way = "<clockwise|anticlockwise>"
        <||||direction.either-way-from = ["a1", "b1"]>
        <||starting.from = "<opponent|any>">
        <||first-counter.falls = "emptied-hole">
        circuit.emptied-hole = "<sown|skipped>"
        <||||opening = { moves = 100, <skip = ["a2"]|cross = true> }>
        stuck.then = "pass"
        repetition = { then = "draw", times = <2|2|3>, both-sides = <false|true> }
        <||[[sowing.after-lap]]
        name = "again"
        when.last.holds = "2+"
        then = "<lift-last|move-again>">"#;
    let repeats = (0..600).map(|stream| {
        let mut random = Random::new(3, stream);
        let file = RuleFile::parse("small.toml", choose(template, &mut random).as_bytes()).unwrap();
        check_batch(&file.resolve(None, &[]).unwrap(), &mut random)
    });
    assert!(repeats.sum::<usize>() > 300);
}

#[test]
fn invented_hunts_obey_the_laws() {
    check_invented(hunt);
}

#[test]
fn invented_hunts_with_the_rarer_mechanisms_obey_the_laws() {
    check_invented(rarer_hunt);
}
