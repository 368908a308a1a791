//! Reduces a page saved as HTML to the lines that a browser would show.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::Lines;

pub fn looks_like(text: &str) -> bool {
    text.trim_start().strip_prefix('<').is_some_and(|rest| {
        rest.starts_with(|letter: char| letter.is_ascii_alphabetic() || "!?".contains(letter))
    })
}

/// Each line with its line number in the source. A table's row is one line.
pub fn lines(html: &str) -> Vec<(usize, String)> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let (mut numbers, mut lines) = (Lines::new(html), vec![(1, String::new())]);
    let (mut hidden, mut preformatted, mut cells_in_row) = (false, false, 0);
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        let (name, opening, start) = match &token {
            Token::StartTag(tag) => (&tag.name[..], true, tag.span.start),
            Token::EndTag(tag) => (&tag.name[..], false, tag.span.start),
            Token::String(text) if !hidden => {
                let first = numbers.at(text.span.start);
                for (number, part) in (first..).zip(String::from_utf8_lossy(text).split('\n')) {
                    if number > first {
                        separate(&mut lines, preformatted);
                    }
                    let Some(line) = lines.last_mut() else { continue };
                    if line.1.is_empty() {
                        *line = (number, part.trim_start().to_owned());
                    } else {
                        line.1.push_str(part);
                    }
                }
                continue;
            }
            _ => continue,
        };
        numbers.at(start);
        match name {
            b"script" | b"style" | b"title" => hidden = opening,
            b"td" | b"th" | b"dd" => {
                cells_in_row += usize::from(opening);
                separate(&mut lines, false);
            }
            b"tr" | b"table" | b"dl" | b"h1" | b"h2" | b"h3" | b"h4" | b"footer" | b"pre" | b"dt" => {
                (cells_in_row, preformatted) = (usize::from(name == b"dt"), name == b"pre" && opening);
                separate(&mut lines, name != b"dt" || opening);
            }
            // Inside a value, a break is only a space: what follows it is no label.
            b"br" | b"p" | b"div" | b"li" | b"hr" | b"center" | b"section" | b"nav" => {
                separate(&mut lines, cells_in_row < 2)
            }
            _ => {}
        }
    }
    lines
}

fn separate(lines: &mut Vec<(usize, String)>, new_line: bool) {
    match lines.last_mut() {
        Some((_, line)) if line.is_empty() => {}
        Some((_, line)) if !new_line => line.push(' '),
        _ => lines.push((0, String::new())),
    }
}
