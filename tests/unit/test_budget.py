import asyncio

from bot.ui.delivery.budget import Budget, Priority, Unwanted


class SteppedClock:
    def __init__(self):
        self.time, self.callbacks = 1.0, []

    def now(self):
        return self.time

    def after(self, seconds, callback):
        self.callbacks.append(callback)

    async def pass_a_second(self):
        self.time += 1
        due, self.callbacks = self.callbacks, []
        for callback in due:
            callback()
        await asyncio.sleep(0)


async def spent_budget():
    """One request a second, and none left in this one."""
    clock = SteppedClock()
    budget = Budget(clock, 1)
    await budget.spend(Priority.BOARD)
    return budget, clock


async def queued(budget, *arguments):
    task = asyncio.create_task(budget.spend(*arguments))
    await asyncio.sleep(0)
    return task


async def test_requests_go_by_priority_and_then_by_arrival():
    budget, clock = await spent_budget()
    reaction, first, second = [
        await queued(budget, priority) for priority in (Priority.REACTION, Priority.BOARD, Priority.BOARD)
    ]
    order = [first, second, reaction]
    for served in (1, 2, 3):
        await clock.pass_a_second()
        assert [task for task in order if task.done()] == order[:served]


async def test_a_request_that_is_unwanted_or_cancelled_costs_nothing():
    budget, clock = await spent_budget()
    wishes = [True]
    unwanted = await queued(budget, Priority.BOARD, lambda: bool(wishes))
    never_wanted = await queued(budget, Priority.BOARD, lambda: False)
    cancelled = await queued(budget, Priority.BOARD)
    last = await queued(budget, Priority.REACTION)
    cancelled.cancel()
    wishes.clear()
    await clock.pass_a_second()
    assert [type(task.exception()) for task in (unwanted, never_wanted)] == [Unwanted, Unwanted]
    assert last.result() is None


async def test_unwanted_requests_do_not_pile_up_behind_a_queue_that_never_empties():
    budget, clock = await spent_budget()
    still_wanted, reactions = await queued(budget, Priority.REACTION), []
    for table in range(200):
        reactions.append(
            await queued(budget, Priority.REACTION, lambda table=table: len(reactions) <= table + 1)
        )
        await queued(budget, Priority.BOARD)
        await clock.pass_a_second()
    assert sum(task.done() and isinstance(task.exception(), Unwanted) for task in reactions) > 190
    assert not still_wanted.done()
    await clock.pass_a_second()
    assert still_wanted.done()
