//! The operations, and their OpenAPI description.

use guti_core::{Game, RuleFile, Rules};
use guti_search::{Network, Seat, Tables};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use utoipa::OpenApi;

use crate::games::{Choice, Games, OwnGames, RulePair};
use crate::tables::Openers;
use crate::{Error, Stop, lesson, list, puzzle, records, review, rules, saved, setup, think, to_json, view};

/// Answers requests. It keeps the games that it compiled last, and may be shared between threads.
#[derive(Default)]
pub struct Api {
    games: Games,
    list: list::ListCache,
    lessons: lesson::Lessons,
    openers: Openers,
}

/// Something that can be asked. [`Api::openapi`] describes each request and answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// The built-in games and the user's own. The request is ignored.
    Games,
    /// A game's rules in words.
    Rules,
    /// A game as it stands, perhaps after one more move.
    View,
    /// The game that follows this one in a match.
    NextGame,
    /// The computer's move.
    Move,
    /// The value of every move.
    Analysis,
    /// A verdict on some of the moves played.
    Review,
    /// The text of a saved game's file.
    Save,
    /// The game in a saved game's file. The request is the file itself.
    Open,
    /// A good move for the side to move.
    Hint,
    /// The notation of a position that is given as numbers.
    Notation,
    /// The games without their boards, which is quick. The request is ignored.
    Index,
    /// Some games' boards at the start.
    Pictures,
    /// How to play, in a few steps with examples.
    Lesson,
    /// The "win in N" positions. The request is ignored.
    Puzzles,
    /// Whether an attempt at a puzzle is on track.
    Puzzle,
    /// A new game of a user's rule file. The request is the file itself.
    OpenRules,
    /// The games in a file of other programs' records, not yet checked. The request is the file itself.
    Records,
    /// Some of those games, played through.
    ReadRecords,
    /// A game as another program's record.
    WriteRecord,
}

#[derive(OpenApi)]
#[openapi(components(schemas(
    Choice,
    RulePair,
    list::GameList,
    list::GameIndex,
    list::PicturesRequest,
    list::Pictures,
    lesson::Lesson,
    puzzle::Puzzles,
    puzzle::Attempt,
    puzzle::Judgement,
    records::RecordFile,
    records::ReadRequest,
    records::ReadRecords,
    records::WriteRequest,
    rules::RulesInWords,
    saved::SavedGame,
    saved::SavedFile,
    setup::NotationRequest,
    setup::Notation,
    view::ViewRequest,
    view::View,
    think::Chosen,
    think::HintInJson,
    think::AnalysisInJson,
    review::ReviewRequest,
    review::Review,
)))]
struct Schemas;

impl Operation {
    /// Every operation.
    pub const ALL: &[Operation] = &[
        Operation::Games,
        Operation::Rules,
        Operation::View,
        Operation::NextGame,
        Operation::Move,
        Operation::Analysis,
        Operation::Review,
        Operation::Save,
        Operation::Open,
        Operation::Hint,
        Operation::Notation,
        Operation::Index,
        Operation::Pictures,
        Operation::Lesson,
        Operation::Puzzles,
        Operation::Puzzle,
        Operation::OpenRules,
        Operation::Records,
        Operation::ReadRecords,
        Operation::WriteRecord,
    ];

    /// Its address on a server, such as `/api/view`.
    pub fn path(self) -> String {
        format!("/api/{}", self.outline()[0])
    }

    /// Whether it has a request, and so is a POST rather than a GET.
    pub fn has_request(self) -> bool {
        !matches!(self, Operation::Games | Operation::Index | Operation::Puzzles)
    }

    /// Whether it searches, and so may go on until it is stopped.
    pub fn searches(self) -> bool {
        matches!(self, Operation::Move | Operation::Analysis | Operation::Review | Operation::Hint)
    }

