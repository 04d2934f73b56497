//! `.rawvf`, the text into which the other formats are converted.
//!
//! Lines of `Option: value`; `Board:` and its rows, with `*` for a mine; then an event a line, such
//! as `1.250 lr 3 2 (40 24)`. Other lines tell what the events caused, and are passed over.

use certes_core::text::{Line, decode, lines};
use certes_core::{Error, Result};

use crate::board::{Cell, check_size};
use crate::review::events::{Action, Button, Log};

/// Options of some clones that change what a click does.
const OTHER_RULES: [&str; 7] =
    ["lives", "autoflag", "lawnmower", "elmartechnique", "nonomouse", "superclick", "superflag"];

pub(super) fn resembles(bytes: &[u8]) -> bool {
    let has = |text: &str, word| {
        lines(text).any(|line| option(line).is_some_and(|(name, _)| name == word))
    };
    decode(bytes).is_ok_and(|text| has(&text, "width") || has(&text, "rawvf_version"))
}

fn option(line: Line) -> Option<(String, String)> {
    let (name, value) = line.text.split_once(':')?;
    Some((name.trim().to_lowercase(), value.trim().to_lowercase()))
}

pub(super) fn parse(bytes: &[u8]) -> Result<Log> {
    let text = decode(bytes)?;
    let mut lines = lines(&text).filter(|line| !line.is_blank());
    let (mut width, mut height, mut count, mut cell_size, mut marks) = (0, 0, None, 16, false);
    loop {
        let line = lines.next().ok_or_else(|| Error::invalid("it has no line `Board:`"))?;
        let Some((name, value)) = option(line) else { continue };
        let number = || {
            value
                .parse::<usize>()
                .map_err(|_| line.blame(Error::invalid("expected a whole number")))
        };
        match &*name {
            "width" => width = number()?,
            "height" => height = number()?,
            "mines" => count = Some(number()?),
            "squaresize" => cell_size = number()?,
            "marks" | "questionmarks" => marks = value == "on",
            "board" => break,
            _ if value == "marathon" && name == "level"
                || OTHER_RULES.contains(&&*name) && !matches!(&*value, "off" | "0" | "1") =>
            {
                return Err(line.blame(Error::invalid(
                    "only single games under the standard rules can be reviewed",
                )));
            }
            _ => {}
        }
    }
    check_size(width, height)?;
    let mut mines = Vec::new();
    for row in 0..height {
        let line = lines.next().ok_or_else(|| Error::invalid("it breaks off within the board"))?;
        if line.text.trim().len() != width {
            return Err(line.blame(Error::invalid(format!("expected a row of {width} cells"))));
        }
        mines.extend(line.text.trim().match_indices('*').map(|(column, _)| Cell::new(row, column)));
    }
    if let Some(count) = count.filter(|&count| count != mines.len()) {
        return Err(Error::invalid(format!(
            "its header has {count} mines, and its field {}",
            mines.len()
        )));
    }
    let mut log = Log { cell_size, marks, ..Log::new(width, height, &mines)? };
    lines.try_for_each(|line| event(line, &mut log))?;
    Ok(log)
}

fn event(line: Line, log: &mut Log) -> Result<()> {
    let mut words = line.text.split_whitespace();
    let seconds = words.next().and_then(|word| word.replace(',', ".").parse::<f64>().ok());
    let (Some(seconds), Some(name)) = (seconds.filter(|it| it.is_finite()), words.next()) else {
        return Ok(());
    };
    let milliseconds = (1000.0 * seconds).round() as i64;
    let action = match name {
        "lc" => Action::Press(Button::Left),
        "lr" => Action::Release(Button::Left),
        "rc" => Action::Press(Button::Right),
        "rr" => Action::Release(Button::Right),
        "mc" => Action::Press(Button::Middle),
        "mr" => Action::Release(Button::Middle),
        "sc" => Action::ShiftPress,
        "mt" => {
            log.push(milliseconds, Some(Action::SwitchMarks), [0; 2]);
            return Ok(());
        }
        _ if name != "mv" && line.text.contains('(') => {
            return Err(line.blame(Error::invalid(format!("`{name}` is no known event"))));
        }
        _ => {
            log.says_won |= name == "won";
            return Ok(());
        }
    };
    let place = || {
        let (x, y) = line
            .text
            .split_once('(')?
            .1
            .split_once(')')?
            .0
            .trim()
            .split_once(char::is_whitespace)?;
        Some([x.parse().ok()?, y.trim().parse().ok()?])
    };
    let place = place().ok_or_else(|| line.error_at_end("expected a place such as `(40 24)`"))?;
    log.push(milliseconds, Some(action), place);
    Ok(())
}
