"""Fits the spatial upscaler's kernel to generated pictures, and prints the constants of easu.wgsl."""

import random

import torch
import torch.nn.functional as F
from torch import Tensor

SIDE = 96
STEPS = 800
TAPS = [(x, y) for y in range(-1, 3) for x in range(-1, 3) if x in (0, 1) or y in (0, 1)]
START = {"ROUND": 0.42, "WIDENING": 0.3, "ACROSS": 0.2, "SHEAR": 0.5, "DIAGONAL": 0.1, "ZERO_CROSSING": 0.6}


def make_shapes() -> Tensor:
    """Overlapping ellipses, bars and boxes, flat or grainy, anti-aliased and sometimes out of focus."""
    side = 4 * SIDE
    y, x = torch.meshgrid(torch.linspace(0, 1, side), torch.linspace(0, 1, side), indexing="ij")
    picture = torch.full((3, side, side), 0.5)
    roughness = random.choice([0, 0.03, 0.08])
    grain = sum(F.interpolate(torch.randn(1, 1, n, n), side, mode="bicubic")[0] for n in (11, 23, 41, 71))
    for _ in range(random.choice([10, 40, 150])):
        angle = torch.rand(()) * torch.pi
        dx, dy = x - random.random(), y - random.random()
        u = (dx * angle.cos() + dy * angle.sin()) / 10 ** random.uniform(-1.5, -0.3)
        v = (dy * angle.cos() - dx * angle.sin()) / 10 ** random.uniform(-2.2, -0.5)
        inside = u * u + v * v < 1 if random.random() < 0.5 else torch.maximum(u.abs(), v.abs()) < 1
        color = random.uniform(0.15, 0.85) + 0.06 * torch.randn(3, 1, 1) + roughness * random.random() * grain
        picture = torch.where(inside, color, picture)
    focus = random.choice([1, 1, 5, 9])
    return F.avg_pool2d(F.avg_pool2d(picture.clamp(0, 1), focus, 1, focus // 2, count_include_pad=False), 4)


def make_waves() -> Tensor:
    """Smooth shading, on which a kernel that is too sharp leaves steps."""
    y, x = torch.meshgrid(torch.arange(SIDE), torch.arange(SIDE), indexing="ij")
    waves = sum(torch.sin(random.gauss(0, 0.15) * x + random.gauss(0, 0.15) * y) for _ in range(3))
    return (0.5 + 0.13 * waves).expand(3, -1, -1)


def shrink(pictures: Tensor, side: int) -> Tensor:
    """By the area that each pixel covers, or by a cubic filter."""
    if random.random() < 0.5:
        return F.interpolate(pictures, side, mode="bicubic", antialias=True).clamp(0, 1)
    edges, pixels = torch.arange(side + 1)[:, None] * SIDE / side, torch.arange(SIDE)
    overlap = (torch.minimum(edges[1:], pixels + 1) - torch.maximum(edges[:-1], pixels)).clamp(min=0) * side / SIDE
    return overlap @ pictures @ overlap.T


def with_neighbours(image: Tensor) -> Tensor:
    """The centre, left, right, up and down of each pixel."""
    p = F.pad(image, (1, 1, 1, 1), mode="replicate")
    return torch.stack([image, p[..., 1:-1, :-2], p[..., 1:-1, 2:], p[..., :-2, 1:-1], p[..., 2:, 1:-1]])


def sharpened(image: Tensor, sharpness: float) -> Tensor:
    """As rcas.wgsl, with the gain of spatial_upscaler.cpp."""
    cross = with_neighbours(image)
    low, high = cross.amin(0), cross.amax(0)
    inverse_gain = ((high - low) / torch.minimum(low, 1 - high).clamp(min=1e-9)).amax(1, True).clamp(min=1 / 3)
    gain = sharpness / (inverse_gain + 1 - sharpness) * (image.shape[-1] / SIDE) ** 1.5
    return image + gain * (image - cross[1:].mean(0))


def ellipses(image: Tensor, k: dict[str, Tensor]) -> Tensor:
    brightness = with_neighbours(image[:, :1] + 2 * image[:, 1:2] + image[:, 2:])
    steps = brightness[1:] - brightness[0]
    gx, gy = steps[1] - steps[0], steps[3] - steps[2]
    xx, xy, yy = torch.stack([gx * gx, gx * gy, gy * gy]) / (2 * (steps**2).sum(0) + 1e-7)
    both = k["ROUND"] - k["WIDENING"] * (xx + yy) + k["DIAGONAL"] * xy.abs()
    return torch.cat([both + k["ACROSS"] * xx, k["SHEAR"] * xy, both + k["ACROSS"] * yy], 1)


def upscale(image: Tensor, sharpness: float, k: dict[str, Tensor]) -> Tensor:
    side = image.shape[-1]
    position = (torch.arange(SIDE) + 0.5) * side / SIDE - 0.5
    cell, t = position.floor().long(), position % 1
    xx, xy, yy = F.interpolate(ellipses(image, k), SIDE, mode="bilinear").split(1, 1)
    image = sharpened(image, sharpness)
    taps = {(x, y): image[:, :, (cell + y).clamp(0, side - 1)][..., (cell + x).clamp(0, side - 1)] for x, y in TAPS}
    weights = {}
    for x, y in TAPS:
        dx, dy = x - t, (y - t)[:, None]
        inside = (1 - xx * dx * dx - xy * dx * dy - yy * dy * dy).clamp(min=0)
        weights[x, y] = inside * inside * (inside - k["ZERO_CROSSING"])
    nearest = torch.stack([taps[x, y] for x in (0, 1) for y in (0, 1)])
    filtered = sum(weights[tap] * taps[tap] for tap in TAPS) / sum(weights.values())
    return filtered.clamp(nearest.amin(0), nearest.amax(0))


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    pictures = torch.stack([make_shapes() for _ in range(56)] + [make_waves() for _ in range(8)])
    constants = {name: torch.tensor(value, requires_grad=True) for name, value in START.items()}
    optimizer = torch.optim.Adam(constants.values(), 0.01)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, STEPS)
    for _ in range(STEPS):
        truth = pictures[torch.randperm(len(pictures))[:5]]
        result = upscale(shrink(truth, random.choice([74, 64, 56, 48, 32])), random.choice([0, 0.5, 0.5]), constants)
        optimizer.zero_grad()
        (((result - truth) ** 2).mean((1, 2, 3)) + 2e-6).log().mean().backward()
        optimizer.step()
        schedule.step()
    for name, value in constants.items():
        print(f"const {name} = {value.item():.3f};")


if __name__ == "__main__":
    main()
