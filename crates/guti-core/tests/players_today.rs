//! The rules, moves and positions of those who play Oware, Togyzkumalak and Bagh-chal today.

mod common;

use common::{after, ends, game, leads_to, refuses};
use guti_core::{Agreement, Game, PlayersNotation, Random, Reason, RuleFile, Side};

const BANNED: &str = "baghchal repetition=refused";
const ALL_PLACED: &str = "a1,e1,a5,e5/c1,c2,c3,c4,c5,a3,b3,d3,e3,b2,d2,b4,d4,a2,e2,a4,e4 h 0";

#[test]
fn each_game_has_one_reading_for_competition() {
    for (id, changed) in [
        ("oware", "repetition=share-if-both"),
        ("toguz-kumalak", "majority=stop"),
        ("bestemshe", "repetition=none"),
        ("baghchal", "repetition=refused"),
    ] {
        let file = RuleFile::built_in(id).unwrap();
        let [reading] = &file.readings().iter().filter(|each| each.competition).collect::<Vec<_>>()[..]
        else {
            panic!("{id}")
        };
        assert_eq!(reading.answers, game(&format!("{id} {changed}")).rules().answers());
    }
}

#[test]
fn a_win_by_majority_leaves_the_board_as_it_is() {
    leads_to("oware", "0,0,12,5,5,1/0,0,0,0,0,1 1 23-1 60", "f1", "0,0,12,5,5,0/0,0,0,0,0,0 2 25-1 61");
    let position = "0,0,0,0,0,0,0,20,1/1,1,1,1,1,1,1,0,1 1 80-53 100";
    leads_to(
        "toguz-kumalak majority=stop",
        position,
        "i1",
        "0,0,0,0,0,0,0,20,0/1,1,1,1,1,1,1,0,0 2 82-53 101",
    );
}

#[test]
fn togyzkumalak_stops_at_82_only_in_tournaments() {
    let position = "0,0,0,0,0,0,0,20,1/1,1,1,1,1,1,1,0,1 1 80-53 100";
    ends("toguz-kumalak majority=stop", position, "i1", "1", Reason::Majority);
    assert_eq!(after("toguz-kumalak", position, "i1").outcome(), None);
}

#[test]
fn playstrategy_ends_a_cycle_only_where_both_rows_hold_counters() {
    let (position, round) = ("0,0,0,0,0,0/1,0,0,0,0,1 1 23-23 0", "f1 f2 a1 e2 b1 d2 c1 c2 d1 b2 e1 a2");
    let mut state = after("oware repetition=share-if-both", position, round);
    assert_eq!((state.outcome(), state.perft(2), state.play_out(1, 0..1, 9).moves), (None, 0, 1));
    state.play("f1").unwrap();
    assert_eq!(state.position(), "0,0,0,0,0,0/0,0,0,0,0,0 2 24-24 13");
    assert_eq!(
        state.outcome().map(|outcome| (outcome.winner, outcome.reason)),
        Some((None, Reason::Repetition))
    );
    ends("oware repetition=share-at-once", position, round, "1", Reason::Repetition);
}

#[test]
fn bagh_chal_can_refuse_a_move_that_repeats_a_position() {
    let mut state = after(BANNED, ALL_PLACED, "a1-b1 c1-d1 b1-a1");
    let refusal = state.play("d1-c1").unwrap_err();
    assert_eq!(refusal.rule(), Some("repetition"));
    assert!(refusal.to_string().starts_with("d1-c1 would repeat an earlier position."), "{refusal}");
    let mut free = after("baghchal", ALL_PLACED, "a1-b1 c1-d1 b1-a1").legal_moves();
    free.retain(|each| each != "d1-c1");
    assert_eq!((state.legal_moves(), state.perft(1)), (free.clone(), free.len() as u64));
}

#[test]
fn a_side_whose_every_move_is_banned_loses() {
    let rules = "[hunt]\nboard.lines = ['a1 b1 c1 d1']\nstart = { hunters = ['a1'], prey = ['d1'] }\nfirst.side = 'hunters'\n\
                 repetition = { then = 'ban', times = 2 }";
    let state = after(rules, "", "a1-b1 d1-c1 b1-a1");
    assert_eq!(state.legal_moves(), ["c1-b1"]);
    let state = after(
        &rules.replace(" d1']\nstart", " d1']\ncapture.by = 'none'\nstart"),
        "a1/c1 p 0",
        "c1-d1 a1-b1 d1-c1",
    );
    assert_eq!(
        state.outcome().map(|outcome| (outcome.winner, outcome.reason)),
        Some((Some(Side::Two), Reason::Repetition))
    );
    assert!(state.explain_end()[0].text.contains("would repeat a position"));
}

#[test]
fn blocked_goats_can_be_a_draw() {
    ends("baghchal stuck-goats=draw tigers-win=all", "b1,a2,b2,e5/a1 p 0", "", "draw", Reason::Stuck);
}

#[test]
fn ouri_bars_a_single_counter_only_beside_a_fuller_hole() {
    assert_eq!(after("ouri", "2,2,2,0,0,0/1,1,0,0,0,0 1 20-20 50", "").legal_moves(), ["a1", "b1"]);
    refuses("ouri", "2,2,1,0,0,0/1,2,0,0,0,0 1 20-20 50", "a1", "single-counters", "a1");
}

#[test]
fn bestemshe_is_played_in_playstrategys_notation() {
    let state = after("bestemshe repetition=none", "5S,5S,5S,5S,5S/5S,5S,5S,5S,5S 0 0 S 1", "c1d2");
    assert_eq!(state.position(), "5,5,5,0,6/5,5,1,6,6 2 6-0 1");
}

