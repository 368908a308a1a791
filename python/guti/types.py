"""The keys of the dicts that Guti gives, for type checkers. Each has the shape of a command's JSON."""

from typing import Any, NotRequired, TypedDict


class Heading(TypedDict):
    """A game, as `guti.games` lists it."""

    id: str
    name: str
    title: str
    family: str
    built_in: bool
    first_round_only: bool
    summary: str
    aliases: list[str]
    people: str | None
    players: str | None
    setting: str | None
    place: str | None
    countries: list[str]
    latitude: float | None
    longitude: float | None
    region: str | None
    date: str | None
    mechanisms: list[str]


class Ground(TypedDict):
    """Why a rule or an answer is as it is."""

    basis: str
    source: str | None
    source_kind: str | None
    evidence: str | None
    why: str | None
    quote: str | None
    no_question: str | None


class Rule(Ground):
    id: str
    text: str
    grounds: list[Ground]
    questions: list[str]


class Answer(Ground):
    id: str
    means: str


class Numbers(Ground):
    """The numbers that can answer a question."""

    min: int | None
    max: int | None
    means: str


class Question(TypedDict):
    id: str
    ask: str
    default: str
    answer: str
    answers: list[Answer]
    numbers: Numbers | None


class Reading(TypedDict):
    id: str
    title: str
    about: str
    competition: NotRequired[bool]
    answers: dict[str, str]


class Citation(TypedDict):
    kind: str
    cite: str
    evidence: str | None
    reference: NotRequired[str | None]
    id: NotRequired[str]


class Rules(Heading):
    """What `Game.rules` gives."""

    reading: str
    reading_title: str
    answers: dict[str, str]
    fingerprint: str
    match_length: int | None
    rules: list[Rule]
    questions: list[Question]
    readings: list[Reading]
    sources: list[Citation]
    examples: list[dict[str, Any]]


class Proven(TypedDict):
    """What is proven of a position. Each part is None where it is not known."""

    winner: str | None
    within: int | None
    distance: int | None
    margin: int | None
    margin_at_least: int | None
    words: str | None


class AnalysedMove(Proven):
    move: str
    guess: int | None
    traps: int | None


class Analysis(Proven):
    """What `guti.analyse` gives."""

    best: str | None
    line: list[str]
    moves: list[AnalysedMove]
    from_tables: bool
    trouble: str | None
    depth: int
    nodes: int


class SolvedMove(TypedDict):
    move: str
    winner: str | None
    margin: int | None
    margin_at_least: int | None
    cannot_win: str | None


class Boards(TypedDict):
    pieces: int
    to_move: str
    boards: int


class Count(TypedDict):
    pieces: int
    to_move: str
    wins: dict[str, int]
    draws: int
    unknown: NotRequired[int]


class Solution(TypedDict):
    """What `Table.solution` gives."""

    start: str | None
    margin: int | None
    margin_at_least: int | None
    moves: list[SolvedMove]
    position: str | None
    counts: list[Count]
    up_to_symmetry: list[Boards]
    max_pieces: int
    whole: bool
    method: str
    fingerprint: str
    verified: int | None
    walked: int | None


class ProvenMove(TypedDict):
    move: str
    winner: str | None
    cannot_win: str | None
    nodes: int
    moves: list["ProvenMove"]


class Proof(TypedDict):
    """What `guti.prove` gives."""

    winner: str | None
    cannot_win: str | None
    nodes: int
    moves: list[ProvenMove]
    open: bool
    table_counters: int | None
    walked: int | None
    fingerprint: str


class Interval(TypedDict):
    """A figure, with its 95% interval."""

    value: float
    low: float | None
    high: float | None


class Shift(Interval):
    clear: bool
    depends_on: list[str]


class Against(TypedDict):
    agent: str
    won: int
    drawn: int
    lost: int
    unfinished: int
    distinct: int


class Run(TypedDict):
    """One agent's games under one set of answers, in a study."""

    label: str
    in_words: str
    reading: str
    answers: dict[str, str]
    fingerprint: str
    agent: str
    nodes: int
    games: int
    distinct: int
    distinct_is_estimate: bool
    wins: dict[str, int]
    draws: int
    unfinished: int
    endings: dict[str, int]
    exact: str | None
    exact_margin: int | None
    against: Against | None
    measures: dict[str, Interval]


Divergence = TypedDict(
    "Divergence", {"game": int, "moves": list[str], "position": str, "from": str, "to": str}
)
"""Where a game would have gone otherwise."""


Effect = TypedDict(
    "Effect",
    {
        "question": str,
        "from": str,
        "to": str,
        "agent": str,
        "runs": list[int],
        "compared": int,
        "differs": Interval | None,
        "from_move": Interval | None,
        "example": Divergence | None,
        "shifts": dict[str, Shift],
    },
)
"""What one other answer changes, in a study."""


class Compared(TypedDict):
    id: str
    title: str
    reading: str
    fingerprint: str


class Difference(TypedDict):
    point: str
    label: str
    sides: list[dict[str, Any] | None]


Link = TypedDict(
    "Link",
    {
        "from": str,
        "from_title": str,
        "to": str | None,
        "called": str,
        "why": str,
        "source": Citation,
        "distance": float | None,
    },
)
"""A link that a source draws between two games."""


class Comparison(TypedDict):
    """What `guti.atlas.compare` gives."""

    games: list[Compared]
    distance: float
    kilometres: int | None
    links: list[Link]
    same: list[Difference]
    different: list[Difference]


class Relative(TypedDict):
    id: str
    title: str
    distance: float
    kilometres: int | None
    place: str | None
    date: str | None
    alike: list[str]
    unlike: list[str]
    linked: bool


class Advice(TypedDict):
    question: str | None
    ask: str | None
    points: list[dict[str, Any]]


class AdviceScore(TypedDict):
    hidden: int
    relatives: int
    commonest: int
    only: list[int]
    points: list[dict[str, Any]]


class Evidence(TypedDict):
    """A record of the catalogue."""

    id: str
    type: str | None
    game: str | None
    ruleset: str | None
    regions: list[str]
    latitude: float | None
    longitude: float | None
    points: list[dict[str, float]]
    approximate_places: list[dict[str, Any]]
    modern_countries: list[str]
    location_text: str | None
    year_from: int | None
    year_to: int | None
    date_from: str | None
    date_to: str | None
    date_text: str | None
    confidence: int | None
    ages: list[str]
    spaces: list[str]
    genders: list[str]
    social_status: list[str]
    rules: str | None
    content: str | None
    source: str | None
    sources: list[str]
    own_words: list[str]
    other_columns: dict[str, str]
    file: str | None
    guti_format: int
