//! Every command, flag, choice and default, as `-h` lists them.

use super::{Facts, hold};
use crate::program::certes;

#[test]
fn every_released_flag_is_still_offered() {
    let mut facts = Facts::new();
    describe(&[], &mut facts);
    hold("flags.txt", &facts);
}

#[test]
fn a_flag_that_changes_loses_a_fact() {
    let released = "  -k, --kind <KIND>  What [default: a] [possible values: a, b]";
    let keeps = |changed: &str| option(released).is_subset(&option(changed));
    assert!(keeps("  -k, --kind <NAME>  Reworded [default: a] [possible values: a, b, c]"));
    for (old, new) in
        [("--kind", "--sort"), ("-k, ", ""), (" <KIND>", ""), (": a]", ": b]"), (", b", "")]
    {
        assert!(!keeps(&released.replace(old, new)), "{old}");
    }
}

fn describe(words: &[&str], facts: &mut Facts) {
    let help = certes(&[words, &["-h"]].concat(), "").stdout;
    let command = [&["certes"], words].concat().join(" ");
    facts.insert(command.clone());
    for (heading, body) in help.split("\n\n").filter_map(|section| section.split_once('\n')) {
        for (place, entry) in entries(body).iter().enumerate() {
            let name = entry.split_whitespace().next().unwrap_or_default();
            let found = match heading {
                "Commands:" if name != "help" => {
                    describe(&[words, &[name]].concat(), facts);
                    continue;
                }
                "Arguments:" => argument(place, name, entry),
                _ if name.starts_with('-') && !heading.starts_with("Example") => option(entry),
                _ => continue,
            };
            facts.extend(found.iter().map(|fact| format!("{command}: {fact}")));
        }
    }
}

/// The entries of a section of help, each on one line.
fn entries(body: &str) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for line in body.lines() {
        match entries.last_mut().filter(|_| line.starts_with(&" ".repeat(8))) {
            Some(entry) => *entry += &format!(" {}", line.trim()),
            None => entries.push(line.to_owned()),
        }
    }
    entries
}

fn argument(place: usize, name: &str, entry: &str) -> Facts {
    let label = format!("argument {place}");
    let traits = [(name.starts_with('['), "is optional"), (name.ends_with("..."), "repeats")];
    let traits = traits.iter().filter(|it| it.0).map(|it| format!("{label} {}", it.1));
    traits.chain(choices(&label, entry)).chain([label.clone()]).collect()
}

fn option(entry: &str) -> Facts {
    let words = entry.split_whitespace().map(|word| word.trim_end_matches(','));
    let names: Vec<&str> = words.clone().take_while(|word| word.starts_with('-')).collect();
    let has_value = words.clone().nth(names.len()).is_some_and(|word| word.starts_with('<'));
    let kind = if has_value { "takes a value" } else { "is a switch" };
    let kinds = names.iter().map(|name| format!("{name} {kind}"));
    kinds.chain(choices(names[names.len() - 1], entry)).collect()
}

/// The possible values, and the default if it is one word and not a description.
fn choices(label: &str, entry: &str) -> Vec<String> {
    let within = |opening: &str| Some(entry.rsplit_once(opening)?.1.split_once(']')?.0);
    let values = within("[possible values: ").into_iter().flat_map(|list| list.split(", "));
    let default = within("[default: ").filter(|value| !value.contains(' '));
    let default = default.map(|value| format!("{label} is {value} by default"));
    values.map(|value| format!("{label} may be {value}")).chain(default).collect()
}
