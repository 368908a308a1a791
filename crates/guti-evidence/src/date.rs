//! Dates and ranges of dates, as pages and spreadsheets write them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::quoted;

/// A year, a month or a day. Earlier dates sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Date {
    /// Negative before the common era: -300 is 300 BCE. There is no year 0.
    pub year: i32,
    /// From 1, if it is known.
    pub month: Option<u8>,
    /// From 1, if it is known.
    pub day: Option<u8>,
}

/// Why a text gave no date.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unclear {
    Unreadable,
    Ambiguous(&'static str),
}

use Unclear::{Ambiguous, Unreadable};

impl Unclear {
    pub fn explain(self, text: &str) -> String {
        match self {
            Unreadable => format!(
                "{} is not a date that Guti can read; write it as 1923-05-17, 1923, 1923-1926 or 300 BC",
                quoted(text)
            ),
            Ambiguous(advice) => format!("the date {} is ambiguous: {advice}", quoted(text)),
        }
    }
}

impl Date {
    pub(crate) fn new(year: i32, month: Option<u8>, day: Option<u8>) -> Option<Date> {
        // Old dates may be Julian, so any February may have 29 days.
        let days = match month {
            None => 0,
            Some(2) => 29,
            Some(4 | 6 | 9 | 11) => 30,
            Some(1..=12) => 31,
            Some(_) => return None,
        };
        ((1..=9999).contains(&year.unsigned_abs()) && day.is_none_or(|day| (1..=days).contains(&day)))
            .then_some(Date { year, month, day })
    }

    /// Whether `other` is this date, or a more exact one within it.
    pub(crate) fn covers(self, other: Date) -> bool {
        self.year == other.year
            && (self.month.is_none()
                || (self.month == other.month && (self.day.is_none() || self.day == other.day)))
    }

    pub(crate) fn is_after(self, other: Date) -> bool {
        self > other && !other.covers(self)
    }
}

/// `1923-05-17`, `1923-05`, `1923` or `0300 BCE`.
impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:04}", self.year.unsigned_abs())?;
        [self.month, self.day].into_iter().flatten().try_for_each(|part| write!(formatter, "-{part:02}"))?;
        formatter.write_str(if self.year < 0 { " BCE" } else { "" })
    }
}

/// Reads one date, such as `1923-05-17`, `17 May 1923`, `300 BC` or `-300`.
impl FromStr for Date {
    type Err = Error;

    fn from_str(text: &str) -> Result<Date, Error> {
        let (bare, before) = without_era(&tidy(text));
        single(&bare).map(|date| in_era(date, before)).map_err(|unclear| Error(unclear.explain(text)))
    }
}

fn tidy(text: &str) -> String {
    let text = crate::fold::narrow(text.trim())
        .to_lowercase()
        .replace(['–', '—', '−', '‑'], "-")
        .replace('\u{a0}', " ");
    let text = ["circa", "about", "ca.", "ca ", "c.", "c ", "~"]
        .iter()
        .find_map(|word| text.strip_prefix(word))
        .unwrap_or(&text);
    let text = text.trim_end_matches('?').trim();
    // Spreadsheets add a time of day to what they take for a date.
    let time = text
        .find(':')
        .and_then(|colon| text[..colon].rfind([' ', 't']))
        .filter(|_| text.matches(':').count() <= 2);
    text[..time.unwrap_or(text.len())].to_owned()
}

/// The text without its era, and whether that was before the common one.
fn without_era(text: &str) -> (String, Option<bool>) {
    let text = text.trim();
    let before = ["b.c.e.", "b.c.e", "bce", "b.c.", "b.c", "bc"].map(|era| (era, true));
    for (era, before) in before.into_iter().chain(["c.e.", "ce", "a.d.", "ad"].map(|era| (era, false))) {
        if let Some(bare) = text.strip_suffix(era).or(text.strip_prefix(era)) {
            return (bare.trim().to_owned(), Some(before));
        }
    }
    text.strip_prefix('-').map_or((text.to_owned(), None), |bare| (bare.to_owned(), Some(true)))
}

fn in_era(date: Date, before: Option<bool>) -> Date {
    Date { year: if before == Some(true) { -date.year } else { date.year }, ..date }
}

fn month_named(word: &str) -> Option<u8> {
    let months = "january february march april may june july august september october november december";
    months
        .split(' ')
        .zip(1..)
        .find(|(name, _)| word.len() >= 3 && name.starts_with(word))
        .map(|(_, month)| month)
}

