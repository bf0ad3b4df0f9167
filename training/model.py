"""The resolve pass of src/upscale/temporal in a form that can be differentiated. Names follow the shaders.

A value per quad has the shape (batch, rows, columns). Colour channels, and then a quad's four pixels or a block's
taps, come in between: (batch, channel, y, x, rows, columns).
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

KNEE = 16.0
VISIBLE_CONTRAST = 0.004
UNIT_FALLOFF = 4.7
HISTORY_FRAMES = 64


class Frame(NamedTuple):
    color: Tensor  # (batch, 4, height, width): exposed colour, and reactivity
    guides: Tensor  # the same shape: motion in input pixels, slip, and the occluder's speed
    jitter: Tensor  # (batch, 2): with the offset of the crop, if this is one
    inverse_ratio: Tensor  # (batch, 2)


class History(NamedTuple):
    color: Tensor  # (batch, 4, height, width): working colour, and confidence
    memory: Tensor  # (batch, 4, height / 2, width / 2)
    exists: Tensor  # (batch,): 0 or 1


class Clamp(torch.autograd.Function):
    """Lets through some of any gradient that leads back inside the range, so that no neuron gets stuck outside."""

    @staticmethod
    def forward(context, value: Tensor, highest: float, leak: float) -> Tensor:
        clamped = value.clamp(0, highest)
        context.save_for_backward(value - clamped)
        context.leak = leak
        return clamped

    @staticmethod
    def backward(context, gradient: Tensor) -> tuple[Tensor, None, None]:
        (beyond,) = context.saved_tensors
        leaked = torch.where(beyond * gradient > 0, context.leak * torch.exp(-8 * beyond.abs()), 0)
        return gradient * torch.where(beyond == 0, 1, leaked), None, None


def saturate(value: Tensor) -> Tensor:
    return Clamp.apply(value, 1, 0.5)


def relu(value: Tensor) -> Tensor:
    return Clamp.apply(value, 1e4, 0.02)


def to_working(linear: Tensor) -> Tensor:
    r, g, b = (linear * torch.rsqrt(1 + linear.amax(1, keepdim=True) / KNEE)).unbind(1)
    return torch.stack([0.5 * g + 0.25 * (r + b), 0.5 * (r - b), 0.5 * g - 0.25 * (r + b)], 1)


def to_exposed(working: Tensor) -> Tensor:
    y, co, cg = working.unbind(1)
    rgb = torch.stack([y - cg + co, y + cg, y - cg - co], 1).clamp(min=0)
    excess = rgb.amax(1, keepdim=True) / (2 * KNEE)
    return rgb * (excess + torch.sqrt(1 + excess * excess))


def patches(image: Tensor, x: Tensor, y: Tensor, first: int, size: int) -> Tensor:
    """The size x size texels from `first` on, around each (x, y). They are clamped to the image."""
    steps = torch.arange(first, first + size, device=image.device)
    columns = (x.long()[:, None, None] + steps[None, :, None, None]).clamp(0, image.shape[3] - 1)
    rows = (y.long()[:, None, None] + steps[:, None, None, None]).clamp(0, image.shape[2] - 1)
    index = rows * image.shape[3] + columns
    flat = index.flatten(1)[:, None].expand(-1, image.shape[1], -1)
    return image.flatten(2).gather(2, flat).view(*image.shape[:2], *index.shape[1:])


def bilinear(image: Tensor, x: Tensor, y: Tensor) -> Tensor:
    """At positions in texels, whose centres are at halves."""
    grid = torch.stack([2 * x / image.shape[3] - 1, 2 * y / image.shape[2] - 1], -1)
    return functional.grid_sample(image, grid, padding_mode="border", align_corners=False)


def filtered(block: Tensor, across: list[Tensor], down: list[Tensor]) -> Tensor:
    """Each tap is (batch, 2, rows, columns): its weight at the quad's two pixels."""
    rows = sum(block[:, :, :, i, None] * tap[:, None, None] for i, tap in enumerate(across))
    return sum(rows[:, :, i, None] * tap[:, None, :, None] for i, tap in enumerate(down))


def per_quad(value: Tensor) -> Tensor:
    """Makes room for the pixels, and for the channels if there are none."""
    return value[:, None, None, None] if value.dim() == 3 else value[:, :, None, None]


