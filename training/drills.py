"""Procedural 2D sequences of what renders seldom show: things that vanish, flat colours, fences, unmarked motion."""

import math
import random
from typing import Callable

import torch
from sequences import CLIP_SIZE, Sequence, make_guides
from torch import Tensor
from torch.nn import functional

FRAMES = 72
Field = Callable[[Tensor, Tensor], Tensor]  # from a position to a value between 0 and 1


def log_uniform(lowest: float, highest: float) -> float:
    return lowest * (highest / lowest) ** random.random()


def random_color() -> Tensor:
    hue = random.choice([torch.ones(3), torch.rand(3), torch.rand(3) ** 4 + 0.01])
    brightness = random.choices([0, log_uniform(0.02, 1.5), log_uniform(1.5, 40)], [1, 12, 1])[0]
    return (hue / hue.max() * brightness)[:, None, None]


def random_pattern() -> Field:
    period = log_uniform(2, 24)
    noise = torch.rand(1, 1, 128, 128)

    def smooth_noise(x: Tensor, y: Tensor) -> Tensor:
        grid = torch.stack([x, y], -1).flatten(0, 2)[None] / (32 * period)
        return functional.grid_sample(noise, grid, padding_mode="reflection", align_corners=False).view_as(x)

    return random.choice(
        [
            lambda x, y: torch.zeros_like(x),
            lambda x, y: torch.zeros_like(x),
            lambda x, y: ((x / period).floor() + (y / period).floor()) % 2,
            lambda x, y: 0.5 + 0.5 * torch.sin(x / period),
            smooth_noise,
            lambda x, y: 0.6 * smooth_noise(x / 4, y / 4) + 0.4 * smooth_noise(x, y),
        ]
    )


def box() -> Field:
    size = random.uniform(6, 45)
    return lambda x, y: torch.maximum(x.abs(), y.abs()) < size


def disc() -> Field:
    radius = log_uniform(2, 45)
    return lambda x, y: torch.hypot(x, y) < radius


def line() -> Field:
    width = log_uniform(0.5, 2.5)
    return lambda x, y: x.abs() < width / 2


def fence() -> Field:
    width, gap, height = log_uniform(0.5, 3), log_uniform(3, 16), random.uniform(20, 200)
    return lambda x, y: (x % (width + gap) < width) & (y.abs() < height)


def dots() -> Field:
    width, gap = log_uniform(1.3, 4), log_uniform(6, 40)
    return lambda x, y: (x % gap < width) & (y % (1.5 * gap) < width)


class Layer:
    def __init__(self, shape: Field | None, drift: Tensor, moves: float = 0.5, changes: float = 0.3) -> None:
        """With no shape it is the background. `moves` and `changes` are chances."""
        self.shape, self.pattern, self.colors = shape, random_pattern(), (random_color(), random_color())
        self.angle = random.choice([0, math.pi / 2, random.uniform(0, math.pi), random.uniform(0, math.pi)])
        self.velocity = drift
        if shape and random.random() < moves:
            self.velocity = drift + torch.randn(2) * log_uniform(0.1, 8)
        # Whatever its speed, it crosses the picture, and turns back before it is far away.
        self.rate = (self.velocity.norm() / 70 if shape and self.velocity is not drift else 0) + 1e-4
        self.centre = torch.rand(2) * CLIP_SIZE
        self.reported_velocity = None
        self.change = random.randrange(12, FRAMES) if random.random() < changes else FRAMES
        self.appears = random.random() < 0.3 and self.change < FRAMES
        self.opacity, self.reactive, self.is_glow = 1.0, 0.0, False
        if shape and random.random() < 0.4 * moves:  # a transparent, a shadow or a glow: not in depth or motion
            self.reported_velocity = drift
            self.opacity, self.is_glow = random.uniform(0.2, 1), random.random() < 0.5
            self.reactive = random.choice([0, 0.9, 0.9, random.random()])
        self.is_decal = shape is not None and self.velocity is drift and random.random() < 0.5

    def position(self, time: Tensor) -> Tensor:
        travel = torch.sin(self.rate * (time - FRAMES / 2)) / self.rate
        return self.centre[:, None, None] + self.velocity[:, None, None] * travel

    def draw(self, points: Tensor, time: Tensor) -> tuple[Tensor, Tensor]:
        """Colour and opacity."""
        dx, dy = (points - self.position(time)).split(1, 1)
        cosine, sine = math.cos(self.angle), math.sin(self.angle)
        x, y = dx * cosine + dy * sine, dy * cosine - dx * sine
        color = torch.lerp(*self.colors, self.pattern(x, y))
        is_before = time < self.change
        if not self.shape:
            relit = color.roll(1, 1) * self.colors[0].mean().clamp(0.3, 2)
            return torch.where(is_before, color, relit), torch.ones_like(x)
        if self.is_glow:
            color, cover = self.colors[0], torch.exp(-(x * x + y * y) / (2 * (2 + 20 * self.opacity**2) ** 2))
        else:
            cover = self.shape(x, y).float()
        return color, cover * self.opacity * (is_before != self.appears)


