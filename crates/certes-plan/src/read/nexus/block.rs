//! What the commands before a NEXUS matrix say of it.

use certes_core::Result;
use rustc_hash::FxHashMap;

use super::scanner::{Scanner, Token};
use crate::limits::{MAX_CELLS, MAX_TESTS, past_limit};

/// IUPAC's letters for uncertain bases and residues. No letters means any.
const DNA: &str = "R=AG Y=CT M=AC K=GT S=CG W=AT H=ACT B=CGT V=ACG D=AGT N= X=";
const PROTEIN: &str = "B=DN Z=EQ X=";

#[derive(Default)]
pub(super) struct Block {
    pub taxa: Option<usize>,
    pub characters: Option<usize>,
    pub missing: Option<char>,
    pub gap: Option<char>,
    /// The mark for "as in the first taxon".
    pub same: Option<char>,
    pub symbols: Vec<char>,
    /// Symbols that stand for several.
    pub equates: FxHashMap<char, Vec<char>>,
    pub interleaved: bool,
    pub unlabelled: bool,
    pub respects_case: bool,
    /// States are words, not single symbols.
    pub has_tokens: bool,
    /// By the number of the character, from 1.
    pub names: FxHashMap<usize, String>,
    pub states: FxHashMap<usize, Vec<String>>,
}

/// The rest of a command, which is refused if it is absurdly long.
pub(super) fn arguments(scanner: &mut Scanner) -> Result<Vec<Token>> {
    let mut tokens = Vec::new();
    scanner
        .finish_command(|token| tokens.extend((tokens.len() <= MAX_CELLS / 10).then_some(token)))?;
    if tokens.len() > MAX_CELLS / 10 {
        return Err(past_limit(MAX_CELLS / 10, "labels").at(scanner.line, 1));
    }
    Ok(tokens)
}

pub(super) fn words(tokens: &[Token]) -> impl Iterator<Item = String> {
    tokens.iter().filter_map(|token| match token {
        // A lone underscore holds the place of a label that is not given.
        Token::Word(word) => Some(if word == "_" { String::new() } else { word.trim().to_owned() }),
        Token::Mark(_) => None,
    })
}

impl Block {
    /// Reads the rest of `command`, which is in lower case.
    pub(super) fn read(&mut self, command: &str, scanner: &mut Scanner) -> Result<()> {
        match command {
            "dimensions" | "format" => {
                let tokens = arguments(scanner)?;
                let mut rest = &tokens[..];
                while let [key, after @ ..] = rest {
                    let (value, after) = match after {
                        [Token::Mark('='), Token::Word(value), after @ ..] => {
                            (value.as_str(), after)
                        }
                        _ => ("", after),
                    };
                    if let Token::Word(key) = key {
                        self.set(&key.to_lowercase(), value, scanner)?;
                    }
                    rest = after;
                }
            }
            "charlabels" => self.names.extend((1..).zip(words(&arguments(scanner)?))),
            "charstatelabels" | "statelabels" => {
                for entry in arguments(scanner)?.split(|token| *token == Token::Mark(',')) {
                    let [Token::Word(number), rest @ ..] = entry else { continue };
                    let number = number.parse().map_err(|_| {
                        scanner
                            .error(format!("expected the number of a character, found `{number}`"))
                    })?;
                    let slash = rest
                        .iter()
                        .position(|token| *token == Token::Mark('/'))
                        .unwrap_or(rest.len());
                    let (name, states) =
                        rest.split_at(if command == "statelabels" { 0 } else { slash });
                    if !name.is_empty() {
                        self.names.insert(number, words(name).collect::<Vec<_>>().join(" "));
                    }
                    self.states.insert(number, words(states).collect());
                }
            }
            _ => scanner.finish_command(drop)?,
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str, scanner: &Scanner) -> Result<()> {
        let count = || {
            value.parse::<usize>().map_err(|_| {
                scanner.error(format!("expected a count for `{key}`, found `{value}`"))
            })
        };
        let is_on = !value.eq_ignore_ascii_case("no");
        match key {
            "ntax" => self.taxa = Some(count()?),
            "nchar" if count()? > MAX_TESTS => {
                return Err(past_limit(MAX_TESTS, "tests").at(scanner.line, 1));
            }
            "nchar" => self.characters = Some(count()?),
            "missing" => self.missing = value.chars().next(),
            "gap" => self.gap = value.chars().next(),
            "matchchar" => self.same = value.chars().next(),
            "symbols" => self.symbols = symbols(value),
            "equate" => self.equate(value),
            "interleave" => self.interleaved = is_on,
            "nolabels" => self.unlabelled = true,
            "labels" => self.unlabelled = !is_on,
            "respectcase" => self.respects_case = is_on,
            "tokens" => self.has_tokens = is_on,
            "datatype" => match &*value.to_lowercase() {
                "dna" | "nucleotide" => self.equate(DNA),
                "rna" => self.equate(&DNA.replace('T', "U")),
                "protein" => self.equate(PROTEIN),
                "continuous" => self.has_tokens = true,
                _ => {}
            },
            "transpose" | "items" | "statesformat"
                if is_on && !value.eq_ignore_ascii_case("statespresent") =>
            {
                let error =
                    scanner.error(format!("a matrix with `{key}` in its format cannot be read"));
                return Err(error.help("export it with a row of states for each taxon"));
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads `A=(01) B={1 2}`.
    fn equate(&mut self, text: &str) {
        let pieces: Vec<Vec<char>> = text.split('=').map(symbols).collect();
        for (index, pair) in pieces.windows(2).enumerate() {
            // Each piece but the last ends with the next symbol to be defined.
            let length = pair[1].len().saturating_sub(usize::from(index + 2 < pieces.len()));
            self.equates.extend(pair[0].last().map(|&symbol| (symbol, pair[1][..length].to_vec())));
        }
    }
}

/// The symbols in `text`, in which `0~3` stands for `0123`.
pub(super) fn symbols(text: &str) -> Vec<char> {
    let (mut symbols, mut is_range) = (Vec::new(), false);
    for c in text.chars().filter(|&c| !c.is_whitespace() && !"(){},/&".contains(c)) {
        match symbols.last() {
            _ if c == '~' => is_range = true,
            Some(&first) if std::mem::take(&mut is_range) && c.is_ascii() => {
                symbols.extend((first..=c).skip(1).filter(char::is_ascii_alphanumeric));
            }
            _ => symbols.push(c),
        }
    }
    symbols
}