#[test]
fn two_people_can_agree_on_a_draw_or_on_a_count() {
    let mut state = after("oware", "0,0,0,0,1,0/1,0,0,0,0,1 1 23-22 80", "");
    state.agree(Agreement::Count).unwrap();
    assert_eq!(state.position(), "0,0,0,0,0,0/0,0,0,0,0,0 1 25-23 80");
    assert_eq!(
        state.outcome().map(|outcome| (outcome.winner, outcome.reason)),
        Some((Some(Side::One), Reason::Agreement))
    );
    assert!(state.play("a1").is_err() && state.agree(Agreement::Draw).is_err() && state.undo());
    state.agree(Agreement::Draw).unwrap();
    assert_eq!(
        (&*state.position(), state.outcome().unwrap().winner),
        ("0,0,0,0,1,0/1,0,0,0,0,1 1 23-22 80", None)
    );
    for id in ["tapata", "baghchal", "sungka rounds=all"] {
        assert_eq!(game(id).start().agreements(), [Agreement::Draw], "{id}");
    }
}

#[test]
fn their_moves_are_accepted_and_what_they_claim_is_checked() {
    let end = "1,15,6,5,3,14,14,1,0/13,13,12,12,0,1,1,1,1 2 27-22 9 1:i2";
    leads_to("toguz-kumalak", "", "76(10) 76(10) 99 12 78 57 89(24) 25(22) 91X", end);
    leads_to("toguz-kumalak", "", "7 c2 i1i2 1 7 5 8 2 91х", end);
    leads_to("oware", "", "F f 2 e", "1,0,5,5,5,6/6,1,7,6,5,1 1 0-0 4");
    assert_eq!(after("baghchal", "", "G52 Bx5153 33 5352").moves(), ["b1", "a1xc1", "c3", "c1-b1"]);
    for (id, typed, words) in [
        ("toguz-kumalak", "75", "the last counter falls in hole 6"),
        ("toguz-kumalak", "76(12)", "total is then 10"),
        ("toguz-kumalak", "76X", "it claims no hole"),
        ("toguz-kumalak", "0", "each player has 9"),
        ("oware", "F+2", "it captures 0 counters"),
        ("oware", "f", "Player 1 is to move"),
        ("oware", "G", "each player has 6"),
        ("baghchal", "B1112", "G is to move"),
        ("baghchal", "G63", "off the board"),
    ] {
        let mut state = game(id).start();
        let refusal = state.play(typed).unwrap_err().to_string();
        assert!(refusal.contains(words) && state.move_count() == 0, "{typed}: {refusal}");
    }
    assert!(game("kalah").start().play("3").is_err());
}

#[test]
fn their_positions_are_read_or_refused_with_the_cause() {
    for (id, theirs, ours) in [
        ("oware", "6-1-7-6-5-1-6-5-5-5-0-1-0-0-N", "1,0,5,5,5,6/6,1,7,6,5,1 2 0-0 0"),
        ("oware", "1S,4,2S,/3S,5 20 22 N 31", "1,0,0,0,0,2/3,0,0,0,0,0 2 20-22 61"),
        ("oware", "6/1S,4,1S 25 23 N 60", "0,0,0,0,0,0/0,0,0,0,0,0 2 25-23 119"),
        (
            "toguz-kumalak",
            "1S,7,t/2,t,5,1S 80 80 S 1",
            "1,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,1 1 80-80 0 1:i2 2:c1",
        ),
        ("baghchal", "B3B/5/5/5/B1G1B B 1", "a1,e1,a5,e5/c1 h 19"),
        (
            "baghchal",
            "BG2B/GGGGG/GGGGG/GGGGG/B3B G 57",
            "a1,e1,a5,e5/a2,b2,c2,d2,e2,a3,b3,c3,d3,e3,a4,b4,c4,d4,e4,b5 p 0",
        ),
    ] {
        leads_to(id, theirs, "", ours);
    }
    for (id, theirs, words) in [
        ("oware", "4-4-4-0-0-S", "it has 5 numbers, not 14"),
        ("oware", "4-4-4-4-4-4-4-4-4-4-4-5-0-0-S", "total 49"),
        ("oware", "4000000000/6 0 0 S 1", "is not 6 long"),
        ("oware", "6/4Q,5 0 0 S 1", "`4Q` is not a usable count"),
        ("baghchal", "B3B/5/5/B3B G 0", "it needs 5 rows"),
    ] {
        let refusal = game(id).start_from(theirs).unwrap_err().to_string();
        assert!(refusal.contains(words), "{theirs}: {refusal}");
    }
}

#[test]
fn every_notation_reads_back_what_it_writes() {
    use PlayersNotation::{FromTo, Letters, Numbers, Points};
    let untimed = |game: &Game, text: &str| guti_core::notation::Setup {
        moves_played: None,
        ..game.start_from(text).unwrap().setup()
    };
    let mut fitting = 0;
    for (id, stream) in RuleFile::built_in_ids().zip(0..) {
        let game = game(id);
        for notation in [Numbers, Letters, FromTo, Points].into_iter().filter(|&each| game.fits(each)) {
            let (mut state, mut again, mut random) = (game.start(), game.start(), Random::new(1, stream));
            while state.outcome().is_none() && state.move_count() < 60 {
                let theirs = state.position_in(Some(notation));
                assert_eq!(untimed(&game, &theirs), untimed(&game, &state.position()), "{id} {theirs}");
                state.play_at_random(&mut random, state.move_count() as u32 + 1);
                let written = state.last_move_in(Some(notation)).unwrap();
                again
                    .play_in(Some(notation), &written)
                    .unwrap_or_else(|error| panic!("{id} {written}: {error}"));
                assert_eq!(again.last_move(), state.last_move(), "{id} {written}");
            }
            fitting += 1;
        }
    }
    assert!(fitting > 100, "{fitting}");
}
