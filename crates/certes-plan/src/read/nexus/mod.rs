//! The first character matrix of a NEXUS file (Maddison, Swofford and Maddison, 1997).
//!
//! Taxa are hypotheses and characters are tests, under their labels where the file has them. Both
//! `(01)`, a taxon that varies, and `{01}`, one that is not known better, allow either state.

mod block;
mod scanner;

use certes_core::Result;
use certes_core::text::plural;
use rustc_hash::FxHashMap;

use super::grid::{Grid, MATRIX_EITHER, Source};
use crate::limits::{MAX_CELL_LEN, MAX_CELLS, MAX_HYPOTHESES, past_limit};
use block::{Block, arguments, symbols, words};
use scanner::{Scanner, Token};

pub(super) fn is_nexus(text: &str) -> bool {
    text.trim_start().get(..6).is_some_and(|start| start.eq_ignore_ascii_case("#nexus"))
}

/// If `literal`, cells are text as a person would write them, and otherwise as `Source::Matrix` has them.
pub(super) fn read(text: &str, literal: bool) -> Result<Grid> {
    let mut scanner = Scanner::new(text);
    scanner.token()?;
    let (mut block, mut labels) = (None, Vec::new());
    while let Some(token) = scanner.token()? {
        let Token::Word(command) = token else { continue };
        match (&*command.to_lowercase(), &mut block) {
            ("begin", _) => {
                let name =
                    words(&arguments(&mut scanner)?).next().unwrap_or_default().to_lowercase();
                block = matches!(&*name, "data" | "characters").then(Block::default);
            }
            ("taxlabels", _) => labels = words(&arguments(&mut scanner)?).collect(),
            ("matrix", Some(block)) => {
                let mut grid = Matrix::new(block, literal).read(&mut scanner, &labels)?;
                if has_another_matrix(&mut scanner) {
                    grid.notes.push(
                        "read only the first matrix of the file; put another in a file of its own"
                            .into(),
                    );
                }
                return Ok(grid);
            }
            (command, Some(block)) => block.read(command, &mut scanner)?,
            (_, None) => scanner.finish_command(drop)?,
        }
    }
    Err(scanner.error("the NEXUS file has no MATRIX in a DATA or CHARACTERS block"))
}

fn has_another_matrix(scanner: &mut Scanner) -> bool {
    while let Ok(Some(token)) = scanner.token() {
        match token {
            Token::Word(word) if word.eq_ignore_ascii_case("matrix") => return true,
            Token::Word(_) => _ = scanner.finish_command(drop),
            Token::Mark(_) => {}
        }
    }
    false
}

struct Taxon {
    name: String,
    line: usize,
    /// Indices into `Matrix::entries`.
    cells: Vec<u32>,
}

struct Matrix<'a> {
    block: &'a Block,
    literal: bool,
    /// The distinct entries as they are written.
    entries: Vec<String>,
    index: FxHashMap<String, u32>,
}

impl<'a> Matrix<'a> {
    fn new(block: &'a Block, literal: bool) -> Self {
        Self { block, literal, entries: Vec::new(), index: FxHashMap::default() }
    }

    fn read(mut self, scanner: &mut Scanner, labels: &[String]) -> Result<Grid> {
        let (block, header) = (self.block, scanner.line);
        let width = block
            .characters
            .ok_or_else(|| scanner.error("the matrix has no `DIMENSIONS NCHAR=`"))?;
        let (mut taxa, mut by_name, mut rows) = (Vec::<Taxon>::new(), FxHashMap::default(), 0);
        while scanner.peek()?.is_some_and(|c| c != ';') {
            let line = scanner.line;
            let name = if block.unlabelled {
                labels.get(rows % labels.len().max(1)).cloned()
            } else {
                words(scanner.token()?.as_slice()).next()
            };
            let name = name.ok_or_else(|| scanner.error("expected the name of a taxon"))?;
            let at = if block.interleaved {
                *by_name.entry(name.clone()).or_insert(taxa.len())
            } else {
                taxa.len()
            };
            if at == taxa.len() {
                taxa.push(Taxon { name, line, cells: Vec::new() });
            }
            if taxa.len() > MAX_HYPOTHESES {
                return Err(past_limit(MAX_HYPOTHESES, "hypotheses").at(line, 1));
            } else if taxa.len() * width > MAX_CELLS {
                return Err(past_limit(MAX_CELLS, "cells").at(line, 1));
            }
            let (taxon, before) = (&mut taxa[at], scanner.line);
            let known = taxon.cells.len();
            while taxon.cells.len() < width && scanner.peek()?.is_some_and(|c| c != ';') {
                if block.interleaved && scanner.line > before {
                    break;
                }
                taxon.cells.push(self.entry(scanner)?);
            }
            if taxon.cells.len() == known || (taxon.cells.len() == width && !scanner.is_at_break())
            {
                return Err(miscounted(taxon, width));
            }
            rows += 1;
        }
        if let Some(taxon) = taxa.iter().find(|taxon| taxon.cells.len() != width) {
            return Err(miscounted(taxon, width));
        } else if let Some(declared) =
            block.taxa.or(Some(labels.len())).filter(|&count| count > 0 && count != taxa.len())
            && (block.taxa.is_some() || taxa.len() > declared)
        {
            return Err(scanner.error(format!(
                "the matrix has {}, but {declared} are declared",
                plural(taxa.len(), "row")
            )));
        }
        self.grid(&taxa, header, width)
    }

