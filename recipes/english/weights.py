"""A network's weights as they are kept between steps: 16-bit arrays, which are half the size and hash alike."""

from typing import Any, TypeVar

import torch
from numpy.typing import NDArray
from torch import nn

Weights = dict[str, NDArray[Any]]
Network = TypeVar("Network", bound=nn.Module)


def weights_of(network: nn.Module) -> Weights:
    return {name: weight.half().numpy() for name, weight in network.state_dict().items()}


def with_weights(network: Network, weights: Weights) -> Network:
    network.load_state_dict({name: torch.tensor(weight) for name, weight in weights.items()})
    return network.eval()
