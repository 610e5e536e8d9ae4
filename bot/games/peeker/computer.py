"""Peeker's computer players."""

from collections.abc import Sequence
from random import Random

from bot.cards.card import to_codes
from bot.cards.poker import best_hand
from bot.games.peeker.calls import BROAD_CALLS, EXACT_CALLS, RANK_CALLS, SUIT_CALLS, Call
from bot.games.peeker.playouts import play_out, undrawn
from bot.games.peeker.views import CALL, CHOOSE, DRAWS, Draw, Witnessed, piles_of
from bot.games.protocol import Level, Move, Plan

THINKING_SECONDS = 1.5
_WHIMS = {
    BROAD_CALLS: 75,
    tuple(SUIT_CALLS.values()): 15,
    tuple(RANK_CALLS.values()): 7,
    tuple(EXACT_CALLS.values()): 3,
}


def plan(witnessed: Witnessed, level: Level, seed: str) -> Plan | None:
    seat, draws = witnessed.seat, witnessed.draws
    if not witnessed.to_move:
        return None
    if len(draws) == DRAWS:
        five = best_hand(piles_of(draws, seat).hits).cards
        return Plan(Move(CHOOSE, seat, to_codes(five)), THINKING_SECONDS)
    seed = f"{seed}:{len(draws)}"
    if level is Level.EASY:
        chance = Random(seed)
        call = chance.choice(chance.choices(list(_WHIMS), list(_WHIMS.values()))[0])
    elif level is Level.MEDIUM:
        call = likeliest_first(draws, witnessed.ace_high)[0]
    else:
        playouts = play_out(draws, witnessed.ace_high, seed)
        call = max(likeliest_first(draws, witnessed.ace_high), key=lambda c: float(playouts.scores(c).sum()))
    return Plan(Move(CALL, seat, call.code), THINKING_SECONDS)


def likeliest_first(draws: Sequence[Draw], ace_high: bool) -> list[Call]:
    left = undrawn(draws)
    return sorted(BROAD_CALLS, key=lambda call: -sum(call.hits(card, ace_high) for card in left))
