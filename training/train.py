"""Trains one network of the display reader on simulated scenes, and writes it as ONNX."""

from __future__ import annotations

import argparse
import subprocess
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from networks import LAYOUT, Finder, Reader

ROOT = Path(__file__).resolve().parent.parent
BATCH = 32
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()
Network = Finder | Reader


def batches(network: Network, command: list[str]) -> Iterator[tuple[Tensor, Tensor]]:
    """Fresh samples from the simulator: none is seen twice, so the loss is also a test."""
    sample = np.dtype([("picture", "u1", (*network.size, 3)), ("answers", "<f4", network.answers)])
    with subprocess.Popen(command, stdout=subprocess.PIPE) as simulator:
        assert simulator.stdout is not None
        while data := simulator.stdout.read(BATCH * sample.itemsize):
            batch = np.frombuffer(data, sample)
            pictures = torch.from_numpy(batch["picture"].transpose(0, 3, 1, 2).copy())
            yield pictures.float(), torch.from_numpy(batch["answers"].copy())
    raise SystemExit("the simulator stopped")


def losses(network: Network, said: Tensor, answers: Tensor) -> Tensor:
    """For each channel, the mean over the places where an answer is asked for."""
    asked, answers = ~answers.isnan(), answers.nan_to_num()
    split = len(network.decisions)
    decisions = functional.binary_cross_entropy_with_logits(
        said[:, :split], answers[:, :split], reduction="none"
    )
    measures = functional.smooth_l1_loss(
        said[:, split:], answers[:, split:], reduction="none", beta=0.3
    )
    each = torch.cat([decisions, measures], 1) * asked
    return each.sum((0, 2, 3)) / asked.sum((0, 2, 3)).clamp(min=1)


class Muon:
    """Momentum whose update is made orthogonal (Jordan and others, 2024), for the inner kernels.

    It needs far fewer samples than Adam. PyTorch's own takes only matrices, and works in
    bfloat16, which most CPUs lack.
    """

    def __init__(self, kernels: list[Tensor]) -> None:
        self.kernels = kernels
        self.momenta = [torch.zeros_like(kernel) for kernel in kernels]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, momentum in zip(self.kernels, self.momenta, strict=True):
            assert kernel.grad is not None
            momentum.lerp_(kernel.grad, 0.08)
            update = kernel.grad.lerp(momentum, 0.92).flatten(1)
            update = update / (update.norm() + 1e-7)
            for _ in range(4):
                gram = update @ update.T
                polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
                update = torch.addmm(update, polynomial, update, beta=3.4445)
            kernel.mul_(1 - 0.02 * rate).sub_(update.view(kernel.shape), alpha=rate)


def train(network: Network, command: list[str], steps: int, rate: float, checkpoint: Path) -> None:
    kernels: list[Tensor] = [weights for weights in network.parameters() if weights.dim() == 4][:-1]
    others = [weights for weights in network.parameters() if all(weights is not k for k in kernels)]
    muon, adam = Muon(kernels), torch.optim.Adam(others, betas=(0.9, 0.98), fused=True)
    weights = torch.tensor(network.decisions + network.measures)
    recent = torch.zeros_like(weights)
    for step, (pictures, answers) in zip(
        range(1, steps + 1), batches(network, command), strict=False
    ):
        share = min(step / 50, 1.0, 0.02 + 1.4 * (1 - step / steps))
        with torch.autocast("cpu", enabled=HAS_BFLOAT16):
            said = network(pictures)
        each = losses(network, said.float(), answers)
        network.zero_grad()
        torch.autograd.backward(each @ weights)
        adam.param_groups[0]["lr"] = 0.2 * rate * share
        adam.step()
        muon.step(rate * share)
        recent += each.detach() / 250
        if step % 250 == 0:
            shown = " ".join(f"{loss:.3f}" for loss in recent.tolist())
            print(f"{step} {time.process_time():.0f}s {recent @ weights:.3f}: {shown}", flush=True)
            recent.zero_()
            torch.save(network.state_dict(), checkpoint)
    torch.save(network.state_dict(), checkpoint)


def export(network: Network, path: Path) -> None:
    # The newer exporter writes operators that the program does not register.
    warnings.simplefilter("ignore")
    axes = {"picture": {2: "height", 3: "width"} if isinstance(network, Finder) else {3: "width"}}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, *network.size),),
        path,
        input_names=["picture"],
        output_names=["answers"],
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["finder", "reader"])
    parser.add_argument("--steps", type=int, required=True, help=f"batches of {BATCH}")
    parser.add_argument("--rate", type=float, default=0.02)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path, required=True, help="continued if it exists")
    parser.add_argument("--simulator", default=str(ROOT / "target/release/simulate-scenes"))
    parser.add_argument("--fonts", type=Path, nargs="+", required=True, help="folders")
    parser.add_argument("--output", type=Path, default=ROOT / "crates/certes-readout/weights")
    options = parser.parse_args()

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    network: Network = Finder() if options.network == "finder" else Reader()
    if options.checkpoint.exists():
        network.load_state_dict(torch.load(options.checkpoint))
    network.to(memory_format=LAYOUT)
    fonts = sorted(str(file) for folder in options.fonts for file in folder.rglob("*.[ot]tf"))
    command = [options.simulator, options.network, str(options.seed << 32), *fonts]
    train(network, command, options.steps, options.rate, options.checkpoint)
    export(network, options.output / f"{options.network}.onnx")


if __name__ == "__main__":
    main()
