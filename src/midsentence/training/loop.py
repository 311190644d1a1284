"""The training loop: a schedule, a checkpoint after each round, and batches shared among threads."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor, nn

from midsentence.errors import InputError
from midsentence.files import atomic_path
from midsentence.training.data.plan import Passage

Report = Callable[[str, float, str], None]  # the task, the share of it that is done, and a remark
Losses = Callable[[], dict[str, Tensor]]  # computes one batch's summed losses


@dataclass(frozen=True)
class Schedule:
    batch_words: int
    warm_up: float = 0.04  # the share of the run in which the rate climbs
    hold: float = 0.0  # the share of the run after which it starts to fall
    floor: float = 0.0  # where it ends, as a share of its peak
    batches_per_step: int = 2

    def rate(self, done: float) -> float:
        falling = min((1 - done) / (1 - max(self.hold, self.warm_up)), 1.0)
        return min(done / self.warm_up, self.floor + (1 - self.floor) * falling)


def fit(
    task: str,
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    rounds: Sequence[Sequence[Passage]],
    batches: Callable[[Sequence[Passage], Random], list[Losses]],
    schedule: Schedule,
    checkpoint: Path,
    report: Report,
    threads: int = 1,
) -> None:
    """Train `network`, going on from `checkpoint` if it exists."""
    peaks = [group["lr"] for group in optimiser.param_groups]
    weights = [weight for group in optimiser.param_groups for weight in group["params"]]
    identity = _identity(rounds, schedule, weights)
    first = _resume(checkpoint, identity, network, optimiser)

    def differentiate(batch: Losses) -> tuple[dict[str, float], Sequence[Tensor | None]]:
        losses = batch()
        total = torch.stack(list(losses.values())).sum() / (schedule.batch_words * schedule.batches_per_step)
        gradients = torch.autograd.grad(total, weights, allow_unused=True)
        return {name: loss.item() for name, loss in losses.items()}, gradients

    network.train()
    remark = "resumed" if first else ""
    # Probabilities near zero would otherwise fall into the processor's slow path for denormal numbers.
    with ThreadPoolExecutor(threads, initializer=torch.set_flush_denormal, initargs=(True,)) as pool:
        for number in range(first, len(rounds)):
            random, totals = Random(number), Counter[str]()
            torch.manual_seed(number)
            waiting = batches(rounds[number], random)
            # Neighbours in the list have similar lengths, so the threads of a step finish together.
            steps = list(range(0, len(waiting), schedule.batches_per_step))
            random.shuffle(steps)
            for count, at in enumerate(steps):
                done = (number + (count + 0.5) / len(steps)) / len(rounds)
                optimiser.zero_grad()
                for losses, gradients in pool.map(differentiate, waiting[at : at + schedule.batches_per_step]):
                    totals.update(losses)
                    for weight, gradient in zip(weights, gradients, strict=True):
                        if gradient is not None:
                            weight.grad = gradient.contiguous() if weight.grad is None else weight.grad + gradient
                nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
                for group, peak in zip(optimiser.param_groups, peaks, strict=True):
                    group["lr"] = peak * schedule.rate(done)
                optimiser.step()
                report(task, done, remark)
            words = len(waiting) * schedule.batch_words
            remark = " ".join(f"{name} {loss / words:.3f}" for name, loss in totals.items())
            with atomic_path(checkpoint) as path:
                state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
                torch.save({"identity": identity, "rounds": number + 1, **state}, path)
    network.eval()
    report(task, 1.0, remark)


def _identity(rounds: Sequence[Sequence[Passage]], schedule: Schedule, weights: list[Tensor]) -> str:
    """Tells one run from another, so that none resumes from a stranger's checkpoint."""
    sample = [passages[:200] for passages in rounds[:5]]
    facts = (sample, [len(passages) for passages in rounds], schedule, [tuple(weight.shape) for weight in weights])
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def _resume(checkpoint: Path, identity: str, network: nn.Module, optimiser: torch.optim.Optimizer) -> int:
    if not checkpoint.exists():
        return 0
    try:
        saved: dict[str, Any] = torch.load(checkpoint, weights_only=True)
    except Exception as error:  # PyTorch names no narrower class for a damaged file
        raise InputError(f"{checkpoint} is damaged; delete it to start again") from error
    if saved["identity"] != identity:
        raise InputError(f"{checkpoint} is from a run with other data or settings; delete it to start again")
    network.load_state_dict(saved["network"])
    optimiser.load_state_dict(saved["optimiser"])
    return int(saved["rounds"])


def share_cores() -> int:
    """Give each of a step's two batches half of the cores, and say how many to compute at once.

    It sets PyTorch's thread count for the whole process, so only a program's entry point calls it.
    """
    for cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):  # of kernels, one for each shape of product
        os.environ.setdefault(cache, "20000")
    cores = os.cpu_count() or 1
    torch.set_num_threads(min(max(cores // 2, 1), 4))  # the products are too small for more
    return min(cores, 2)
