# Written by generate.py from the library's schemas. Do not edit.
# fmt: off
"""Wordle, Mastermind, Bulls and Cows, and guessing a Chess960 rank."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Literal

from ._inputs import Source, Sources
from ._operation import Listener, Operation
from ._report import Record, Report


class BoardsAdvice(Report):
    """What remains on each board, and what to guess."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` if the guess is proved best, `unfinished` if it is only the best found, and
    `contradiction` if no secret fits some board.
    """
    game: str
    """The game, in words."""
    boards: list[Board]
    """The boards, in the order given."""
    won: bool
    """Whether every secret has been guessed."""
    best: str | None
    """The guess to make; absent once the game is won, and after a contradiction."""
    alternatives: list[str]
    """Other good guesses."""
    proved: bool
    """Whether no guess finishes all the boards sooner on average."""
    at_least: float | None
    """No play takes fewer further guesses than this on average."""
    at_most: float | None
    """Some play that begins with `best` takes no more than this on average."""
    notes: list[str]
    """What is assumed, and anything odd about the position."""


class Board(Record):
    """One of several boards."""

    remaining: int
    """How many secrets fit its replies."""
    candidates: list[str]
    """The first 100 of them, the likeliest first."""
    won: bool
    """Whether its secret has been guessed."""


class Check(Report):
    """What a certificate proves."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` if it proves all that it says, `contradiction` if it does not, and `unfinished` if
    the check was stopped. Only when `solved` are costs and bounds given.
    """
    game: str
    """The game, in words."""
    secrets: int
    """How many secrets the game has."""
    objective: Literal["total", "worst"]
    """What the bound is on."""
    limit: int | None
    """The most guesses that a game may take, if that is limited."""
    first: str | None
    """The opening, if the bound is only for strategies that begin with it."""
    total: int | None
    """The strategy's guesses over all secrets; absent, like `worst`, if it holds no strategy."""
    worst: int | None
    """The length of its longest game."""
    lower_bound: int | None
    """No strategy does better by the objective; absent if there is no strategy at all."""
    proved: bool
    """Whether the strategy is proved optimal, or it is proved that there is none."""
    claims: int
    """How many claims about positions were checked."""
    reason: str | None
    """The first thing found wrong."""
    notes: list[str]
    """What the check leaves to the reader."""


class Advice(Report):
    """What remains and what to guess, or which reply is probably wrong. Moves count from 0."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` if the guess is proved best or comes from a strategy, `unfinished` if it is only
    the best found, and `contradiction` if no secret fits the replies.
    """
    game: str
    """The game, in words."""
    remaining: int
    """How many secrets fit the replies."""
    candidates: list[str]
    """The first of those secrets."""
    chances: list[float]
    """The chance of each of `candidates`, which come likeliest first; empty if all are alike."""
    widened: bool
    """Whether no answer fits, so that the secret is taken to be another word. `repairs` then says
    how a reply may instead have been mistyped.
    """
    won: bool
    """Whether the secret has been guessed."""
    best: str | None
    """The guess to make, or the secret once it is won; absent after a contradiction."""
    proved: bool
    """Whether no guess wins sooner on average."""
    at_least: float | None
    """No play takes fewer further guesses than this on average; absent if there was no search."""
    at_most: float | None
    """The mean of the best play found, which begins with `best`; absent if none was completed."""
    from_strategy: bool
    """Whether the guess was read from the strategy given."""
    choices: list[Choice]
    """The best guess and then its alternatives."""
    suspects: list[int]
    """After a contradiction: each move that some smallest repair changes, in rising order."""
    conflict: list[int]
    """After a contradiction: moves that cannot all be right, none of which can be spared."""
    repairs: list[Repair]
    """After a contradiction: the smallest repairs, the likeliest slip first."""
    may_be_unlisted: bool
    """After a contradiction in Wordle: the secret may be a word that is not among the answers."""
    unlisted: list[str]
    """The first of the words that fit every reply but are not among the answers."""
    notes: list[str]
    """Anything odd about the position."""


class Choice(Record):
    """A guess worth making."""

    guess: str
    """The guess."""
    may_win: bool
    """Whether it may be the secret."""
    replies: int
    """How many different replies it may get."""
    most_left: int
    """The most secrets that any reply leaves."""
    mean_left: float
    """The mean number of secrets that it leaves; a win leaves none."""
    total: int | None
    """The least sum of guesses from here over the secrets that remain, where that is proved and
    they have no weights.
    """
    mean: float | None
    """The least mean of guesses from here, this one included, where that is proved."""