    /// Its name, its summary, and the schemas of its request and its answer.
    fn outline(self) -> [&'static str; 4] {
        match self {
            Operation::Games => ["games", "List the built-in games and the user's own", "", "GameList"],
            Operation::Rules => ["rules", "Put a game's rules into words", "RuleChoice", "RulesInWords"],
            Operation::View => ["view", "Show a game, perhaps after one more move", "ViewRequest", "View"],
            Operation::NextGame => ["next-game", "Begin the next game or match", "SavedGame", "SavedGame"],
            Operation::Move => ["move", "Choose the computer's move", "SavedGame", "Chosen"],
            Operation::Analysis => ["analysis", "Say how good each move is", "SavedGame", "Analysis"],
            Operation::Review => ["review", "Judge some of the moves played", "ReviewRequest", "Review"],
            Operation::Save => ["save", "Write a saved game's file", "SavedGame", "SavedFile"],
            Operation::Open => ["open", "Read a saved game's file", "", "SavedGame"],
            Operation::Hint => ["hint", "Suggest a good move", "SavedGame", "Hint"],
            Operation::Notation => {
                ["notation", "Write a position in notation", "NotationRequest", "Notation"]
            }
            Operation::Index => ["index", "List the games without their boards", "", "GameIndex"],
            Operation::Pictures => {
                ["pictures", "Show some games' boards at the start", "PicturesRequest", "Pictures"]
            }
            Operation::Lesson => ["lesson", "Teach a game in a few steps", "RuleChoice", "Lesson"],
            Operation::Puzzles => ["puzzles", "List the puzzles", "", "Puzzles"],
            Operation::Puzzle => ["puzzle", "Judge an attempt at a puzzle", "Attempt", "Judgement"],
            Operation::Records => {
                ["records", "Find the games in a PGN or OGN file, of up to 20 MB", "", "RecordFile"]
            }
            Operation::ReadRecords => {
                ["read-records", "Play through some of a file's games", "ReadRequest", "ReadRecords"]
            }
            Operation::WriteRecord => {
                ["write-record", "Write a game as PGN or OGN", "WriteRequest", "SavedFile"]
            }
            Operation::OpenRules => {
                ["open-rules", "Read a rule file, and begin a game of it", "", "SavedGame"]
            }
        }
    }

    fn path_item(self) -> Value {
        let [name, summary, request, answer] = self.outline();
        let content = |schema: &str| json!({ "application/json": { "schema": { "$ref": format!("#/components/schemas/{schema}") } } });
        let mut operation = json!({
            "operationId": name,
            "summary": summary,
            "tags": ["games"],
            "responses": { "200": { "description": "The answer", "content": content(answer) } },
        });
        let body = match self {
            _ if !self.has_request() => return json!({ "get": operation }),
            Operation::Open | Operation::OpenRules | Operation::Records => {
                json!({ "application/octet-stream": {} })
            }
            _ => content(request),
        };
        operation["requestBody"] = json!({ "required": true, "content": body });
        json!({ "post": operation })
    }
}

impl Api {
    /// An API that uses tables. `open` gives a game's table, `None` if it has none, or why it cannot be used.
    pub fn with_tables(
        open: impl Fn(&Game) -> Result<Option<Box<dyn Tables>>, String> + Send + Sync + 'static,
    ) -> Api {
        Api { openers: Openers { tables: Some(Box::new(open)), network: None }, ..Api::default() }
    }

    /// Adds weights that take the place of the built-in ones. `open` answers as for tables.
    #[doc(hidden)]
    pub fn with_networks(
        mut self,
        open: impl Fn(&Game) -> Result<Option<Network>, String> + Send + Sync + 'static,
    ) -> Api {
        self.openers.network = Some(Box::new(open));
        self
    }

    /// Adds the user's own games. `find` gives one by its id, failing with [`Name`](guti_core::ErrorKind::Name)
    /// if there is none. `list` gives them all, with an error for each that cannot be used.
    pub fn with_own_games(
        mut self,
        find: impl Fn(&str) -> Result<RuleFile, guti_core::Error> + Send + Sync + 'static,
        list: impl Fn() -> Vec<Result<RuleFile, guti_core::Error>> + Send + Sync + 'static,
    ) -> Api {
        self.games.own = Some(OwnGames { find: Box::new(find), list: Box::new(list) });
        self
    }

