//! Learned weights, and what a caller can lend a search.

use std::cell::RefCell;

use guti_core::{Game, Random, RuleFile, State};
use guti_search::{
    Equipment, Level, Limits, Network, Opponent, Progress, Threads, Training, Transpositions, analyse,
};

fn game(id: &str, answers: &[(&str, &str)]) -> Game {
    Game::new(RuleFile::built_in(id).unwrap().resolve(None, answers).unwrap())
}

fn trained(game: &Game, seed: u64, positions: u64) -> Network {
    let mut training = Training::new(game, seed, positions);
    while training.step().is_some() {}
    training.network()
}

fn level(number: u8) -> Opponent<'static> {
    Opponent::new(Level::new(number).unwrap(), 0)
}

fn after(game: &Game, seed: u64, moves: u32) -> State {
    let mut state = game.start();
    state.play_at_random(&mut Random::new(seed, 0), moves);
    state
}

#[test]
fn self_play_teaches_a_game_that_has_no_weights() {
    let game = game("english-wari-st-lucia", &[]);
    assert!(Network::built_in(&game).is_none());
    let [untaught, taught] = [1, 1_000_000].map(|positions| trained(&game, 0, positions));
    for rival in [None, Some(&untaught)] {
        let points: u32 = (0..40).map(|number| u32::from(taught.trial_game(&game, rival, number))).sum();
        assert!(points > 52, "{points} points of 80");
    }
}

/// The last eight bytes are a checksum of the rest. A change here outdates the built-in weights' recipes.
#[test]
fn a_seed_gives_the_same_weights_on_every_machine() {
    let checksum = |id: &str, seed| {
        u64::from_le_bytes(*trained(&game(id, &[]), seed, 20_000).to_bytes().last_chunk().unwrap())
    };
    let found = [checksum("tapata", 0), checksum("tapata", 1), checksum("baghchal", 0), checksum("mweso", 0)];
    assert_eq!(found, [16370631796134433427, 412834775377137393, 2778675267822139190, 3229103967662087147]);
}

#[test]
fn a_file_is_read_back_whole_or_refused() {
    let (game, other) = (game("kalah", &[("seeds", "3")]), game("kalah", &[]));
    let (network, mut random) = (trained(&game, 3, 500), Random::new(1, 0));
    let bytes = network.to_bytes();
    assert!(Network::read(&bytes, &game) == Ok(network));
    let fault = |bytes: &[u8], game| Network::read(bytes, game).err().unwrap().to_string();
    assert_eq!(fault(&bytes, &other), "was trained for other rules");
    assert_eq!(fault(&[&bytes[..8], &[2], &bytes[9..]].concat(), &game), "was written by a later release");
    for place in (0..60).chain((0..100).map(|_| random.below(bytes.len() as u32) as usize)) {
        let mut changed = bytes.clone();
        changed[place] ^= 1;
        assert!(Network::read(&changed, &game).is_err() && Network::read(&bytes[..place], &game).is_err());
    }
}

#[test]
fn each_built_in_file_is_its_games_and_all_fit_in_two_megabytes() {
    let mut total = 0;
    for entry in std::fs::read_dir("weights").unwrap() {
        let path = entry.unwrap().path();
        let (bytes, game) =
            (std::fs::read(&path).unwrap(), game(path.file_stem().unwrap().to_str().unwrap(), &[]));
        assert!(Network::built_in(&game).is_some_and(|network| network.to_bytes() == bytes), "{path:?}");
        total += bytes.len();
    }
    assert!((500_000..2_000_000).contains(&total), "{total}");
}

#[test]
fn weights_suit_other_details_but_not_other_captures() {
    assert!(
        Network::built_in(&game(
            "oware",
            &[("repetition", "none"), ("grand-slam", "forbidden"), ("majority", "play-on")]
        ))
        .is_some()
    );
    assert!(Network::built_in(&game("kanji-guti", &[("capture", "beyond")])).is_none());
    // Weights for another game are passed over, and not indexed out of bounds.
    let (state, small) = (after(&game("tapata", &[]), 1, 4), trained(&game("kalah", &[]), 0, 1));
    assert_eq!(
        level(5).with_nodes(5000).with_network(Some(&small)).choose(&state),
        level(5).with_nodes(5000).choose(&state)
    );
}