class Repair(Record):
    """Other replies with which some secrets would fit."""

    changes: list[Change]
    """The replies to change."""
    remaining: int
    """How many secrets would then fit."""


class Change(Record):
    """Another reply for one move."""

    index: int
    """The move's index."""
    guess: str
    """Its guess."""
    given: str
    """The reply that was given."""
    reply: str
    """The reply that would fit."""


class Review(Report):
    """A game, move by move."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` if every figure is proved, `contradiction` if no secret fits the replies, and
    otherwise `unfinished`.
    """
    game: str
    """The game, in words."""
    won: bool
    """Whether the secret has been guessed."""
    moves: list[ReviewedMove]
    """One for each guess."""
    notes: list[str]
    """Anything odd about the game."""


class ReviewedMove(Record):
    """One guess and its reply. Means count further guesses, and are absent where time ran out, the
    rules forbid the guess, or the game was already over.
    """

    guess: str
    """The guess that was made."""
    reply: str
    """Its reply."""
    before: int
    """How many secrets were possible before it."""
    after: int
    """How many fit its reply too."""
    best: str | None
    """The best guess: the one made, if none is better."""
    best_mean: float | None
    """The mean with the best guess, it included."""
    mean: float | None
    """The mean with the guess that was made, and best play after it."""
    cost: float | None
    """How far `mean` is above `best_mean`."""
    luck: float | None
    """How many guesses the reply saved against `mean`; negative for bad luck."""
    proved: bool
    """Whether these figures are proved. Otherwise they are those of the best strategies found."""


class Solution(Report):
    """The best strategy found, and how far it is proved to be the best."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` when the proof, or this shard of it, is complete; `not_found` when no strategy
    keeps to the limit; otherwise `unfinished`.
    """
    game: str
    """The game, in words."""
    secrets: int
    """How many secrets the game has."""
    weight: int | None
    """The weight of all the secrets, if they have weights. Totals then count each secret's guesses
    as many times as its weight, so the mean is the total divided by this.
    """
    objective: Literal["total", "worst"]
    """What was made least."""
    limit: int | None
    """The most guesses that a game may take, if that was limited."""
    first: str | None
    """The strategy's opening; absent, like `total` and `worst`, if no strategy was found."""
    total: int | None
    """Its guesses over all secrets, the winning ones included."""
    worst: int | None
    """The length of its longest game."""
    lengths: list[int]
    """How many games take one guess, two guesses, and so on."""
    lower_bound: int | None
    """No strategy does better than this by the objective; absent when there is no strategy at all."""
    gap: int | None
    """How far the strategy is above the lower bound."""
    proved: bool
    """Whether the strategy is proved optimal, or it is proved that there is none."""
    openings: int
    """How many openings there are, symmetric ones counting once; 0 if they were not yet listed."""
    openings_left: int
    """How many of them might still do better."""
    shard: tuple[int, int] | None
    """Which shard this is, from 1, and of how many."""
    notes: list[str]
    """How the game was understood, where that is worth saying."""
    certificate: str | None
    """The text of a certificate, where a request asked for one."""


class Verification(Report):
    """What a strategy really does. This proves its cost, and not that no strategy costs less."""

    outcome: Literal["solved", "contradiction", "not_found", "unfinished", "invalid"]
    """`solved` if the strategy is legal, finds every secret and costs what it claims; otherwise
    `contradiction`.
    """
    game: str
    """The game, in words."""
    secrets: int
    """How many secrets the game has."""
    weight: int | None
    """The weight of all the secrets, if they have weights. The total is then weighted too."""
    first: str
    """The opening guess."""
    total: int | None
    """The guesses over all secrets, the winning ones included; absent unless every game is won
    legally.
    """
    worst: int | None
    """The length of the longest game; absent when `total` is."""
    lengths: list[int]
    """How many games take one guess, two guesses, and so on; empty when `total` is absent."""
    reason: str | None
    """The first thing found wrong."""
    notes: list[str]
    """What a replay does and does not prove."""


_BOARDS = Operation("guess/boards", file=("answers", "guesses"), lists=("moves",))