    /// The game that a request in the form of `RuleChoice` names.
    pub fn game(&self, request: &[u8]) -> Result<Game, Error> {
        self.games.get(&read(request)?)
    }

    /// Its rules alone.
    #[doc(hidden)]
    pub fn rules(&self, request: &[u8]) -> Result<Rules, Error> {
        self.games.rules(&read(request)?)
    }

    /// The rules that a request in the form of `RulePair` names.
    #[doc(hidden)]
    pub fn pair_of_rules(&self, request: &[u8]) -> Result<[Rules; 2], Error> {
        let RulePair { games: [one, other] } = read(request)?;
        Ok([self.games.rules(&one)?, self.games.rules(&other)?])
    }

    /// Answers one request. Once `stop` returns true, a search gives its best so far.
    pub fn call(&self, operation: Operation, request: &[u8], stop: Stop<'_>) -> Result<Value, Error> {
        let open = |saved: saved::SavedGame| saved.open(&self.games, stop);
        let openers = &self.openers;
        let own = || self.games.own.iter().flat_map(|own| (own.list)()).collect();
        Ok(match operation {
            Operation::Games => to_json(self.list.with_boards(own())?),
            Operation::Index => to_json(self.list.index(own())),
            Operation::Pictures => to_json(list::pictures(&self.games, read(request)?)?),
            Operation::Rules => {
                let game = self.game(request)?;
                let mut words = rules::in_words(game.rules());
                words.edited = self.games.is_edited(game.rules().file());
                to_json(words)
            }
            Operation::View => to_json(view::view(&self.games, read(request)?, stop)?),
            Operation::NextGame => to_json(saved::next_game(open(read(request)?)?)?),
            Operation::Move => {
                let session = open(read(request)?)?;
                let uses_network =
                    |seat: &Seat| matches!(seat, Seat::Computer(level) if level.uses_weights());
                let (has_perfect, players) = (session.seats.has_perfect(), session.seats.players);
                let table = openers.open_some(session.game(), has_perfect, players.iter().any(uses_network));
                to_json(think::choose(&session, &table, stop)?)
            }
            Operation::Analysis => {
                let session = open(read(request)?)?;
                think::value_moves(&session, &openers.open(session.game()), stop)
            }
            Operation::Review => to_json(review::review(&self.games, openers, read(request)?, stop)?),
            Operation::Save => to_json(saved::SavedFile::of(&open(read(request)?)?)?),
            Operation::Open => to_json(saved::read_file(request)?),
            Operation::OpenRules => to_json(saved::read_rule_file(request)?),
            Operation::Records => to_json(records::list(request)?),
            Operation::ReadRecords => to_json(records::read(&self.games, read(request)?, stop)?),
            Operation::WriteRecord => to_json(records::write(&self.games, read(request)?, stop)?),
            Operation::Lesson => self.lessons.of(&self.game(request)?, stop)?,
            Operation::Puzzles => to_json(puzzle::all()),
            Operation::Puzzle => to_json(puzzle::judge(&self.games, read(request)?)?),
            Operation::Notation => to_json(setup::write(&self.games, read(request)?)?),
            Operation::Hint => {
                let session = open(read(request)?)?;
                let table = openers.open(session.game());
                to_json(think::hint(session, &table, stop)?)
            }
        })
    }

    /// The `paths` and `components` of an OpenAPI 3.1 description of every operation.
    pub fn openapi() -> Value {
        let paths: Value = Operation::ALL.iter().map(|each| (each.path(), each.path_item())).collect();
        json!({ "paths": paths, "components": Schemas::openapi().components })
    }
}

/// Reads a request's JSON, or says where it is faulty.
#[doc(hidden)]
pub fn read<T: DeserializeOwned>(request: &[u8]) -> Result<T, Error> {
    let faulty = |problem: String| {
        // The parser quotes what it found, which can be the whole request.
        let problem: String = problem.chars().take(300).collect();
        Error::new(format!("the request is faulty: {problem}. The OpenAPI description gives its form."))
    };
    let mut reader = serde_json::Deserializer::from_slice(request);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| faulty(error.to_string()))?;
    reader.end().map_err(|error| faulty(error.to_string()))?;
    Ok(value)
}
