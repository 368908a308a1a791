//! The kinds of record, and what each implies of its game and its rules.

use guti_core::notation::split_letters;
use guti_core::words::{quoted, suggest};
use guti_core::{Game, PlayersNotation, RuleFile};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// PlayOK's PGN.
    Togyzkumalak,
    /// Aualé's.
    Ogn,
    PlayStrategy,
    Baghchal,
    /// PGN with Guti's own moves.
    Cutegames,
}

/// What the tag `Variant` calls a game, in OGN, on PlayStrategy and elsewhere. A game's first is the one to write.
const VARIANTS: [(&str, &str); 10] = [
    ("Oware", "oware"),
    (OGN_VARIANT, "oware"),
    ("Abapa", "oware"),
    ("Togyzqumalaq", "toguz-kumalak"),
    ("Togyzkumalak", "toguz-kumalak"),
    ("Togyz Kumalak", "toguz-kumalak"),
    ("Toguz Korgool", "toguz-kumalak"),
    ("Bestemshe", "bestemshe"),
    ("Bagh-chal", "baghchal"),
    ("Bagh Chal", "baghchal"),
];
const OGN_VARIANT: &str = "Oware Abapa";

/// The id that a `Variant` tag would have, if it is a game's.
pub fn id_of_variant(variant: &str) -> String {
    let known = VARIANTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(variant.trim()));
    known.map_or_else(|| variant.trim().to_lowercase().replace(' ', "-"), |(_, id)| (*id).to_owned())
}

pub fn find<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(each, _)| each.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
}

/// A reading, and answers that differ from it.
pub type Ruling = (Option<String>, &'static [(&'static str, &'static str)]);

impl Format {
    pub const ALL: [Format; 5] =
        [Format::Togyzkumalak, Format::Ogn, Format::PlayStrategy, Format::Baghchal, Format::Cutegames];

    pub fn id(self) -> &'static str {
        match self {
            Format::Togyzkumalak => "togyzkumalak",
            Format::Ogn => "ogn",
            Format::PlayStrategy => "playstrategy",
            Format::Baghchal => "baghchal",
            Format::Cutegames => "cutegames",
        }
    }

    pub fn named(id: &str) -> Result<Format, String> {
        let unknown =
            || format!("there is no format {}. {}", quoted(id), suggest(id, Format::ALL.map(Format::id)));
        Format::ALL.into_iter().find(|format| format.id().eq_ignore_ascii_case(id.trim())).ok_or_else(unknown)
    }

    /// The ending of a file's name.
    pub fn extension(self) -> &'static str {
        if self == Format::Ogn { "ogn" } else { "pgn" }
    }

    pub fn notation(self) -> Option<PlayersNotation> {
        match self {
            Format::Togyzkumalak => Some(PlayersNotation::Numbers),
            Format::Ogn => Some(PlayersNotation::Letters),
            Format::PlayStrategy => Some(PlayersNotation::FromTo),
            Format::Baghchal => Some(PlayersNotation::Points),
            Format::Cutegames => None,
        }
    }

    /// The one that the game's own players use.
    pub fn usual_for(game: &Game) -> Format {
        Format::ALL
            .into_iter()
            .find(|format| format.notation() == game.players_notation())
            .unwrap_or(Format::Cutegames)
    }

    pub fn fits(self, game: &Game) -> bool {
        self.notation().is_none_or(|notation| game.fits(notation))
    }

    /// By what the moves look like, or failing that the first position or the tags.
    pub(crate) fn of<'a>(
        mut moves: impl Iterator<Item = &'a str>,
        start: Option<&str>,
        tags: &[(String, String)],
    ) -> Option<Format> {
        let has_seats = |format: &Format| find(tags, format.seats()[0]).is_some();
        (moves.find_map(|played| Format::of_move(played.split(['(', '#']).next()?)))
            .or_else(|| Format::of_position(start?))
            .or_else(|| [Format::Ogn, Format::PlayStrategy].into_iter().find(has_seats))
            .or_else(|| (find(tags, "Site")? == "PlayOK").then_some(Format::Togyzkumalak))
    }

    /// By the form of a move. `None` if the word looks like no move.
    pub(crate) fn of_move(word: &str) -> Option<Format> {
        let is_number =
            |digits: &str| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        let points = word.strip_prefix(['B', 'G']).map(|rest| rest.trim_start_matches(['x', 'X']));
        let (digits, letter) = (word.trim_end_matches(['X', 'x', 'Х', 'х']), split_letters(word)[0]);
        Some(match word.as_bytes() {
            _ if is_number(digits) && digits.len() <= 2 => Format::Togyzkumalak,
            _ if points.is_some_and(|points| is_number(points) && points.len() > 1) => Format::Baghchal,
            [b'a'..=b'i', b'1' | b'2', b'a'..=b'i', b'1' | b'2'] => Format::PlayStrategy,
            [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..] | b"pass" => Format::Cutegames,
            _ if matches!(letter.as_bytes(), [b'a'..=b'i' | b'A'..=b'I'] | [_, b'+', ..]) => Format::Ogn,
            _ => return None,
        })
    }

    /// By the form of a position. `None` for Guti's own.
    fn of_position(position: &str) -> Option<Format> {
        match position.to_ascii_uppercase().split_whitespace().collect::<Vec<_>>()[..] {
            [dashes] if dashes.contains('-') => Some(Format::Ogn),
            [_, "B" | "G", _] => Some(Format::Baghchal),
            [_, _, _, "S" | "N", ..] => Some(Format::PlayStrategy),
            _ => None,
        }
    }

    /// The games that a record of this kind may be of, where it does not say.
    pub(crate) fn games(self) -> &'static [&'static str] {
        match self {
            Format::Togyzkumalak | Format::PlayStrategy => &["toguz-kumalak", "oware", "bestemshe"],
            Format::Ogn => &["oware"],
            Format::Baghchal => &["baghchal"],
            Format::Cutegames => &[],
        }
    }

    pub(crate) fn variant(self, id: &str) -> &str {
        match VARIANTS.iter().find(|(_, each)| *each == id) {
            Some((_, "oware")) if self == Format::Ogn => OGN_VARIANT,
            Some((name, _)) if self != Format::Cutegames => name,
            _ => id,
        }
    }

    /// The tags that name the players, the one who opens the game first.
    pub(crate) fn seats(self) -> [&'static str; 2] {
        match self {
            Format::Ogn => ["South", "North"],
            Format::PlayStrategy => ["P1", "P2"],
            _ => ["White", "Black"],
        }
    }

    /// The rules that such records are played by, and then any others that some of their writers use. Aalina's lines of
    /// a position and moves are `is_suite`.
    pub(crate) fn rulings(self, file: &RuleFile, is_suite: bool) -> Vec<Ruling> {
        let competition =
            file.readings().iter().find(|reading| reading.competition).map(|reading| reading.id.clone());
        let aalina = || Some("openspiel".to_owned());
        match (self, if file.is_built_in() { file.id() } else { "" }) {
            (Format::Cutegames, _) => vec![(None, &[])],
            (Format::Ogn, "oware") if is_suite => {
                vec![(aalina(), &[]), (aalina(), &[("majority", "play-on")])]
            }
            (Format::Ogn, "oware") => vec![(aalina(), &[])],
            (Format::Baghchal, "baghchal") => {
                vec![(competition.clone(), &[]), (None, &[]), (competition, &[("stuck-goats", "draw")])]
            }
            _ => vec![(competition, &[])],
        }
    }
}