def boards(
    game: Literal["chess960", "mastermind", "bulls-and-cows", "wordle"] | None = None,
    moves: Iterable[tuple[str, str] | str] | Mapping[str, str] | None = None,
    *,
    pegs: int | None = None,
    colours: int | str | None = None,
    no_repeats: bool = False,
    per_peg: bool = False,
    answers: Source | None = None,
    guesses: Source | None = None,
    length: int | None = None,
    prior: Literal["common", "equal"] | None = None,
    hard: bool = False,
    consistent: bool = False,
    boards: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> BoardsAdvice:
    """Say what to guess next on several boards at once, as in Dordle and Quordle.

    With no time limit, the search stops after about a second.

    Args:
        game: The game.
        moves: The moves so far, each with a reply for every board that is not yet solved.
        pegs: Mastermind: the length of a code [default: 4].
        colours: Mastermind: how many colours, written 1 to 9 and then A to Z, or their letters:
            RGBYOP [default: 6].
        no_repeats: Mastermind: no code has a colour twice.
        per_peg: Mastermind: the reply has a sign for each peg, as in BW--.
        answers: Wordle: the words that may be the secret, with weights or without [default: a
            built-in English list].
        guesses: Wordle: further words that may be guessed.
        length: Wordle: take only the words of N letters from the lists [default for the built-
            in one: 5].
        prior: Wordle: how likely each answer is [default: as the list says; the built-in one is
            common for advice].
        hard: Wordle: greens must stay in place, and coloured letters must be used again.
        consistent: Guess only what may still be the secret.
        boards: How many boards there are [default: as many as the first move has replies, or
            2].
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _BOARDS.answer(BoardsAdvice, locals())


_CHECK = Operation("guess/check", file=("file", "answers", "guesses"))


def check(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    answers: Source | None = None,
    guesses: Source | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Check:
    """Check a certificate: that its strategy costs what it says, and that none costs less than its
    bound.

    Args:
        source: The input: stands for `text` or `file`.
        text: A certificate that `guess solve --certificate` saved.
        file: The certificate, in place of `text`.
        answers: Accept it only if these are its answers.
        guesses: Accept it only if these, and the answers, are its guesses.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _CHECK.answer(Check, locals())


_MERGE = Operation("guess/merge", files=("files",))


def merge(
    source: Sources | None = None,
    *,
    files: Sources | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Solution:
    """Join the checkpoints of a proof that was divided into shards.

    Args:
        source: The input: stands for `files`.
        files: What `guess solve --checkpoint` saved.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _MERGE.answer(Solution, locals())


_NEXT = Operation("guess/next", file=("answers", "guesses", "strategy"), lists=("moves",))


def next(
    game: Literal["chess960", "mastermind", "bulls-and-cows", "wordle"] | None = None,
    moves: Iterable[tuple[str, str] | str] | Mapping[str, str] | None = None,
    *,
    pegs: int | None = None,
    colours: int | str | None = None,
    no_repeats: bool = False,
    per_peg: bool = False,
    answers: Source | None = None,
    guesses: Source | None = None,
    length: int | None = None,
    prior: Literal["common", "equal"] | None = None,
    hard: bool = False,
    consistent: bool = False,
    strategy: Source | None = None,
    limit: int | None = None,
    alternatives: int | None = None,
    list: bool = False,
    no_widen: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Advice:
    """Say what remains after some guesses, and what to guess next.

    With no time limit, the search stops after about a second.

    Args:
        game: The game.
        moves: The moves so far. A reply is 3 (squares), 1,2 (black, white) or BYGBB, 01200 or
            squares.
        pegs: Mastermind: the length of a code [default: 4].
        colours: Mastermind: how many colours, written 1 to 9 and then A to Z, or their letters:
            RGBYOP [default: 6].
        no_repeats: Mastermind: no code has a colour twice.
        per_peg: Mastermind: the reply has a sign for each peg, as in BW--.
        answers: Wordle: the words that may be the secret, with weights or without [default: a
            built-in English list].
        guesses: Wordle: further words that may be guessed.
        length: Wordle: take only the words of N letters from the lists [default for the built-
            in one: 5].
        prior: Wordle: how likely each answer is [default: as the list says; the built-in one is
            common for advice].
        hard: Wordle: greens must stay in place, and coloured letters must be used again.
        consistent: Guess only what may still be the secret.
        strategy: Follow a strategy that `guess solve -o` saved; it brings its own game and word
            lists.
        limit: Always win within N guesses, those already made included; the daily Wordle has 6
            by itself.
        alternatives: Show up to N other good guesses [default: 4].
        list: List every secret that remains.
        no_widen: Wordle: if no answer fits, report a contradiction and do not go on with other
            words.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _NEXT.answer(Advice, locals())


_REVIEW = Operation("guess/review", file=("answers", "guesses"), lists=("moves",))


def review(
    game: Literal["chess960", "mastermind", "bulls-and-cows", "wordle"] | None = None,
    moves: Iterable[tuple[str, str] | str] | Mapping[str, str] | None = None,
    *,
    pegs: int | None = None,
    colours: int | str | None = None,
    no_repeats: bool = False,
    per_peg: bool = False,
    answers: Source | None = None,
    guesses: Source | None = None,
    length: int | None = None,
    prior: Literal["common", "equal"] | None = None,
    hard: bool = False,
    consistent: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Review:
    """Go over a played game: the best guess at each move, what yours cost, and how much was luck.

    With no time limit, the search stops after about eight seconds.

    Args:
        game: The game.
        moves: The moves. A reply is 3 (squares), 1,2 (black, white) or BYGBB, 01200 or squares.
        pegs: Mastermind: the length of a code [default: 4].
        colours: Mastermind: how many colours, written 1 to 9 and then A to Z, or their letters:
            RGBYOP [default: 6].
        no_repeats: Mastermind: no code has a colour twice.
        per_peg: Mastermind: the reply has a sign for each peg, as in BW--.
        answers: Wordle: the words that may be the secret, with weights or without [default: a
            built-in English list].
        guesses: Wordle: further words that may be guessed.
        length: Wordle: take only the words of N letters from the lists [default for the built-
            in one: 5].
        prior: Wordle: how likely each answer is [default: as the list says; the built-in one is
            common for advice].
        hard: Wordle: greens must stay in place, and coloured letters must be used again.
        consistent: Guess only what may still be the secret.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _REVIEW.answer(Review, locals())


_SOLVE = Operation("guess/solve", file=("answers", "guesses"))


def solve(
    game: Literal["chess960", "mastermind", "bulls-and-cows", "wordle"] | None = None,
    *,
    objective: Literal["total", "worst"] | None = None,
    limit: int | None = None,
    first: str | None = None,
    certificate: bool = False,
    pegs: int | None = None,
    colours: int | str | None = None,
    no_repeats: bool = False,
    per_peg: bool = False,
    answers: Source | None = None,
    guesses: Source | None = None,
    length: int | None = None,
    prior: Literal["common", "equal"] | None = None,
    hard: bool = False,
    consistent: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Solution:
    """Find the best strategy for a whole game, and prove it the best.

    The report's exports: `strategy`.

    Args:
        game: The game.
        objective: What to make least.
        limit: Always win within N guesses; Wordle as published allows 6 [default: no limit].
        first: Open with this guess.
        certificate: Give a certificate of the strategy and its lower bound, for `guess/check`.
        pegs: Mastermind: the length of a code [default: 4].
        colours: Mastermind: how many colours, written 1 to 9 and then A to Z, or their letters:
            RGBYOP [default: 6].
        no_repeats: Mastermind: no code has a colour twice.
        per_peg: Mastermind: the reply has a sign for each peg, as in BW--.
        answers: Wordle: the words that may be the secret, with weights or without [default: a
            built-in English list].
        guesses: Wordle: further words that may be guessed.
        length: Wordle: take only the words of N letters from the lists [default for the built-
            in one: 5].
        prior: Wordle: how likely each answer is [default: as the list says; the built-in one is
            common for advice].
        hard: Wordle: greens must stay in place, and coloured letters must be used again.
        consistent: Guess only what may still be the secret.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _SOLVE.answer(Solution, locals())


_VERIFY = Operation("guess/verify", file=("file",))


def verify(
    source: Source | None = None,
    *,
    text: str | None = None,
    file: Source | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Verification:
    """Replay a saved strategy against every secret.

    Args:
        source: The input: stands for `text` or `file`.
        text: A strategy that `guess solve -o` saved.
        file: The strategy, in place of `text`.
        time_limit: Stop after this many seconds, with what is proved so far.
        threads: Use at most this many [default: one for each core].
        progress: Called now and then with a `Progress`.
    """
    return _VERIFY.answer(Verification, locals())