    /// One symbol or word, or several in brackets.
    fn entry(&mut self, scanner: &mut Scanner) -> Result<u32> {
        let mut entry = String::new();
        if matches!(scanner.peek()?, Some('(' | '{')) {
            scanner.take();
            while scanner.peek()?.is_none_or(|c| c != ')' && c != '}') {
                match scanner.token()? {
                    Some(Token::Word(word)) if entry.len() < MAX_CELL_LEN => {
                        entry += &(word + MATRIX_EITHER)
                    }
                    Some(Token::Mark(',' | '/')) => {}
                    _ => return Err(scanner.error("the bracket round some states is not closed")),
                }
            }
            scanner.take();
        } else if self.block.has_tokens {
            entry.extend(words(scanner.token()?.as_slice()));
        } else {
            entry.extend(scanner.take());
        }
        Ok(*self.index.entry(entry).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            self.entries.len() as u32 - 1
        }))
    }

    fn grid(&self, taxa: &[Taxon], header: usize, width: usize) -> Result<Grid> {
        let mut grid = Grid::new(Source::Matrix);
        grid.names = Some(0);
        grid.push(header, "taxon")?;
        for number in 1..=width {
            let name = self.block.names.get(&number).filter(|name| !name.is_empty());
            grid.push(header, &name.cloned().unwrap_or_else(|| format!("character {number}")))?;
        }
        grid.end_row(header)?;
        let is = |entry: u32, mark: Option<char>| {
            self.entries[entry as usize].chars().eq(mark) && mark.is_some()
        };
        let (mut gaps, mut spelt) = (0, FxHashMap::default());
        for taxon in taxa {
            grid.push(taxon.line, &taxon.name)?;
            for (at, &entry) in taxon.cells.iter().enumerate() {
                let entry = if is(entry, self.block.same) { taxa[0].cells[at] } else { entry };
                gaps += usize::from(is(entry, self.gap()));
                let text = spelt
                    .entry((at, entry))
                    .or_insert_with(|| self.spell(at + 1, &self.entries[entry as usize]));
                grid.push(taxon.line, text)?;
            }
            grid.end_row(taxon.line)?;
        }
        if gaps > 0 && !self.literal {
            grid.notes.push(format!(
                "read {} as unknown, like `?`; --literal makes both plain outcomes",
                plural(gaps, "gap")
            ));
        }
        Ok(grid)
    }

    /// Files often use `-` without declaring it.
    fn gap(&self) -> Option<char> {
        self.block.gap.or(Some('-').filter(|gap| !self.block.symbols.contains(gap)))
    }

    /// An entry of the character with this number, in the words of its states.
    fn spell(&self, character: usize, entry: &str) -> String {
        let block = self.block;
        let fold = |c: char| if block.respects_case { c } else { c.to_ascii_uppercase() };
        let states: Vec<String> = if block.has_tokens {
            entry.split(MATRIX_EITHER).filter(|word| !word.is_empty()).map(str::to_owned).collect()
        } else {
            let written = if entry.contains(MATRIX_EITHER) {
                symbols(&entry.replace(MATRIX_EITHER, ""))
            } else {
                entry.chars().collect()
            };
            let equated = |symbol: char| match block
                .equates
                .get(&symbol)
                .or_else(|| block.equates.get(&fold(symbol)))
            {
                Some(several) if several.is_empty() => vec![block.missing.unwrap_or('?')],
                Some(several) => several.clone(),
                None => vec![symbol],
            };
            written.into_iter().flat_map(equated).map(|symbol| fold(symbol).to_string()).collect()
        };
        let marks = [block.missing, Some('?'), self.gap()];
        let is_unknown =
            |state: &String| marks.iter().flatten().any(|&mark| state.chars().eq([fold(mark)]));
        if !self.literal && (states.is_empty() || states.iter().any(is_unknown)) {
            return "?".to_owned();
        }
        let labels = block.states.get(&character).map_or(&[][..], Vec::as_slice);
        let label = |state: String| {
            let symbol = state.parse::<char>().ok();
            let place = if block.symbols.is_empty() {
                symbol.and_then(|symbol| symbol.to_digit(36)).map(|digit| digit as usize)
            } else {
                block.symbols.iter().position(|&each| Some(fold(each)) == symbol)
            };
            match place
                .and_then(|place| labels.get(place))
                .filter(|label| !label.is_empty() && *label != "?")
            {
                // States must stay apart even if their labels are alike, or look like other symbols.
                Some(label)
                    if labels.iter().filter(|&other| other == label).count() > 1
                        || (label.len() == 1 && *label != state) =>
                {
                    format!("{label} (state {state})")
                }
                Some(label) => label.clone(),
                None => state,
            }
        };
        states.into_iter().map(label).collect::<Vec<_>>().join(if self.literal {
            "|"
        } else {
            MATRIX_EITHER
        })
    }
}

fn miscounted(taxon: &Taxon, width: usize) -> certes_core::Error {
    let message =
        format!("the row of `{}` does not have the {width} states that NCHAR declares", taxon.name);
    certes_core::Error::invalid(message)
        .at(taxon.line, 1)
        .help("put a name that has spaces in single quotes")
}