def spline_taps(offsets: Tensor) -> list[Tensor]:
    spread = offsets * offsets + 0.25
    return [0.5 * (spread - offsets), 1 - spread, 0.5 * (spread + offsets)]


def gaussian_taps(offsets: Tensor, ratio: Tensor, falloff: Tensor) -> tuple[list[Tensor], Tensor]:
    scale = (-falloff * ratio * ratio)[:, None]
    taps = [torch.exp2(scale * (offsets - tap) ** 2) for tap in (-1, 0, 1)]
    total = sum(taps) + 1e-12
    return [tap / total for tap in taps], total


def resampling_taps(fraction: Tensor, shape: Tensor) -> dict[int, Tensor]:
    blur = fraction * (1 - fraction)
    second, third, fourth = blur * shape[:, 0], blur * (1 - 2 * fraction) * shape[:, 1], blur * (shape[:, 2] - 0.25) / 3
    near = -second - 4 * fourth
    return {-2: fourth + third / 4, -1: near - third / 2, 1: near + third / 2, 2: fourth - third / 4}


def within(position: Tensor, size: int) -> Tensor:
    return torch.stack([(position + i - size / 2).abs() <= size / 2 for i in range(2)], 1).float()


def with_luma_floor(color: Tensor, base: Tensor) -> Tensor:
    return torch.cat([torch.maximum(color[:, :1], 0.5 * base[:, :1]), color[:, 1:]], 1)


def products(layer: nn.Linear, inputs: Tensor) -> Tensor:
    """For a layer this narrow, a fused sum is much faster than a matrix product."""
    return (inputs[..., None, :] * layer.weight).sum(-1)


def to_image(quads: Tensor) -> Tensor:
    return functional.pixel_shuffle(quads.flatten(1, 3), 2)


