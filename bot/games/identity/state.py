"""A match of Identity with nothing hidden. Only the rules and `game.py` may look at it."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.cards.card import Card
from bot.games.identity.views import Answer, Flip, Phase, Result, Terms
from bot.games.protocol import Outcome


@dataclass(frozen=True, slots=True)
class Deal:
    secret: str
    hands: Mapping[int, Card]
    aside: tuple[Card, ...]
    grid: tuple[Card, ...]
    turn: int
    ready: frozenset[int]
    phase: Phase = Phase.GETTING_READY
    turns_taken: int = 0
    flips: tuple[Flip, ...] = ()
    staying: frozenset[int] = frozenset()
    answers: tuple[Answer, ...] = ()
    timed_out: int | None = None

    @property
    def face_up(self) -> frozenset[int]:
        return self.staying | {self.flips[-1].cell} if self.flips else self.staying


@dataclass(frozen=True, slots=True)
class Match:
    terms: Terms
    computers: frozenset[int]
    scores: tuple[int, ...]
    timeouts: tuple[int, ...]  # running, for each seat
    out: tuple[int, ...] = ()  # in the order they went
    first: int = -1  # who flipped first in the latest deal
    step: int = 0
    deal: Deal | None = None
    results: tuple[Result, ...] = ()

    @property
    def outcome(self) -> Outcome | None:
        return self.results[-1].outcome if self.results else None

    @property
    def playing(self) -> frozenset[int]:
        return frozenset(range(len(self.scores))).difference(self.out)

    @property
    def unanswered(self) -> frozenset[int]:
        if self.deal is None:
            return frozenset()
        return self.playing.difference(answer.seat for answer in self.deal.answers)
