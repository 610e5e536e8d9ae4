"""What could have been known at each moment of a finished deal."""

from typing import TypedDict

from bot.cards.card import Card
from bot.games.identity.views import Answer, Result, matches


class AnswerReview(TypedDict):
    possible: int  # the cards that a perfect memory could not have ruled out
    shown_at: list[int]  # the flips, from 1, that had shown the card named


def analyse(result: Result) -> list[AnswerReview]:
    return [
        AnswerReview(
            possible=still_possible(result, answer.flips_seen),
            shown_at=[
                number
                for number, flip in enumerate(result.flips[: answer.flips_seen], start=1)
                if flip.card == answer.card
            ],
        )
        for answer in result.answers
    ]


def still_possible(result: Result, flips_seen: int) -> int:
    """The same for every player: their own card, and each grid card not shown yet."""
    return 1 + len(result.grid) - len({flip.cell for flip in result.flips[:flips_seen]})


def face_up_after(result: Result, flips_seen: int) -> dict[int, Card]:
    flips = result.flips[:flips_seen]
    return {
        flip.cell: flip.card
        for index, flip in enumerate(flips)
        if index == len(flips) - 1 or matches(flip.card, flips[index + 1].card)
    }


def moments(result: Result) -> list[tuple[int, Answer | None]]:
    """Each flip and answer in order: how many flips had been made, and the answer if it is one."""
    flips: list[tuple[int, Answer | None]] = [(n + 1, None) for n in range(len(result.flips))]
    return sorted([*flips, *((a.flips_seen, a) for a in result.answers)], key=lambda moment: moment[0])
