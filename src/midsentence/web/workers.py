"""The threads for work that would hold other clients up. Speakers never wait for a thread that bulk work holds."""

from collections.abc import Callable, Generator
from contextlib import nullcontext
from time import monotonic
from typing import TypeVar

from anyio import CapacityLimiter, Semaphore, to_thread

Result = TypeVar("Result")
Job = Generator[None, None, Result]  # it yields wherever it may be paused, or given up
_TURN_SECONDS = 0.05
_LONG = 5_000  # characters


class Workers:
    def __init__(self) -> None:
        self._speech, self._long_speech, self._bulk = CapacityLimiter(4), CapacityLimiter(1), CapacityLimiter(2)
        self._long_jobs = Semaphore(2)  # each holds its whole answer in memory

    async def for_speaker(self, work: Callable[[], Result], size: int) -> Result:
        """`size` is about how many characters the work reads."""
        return await to_thread.run_sync(work, limiter=self._long_speech if size > _LONG else self._speech)

    async def in_turns(self, job: Job[Result], size: int) -> Result:
        """Jobs take short turns, so a small one never waits for a large one to end, and a cancelled one stops."""
        async with self._long_jobs if size > 4 * _LONG else nullcontext():
            while (end := await to_thread.run_sync(_take_turn, job, limiter=self._bulk)) is None:
                pass
        result: Result = end.value
        return result


def _take_turn(job: Job[Result]) -> StopIteration | None:
    deadline = monotonic() + _TURN_SECONDS
    try:
        while monotonic() < deadline:
            next(job)
    except StopIteration as end:
        return end
    return None
