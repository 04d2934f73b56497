//! Recognising and reading a list that gives each word a weight.
//!
//! It is a table with a word and a number in each row, under a header or none, or a stream of such
//! pairs, as a JSON object is. Its first row decides: a list of numbers alone is a list of words.

use certes_core::text::{Line, Token};
use certes_core::{Error, Result};

use super::number::Decimal;
use crate::game::words::MAX_WORDS;

const SEPARATORS: [char; 11] = [',', ';', '"', '[', ']', '{', '}', '(', ')', ':', '|'];
/// What the title of a column holds if its numbers are weights, are not, or are their logarithms.
const WEIGHTS: [&str; 7] = ["count", "freq", "weight", "prior", "prob", "occur", "likel"];
const PLACES: [&str; 8] = ["rank", "id", "index", "no", "no.", "number", "day", "#"];
const LOGARITHMS: [&str; 3] = ["log", "lg10", "zipf"];

/// The words of a table, their weights unless its numbers were something else, and how it was read.
pub(super) struct Rows<'a> {
    pub words: Vec<Token<'a>>,
    pub weights: Option<Vec<Decimal>>,
    pub notes: Vec<String>,
}

/// The pieces of a line between white space and `separators`, without their single quotes.
pub(super) fn pieces<'a>(
    line: Line<'a>,
    separators: &'static [char],
) -> impl Iterator<Item = Token<'a>> {
    line.tokens().flat_map(move |token| {
        let pieces = token.text.split(separators).scan(token.start, move |next, text| {
            let start = std::mem::replace(next, *next + text.len() + 1);
            let quoted = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
            let start = start + usize::from(quoted.is_some());
            Some(Token { text: quoted.unwrap_or(text), start, line: token.line })
        });
        pieces.filter(|piece| !piece.text.is_empty())
    })
}

