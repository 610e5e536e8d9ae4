"""Each rule and ruling of Identity."""

from dataclasses import replace

import pytest

from bot.cards.card import from_codes
from bot.games.identity.grid import GRIDS
from bot.games.identity.views import Phase
from bot.games.protocol import Move, Refusal
from tests.unit.states import IDENTITY, dealt, identity_options, secret

TIMEOUT = Move("timeout")


def play(match, *moves):
    for move in moves:
        match = IDENTITY.apply(match, move)
    return match


def opened(seats=4, **options):
    return play(dealt(IDENTITY, identity_options(**options), seats), TIMEOUT)


def next_deal(match):
    return play(match, Move("deal", None, secret(match.step)), TIMEOUT)


def flip(match, cell):
    return play(match, Move("flip", match.deal.turn, match.terms.grid.labels[cell]))


def right(match, *seats):
    for seat in seats:
        match = play(match, Move("answer", seat, match.deal.hands[seat].code))
    return match


def wrong(match, seat):
    return play(match, Move("answer", seat, match.deal.grid[0].code))


def with_grid(match, codes):
    return replace(
        match, deal=replace(match.deal, grid=from_codes(codes) + match.deal.grid[len(codes.split()) :])
    )


def test_the_five_flip_example():
    match, face_up = with_grid(opened(), "Jc Kd Ks Ts Jh"), []
    for cell in range(5):
        match = flip(match, cell)
        face_up.append(" ".join(map(str, IDENTITY.public_view(match).face_up.values())))
    assert face_up == ["J♣", "K♦", "K♦ K♠", "K♦ K♠ 10♠", "K♦ K♠ J♥"]


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize(
    ("pack", "lowest", "shape"),
    [
        (20, 10, (4, 4)),
        (24, 9, (4, 5)),
        (28, 8, (4, 6)),
        (32, 7, (4, 7)),
        (36, 6, (4, 8)),
        (40, 5, (6, 6)),
        (52, 2, (6, 8)),
    ],
)
def test_everyone_starts_seeing_three_cards(seats, pack, lowest, shape):
    match, grid = opened(seats, pack=pack), GRIDS[pack]
    assert (len(grid.pack), min(grid.pack).rank, (grid.rows, grid.columns)) == (pack, lowest, shape)
    for seat in range(seats):
        view = IDENTITY.seat_view(match, seat)
        assert len(view.others) + len(view.public.aside) == 3
        assert set(view.nameable) == {match.deal.hands[seat], *match.deal.grid}


def test_a_wrong_answer_earns_nothing_and_keeps_its_place():
    assert right(opened(), 2, 0, 3).scores == (2, 0, 3, 1)
    assert right(wrong(opened(), 2), 0, 3).scores == (2, 0, 0, 1)
    assert right(wrong(opened(penalty=True), 2), 0, 3).scores == (3, 1, 0, 2)


def test_a_player_who_has_answered_takes_no_more_turns():
    match = right(opened(), 0, 2)
    assert [match.deal.turn, flip(match, 0).deal.turn, flip(flip(match, 0), 1).deal.turn] == [1, 3, 1]


def test_a_face_up_grid_card_is_accepted_as_an_answer():
    assert len(wrong(flip(opened(), 0), 1).deal.answers) == 1


def test_last_call_when_no_card_is_face_down():
    match = with_grid(opened(), "Ts Js Qs Ks As Ah Kh Qh Jh Th Tc Jc Qc Kc Ac Ad")
    for cell in range(16):
        assert match.deal.phase is Phase.FLIPPING
        match = flip(match, cell)
    assert match.deal.phase is Phase.LAST_CALL
    answered = play(match, Move("answer", 1, match.deal.hands[1].code))
    assert answered.step == match.step  # an answer does not restart the clock
    assert play(answered, TIMEOUT).scores == (0, 3, 0, 0)


def test_last_call_after_six_turns_for_each_grid_card():
    match = with_grid(opened(), "Ts Jh")
    for turn in range(96):
        match = flip(match, turn % 2)
    with pytest.raises(Refusal, match="last call"):
        flip(match, 5)


def test_five_deals_running_without_points_end_the_match():
    match = wrong(opened(2), 0)
    match = right(next_deal(match), 0)
    for _ in range(5):
        assert match.outcome is None
        match = wrong(next_deal(match), 0)
    assert (match.outcome.winner, match.outcome.reason) == (None, "no_points")


def test_the_highest_wins_and_a_tie_for_the_lead_plays_on():
    assert right(opened(target=1), 3, 1, 0).outcome.places == (2, 1, 3, 0)
    tied = right(next_deal(right(opened(3, target=3), 0, 1)), 1, 0)
    assert (tied.scores, tied.outcome) == ((3, 3, 0), None)
    assert right(next_deal(tied), 2, 1).outcome.winner == 1


def test_three_timeouts_running_count_across_deals():
    match = play(opened(3), TIMEOUT)  # seat 0
    match = play(flip(flip(match, 0), 1), TIMEOUT)
    match = flip(flip(next_deal(right(match, 1, 2)), 0), 1)
    assert play(match, TIMEOUT).out == (0,)
    assert flip(match, 2).timeouts == (0, 0, 0)


def test_leaving_voids_ones_own_answer_and_no_other():
    match = play(right(opened(), 0, 1), Move("leave", 0), Move("leave", 3))
    assert match.scores == (0, 2, 0, 0)
    following = next_deal(match).deal
    assert (list(following.hands), len(following.aside), following.turn) == ([1, 2], 2, 1)


def test_a_sole_remaining_player_wins_whatever_the_score():
    match = play(next_deal(right(opened(3), 0, 1)), Move("leave", 1), Move("leave", 0))
    assert (match.outcome.winner, match.outcome.reason, match.outcome.places) == (2, "forfeit", (1, 2, 0))
