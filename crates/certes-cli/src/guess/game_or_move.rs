//! The first argument of `guess next` and `guess play`, which is a move when a strategy names the game.

use std::ffi::OsStr;

use certes::request::{GameName, GuessNext, Pair};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};

const ARGUMENT: &str = "game";

/// Takes over the argument that the request's flags have made for the game.
#[derive(Clone, Default)]
pub(super) struct GameOrMove {
    game: Option<GameName>,
    made: Option<Pair>,
}

impl GameOrMove {
    pub(super) fn put(&self, request: &mut GuessNext) {
        request.rules.game = self.game;
        request.moves.splice(..0, self.made.clone());
    }
}

#[derive(Clone)]
struct Parser(PossibleValuesParser);

impl TypedValueParser for Parser {
    type Value = GameOrMove;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<GameOrMove, clap::Error> {
        if let Some(text) = value.to_str().filter(|text| text.contains(['=', ' '])) {
            return Ok(GameOrMove { game: None, made: Some(Pair::Joined(text.to_owned())) });
        }
        let name = self.0.parse_ref(command, argument, value)?.to_lowercase();
        Ok(GameOrMove { game: serde_json::from_value(name.into()).ok(), made: None })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

impl clap::Args for GameOrMove {
    fn augment_args(command: Command) -> Command {
        command.mut_arg(ARGUMENT, |argument| {
            let names = PossibleValuesParser::new(argument.get_possible_values());
            argument.value_parser(Parser(names))
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for GameOrMove {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(matches.get_one(ARGUMENT).cloned().unwrap_or_default())
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}
