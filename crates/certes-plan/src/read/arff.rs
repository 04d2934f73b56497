//! Weka's ARFF: attributes, and then rows in full or as `{index value, ...}`.
//!
//! The names are the values of the attribute called `class` or else, as in Weka, of the last.

use certes_core::{Error, Result};

use super::grid::{Grid, Source};
use crate::limits::{MAX_TESTS, past_limit};

fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('%'))
}

/// What follows `keyword`, if the line begins with it.
fn after<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then(|| rest.trim_start())
}

pub(super) fn is_arff(text: &str) -> bool {
    statements(text).next().is_some_and(|(_, line)| after(line, "@relation").is_some())
}

pub(super) fn read(text: &str) -> Result<Grid> {
    let (mut grid, mut lines) = (Grid::new(Source::Matrix), statements(text).skip(1));
    // The value of each attribute where a sparse row leaves it out.
    let mut zeros: Vec<String> = Vec::new();
    let header = loop {
        let Some((number, line)) = lines.next() else {
            return Err(
                Error::invalid("the ARFF file has no `@data` line").at(text.lines().count(), 1)
            );
        };
        let fault = |message: &str| Error::invalid(message).at(number, 1);
        if after(line, "@data").is_some() {
            break number;
        }
        let mut rest =
            after(line, "@attribute").ok_or_else(|| fault("expected `@attribute` or `@data`"))?;
        let name = value(&mut rest, &[' ', '\t', '{'], number)?;
        if after(rest, "relational").is_some() {
            return Err(fault("an attribute that holds a table of its own cannot be a test"));
        } else if zeros.len() > MAX_TESTS {
            return Err(past_limit(MAX_TESTS, "tests").at(number, 1));
        } else if name.is_empty() {
            return Err(fault("the attribute has no name"));
        }
        if name.eq_ignore_ascii_case("class") {
            grid.names = Some(zeros.len());
        }
        grid.push(number, &name)?;
        zeros.push(match rest.strip_prefix('{') {
            Some(mut values) => value(&mut values, &[',', '}'], number)?,
            None => "0".to_owned(),
        });
    };
    if zeros.is_empty() {
        return Err(Error::invalid("the ARFF file has no attributes").at(header, 1));
    }
    grid.names = grid.names.or(Some(zeros.len() - 1));
    grid.end_row(header)?;
    for (number, line) in lines {
        let row = match line.strip_prefix('{') {
            Some(pairs) => sparse_row(pairs, &zeros, number)?,
            None => full_row(line, zeros.len(), number)?,
        };
        row.iter().try_for_each(|cell| grid.push(number, cell))?;
        grid.end_row(number)?;
    }
    Ok(grid)
}

fn full_row(mut rest: &str, width: usize, line: usize) -> Result<Vec<String>> {
    let mut row = Vec::new();
    while !rest.is_empty() && !rest.starts_with('%') && row.len() <= width {
        row.push(value(&mut rest, &[',', '\t', '%'], line)?);
        rest = rest.strip_prefix(',').unwrap_or(rest).trim_start();
    }
    if row.len() != width {
        let error = Error::invalid(format!(
            "the row does not have one value for each of the {width} attributes"
        ));
        return Err(error.at(line, 1));
    }
    Ok(row)
}

fn sparse_row(mut rest: &str, zeros: &[String], line: usize) -> Result<Vec<String>> {
    let fault = || {
        Error::invalid("expected `{index value, ...}`, with indices of attributes from 0")
            .at(line, 1)
    };
    let mut row = zeros.to_vec();
    loop {
        if let Some(after) = rest.trim_start().strip_prefix('}').map(str::trim_start) {
            return if after.is_empty() || after.starts_with('%') { Ok(row) } else { Err(fault()) };
        }
        let index: usize = value(&mut rest, &[' ', '\t'], line)?.parse().map_err(|_| fault())?;
        *row.get_mut(index).ok_or_else(fault)? = value(&mut rest, &[',', '}'], line)?;
        rest = rest.strip_prefix(',').unwrap_or(rest);
    }
}

/// Takes from `rest` a quoted value, or the text before one of `ends`, and any space after it.
fn value(rest: &mut &str, ends: &[char], line: usize) -> Result<String> {
    let text = rest.trim_start();
    let Some(quote) = text.chars().next().filter(|c| matches!(c, '\'' | '"')) else {
        let (value, after) = text.split_at(text.find(ends).unwrap_or(text.len()));
        *rest = after.trim_start();
        return Ok(value.trim_end().to_owned());
    };
    let (mut value, mut chars) = (String::new(), text[1..].chars());
    while let Some(c) = chars.next() {
        match c {
            '\\' => value.extend(chars.next().map(|c| if "nrt".contains(c) { ' ' } else { c })),
            _ if c == quote => {
                *rest = chars.as_str().trim_start();
                return Ok(value);
            }
            _ => value.push(c),
        }
    }
    Err(Error::invalid("a quotation mark is not closed").at(line, 1))
}
