"""Computers playing on with nobody waiting for them."""

from collections.abc import Mapping

from bot.games.protocol import TIMEOUT, Game, Level, Move, Plan, State


def plan_for(game: Game[State], state: State, seat: int, level: Level, seed: str) -> Plan | None:
    return game.plan(game.witnessed(state, seat), level, f"{seed}:{seat}")


def play_out_round(
    game: Game[State], state: State, levels: Mapping[int, Level], seed: str
) -> tuple[State, list[Move]]:
    """Finish the round among computers, in the order their moves would have come in real time."""
    moves: list[Move] = []
    due: dict[int, tuple[float, Plan]] = {}
    now = 0.0
    progress = game.progress(state)
    while progress.rounds_done < progress.round:
        for seat in sorted(progress.involved - due.keys()):
            if plan := plan_for(game, state, seat, levels[seat], seed):
                due[seat] = (now + plan.seconds, plan)
        if due:
            now, plan = due.pop(min(due, key=lambda seat: due[seat][0]))
            moves.append(plan.move)
        else:
            moves.append(Move(TIMEOUT))
        state = game.apply(state, moves[-1])
        step, progress = progress.step, game.progress(state)
        if progress.step != step:
            due = {seat: pending for seat, pending in due.items() if pending[1].outlives_turn}
    return state, moves