def render(layers: list[Layer], points: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Colour, reactivity, nearness and motion at `points`, which are (frames, 2, height, width) in output pixels."""
    time = torch.arange(FRAMES)[:, None, None, None].float()
    color = reactive = nearness = torch.zeros_like(points[:, :1])
    motion = torch.zeros_like(points)
    for index, layer in enumerate(layers):
        paint, opacity = layer.draw(points, time)
        color = color + opacity * (paint - color)
        reactive = reactive + opacity * (layer.reactive - reactive)
        if layer.reported_velocity is None and not layer.is_decal:
            nearness = torch.where(opacity > 0, (index + 1) / 8, nearness)
            motion = torch.where(opacity > 0, layer.position(time - 1) - layer.position(time), motion)
    return color, reactive, nearness, motion


def radical_inverse(index: int, base: int) -> float:
    return (index % base + radical_inverse(index // base, base)) / base if index else 0


def pixel_corners(size: int) -> Tensor:
    steps = torch.arange(size).float()
    return torch.stack(torch.meshgrid(steps, steps, indexing="xy")).expand(FRAMES, -1, -1, -1)


def random_layers() -> list[Layer]:
    drift = torch.randn(2) * random.choice([0, log_uniform(0.02, 4)])
    background = Layer(None, drift, changes=0.15)
    kind = random.random()
    if kind < 0.25:  # thin things that must stay steady, and yet go at once when they vanish
        background.colors = 2 * (random_color() * random.choice([0, 1]),)
        return [background, *(Layer(line(), drift, 0.1, 0.8) for _ in range(random.randint(1, 3)))]
    if kind < 0.4:
        return [background, Layer(box(), drift, 1, 0), Layer(fence(), drift, 0, 0)]
    shapes = random.choices([box, disc, line, fence, dots], k=random.randint(1, 4))
    return [background, *(Layer(shape(), drift) for shape in shapes)]


def make_drill() -> Sequence:
    layers = random_layers()
    size = round(CLIP_SIZE / random.choice([1, 1.5, 1.7, 2, 2, 3, random.uniform(1, 3)]))
    ratio = CLIP_SIZE / size
    phases, start = round(8 * ratio * ratio), random.randrange(72)
    halton = [[radical_inverse((start + i) % phases + 1, base) for base in (2, 3)] for i in range(FRAMES)]
    jitter = torch.tensor(halton) - 0.5

    color, reactive, nearness, motion = render(layers, (pixel_corners(size) + 0.5 - jitter[:, :, None, None]) * ratio)
    lattice = torch.tensor([[(i + 0.5) / 21, (i * 13 % 21 + 0.5) / 21] for i in range(21)])
    reference = sum(render(layers, pixel_corners(CLIP_SIZE) + point[:, None, None])[0] for point in lattice) / 21
    return Sequence(
        torch.cat([color, reactive], 1).half(),
        make_guides(nearness, motion / ratio).half(),
        jitter,
        torch.full((FRAMES, 2), 1 / ratio),
        reference.half(),
    )
