"""The training loop: a schedule, checkpoints, and batches that are differentiated side by side."""

import hashlib
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor, nn

from midsentence.errors import InputError
from midsentence.files import atomic_path
from midsentence.training.data.plan import Passage, Plan

Report = Callable[[str, float, str], None]  # the task, the share of it that is done, and a remark
_STEP_BATCHES = 2  # whatever the number of threads, so that runs are alike
_CHECKPOINT_COST = 0.02  # the share of the time that may go on writing checkpoints


@dataclass(frozen=True)
class Schedule:
    warm_up: float = 0.04  # the share of the run in which the rate climbs
    hold: float = 0.0  # the share of the run after which it starts to fall
    floor: float = 0.0  # where it ends, as a share of its peak

    def rate(self, done: float) -> float:
        falling = min((1 - done) / (1 - max(self.hold, self.warm_up)), 1.0)
        return min(done / self.warm_up, self.floor + (1 - self.floor) * falling)


@dataclass(frozen=True)
class Run:
    """One run's name, where it keeps its checkpoint, and where it reports."""

    task: str
    checkpoint: Path
    report: Report
    threads: int = 1  # that differentiate a step's batches at once


class Objective(Protocol):
    """What a network is trained to do. A batch is a named tuple of NumPy arrays, or of lists of such tuples."""

    batch_words: int

    def batches(self, passages: list[Passage], random: Random) -> list[Any]:
        """One round's batches, in order of length."""

    def losses(self, batch: Any) -> dict[str, Tensor]:
        """Summed over words. The batch's arrays are now tensors."""


def fit(
    network: nn.Module, optimiser: torch.optim.Optimizer, objective: Objective, plan: Plan, schedule: Schedule, run: Run
) -> None:
    """Train `network`, going on from the run's checkpoint if it exists."""
    peaks = [group["lr"] for group in optimiser.param_groups]
    weights = [weight for group in optimiser.param_groups for weight in group["params"]]
    facts = plan.identity(), schedule, objective.batch_words, [tuple(weight.shape) for weight in weights]
    checkpoints = _Checkpoints(run.checkpoint, hashlib.sha256(repr(facts).encode()).hexdigest(), network, optimiser)
    first = checkpoints.resume()

    def differentiate(batch: Any) -> tuple[dict[str, Tensor], tuple[Tensor | None, ...]]:
        losses = objective.losses(as_tensors(batch))
        total = torch.stack(list(losses.values())).sum() / (objective.batch_words * _STEP_BATCHES)
        return losses, torch.autograd.grad(total, weights, allow_unused=True)

    network.train()
    remark = "resumed" if first else ""
    # Probabilities near zero would otherwise fall into the processor's slow path for denormal numbers.
    with ThreadPoolExecutor(run.threads, initializer=torch.set_flush_denormal, initargs=(True,)) as pool:
        for number in range(first, plan.rounds):
            random = Random(f"{plan.seed} {number}")
            batches = objective.batches(plan.passages(number, random), random)
            torch.manual_seed(plan.seed + number)
            # Neighbours in the list have similar lengths, so the threads of a step finish together.
            steps = list(range(0, len(batches), _STEP_BATCHES))
            Random(number).shuffle(steps)
            totals: dict[str, list[Tensor]] = {}
            for count, index in enumerate(steps):
                done = (number + (count + 0.5) / len(steps)) / plan.rounds
                optimiser.zero_grad()
                for losses, gradients in pool.map(differentiate, batches[index : index + _STEP_BATCHES]):
                    for name, loss in losses.items():
                        totals.setdefault(name, []).append(loss.detach())
                    _accumulate(weights, gradients)
                nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
                for group, peak in zip(optimiser.param_groups, peaks, strict=True):
                    group["lr"] = peak * schedule.rate(done)
                optimiser.step()
                run.report(run.task, done, remark)
            words = len(batches) * objective.batch_words
            remark = " ".join(f"{name} {torch.stack(losses).sum() / words:.3f}" for name, losses in totals.items())
            checkpoints.save(number + 1)
    network.eval()
    run.report(run.task, 1.0, remark)


def as_tensors(batch: Any) -> Any:
    if isinstance(batch, np.ndarray):
        return torch.from_numpy(batch)
    if isinstance(batch, list):
        return list(map(as_tensors, batch))
    return type(batch)(*map(as_tensors, batch)) if isinstance(batch, tuple) else batch


def _accumulate(weights: list[Tensor], gradients: tuple[Tensor | None, ...]) -> None:
    for weight, gradient in zip(weights, gradients, strict=True):
        if gradient is not None:
            weight.grad = gradient.contiguous() if weight.grad is None else weight.grad + gradient


class _Checkpoints:
    def __init__(self, path: Path, identity: str, network: nn.Module, optimiser: torch.optim.Optimizer) -> None:
        self._path, self._identity, self._network, self._optimiser = path, identity, network, optimiser
        self._due = 0.0

    def resume(self) -> int:
        """How many rounds were done."""
        if not self._path.exists():
            return 0
        try:
            saved: dict[str, Any] = torch.load(self._path, "cpu", weights_only=True)
        except Exception as error:  # PyTorch names no narrower class for a damaged file
            raise InputError(f"{self._path} is damaged; delete it to start again") from error
        if saved["identity"] != self._identity:
            raise InputError(f"{self._path} is from a run with other data or settings; delete it to start again")
        self._network.load_state_dict(saved["network"])
        self._optimiser.load_state_dict(saved["optimiser"])
        return int(saved["rounds"])

    def save(self, rounds: int) -> None:
        started = time.monotonic()
        if started < self._due:
            return
        with atomic_path(self._path) as path:
            state = {"network": self._network.state_dict(), "optimiser": self._optimiser.state_dict()}
            torch.save({"identity": self._identity, "rounds": rounds, **state}, path)
        self._due = started + (time.monotonic() - started) / _CHECKPOINT_COST


def share_cores() -> int:
    """Give each of a step's two batches half of the cores, and say how many to compute at once.

    It sets PyTorch's thread count for the whole process, so only a program's entry point calls it.
    """
    for cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):  # of kernels, one for each shape of product
        os.environ.setdefault(cache, "20000")
    cores = os.cpu_count() or 1
    torch.set_num_threads(min(max(cores // 2, 1), 4))  # the products are too small for more
    return min(cores, 2)
