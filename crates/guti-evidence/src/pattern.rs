//! A search by words with phrases, OR and stems.

use crate::Error;
use crate::fold::words;

/// A pattern as FTS5 takes it, or `None` if it has no word. Folding leaves no quotation mark in a word, so that
/// the only operators are those put in here.
pub fn in_fts5(pattern: &str) -> Result<Option<String>, Error> {
    let pattern = pattern.replace(['“', '”', '„'], "\"");
    if pattern.matches('"').count() % 2 == 1 {
        return Err(Error(
            "a phrase has no closing quotation mark. Add one, as in \"last counter\".".to_owned(),
        ));
    }
    let misplaced = || Error("OR needs a word on each side, as in tiger OR leopard.".to_owned());
    // Every group must match, by any one of its terms.
    let (mut groups, mut is_joined): (Vec<Vec<String>>, _) = (Vec::new(), false);
    for (index, part) in pattern.split('"').enumerate() {
        let is_phrase = index % 2 == 1;
        for term in if is_phrase { vec![part] } else { part.split_whitespace().collect() } {
            if term == "OR" && !is_phrase {
                if is_joined || groups.is_empty() {
                    return Err(misplaced());
                }
                is_joined = true;
            } else if term.trim_end().trim_end_matches('*').contains('*') || term == "*" {
                return Err(Error("a star can only end a word, as in sow* or \"last count*\".".to_owned()));
            } else if !words(term).trim().is_empty() {
                let term =
                    format!("\"{}\"{}", words(term), if term.trim_end().ends_with('*') { "*" } else { "" });
                match groups.last_mut().filter(|_| is_joined) {
                    Some(group) => group.push(term),
                    None => groups.push(vec![term]),
                }
                is_joined = false;
            }
        }
    }
    if is_joined {
        return Err(misplaced());
    }
    Ok(groups
        .iter()
        .map(|terms| format!("({})", terms.join(" OR ")))
        .reduce(|all, group| format!("{all} AND {group}")))
}
