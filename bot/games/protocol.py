"""What a game must offer to be played at a table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple, Protocol, TypeVar

Options = Mapping[str, int | str | bool]
# Numbers for a player's record. They add up across games, but for `best_…`, which keeps the greatest.
Tallies = dict[str, int]

# The moves that every game takes, besides its own.
DEAL = "deal"  # by the table; its value is the shuffle's secret
TIMEOUT = "timeout"  # by the table
LEAVE = "leave"


class Refusal(Exception):
    """Something was not allowed. The message tells the player why, and what to do."""


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Move(NamedTuple):
    kind: str
    seat: int | None = None
    value: str = ""


class Hold(Enum):
    """How long a move must wait so that the card shown before it is not missed."""

    NONE = auto()
    UNTIL_SHOWN = auto()
    UNTIL_STUDIED = auto()  # shown, and left there for REVEAL_SECONDS


@dataclass(frozen=True, slots=True)
class Setup:
    options: Options
    levels: tuple[Level | None, ...]  # one for each seat; None is a person. Seat 0 goes first.


@dataclass(frozen=True, slots=True)
class Outcome:
    places: tuple[int, ...]  # for each seat, how many did better
    winner: int | None
    reason: str


@dataclass(frozen=True, slots=True)
class Progress:
    """All that a table needs to know about a game's state."""

    round: int  # the latest deal, from 1
    rounds_done: int
    step: int  # goes up whenever the clock starts again
    awaited: frozenset[int]  # the seats that the clock is running for
    involved: frozenset[int]  # the seats with something left to do in this round
    out: frozenset[int]
    points: tuple[int, ...]
    outcome: Outcome | None = None
    seconds: float | None = None  # a fixed wait in place of the table's pace

    @property
    def needs_deal(self) -> bool:
        return self.outcome is None and self.rounds_done == self.round


class Plan(NamedTuple):
    """A computer's next move, and how long a person would take over it."""

    move: Move
    seconds: float
    outlives_turn: bool = False


State = TypeVar("State")


class Game(Protocol[State]):
    """A game's rules. The types of its views are a matter between it and its presenter."""

    name: str
    min_seats: int
    max_seats: int

    def start(self, setup: Setup) -> State:
        """The state before the first deal. Refuses options that the game does not have."""

    def apply(self, state: State, move: Move) -> State:
        """The next state. Raises `Refusal`, whose words depend on nothing hidden from the mover."""

    def progress(self, state: State) -> Progress: ...

    def hold(self, move: Move) -> Hold: ...

    def public_view(self, state: State) -> Any: ...

    def seat_view(self, state: State, seat: int) -> Any: ...

    def result(self, state: State, number: int) -> Any:
        """Everything about a finished round. Refuses one that is still in play."""

    def witnessed(self, state: State, seat: int) -> Any:
        """All that a seat has been shown in this round, for the computer that sits there."""

    def plan(self, witnessed: Any, level: Level, seed: str) -> Plan | None:
        """A computer's move, or None to wait. The same arguments give the same plan."""

    def analyse(self, result: Any) -> Any:
        """A review of a finished round, as JSON values. May take seconds."""

    def is_rated(self, setup: Setup) -> bool: ...

    def tallies(self, state: State, seat: int) -> Tallies: ...

    def dealt(self, setup: Setup, secret: str) -> str:
        """The card codes in the order that `secret` gives them, for a game's record."""


Games = Mapping[str, Game[Any]]


def replay(game: Game[State], setup: Setup, moves: Iterable[Move]) -> State:
    state = game.start(setup)
    for move in moves:
        state = game.apply(state, move)
    return state


Item = TypeVar("Item")


def with_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
