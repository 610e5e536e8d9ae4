"""A playing card."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

TEN, JACK, QUEEN, KING, ACE = 10, 11, 12, 13, 14
RANKS = range(2, ACE + 1)
_RANK_CODES = "23456789TJQKA"
_RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)


class Suit(IntEnum):
    SPADES = 0
    HEARTS = 1
    CLUBS = 2
    DIAMONDS = 3

    @property
    def symbol(self) -> str:
        return "♠♥♣♦"[self]

    @property
    def letter(self) -> str:
        return "shcd"[self]

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def is_red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)


def rank_label(rank: int) -> str:
    return "10" if rank == TEN else _RANK_CODES[rank - 2]


def rank_name(rank: int) -> str:
    return _RANK_NAMES[rank - 2]


def rank_plural(rank: int) -> str:
    return "sixes" if rank == 6 else f"{rank_name(rank)}s"


class Card(NamedTuple):
    rank: int
    suit: Suit

    def __str__(self) -> str:
        return rank_label(self.rank) + self.suit.symbol

    @property
    def code(self) -> str:
        """The two letters that stand for the card in storage and in the shuffle, such as `Th`."""
        return _RANK_CODES[self.rank - 2] + self.suit.letter

    @property
    def name(self) -> str:
        return f"{rank_name(self.rank)} of {self.suit.word}"


DECK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)
CARD_BY_CODE = {card.code: card for card in DECK}


def to_codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def from_codes(codes: str) -> tuple[Card, ...]:
    """The cards that `codes` names, passing over anything that is not a card."""
    return tuple(CARD_BY_CODE[code] for code in codes.split() if code in CARD_BY_CODE)