#[test]
fn only_level_5_plays_by_weights() {
    let game = game("oware", &[]);
    let poor = trained(&game, 0, 1);
    let differs = |number: u8| {
        let choose = |seed, network| {
            level(number).with_nodes(3000).with_network(network).choose(&after(&game, seed, 6))
        };
        (0..20).any(|seed| choose(seed, None) != choose(seed, Some(&poor)))
    };
    assert_eq!([1, 2, 3, 4, 5].map(differs), [false, false, false, false, true]);
}

struct Three;

impl Threads for Three {
    fn run(&self, help: &(dyn Fn(usize) + Sync), lead: &mut dyn FnMut()) {
        std::thread::scope(|scope| {
            (1..3).for_each(|number| _ = scope.spawn(move || help(number)));
            lead();
        });
    }
}

/// The table is small and is kept through whole games, so that it is full of other positions' entries.
#[test]
fn threads_and_a_kept_table_prove_what_one_fresh_search_does() {
    let mut compared = 0;
    for game in [game("tapata", &[]), game("kalah", &[]), game("oware", &[("repetition", "share-at-once")])] {
        let table = Transpositions::new(1).unwrap();
        let equipment = Equipment { table: Some(&table), threads: Some(&Three), report: None };
        for seed in 0..4 {
            let mut state = after(&game, seed, 1000);
            while state.undo() {
                let [plain, shared] = [Equipment::default(), equipment]
                    .map(|lent| analyse(&state, Limits::nodes(30_000).equipment(lent)));
                let Some(proof) = plain.proof else { break };
                assert!(shared.proof.is_none_or(|shared| shared.winner == proof.winner), "{state:?}");
                compared += u32::from(shared.proof.is_some());
            }
        }
    }
    assert!(compared > 50, "{compared}");
}

#[test]
fn a_kept_table_spares_the_next_search_and_each_depth_is_reported() {
    let (state, mut table) = (after(&game("oware", &[]), 1, 6), Transpositions::new(8).unwrap());
    let search = |table: &Transpositions| {
        let told = RefCell::new(Vec::new());
        let report = |progress: &Progress| told.borrow_mut().push(progress.clone());
        let equipment = Equipment { table: Some(table), threads: None, report: Some(&report) };
        let chosen = level(5).with_depth(14).choose_with(&state, &|| false, equipment).unwrap();
        let told = told.into_inner();
        assert!(told.iter().map(|progress| progress.depth).eq(1..=14) && told[13].line[0] == chosen);
        told[13].nodes
    };
    let (first, second) = (search(&table), search(&table));
    table.clear();
    assert!(second * 3 < first && search(&table) == first, "{first}, then {second}");
}

#[test]
fn the_best_line_is_legal_and_a_proven_one_ends_the_game() {
    let (mut ended, mut long) = (0, 0);
    for (id, seed) in ["tapata", "kalah", "baghchal", "mweso"]
        .into_iter()
        .flat_map(|id| (0..12).map(move |seed| (id, seed)))
    {
        let mut state = after(&game(id, &[]), seed, if seed < 3 { seed as u32 } else { 2000 });
        (0..3).for_each(|_| _ = state.undo());
        let analysis = analyse(&state, Limits::nodes(50_000));
        assert_eq!(analysis.line[0], analysis.moves[0].name);
        analysis.line.iter().for_each(|played| state.play(played).unwrap());
        long += u32::from(analysis.line.len() >= 4);
        if let Some(proof) = analysis.proof.filter(|proof| proof.within.is_some_and(|within| within <= 3)) {
            assert_eq!(
                state.outcome().map(|outcome| outcome.winner),
                Some(proof.winner),
                "{id} {seed}: {:?}",
                analysis.line
            );
            ended += 1;
        }
    }
    assert!(ended > 10 && long > 10, "{ended} ended, and {long} were long");
}