/// One date, with no era.
fn single(text: &str) -> Result<Date, Unclear> {
    let parts: Vec<&str> =
        text.split(['-', '/', '.', ',', ' ']).filter(|part| !part.is_empty()).take(4).collect();
    let number = |part: &str| {
        let digits = ["st", "nd", "rd", "th"]
            .iter()
            .find_map(|suffix| part.strip_suffix(suffix))
            .filter(|_| parts.len() == 3);
        digits.unwrap_or(part).parse::<u8>().ok()
    };
    let date = |year: &str, month: Option<u8>, day: Option<&str>| {
        let day = day.map(|day| number(day).ok_or(Unreadable)).transpose()?;
        Date::new(year.parse().map_err(|_| Unreadable)?, month, day).ok_or(Unreadable)
    };
    let month = |part: &str| month_named(part).or(number(part)).ok_or(Unreadable);
    let is_year = |part: &str| part.len() >= 3 && part.bytes().all(|byte| byte.is_ascii_digit());
    match parts[..] {
        // A page that has lost its hyphens.
        [digits] if matches!(digits.len(), 7 | 8) && is_year(digits) => {
            let (year, rest) = digits.split_at(digits.len() - 4);
            date(year, Some(month(&rest[..2])?), Some(&rest[2..]))
        }
        [year] | [year, "0" | "00"] if text.len() == year.len() || text.contains('.') => {
            date(year, None, None)
        }
        [year, part] if is_year(year) => date(year, Some(month(part)?), None),
        [part, year]
            if is_year(year)
                && (month_named(part).is_some()
                    || (year.len() == 4 && month(part).is_ok_and(|month| month <= 12))) =>
        {
            if month_named(part).is_none() && !text.contains('/') && !part.starts_with('0') {
                return Err(Ambiguous(
                    "it could be a month or a run of years; write May 1901, or give both years an era",
                ));
            }
            date(year, Some(month(part)?), None)
        }
        [year, "00", _] if is_year(year) => date(year, None, None),
        [year, part, "00"] if is_year(year) => date(year, Some(month(part)?), None),
        [year, part, day] if is_year(year) => date(year, Some(month(part)?), Some(day)),
        [first, second, year] if is_year(year) => {
            match (date(year, month(second).ok(), Some(first)), date(year, month(first).ok(), Some(second))) {
                // Dates with dots put the day first everywhere.
                (Ok(one), Ok(other)) if one != other && !text.contains('.') => {
                    Err(Ambiguous("the day or the month could come first; write year-month-day"))
                }
                (day_first, month_first) => day_first.or(month_first),
            }
        }
        [first, second, year]
            if (month(first).is_ok() || month(second).is_ok()) && number(year).is_some() =>
        {
            Err(Ambiguous("its century is not given; write year-month-day with the whole year"))
        }
        _ => Err(Unreadable),
    }
}

/// The first and last date of a range, which may be reversed. Either end may be open.
pub fn range(text: &str) -> Result<[Option<Date>; 2], Unclear> {
    let text = tidy(text);
    if text.len() > 80 {
        return Err(Unreadable);
    }
    if let Some(open) = text.strip_suffix('-') {
        return Ok([range(open.trim_end_matches(['-', ' ']))?[0], None]);
    }
    if let Some(open) = text.strip_prefix("- ") {
        return Ok([None, range(open.trim_start_matches(['-', ' ']))?[1]]);
    }
    let parted = [" - ", " to "].iter().find_map(|link| text.split_once(link));
    if let Some((start, end)) = parted {
        return between(start, end);
    }
    let (bare, before) = without_era(&text);
    if let Some(years) = period(&bare, before == Some(true)) {
        return years;
    }
    let whole = single(&bare).map(|date| in_era(date, before));
    let has_lost_hyphens = text.bytes().take_while(u8::is_ascii_digit).count() >= 7;
    let mut splits =
        text.match_indices(['-', '/', ' ']).filter(|&(at, link)| at > 0 && (link != " " || has_lost_hyphens));
    let span = splits.find_map(|(at, _)| match between(&text[..at], &text[at + 1..]) {
        Err(Unreadable) => None,
        // With no spaces round the link, only ends of one kind make a range.
        Ok([Some(from), Some(to)]) if from.month.is_some() != to.month.is_some() => None,
        Ok([from, to]) if whole != Err(Unreadable) && (from >= to || (whole.is_ok() && at < 3)) => None,
        span => Some(span),
    });
    match (whole, span) {
        (Ok(date), Some(Ok(_))) if date.day.is_none() => {
            Err(Ambiguous("it could be a month or a run of years; write May 1901 or 1901-1905"))
        }
        (Err(Unreadable), Some(span)) => span,
        (whole, _) => whole.map(|date| [Some(date); 2]),
    }
}

