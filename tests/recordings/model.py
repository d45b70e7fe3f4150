"""A small real model in which timed waits stand in for device time, so that ranks do not compete for cores.

Each layer is two real linear maps around `timed::activation`, an operator that sleeps in proportion to its input.
"""

import time

import torch
import torch.distributed as dist
from torch import nn
from torch.distributed._functional_collectives import all_to_all_single_autograd, wait_tensor

WIDTH, HIDDEN = 16, 32


class Device:
    """The pace of this process's stand-in accelerator, and of the host that drives it."""

    element_s = 0.0
    launch_s = 0.0


def _occupy(values, passes):
    deadline = time.perf_counter() + passes * values.numel() * Device.element_s
    result = values.clone()
    time.sleep(max(0.0, deadline - time.perf_counter()))
    return result


@torch.library.custom_op("timed::activation", mutates_args=())
def activation(values: torch.Tensor) -> torch.Tensor:
    return _occupy(values, 1)


@torch.library.custom_op("timed::activation_backward", mutates_args=())
def activation_backward(gradient: torch.Tensor) -> torch.Tensor:
    return _occupy(gradient, 2)


activation.register_autograd(lambda context, gradient: activation_backward(gradient))


class Layer(nn.Module):
    def __init__(self):
        super().__init__()
        self.up, self.down = nn.Linear(WIDTH, HIDDEN, bias=False), nn.Linear(HIDDEN, WIDTH, bias=False)

    def forward(self, tokens):
        if Device.launch_s:
            time.sleep(Device.launch_s)
        return self.down(activation(self.up(tokens)))


class ExpertLayer(nn.Module):
    """A dense layer, then one expert on each rank. `shares` stands in for the router."""

    def __init__(self, shares, group):
        super().__init__()
        self.dense, self.expert = Layer(), Layer()
        self.shares, self.group = shares, group

    def forward(self, tokens):
        tokens = self.dense(tokens)
        sent = [int(share * len(tokens)) for share in self.shares]
        sent[-1] += len(tokens) - sum(sent)
        counts = torch.empty(len(sent), dtype=torch.int64)
        dist.all_to_all_single(counts, torch.tensor(sent), group=self.group)
        received = counts.tolist()
        routed = wait_tensor(all_to_all_single_autograd(tokens, received, sent, self.group))
        return wait_tensor(all_to_all_single_autograd(self.expert(routed), sent, received, self.group))