/// The cells of a line. Where commas do not separate cells, one between digits is part of a number.
fn cells(line: Line<'_>) -> Vec<Token<'_>> {
    let mut cells: Vec<Token<'_>> = pieces(line, &SEPARATORS).take(2 * MAX_WORDS + 2).collect();
    let between = |a: &Token<'_>, b: &Token<'_>| &line.text[a.range().end..b.start];
    let is_digits = |a: &Token<'_>, b: &Token<'_>| {
        a.text.ends_with(|end: char| end.is_ascii_digit())
            && b.text.starts_with(|start: char| start.is_ascii_digit())
    };
    if cells
        .windows(2)
        .all(|pair| between(&pair[0], &pair[1]) != "," || is_digits(&pair[0], &pair[1]))
    {
        cells.dedup_by(|next, cell| {
            let joins = between(cell, next) == ",";
            if joins {
                cell.text = &line.text[cell.start..next.range().end];
            }
            joins
        });
    }
    cells
}

fn is_number(cell: &Token<'_>) -> bool {
    Decimal::parse(&cell.text.replace(',', "")).is_some()
}

fn is_word(cell: &Token<'_>) -> bool {
    cell.text.contains(char::is_alphabetic)
        && !cell.text.contains(|sign: char| sign.is_ascii_digit())
}

/// Reads `lines` as words with numbers, unless they begin as a plain list does.
pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Option<Rows<'a>>> {
    let mut rows = lines.map(cells).filter(|row| !row.is_empty());
    let mut opening: Vec<Vec<Token<'a>>> = rows.by_ref().take(2).collect();
    let is_row = |row: &[Token<'_>]| row.iter().any(is_number) && row.iter().any(is_word);
    let header = match &opening[..] {
        [first, ..] if is_row(first) => None,
        [first, second] if is_row(second) && !first.iter().any(is_number) => {
            Some(opening.remove(0))
        }
        _ => return Ok(None),
    };
    let mut notes = Vec::new();
    if let Some(header) = &header {
        if header.len() < 2 && !header[0].text.to_lowercase().starts_with("word") {
            return Err(header[0].error("this word has no weight, though the next has"));
        }
        notes.push(format!("line {} is read as a header", header[0].line.number));
    }
    let first = &opening[0];
    let is_stream = first.len() > 2
        && first
            .chunks(2)
            .all(|pair| matches!(pair, [word, weight] if !is_number(word) && is_number(weight)));
    let width = if is_stream { 2 } else { first.len() };
    let (word_at, weight_at, title) =
        columns(header.as_deref().unwrap_or_default(), &first[..width])?;
    let (mut words, mut numbers) = (Vec::new(), Vec::new());
    for line in opening.into_iter().chain(rows) {
        if line.len() % width != 0 || (line.len() > width && !is_stream) {
            let error = Error::invalid(format!(
                "expected {width} cells, as in the first row of words and weights"
            ));
            return Err(line[0].line.blame(error));
        }
        words.extend(line.chunks(width).map(|row| row[word_at]));
        numbers.extend(line.chunks(width).map(|row| row[weight_at]));
        if words.len() > MAX_WORDS {
            return Err(
                line[0].blame(Error::limit(format!("a list may have at most {MAX_WORDS} words")))
            );
        }
    }
    let weights = weights(&numbers, &mut notes)?;
    let counts_from = |start| {
        weights.len() > 2
            && (start..).map(Decimal::whole).zip(&weights).all(|(place, &weight)| place == weight)
    };
    let is_numbering = PLACES.contains(&&*title)
        || (!is_titled(&title, &WEIGHTS) && (counts_from(0) || counts_from(1)));
    if is_numbering {
        notes.push("the numbers are read as numbering the words; under the header `word,weight` they would be weights".to_owned());
    }
    Ok(Some(Rows { words, weights: (!is_numbering).then_some(weights), notes }))
}

fn is_titled(title: &str, names: &[&str]) -> bool {
    names.iter().any(|name| title.contains(name))
}

/// Which cell of a row is the word and which its weight, and the title of that column, if any.
fn columns(header: &[Token<'_>], row: &[Token<'_>]) -> Result<(usize, usize, String)> {
    // A saved data frame has no title over its first column.
    let untitled =
        row.len().checked_sub(header.len()).filter(|&untitled| untitled <= 1 && header.len() > 1);
    let title = |at: usize| {
        untitled
            .and_then(|untitled| header.get(at.checked_sub(untitled)?))
            .map_or(String::new(), |title| title.text.to_lowercase())
    };
    let mut numbers: Vec<usize> = (0..row.len()).filter(|&at| is_number(&row[at])).collect();
    if numbers.len() > 1 {
        numbers
            .retain(|&at| is_titled(&title(at), &WEIGHTS) && !is_titled(&title(at), &LOGARITHMS));
    }
    let mut words: Vec<usize> = (0..row.len()).filter(|&at| !is_number(&row[at])).collect();
    if words.len() > 1 {
        words.retain(|&at| title(at).starts_with("word"));
    }
    let (&[word], &[weight]) = (&words[..], &numbers[..]) else {
        let error =
            Error::invalid("it is not clear which cell is the word and which is its weight");
        return Err(row[0].line.blame(
            error.help("give just those two, or title them `word` and `weight` in a header"),
        ));
    };
    if is_titled(&title(weight), &LOGARITHMS) {
        return Err(row[weight].error(
            "the header calls this a logarithm, and weights must be in proportion to chances",
        ));
    }
    Ok((word, weight, title(weight)))
}

/// Commas set off thousands if they can all do so, and are otherwise decimal.
fn weights(numbers: &[Token<'_>], notes: &mut Vec<String>) -> Result<Vec<Decimal>> {
    let mut with_commas = numbers.iter().filter(|number| number.text.contains(','));
    let example = with_commas.clone().next();
    let is_grouped = with_commas.all(|number| {
        let mut groups = number.text.split('.').next().unwrap_or_default().split(',');
        groups.next().is_some_and(|first| first.len() <= 3 && !first.starts_with('0'))
            && groups.all(|group| group.len() == 3)
    });
    let plain = |number: &Token<'_>| number.text.replace(',', if is_grouped { "" } else { "." });
    notes.extend(example.map(|number| format!("{} is read as {}", number.text, plain(number))));
    let weight = |number: &Token<'_>| {
        Decimal::parse(&plain(number))
            .filter(|weight| !weight.is_negative)
            .ok_or_else(|| number.expected("a weight of 0 or more"))
    };
    numbers.iter().map(weight).collect()
}