fn between(start: &str, end: &str) -> Result<[Option<Date>; 2], Unclear> {
    let ((start, start_era), (end, end_era)) = (without_era(start), without_era(end));
    let from = single(&start)?;
    let before = start_era.or(end_era);
    // In `1923-26` the end borrows its first digits.
    let shortened = before != Some(true) && from.month.is_none() && end.len() <= 2 && end.len() < start.len();
    let to = single(&if shortened {
        format!("{}{end}", start.get(..start.len() - end.len()).ok_or(Unreadable)?)
    } else {
        end
    })?;
    if before.is_none() && to.year < 100 && to.month.is_none() && from.year < 100 {
        return Err(Ambiguous("it could be years or a part of a date; give the era, or the whole year"));
    }
    if shortened && to < from {
        return Err(Ambiguous("its end is unclear; write both years in full"));
    }
    if start_era == Some(true) && end_era.is_none() && to.month.is_none() && to.year < from.year {
        return Err(Ambiguous("its end could be BC or AD; give the era of both ends"));
    }
    Ok([Some(in_era(from, before)), Some(in_era(to, end_era))])
}

/// `1920s` or `3rd century`.
fn period(text: &str, before: bool) -> Option<Result<[Option<Date>; 2], Unclear>> {
    let years = if let Some(decade) = text.strip_suffix("0s").or(text.strip_suffix("0's")) {
        let first = i32::from(decade.parse::<u16>().ok()?) * 10;
        if first % 100 == 0 {
            return Some(Err(Ambiguous("it could be a decade or a century; write the first and last year")));
        }
        [first, first + 9]
    } else {
        let ordinal = ["century", "cent.", "cent", "c."].iter().find_map(|word| text.strip_suffix(word))?;
        let last = i32::from(ordinal.trim().trim_end_matches(char::is_alphabetic).parse::<u8>().ok()?) * 100;
        [last - 99, last]
    };
    let [from, to] =
        (if before { [-years[1], -years[0]] } else { years }).map(|year| Date::new(year, None, None));
    Some(Ok([Some(from?), Some(to?)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dates_as_pages_and_people_write_them() {
        for (texts, from, to) in [
            (
                "1971-01-01 - 1971-12-31|19710101  19711231|1971-01-01CE - 1971-12-31AD|1971-01-01/1971-12-31",
                "1971-01-01",
                "1971-12-31",
            ),
            ("2592-01-01BCE - 2566-01-01BC|25920101BCE  25660101BCE", "2592-01-01 BCE", "2566-01-01 BCE"),
            ("0100-01-01BCE - 699-12-31|01000101BCE  6991231", "0100-01-01 BCE", "0699-12-31"),
            ("1923| c. 1923|1923?|AD 1923|1923.0|1923 CE", "1923", "1923"),
            ("1923-26|1923–1926|1923 to 1926|1923/26|1923 - 26", "1923", "1926"),
            ("1923-05|May 1923|05/1923", "1923-05", "1923-05"),
            (
                "1923-05-17|17/05/1923|5/17/1923|17.5.1923|17th May 1923|May 17, 1923|17-May-1923|1923-05-17 00:00:00",
                "1923-05-17",
                "1923-05-17",
            ),
            ("1901-05-06|06.05.1901|1901/05/06", "1901-05-06", "1901-05-06"),
            ("300 BC|300 B.C.E.|-300|300bce", "0300 BCE", "0300 BCE"),
            ("300-201 BC|300 BC - 201 BC|3rd century BC|-300 to -201", "0300 BCE", "0201 BCE"),
            ("50 BC-AD 20|50 BCE - 20 CE", "0050 BCE", "0020"),
            ("1920s", "1920", "1929"),
        ] {
            for text in texts.split('|') {
                assert_eq!(
                    range(text).map(|ends| ends.map(|end| end.unwrap().to_string())),
                    Ok([from, to].map(str::to_owned)),
                    "{text}"
                );
            }
            assert_eq!(from.parse::<Date>().unwrap().to_string(), from);
        }
    }

    #[test]
    fn never_guesses() {
        for text in ["01/02/1923", "1901-05", "17/05/23", "1900s", "300 BC - 200", "1999-00"] {
            assert!(matches!(range(text), Err(Ambiguous(_))), "{text}: {:?}", range(text));
        }
        for text in ["0", "45123", "1923-02-30", "1923-13-01", "soon", "1923-01-01 - 19x", "1,923", "-"] {
            assert_eq!(range(text), Err(Unreadable), "{text}");
        }
    }
}
