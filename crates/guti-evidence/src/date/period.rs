//! Decades, centuries and millennia, and their parts: `1920s`, `late 19th century`, `18??`.

use super::Date;
use super::Unclear::{self, Ambiguous, Unreadable};
use super::wording::{Era, is_number};

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth \
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth twentyfirst";
/// No evidence is older than this many centuries or millennia.
const MOST_UNITS: i32 = 99;

/// Which of how many equal parts, from 1.
type Part = [i32; 2];
const EARLY: Part = [1, 3];
const MID: Part = [2, 3];
const LATE: Part = [3, 3];

#[derive(Clone, Copy, PartialEq)]
enum Years {
    /// Which century or millennium, and its length. The start of a range may leave either to its end.
    Counted(Option<i32>, Option<i32>),
    /// By the year that names it.
    Decade(i32),
    /// `80s`, which needs an era or the start of its range.
    ShortDecade(i32),
    /// `18??`, by its lowest year and its length.
    Masked(i32, i32),
}

#[derive(Clone, Copy)]
pub struct Period {
    part: Option<Part>,
    years: Years,
}

pub fn roman(word: &str) -> Option<i32> {
    let tens = word.bytes().take_while(|&letter| letter == b'x').count().min(3);
    let units = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let unit = units.iter().position(|&unit| unit == &word[tens..])?;
    Some((tens * 10 + unit) as i32).filter(|&number| number > 0)
}

fn ordinal(word: &str) -> Option<i32> {
    let spelt = ORDINALS.split(' ').zip(1..).find(|&(name, _)| name == word).map(|(_, number)| number);
    let figures = ["st", "nd", "rd", "th", "d"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
    let number = spelt.or(roman(figures)).or(figures.parse().ok().filter(|_| is_number(figures)));
    number.filter(|number| (1..=MOST_UNITS).contains(number))
}

fn unit(word: &str) -> Option<i32> {
    match word {
        "century" | "centuries" | "cent" | "cen" | "c" | "cc" => Some(100),
        "millennium" | "millenium" | "millennia" | "mill" => Some(1000),
        _ => None,
    }
}

/// The part that the first words name, and the other words.
fn part<'a, 'b>(words: &'a [&'b str]) -> (Option<Part>, &'a [&'b str]) {
    let parts = |word: &str| match word {
        "half" => Some(2),
        "third" => Some(3),
        "quarter" => Some(4),
        "decade" => Some(10),
        _ => None,
    };
    match *words {
        ["early" | "beginning" | "start", ..] => (Some(EARLY), &words[1..]),
        ["mid" | "middle", ..] => (Some(MID), &words[1..]),
        ["late" | "later" | "end", ..] => (Some(LATE), &words[1..]),
        [which, word, ..] => {
            let Some(parts) = parts(word) else { return (None, words) };
            let which =
                if matches!(which, "last" | "final" | "latter") { Some(parts) } else { ordinal(which) };
            which
                .filter(|&which| which <= parts)
                .map_or((None, words), |which| (Some([which, parts]), &words[2..]))
        }
        _ => (None, words),
    }
}

/// `1920s`, `80's` or `18??`.
fn run_of_years(word: &str) -> Option<Years> {
    let word = word.strip_prefix('\'').unwrap_or(word);
    let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let number: i32 = digits.parse().ok().filter(|_| digits.len() <= 4)?;
    if matches!(rest, "s" | "'s") && number % 10 == 0 {
        return Some(if digits.len() <= 2 { Years::ShortDecade(number) } else { Years::Decade(number) });
    }
    // One `?` or `-` has other meanings, and one dot ends a sentence.
    let marks = if rest.len() == 1 { "xu*_" } else { "xu*_?-." };
    let is_mask = !rest.is_empty() && marks.chars().any(|mark| rest.chars().all(|letter| letter == mark));
    (is_mask && digits.len() + rest.len() == 4).then(|| {
        let length = 10i32.pow(rest.len() as u32);
        Years::Masked(number * length, length)
    })
}

impl Period {
    /// A period, or as much of one as may start a range: `18th`, `early`.
    pub fn read(text: &str) -> Option<Period> {
        if let Some(years) = run_of_years(text) {
            return Some(Period { part: None, years });
        }
        let text = text.replace("twenty-first", "twentyfirst").replace("twenty first", "twentyfirst");
        let words: Vec<&str> = text.split([' ', '-', ',']).filter(|word| !word.is_empty()).collect();
        let (part, rest) = part(&words);
        let years = match *rest {
            [] if part.is_some() => Years::Counted(None, None),
            [word] => run_of_years(word).or_else(|| {
                let glued = word.strip_suffix('c').or(word.strip_prefix('c')).and_then(ordinal);
                glued.or(ordinal(word)).map(|count| Years::Counted(Some(count), glued.map(|_| 100)))
            })?,
            [count, name] | [name, count] if unit(name).is_some() => {
                Years::Counted(Some(ordinal(count)?), unit(name))
            }
            _ => return None,
        };
        Some(Period { part, years })
    }

    /// Whether it says enough to stand alone.
    pub fn is_whole(self) -> bool {
        !matches!(self.years, Years::Counted(_, None))
    }

    /// The two ends of a range, each with what it leaves to the other: `18th-19th century`, `1920s-30s`.
    pub fn joined(mut self, mut end: Period) -> [Period; 2] {
        match (self.years, end.years) {
            (Years::Counted(None, None), _) => self.years = end.years,
            (Years::Counted(count, None), Years::Counted(_, unit)) => {
                self.years = Years::Counted(count, unit)
            }
            (Years::Decade(first), Years::ShortDecade(last)) if last > first % 100 => {
                end.years = Years::Decade(first - first % 100 + last);
            }
            _ => {}
        }
        // Beside another decade, `1900s` is a decade too.
        if let (Years::Decade(first), Years::Decade(last)) = (self.years, end.years)
            && (first % 100 != 0 || last % 100 != 0)
        {
            [self.years, end.years] = [first, last].map(|year| Years::Masked(year, 10));
        }
        [self, end]
    }

    /// Its first and last year.
    pub fn dates(self, era: Option<Era>) -> Result<[Date; 2], Unclear> {
        let (lowest, length) = match self.years {
            Years::Counted(Some(count), Some(length)) => ((count - 1) * length + 1, length),
            Years::Counted(..) => return Err(Unreadable),
            Years::ShortDecade(_) if era.is_none() => {
                return Err(Ambiguous(
                    "its century is not given; write the decade in full, or with BC or AD",
                ));
            }
            Years::Decade(year) if year % 100 == 0 && matches!(self.part, Some(MID | LATE | [_, 2 | 4])) => {
                (year, 100)
            }
            Years::Decade(year) if year % 100 == 0 => {
                return Err(Ambiguous("it could be a decade or a century; write the first and last year"));
            }
            Years::Decade(year) | Years::ShortDecade(year) => (year, 10),
            Years::Masked(year, length) => (year, length),
        };
        let first = if era == Some(Era::Bce) { -(lowest + length - 1) } else { lowest };
        let [which, parts] = self.part.unwrap_or([1, 1]);
        let years = [first + length * (which - 1) / parts, first + length * which / parts - 1];
        let [from, to] = years.map(|year| Date::new(year, None, None).ok_or(Unreadable));
        Ok([from?, to?])
    }
}
