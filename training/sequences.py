"""Recorded sequences as tensors, and random clips from them."""

import json
import math
import random
from pathlib import Path
from typing import NamedTuple

import numpy
import torch
from OpenImageIO import ImageBuf
from torch import Tensor
from torch.nn import functional

CLIP_SIZE = 128
APRON = 3


class Sequence(NamedTuple):
    """The first four are a model.Frame with time for its batch."""

    color: Tensor
    guides: Tensor
    jitter: Tensor
    inverse_ratio: Tensor
    reference: Tensor


def make_guides(nearness: Tensor, motion: Tensor) -> Tensor:
    """What src/frame/guides gives. `nearness` is (frames, 1, height, width), and `motion` in input pixels."""
    frames, _, height, width = nearness.shape
    padded = functional.pad(nearness, (1, 1, 1, 1), mode="replicate")
    padded_motion = functional.pad(motion, (1, 1, 1, 1), mode="replicate").flatten(2)
    near, near_index = functional.max_pool2d(padded, 3, 1, return_indices=True)
    minus_far = functional.max_pool2d(-padded, 3, 1)

    def motion_at(index: Tensor) -> Tensor:
        return padded_motion.gather(2, index.flatten(2).expand(-1, 2, -1)).view_as(motion)

    is_beside_edge = near - nearness > 2 * (nearness + minus_far) + 1e-5 * near
    dilated = torch.where(is_beside_edge, motion_at(near_index), motion)
    # As wide as `padded`, so that an index into it is one row and one column short of an index into that.
    covered = functional.pad(torch.where(is_beside_edge, nearness, -1), (0, 2, 0, 2), value=-1)
    nearest_covered, covered_index = functional.max_pool2d(covered, 2, ceil_mode=True, return_indices=True)
    _, far_index = functional.max_pool2d(-padded, 4, 2, ceil_mode=True, return_indices=True)
    blocks = (..., slice(far_index.shape[2]), slice(far_index.shape[3]))
    backdrop = torch.where(nearest_covered[blocks] >= 0, covered_index[blocks] + width + 3, far_index)
    backdrop = backdrop.repeat_interleave(2, 2).repeat_interleave(2, 3)[:, :, :height, :width]
    difference = (dilated - motion_at(backdrop)).abs().amax(1)
    slip = sum((difference > level).float() for level in (0.03, 0.15, 0.75))

    steps = (4 * dilated).round().long()
    columns, rows = (width + 1) // 2, (height + 1) // 2
    cell_x = (torch.arange(width) // 2 + ((steps[:, 0] + 4) >> 3)).clamp(0, columns - 1)
    cell_y = (torch.arange(height)[:, None] // 2 + ((steps[:, 1] + 4) >> 3)).clamp(0, rows - 1)
    cells = (cell_y * columns + cell_x).flatten(1)
    rank = torch.where(is_beside_edge, near, nearness)[:, 0].view(torch.int32).long() >> 12
    claims = (rank << 16 | (steps[:, 0] & 255) << 8 | steps[:, 1] & 255).flatten(1)
    grid = torch.zeros(frames, rows * columns, dtype=torch.long).scatter_reduce(1, cells, claims, "amax")
    winner = grid.gather(1, cells).view(frames, height, width)
    wrapped = (torch.stack([winner >> 8, winner], 1) - steps + 128) % 256 - 128
    return torch.cat([dilated, torch.stack([slip, wrapped.abs().amax(1) / 4], 1)], 1)


def read_arrays(folder: Path) -> dict[str, numpy.ndarray]:
    """A sequence's images and jitter, without its gain. Every frame needs a reference."""
    frames = json.loads((folder / "sequence.json").read_text())["frames"]

    def read(kind: str, names: str, has_gain: bool = False) -> numpy.ndarray:
        def planes(frame: dict) -> numpy.ndarray:
            image = ImageBuf(str(folder / frame[kind]))
            channels = dict(zip(image.spec().channelnames, numpy.moveaxis(image.get_pixels(), -1, 0)))
            return numpy.stack([channels[name] for name in names]) / (frame["gain"] if has_gain else 1)

        return numpy.stack([planes(frame) for frame in frames], dtype=numpy.float32)

    depth = read("depth", "Z")
    return {
        "color": read("color", "RGB", True),
        "reference": read("reference", "RGB", True),
        "depth": depth,
        "motion": read("motion", "RG"),
        "reactive": read("reactive", "R") if "reactive" in frames[0] else numpy.zeros_like(depth),
        "jitter": numpy.array([frame["jitter"] for frame in frames], numpy.float32),
    }


def load(folder: Path) -> Sequence:
    """Exposed so that the log-average is middle grey. Depth must be reversed."""
    arrays = {name: torch.as_tensor(array) for name, array in read_arrays(folder).items()}
    color, reference = arrays["color"], arrays["reference"]
    luma = color.mean(1)
    exposure = 0.18 / luma[luma > 0].log().mean().exp()
    size = torch.tensor([color.shape[3], color.shape[2]])
    return Sequence(
        torch.cat([(color * exposure).clamp(max=1000), arrays["reactive"]], 1).half(),
        make_guides(arrays["depth"], arrays["motion"] * size[:, None, None]).half(),
        arrays["jitter"],
        (size / torch.tensor([reference.shape[3], reference.shape[2]])).expand(len(color), 2),
        (reference * exposure).clamp(max=1000).half(),
    )


def cropped(sequence: Sequence, inverse_ratio: list[float]) -> Sequence:
    corner = [random.randint(0, size - CLIP_SIZE) for size in reversed(sequence.reference.shape[2:])]
    first = [math.floor(start * scale) - APRON for start, scale in zip(corner, inverse_ratio)]
    steps = torch.arange(CLIP_SIZE + 2 * APRON)
    columns = (steps + first[0]).clamp(0, sequence.color.shape[3] - 1)
    rows = (steps + first[1]).clamp(0, sequence.color.shape[2] - 1)[:, None]
    offset = [start * scale - pixel for start, scale, pixel in zip(corner, inverse_ratio, first)]
    return Sequence(
        sequence.color[:, :, rows, columns],
        sequence.guides[:, :, rows, columns],
        torch.stack([sequence.jitter[:, 0] + offset[0], sequence.jitter[:, 1] + offset[1]], 1),
        sequence.inverse_ratio,
        sequence.reference[:, :, corner[1] : corner[1] + CLIP_SIZE, corner[0] : corner[0] + CLIP_SIZE].clone(),
    )


def mirror(clip: Sequence, axis: int) -> None:
    for image in (clip.color, clip.guides, clip.reference):
        image[:] = image.flip(3 - axis)
    clip.guides[:, axis] *= -1
    clip.jitter[:, axis] = clip.color.shape[3] - CLIP_SIZE * clip.inverse_ratio[:, axis] - clip.jitter[:, axis]


def transposed(clip: Sequence) -> Sequence:
    guides = torch.cat([clip.guides[:, :2].flip(1), clip.guides[:, 2:]], 1)
    return Sequence(clip.color.mT, guides.mT, clip.jitter.flip(1), clip.inverse_ratio.flip(1), clip.reference.mT)


def recolor(clip: Sequence) -> None:
    frames = len(clip.color)
    brightness = torch.full((frames, 1, 1, 1), 2 ** random.triangular(-2.5, 1.5, 0.2))
    if random.random() < 0.04:
        brightness[random.randrange(frames) :] *= 2 ** random.uniform(-2, 2)
    if random.random() < 0.04:
        brightness *= torch.linspace(0, random.uniform(-2, 2), frames).exp2()[:, None, None, None]
    turn = random.choice([0, 0, 1, 2])
    for image in (clip.color, clip.reference):
        image[:, :3] = image[:, :3].roll(turn, 1) * brightness
    if random.random() < 0.05:  # as from a stochastic effect
        clip.color[:, :3] *= 1 + random.uniform(0, 0.5) * (2 * torch.rand_like(clip.color[:, :1]) - 1)


def random_clip(sequence: Sequence, inverse_ratio: list[float]) -> Sequence:
    """`inverse_ratio` is the sequence's own, as plain numbers: reading a tensor would wait for the GPU."""
    clip = cropped(sequence, inverse_ratio)
    for axis in range(2):
        if random.random() < 0.5:
            mirror(clip, axis)
    recolor(clip)
    return transposed(clip) if random.random() < 0.5 else clip