class Evidence:
    """evidence.wgsl, and tile.wgsl before it."""

    def __init__(self, frame: Frame, history: History) -> None:
        height, width = history.color.shape[2:]
        scale_x, scale_y = frame.inverse_ratio[:, :, None, None].unbind(1)
        jitter_x, jitter_y = frame.jitter[:, :, None, None].unbind(1)
        self.ratio_x, self.ratio_y = 1 / scale_x, 1 / scale_y

        def indices(count: int) -> Tensor:
            return torch.arange(count, device=frame.color.device)

        input_x = (indices(frame.color.shape[3]) + 0.5 - jitter_x + frame.guides[:, 0]) / scale_x
        input_y = (indices(frame.color.shape[2])[:, None] + 0.5 - jitter_y + frame.guides[:, 1]) / scale_y
        working = to_working(frame.color[:, :3])
        residual = working - bilinear(history.color[:, :3], input_x, input_y)

        corner_x, corner_y = 2 * indices(width // 2), 2 * indices(height // 2)[:, None]
        centre_x, centre_y = torch.broadcast_tensors(
            (corner_x + 1) * scale_x + jitter_x, (corner_y + 1) * scale_y + jitter_y
        )
        x, y = centre_x.floor(), centre_y.floor()
        self.offsets_x = torch.stack([centre_x - 0.5 - x + side * scale_x for side in (-0.5, 0.5)], 1)
        self.offsets_y = torch.stack([centre_y - 0.5 - y + side * scale_y for side in (-0.5, 0.5)], 1)

        motion_x, motion_y, self.slip, self.occluder_speed = patches(frame.guides, x, y, 0, 1)[:, :, 0, 0].unbind(1)
        motion_x, motion_y = motion_x / scale_x, motion_y / scale_y
        self.speed = torch.hypot(motion_x, motion_y)
        self.fraction_x, self.fraction_y = motion_x - motion_x.floor(), motion_y - motion_y.floor()
        previous_x, previous_y = corner_x + 0.5 + motion_x, corner_y + 0.5 + motion_y
        on_screen = within(previous_x, width)[:, None] * within(previous_y, height)[:, :, None]
        self.on_screen = (on_screen * history.exists[:, None, None, None, None])[:, None]
        self.all_on_screen = self.on_screen.amin((1, 2, 3))

        texels = patches(history.color, corner_x + motion_x.floor(), corner_y + motion_y.floor(), -2, 7)
        rows = torch.lerp(texels[:, :, :, :-1], texels[:, :, :, 1:], per_quad(self.fraction_x))
        self.taps = torch.lerp(rows[:, :, :-1], rows[:, :, 1:], per_quad(self.fraction_y))
        self.soft_history = self.shifted_history(0, 0)
        self.confidence = self.taps[:, 3:, 2:4, 2:4] * self.on_screen
        memory = bilinear(history.memory, (previous_x + 0.5) / 2, (previous_y + 0.5) / 2)
        self.memory = memory * self.all_on_screen[:, None]

        self.samples = patches(working, x, y, -1, 3)
        self.residuals = patches(residual, x, y, -1, 3)
        self.reactivity = patches(frame.color[:, 3:], x, y, -1, 3).amax((1, 2, 3))
        self.lowest, self.highest = self.samples.amin((2, 3)), self.samples.amax((2, 3))
        self.mean_sample, self.mean_residual = self.samples.mean((2, 3)), self.residuals.mean((2, 3))
        ring = patches(residual[:, :1], x, y, -2, 5)[:, 0, ::2, ::2]
        self.ring_residual = (ring.sum((1, 2)) - ring[:, 1, 1]) / 8

        self.old_darkest = self.soft_history[:, 0].amin((1, 2))
        self.old_brightest = self.soft_history[:, 0].amax((1, 2))
        self.brightest = torch.maximum(self.highest[:, 0], self.old_brightest)
        self.span = self.brightest - torch.minimum(self.lowest[:, 0], self.old_darkest)
        chroma_range = (self.highest - self.lowest)[:, 1:].sum(1)
        self.per_contrast = 1 / (self.span + 0.5 * chroma_range + 0.03 * self.brightest.abs() + VISIBLE_CONTRAST)

    def shifted_history(self, x: int, y: int) -> Tensor:
        return self.taps[:, :3, 2 + y : 4 + y, 2 + x : 4 + x]

    def relative(self, value: Tensor) -> Tensor:
        return (value * (self.per_contrast if value.dim() == 3 else per_quad(self.per_contrast))).clamp(-1, 1)

    def in_sample_range(self, quad: Tensor) -> Tensor:
        return quad.clamp(per_quad(self.lowest), per_quad(self.highest))

    def quad_features(self) -> Tensor:
        lowest, highest, residual = self.lowest[:, 0], self.highest[:, 0], self.mean_residual[:, 0]
        old_chroma = self.soft_history[:, 1:].mean((2, 3))
        stray_chroma = (old_chroma - old_chroma.clamp(self.lowest[:, 1:], self.highest[:, 1:])).abs().sum(1)
        chroma = self.mean_residual[:, 1:].abs().sum(1) + stray_chroma
        measured = [
            self.relative(highest - lowest),
            self.relative(self.old_brightest - self.old_darkest),
            self.relative(self.old_brightest - highest),
            self.relative(lowest - self.old_darkest),
            self.relative(residual),
            self.relative(self.ring_residual),
            self.span / (self.brightest.abs() + self.span + VISIBLE_CONTRAST),
            self.per_contrast / (self.per_contrast + 20),
            self.relative(residual.abs()),
            self.relative(self.residuals[:, 0].abs().mean((1, 2))),
            self.relative(0.5 * (residual + self.ring_residual).abs()),
            self.relative(chroma),
            self.speed / (self.speed + 2),
            (16 * self.speed).clamp(max=1),
            2 * (self.fraction_x * (1 - self.fraction_x) + self.fraction_y * (1 - self.fraction_y)),
            (1 / self.ratio_x).expand_as(self.speed),
            torch.maximum((0.75 * self.occluder_speed - 0.1875).clamp(0, 1), 1 - self.all_on_screen),
            self.slip / 3,
            self.reactivity,
            1 / (1 + self.confidence.mean((1, 2, 3))),
        ]
        # Steering its own evidence gains the network little, and makes gradients explode over the frames.
        return torch.cat([torch.stack(measured, -1).detach(), self.memory.movedim(1, -1)], -1)


class Resolver(nn.Module):
    """network.wgsl and blend.wgsl."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.second, self.third = nn.Linear(24, 16), nn.Linear(16, 16), nn.Linear(16, 20)
        self.head, self.head_output = nn.Linear(8, 4, bias=False), nn.Linear(4, 4, bias=False)
        self.register_buffer("memory_rates", torch.tensor([1, 0.5, 0.25, 0.125])[:, None, None])
        # It starts as a plain accumulator.
        with torch.no_grad():
            for layer in (self.first, self.second, self.head):
                nn.init.kaiming_uniform_(layer.weight, nonlinearity="relu")
            self.first.bias[:] = 0.2 - 0.3 * self.first.weight.sum(1)
            self.third.weight *= 0.1
            self.head_output.weight *= 0.05
            start = [[0.6, 0.3, 0.4, 0.4], [0.1, 0.05, 0.4, 0.1], [0.5] * 4, [0.2] * 4, [0.98, 0.92, 0.2, 0.5]]
            self.third.bias[:] = torch.tensor(start).flatten()

    def forward(self, frame: Frame, history: History) -> tuple[History, Tensor]:
        """The next history, and the picture."""
        e = Evidence(frame, history)
        trunk = self.third(relu(self.second(relu(self.first(e.quad_features())))))
        chosen = saturate(trunk[..., :12]).movedim(-1, 1)
        falloff = 1 + 11 * chosen[:, 3]
        spatial_weight, relight, back_project, deblur = (per_quad(chosen[:, i]) for i in range(4, 8))

        soft = e.soft_history
        across, down = resampling_taps(e.fraction_x, chosen), resampling_taps(e.fraction_y, chosen)
        sharp = soft + sum(
            per_quad(across[i]) * (e.shifted_history(i, 0) - soft) + per_quad(down[i]) * (e.shifted_history(0, i) - soft)
            for i in across
        )
        sharp = with_luma_floor(sharp, soft)
        detail = 4 * soft - sum(e.shifted_history(i, 0) + e.shifted_history(0, i) for i in (-1, 1))
        mean_residual, old_mean = per_quad(e.mean_residual), per_quad(e.mean_sample - e.mean_residual)
        growth = (mean_residual[:, :1] / (old_mean[:, :1].clamp(min=0) + VISIBLE_CONTRAST)).clamp(-1, 2).detach()
        old = sharp + relight * (mean_residual + growth * (sharp - old_mean))
        stray = e.in_sample_range(old) - old

        spatial = e.in_sample_range(filtered(e.samples, spline_taps(e.offsets_x), spline_taps(e.offsets_y)))
        across, total_x = gaussian_taps(e.offsets_x, e.ratio_x, falloff)
        down, total_y = gaussian_taps(e.offsets_y, e.ratio_y, falloff)
        nearest = filtered(e.samples, across, down)
        residual = filtered(e.residuals, across, down) - relight * mean_residual
        weight = (total_x[:, None] * total_y[:, :, None])[:, None] * per_quad(falloff / UNIT_FALLOFF)

        sizes = [e.relative(value[:, :1].abs()) for value in (nearest - old, spatial - old, residual, stray, detail / 4)]
        agreement = e.relative(residual[:, :1]) * e.relative(detail[:, :1])
        features = torch.stack([weight, 1 / (1 + e.confidence), *sizes, agreement], -1).detach()
        hidden = relu(products(self.head, features) + trunk[:, None, None, None, :, :, 12:16])
        pixels = saturate(products(self.head_output, hidden) + trunk[:, None, None, None, :, :, 16:])
        keep, retain, clip, trust = pixels.unbind(-1)

        is_steady = per_quad((10 - 10 * e.reactivity).clamp(0, 1))
        keep = keep * e.on_screen * is_steady * per_quad((2 - e.occluder_speed / 1.5).clamp(0, 1))
        weight = 2 * weight * trust * is_steady
        confidence = e.confidence * keep * retain + weight
        gain = weight / (confidence + 0.02 + spatial_weight)
        prior = torch.lerp(spatial, old + clip * stray, keep)
        color = prior + gain * torch.lerp(nearest - prior, residual, keep * back_project)
        shown = with_luma_floor(color + 0.25 * deblur * keep * (1 - clip) * detail, color)

        confidence = torch.minimum(confidence, HISTORY_FRAMES * per_quad(1 / (e.ratio_x * e.ratio_y)))
        memory = torch.lerp(e.memory, chosen[:, 8:], self.memory_rates)
        memory = memory + ((memory * 255).round() / 255 - memory).detach()
        kept = History(to_image(torch.cat([color, confidence], 1)), memory, torch.ones_like(history.exists))
        return kept, to_image(to_exposed(shown))


def no_history(batch: int, height: int, width: int) -> History:
    return History(torch.zeros(batch, 4, height, width), torch.zeros(batch, 4, height // 2, width // 2), torch.zeros(batch))
