//! Cuts a record's text into tags, moves, comments and results. It looks at each character a bounded number of times.

use crate::result::Declared;

/// A word processor curls the quotes of a tag.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

#[derive(Debug, PartialEq)]
pub enum Kind<'a> {
    /// Its name, and its value with the escapes still in it.
    Tag(&'a str, &'a str),
    BrokenTag,
    /// A line that is a position. The moves after it on that line are played from it.
    Position(&'a str),
    /// Such as `12.`
    Number(u32),
    /// One move, several letters run together, or something that is no move at all.
    Word(&'a str),
    /// Such as `(10)`, after a move.
    Total(&'a str),
    Comment(&'a str),
    Variation(&'a str),
    /// A comment or a variation that lacks this bracket.
    Unclosed(char),
    Result(Declared),
}

#[derive(Debug)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    /// Of its first byte.
    pub offset: usize,
    pub line: usize,
}

pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    is_line_start: bool,
}

fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

/// The tag with which the text begins, and the text after it. A quote ends the value only before the bracket, since
/// some programs do not escape them.
fn tag(text: &str) -> Option<(Kind<'_>, &str)> {
    let text = text.strip_prefix('[')?.trim_start_matches([' ', '\t']);
    let (name, rest) = text.split_at(text.find(|letter: char| !letter.is_alphanumeric() && letter != '_')?);
    let rest = rest.trim_start_matches([' ', '\t', '\u{a0}']);
    let closing = if rest.starts_with('"') { &QUOTES[..1] } else { &QUOTES[..] };
    let value = rest.strip_prefix(QUOTES).filter(|_| !name.is_empty())?;
    let mut letters = value.char_indices().take_while(|&(_, letter)| letter != '\n');
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if closing.contains(&letter)
            && let Some(rest) =
                value[at + letter.len_utf8()..].trim_start_matches([' ', '\t']).strip_prefix(']')
        {
            return Some((Kind::Tag(name, &value[..at]), rest));
        }
    }
    None
}

pub fn unescaped(value: &str) -> String {
    let (mut text, mut letters) = (String::new(), value.chars().peekable());
    while let Some(letter) = letters.next() {
        text.push(letters.next_if(|next| letter == '\\' && matches!(next, '"' | '\\')).unwrap_or(letter));
    }
    text
}

/// What lies between the bracket that begins the text and its partner, and the text after that. A line that is a tag
/// begins the next game, so one missing bracket spoils only one game.
fn bracketed(text: &str) -> (Kind<'_>, &str) {
    let (is_comment, mut depth, mut in_comment) = (text.starts_with('{'), 0usize, false);
    let closing = if is_comment { '}' } else { ')' };
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' if tag(&text[at + 1..]).is_some_and(|(_, rest)| first_line(rest).trim().is_empty()) => {
                return (Kind::Unclosed(closing), &text[at..]);
            }
            b'}' if is_comment => return (Kind::Comment(&text[1..at]), &text[at + 1..]),
            b'{' | b'}' => in_comment = byte == b'{',
            _ if in_comment => {}
            b'(' => depth += 1,
            b')' if depth > 1 => depth -= 1,
            b')' => {
                let is_total = text[1..at].trim().parse::<u32>().is_ok();
                return (
                    if is_total { Kind::Total(&text[..=at]) } else { Kind::Variation(&text[1..at]) },
                    &text[at + 1..],
                );
            }
            _ => {}
        }
    }
    (Kind::Unclosed(closing), "")
}

/// The position with which a line begins, and the text after it. It may come as Aalina's command does.
fn position(text: &str) -> Option<(Kind<'_>, &str)> {
    let text = text.strip_prefix("position ").unwrap_or(text);
    let text = text.strip_prefix("fen ").unwrap_or(text);
    let (line, word) = (first_line(text), text.split(char::is_whitespace).next()?);
    let is_rows = word.contains('/') && (word.contains(',') || word.matches('/').count() > 2);
    let length = match word {
        "startpos" => word.len(),
        _ if word.matches('-').count() > 3 && word.ends_with(['S', 'N', 's', 'n']) => word.len(),
        _ if is_rows && word.starts_with(char::is_alphanumeric) && !word.contains(':') => {
            line.find(" moves").unwrap_or(line.len())
        }
        _ => return None,
    };
    let (position, rest) = text.split_at(length);
    Some((
        Kind::Position(position),
        rest.trim_start_matches([' ', '\t']).strip_prefix("moves").unwrap_or(rest),
    ))
}

/// `1...` numbers the second player's move, and is passed over.
fn number(text: &str) -> Option<(Option<Kind<'_>>, &str)> {
    let (digits, dots) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let rest = dots.trim_start_matches(['.', '…']);
    let is_first = dots.len() - rest.len() == 1;
    (rest.len() < dots.len()).then(|| (digits.parse().ok().filter(|_| is_first).map(Kind::Number), rest))
}

/// A mark such as `!?` or `$2` is kept as a comment.
fn word(text: &str) -> (Option<Kind<'_>>, &str) {
    let is_mark = text.starts_with(['!', '?']);
    let ends = |letter: char| {
        letter.is_whitespace() || "{([;#,".contains(letter) || is_mark != "!?".contains(letter)
    };
    let (word, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
    let kind = match word {
        "Result" => None,
        _ if is_mark || word.starts_with('$') => Some(Kind::Comment(word)),
        _ => Some(Kind::Word(word)),
    };
    (kind, rest)
}

impl<'a> Tokens<'a> {
    /// `line` is the number of the text's first line.
    pub fn new(text: &'a str, line: usize) -> Tokens<'a> {
        Tokens { text, offset: 0, line, is_line_start: true }
    }

    fn go_to(&mut self, rest: &str) {
        let end = self.text.len() - rest.len();
        let lines = self.text[self.offset..end].matches('\n').count();
        (self.offset, self.line) = (end, self.line.saturating_add(lines));
    }

    fn read(&self, text: &'a str) -> (Option<Kind<'a>>, &'a str) {
        let after_line = || &text[first_line(text).len()..];
        let (kind, rest) = match text.as_bytes()[0] {
            b'[' => tag(text).unwrap_or_else(|| (Kind::BrokenTag, after_line())),
            b'{' | b'(' => bracketed(text),
            b';' => (Kind::Comment(&first_line(text)[1..]), after_line()),
            b'%' | b'#' if self.is_line_start && Declared::read(text[1..].trim_start()).is_none() => {
                return (None, after_line());
            }
            b'#' | b',' => return (None, &text[1..]),
            _ => {
                let whole = self.is_line_start.then(|| position(text)).flatten();
                match whole
                    .or_else(|| Declared::read(text).map(|(declared, rest)| (Kind::Result(declared), rest)))
                {
                    Some(found) => found,
                    None => return number(text).unwrap_or_else(|| word(text)),
                }
            }
        };
        (Some(kind), rest)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            // Files that have been joined keep their byte-order marks.
            let is_space =
                |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}');
            let (text, before) = (self.text[self.offset..].trim_start_matches(is_space), self.line);
            self.go_to(text);
            if text.is_empty() {
                return None;
            }
            self.is_line_start |= self.line > before;
            let (offset, line, (kind, rest)) = (self.offset, self.line, self.read(text));
            self.go_to(rest);
            self.is_line_start = false;
            if let Some(kind) = kind {
                return Some(Token { kind, offset, line });
            }
        }
    }
}
