"""The two networks of the display reader. Each takes RGB from 0 to 255 and normalises it itself."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional


def layer(
    inputs: int,
    outputs: int,
    kernel: tuple[int, int] = (3, 3),
    stride: tuple[int, int] = (1, 1),
    dilation: int = 1,
) -> nn.Sequential:
    padding = ((kernel[0] - 1) // 2 * dilation, (kernel[1] - 1) // 2 * dilation)
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int, kernel: tuple[int, int], dilation: int) -> None:
        super().__init__()
        self.layer = layer(channels, channels, kernel, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.layer(features)
        return features + change


def squash(values: Tensor) -> Tensor:
    """Keeps a bright bezel from drowning the faint digits beside it."""
    return values / (3 + values.abs())


def smooth(values: Tensor, rows: int, columns: int) -> Tensor:
    padding = (rows // 2, columns // 2)
    return functional.avg_pool2d(values, (rows, columns), 1, padding, count_include_pad=False)


class Finder(nn.Module):
    """Says for every eighth pixel whether a row of digits 14 to 28 pixels high passes there."""

    size = (80, 112)
    answers = (4, 10, 14)
    # The answers that are yes or no come first, each with its weight in the loss.
    decisions = (6.0,)
    measures = (0.4, 0.4, 0.3)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            layer(3, 16, (4, 4), (2, 2)),
            layer(16, 24, stride=(2, 2)),
            layer(24, 48, stride=(2, 2)),
            *[Residual(48, (3, 3), dilation) for dilation in (1, 2, 1, 1)],
            nn.Conv2d(48, self.answers[0], 1),
        )

    def normalised(self, picture: Tensor) -> Tensor:
        # Pooling and enlarging are written as convolutions, which the runtime does far faster.
        square = torch.ones(1, 1, 4, 4)
        squares = square * torch.eye(3)[:, :, None, None]
        light = (picture + 4).sqrt()
        mean = smooth(functional.conv2d(light, squares / 16, stride=4), 3, 3)
        detail = light - functional.conv_transpose2d(mean, squares, stride=4)
        contrast = functional.conv2d(detail.abs(), torch.ones(1, 3, 4, 4) / 48, stride=4)
        gain = 1 / (smooth(contrast, 3, 3) + 0.08)
        return squash(detail * functional.conv_transpose2d(gain, square, stride=4))

    def forward(self, picture: Tensor) -> Tensor:
        answers: Tensor = self.body(self.normalised(picture).contiguous(memory_format=LAYOUT))
        return answers


class Reader(nn.Module):
    """Says for every fourth column of a strip along a row which segments and marks are lit."""

    size = (40, 160)
    answers = (18, 1, 40)
    decisions = (3.0, *[0.8] * 7, 1.5, 0.7, 0.7, 0.5, 0.5)
    measures = (0.25, 0.25, 0.25, 0.1, 0.1)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            layer(4, 16, (4, 4), (2, 2)),
            layer(16, 40, stride=(2, 2)),
            Residual(40, (3, 3), 1),
            layer(40, 64, stride=(2, 1)),
            nn.Conv2d(64, 128, (5, 1), bias=False),
            nn.BatchNorm2d(128),
            nn.ReLU(inplace=True),
            *[Residual(128, (1, 3), dilation) for dilation in (1, 2, 4, 7, 1)],
            nn.Conv2d(128, self.answers[0], 1),
        )

    def normalised(self, picture: Tensor) -> Tensor:
        """Colour on one scale for the whole strip, to tell ghosts by; and grey on a local scale."""
        light = (picture + 4).sqrt()
        detail = light - smooth(light[:, :, 8:32].mean(2, keepdim=True), 1, 25)
        band = light[:, :, 8:32]
        edges = (band[..., 2:] - band[..., :-2]).abs().mean((1, 2), keepdim=True)
        edges = functional.pad(edges, (1, 1))
        whole = edges.mean(3, keepdim=True)
        local = smooth(edges, 1, 25) + 0.15 * whole
        grey = detail.mean(1, keepdim=True) / (local + 0.02)
        return squash(torch.cat([detail / (whole + 0.02), grey], 1))

    def forward(self, picture: Tensor) -> Tensor:
        answers: Tensor = self.body(self.normalised(picture).contiguous(memory_format=LAYOUT))
        return answers


# Much the faster for training on a CPU. An exported network has no layout.
LAYOUT = torch.channels_last
