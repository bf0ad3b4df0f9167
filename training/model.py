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
GAUSSIAN_AREA = 4.532
HISTORY_FRAMES = 64
LEAST_DOUBT, MOST_DOUBT = -4.0, 8.0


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
    """Luma comes first here."""
    r, g, b = linear.unbind(1)
    color = torch.stack([0.5 * g + 0.25 * (r + b), 0.5 * (r - b), 0.5 * g - 0.25 * (r + b)], 1)
    return color * torch.rsqrt(1 + color[:, :1] / KNEE)


def from_working(working: Tensor) -> Tensor:
    y, co, cg = working.unbind(1)
    excess = y[:, None] / (2 * KNEE)
    return torch.stack([y - cg + co, y + cg, y - cg - co], 1).clamp(min=0) * (excess + torch.sqrt(1 + excess * excess))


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


def parabolic_taps(offsets: Tensor, variance: Tensor) -> list[Tensor]:
    spread = offsets * offsets + variance[:, None]
    return [0.5 * (spread - offsets), 1 - spread, 0.5 * (spread + offsets)]


def gaussian_taps(offsets: Tensor, narrowness: Tensor) -> tuple[list[Tensor], Tensor]:
    taps = [torch.exp2(-(((offsets - tap) * narrowness[:, None]) ** 2)) for tap in (-1, 0, 1)]
    total = sum(taps) + 1e-12
    return [tap / total for tap in taps], total


def resampling_taps(fraction: Tensor, shape: Tensor) -> dict[int, Tensor]:
    blur = fraction * (1 - fraction)
    second, third, fourth = blur * shape[0], blur * (1 - 2 * fraction) * shape[1], blur * shape[2]
    near = -second - 4 * fourth
    return {-2: fourth + third, -1: near - 2 * third, 1: near + 2 * third, 2: fourth - third}


def within(position: Tensor, size: int) -> Tensor:
    return torch.stack([(position + i - size / 2).abs() <= size / 2 for i in range(2)], 1).float()


def coordinates(image: Tensor) -> tuple[Tensor, Tensor]:
    return torch.arange(image.shape[3], device=image.device), torch.arange(image.shape[2], device=image.device)[:, None]


def products(layer: nn.Linear, inputs: Tensor) -> Tensor:
    """For a layer this narrow, a fused sum is much faster than a matrix product."""
    return (inputs[..., None, :] * layer.weight).sum(-1)


def to_image(quads: Tensor) -> Tensor:
    return functional.pixel_shuffle(quads.flatten(1, 3), 2)


class Evidence:
    """evidence.wgsl, and tile.wgsl and history.wgsl before it."""

    def __init__(self, frame: Frame, history: History, history_shape: Tensor) -> None:
        self.scale_x, self.scale_y = frame.inverse_ratio[:, :, None, None].unbind(1)
        jitter_x, jitter_y = frame.jitter[:, :, None, None].unbind(1)
        corner_x, corner_y = (2 * indices for indices in coordinates(history.memory))
        centre_x, centre_y = torch.broadcast_tensors(
            (corner_x + 1) * self.scale_x + jitter_x, (corner_y + 1) * self.scale_y + jitter_y
        )
        x, y = centre_x.floor(), centre_y.floor()
        self.offsets_x = torch.stack([centre_x - 0.5 - x + side * self.scale_x for side in (-0.5, 0.5)], 1)
        self.offsets_y = torch.stack([centre_y - 0.5 - y + side * self.scale_y for side in (-0.5, 0.5)], 1)

        guides = patches(frame.guides, x, y, 0, 1)[:, :, 0, 0] * history.exists[:, None, None, None]
        self.slip, self.occluder_speed = guides[:, 2] / 3, guides[:, 3]
        self.load_past(history, history_shape, guides[:, 0] / self.scale_x, guides[:, 1] / self.scale_y)

        input_x, input_y = coordinates(frame.color)
        previous_x = (input_x + 0.5 - jitter_x + frame.guides[:, 0]) / self.scale_x
        previous_y = (input_y + 0.5 - jitter_y + frame.guides[:, 1]) / self.scale_y
        working = to_working(frame.color[:, :3])
        residual = working - bilinear(history.color[:, :3], previous_x, previous_y)
        self.samples = patches(working, x, y, -1, 3)
        self.residuals = patches(residual, x, y, -1, 3)
        self.reactivity = patches(frame.color[:, 3:], x, y, -1, 3)
        self.lowest, self.highest = self.samples.amin((2, 3)), self.samples.amax((2, 3))
        self.mean_residual = self.residuals.mean((2, 3))
        self.far_residual = patches(residual[:, :1], x, y, -2, 5)[:, 0, ::4, ::4].mean((1, 2))

        self.old_darkest, self.old_brightest = self.color[:, 0].amin((1, 2)), self.color[:, 0].amax((1, 2))
        brightest = torch.maximum(self.highest[:, 0], self.old_brightest)
        span = brightest - torch.minimum(self.lowest[:, 0], self.old_darkest)
        chroma_range = (self.highest - self.lowest)[:, 1:].sum(1)
        self.per_contrast = 1 / (span + 0.5 * chroma_range + 0.03 * brightest.abs() + VISIBLE_CONTRAST)
        self.edge = span / (brightest.abs() + span + VISIBLE_CONTRAST)
        undershoot = torch.minimum(self.lowest[:, 0], self.darkest) * (0.5 + 0.25 * brightest).clamp(max=0.95)
        brightest_beside = brightest - 4 * self.detail[:, 0].amin((1, 2))
        self.luma_floor = torch.maximum(undershoot, torch.minimum(0.95 * self.lowest[:, 0], 0.05 * brightest_beside))
        with torch.no_grad():
            self.judge(brightest.abs())

    def judge(self, brightest: Tensor) -> None:
        """ghosts.wgsl."""
        old_chroma = self.color[:, 1:].mean((2, 3))
        highest = torch.cat([self.highest[:, :1], self.highest[:, 1:].clamp(min=0)], 1)
        lowest = torch.cat([self.lowest[:, :1], self.lowest[:, 1:].clamp(max=0)], 1)
        above = torch.cat([self.old_brightest[:, None], old_chroma], 1) - highest
        distance = torch.maximum(above, lowest - torch.cat([self.old_darkest[:, None], old_chroma], 1))
        stray = distance - 0.25 * (self.highest - self.lowest)
        excess = stray / (brightest[:, None] + 0.1 * VISIBLE_CONTRAST)
        color_excess = excess[:, 1:].amax(1) - 0.006
        strayed = torch.maximum(1.25 * (excess[:, 0] - 0.004), 4 * color_excess)
        least = torch.minimum(0.1 + 0.8 * self.speed, torch.where(strayed < 0.1, 4.0, 1.0))
        added = torch.maximum(torch.minimum(strayed, 1 + 3 * self.slip), least)
        before = LEAST_DOUBT + (MOST_DOUBT - LEAST_DOUBT) * self.memory[:, 0]
        settled = torch.where(self.slip > 0.5, LEAST_DOUBT, (before + 1).clamp(max=0))
        doubt = torch.where(strayed > 0, before.clamp(min=0) + added, settled)
        self.encoded_doubt = ((doubt - LEAST_DOUBT) / (MOST_DOUBT - LEAST_DOUBT)).clamp(0, 1)
        self.is_ghost = ((doubt - (1.5 / self.scale_x).clamp(max=MOST_DOUBT - 1)) / 0.75).clamp(0, 1)
        is_widespread = self.mean_residual[:, 1:].abs().sum(1) > 0.7 * distance[:, 1:].amax(1) + 0.1 * brightest
        self.has_ghost_color = (20 * color_excess).clamp(0, 1) * ((self.slip > 0.5) | (before < -0.5) | is_widespread)

    def load_past(self, history: History, shape: Tensor, motion_x: Tensor, motion_y: Tensor) -> None:
        height, width = history.color.shape[2:]
        corner_x, corner_y = (2 * indices for indices in coordinates(history.memory))
        previous_x, previous_y = corner_x + 0.5 + motion_x, corner_y + 0.5 + motion_y
        on_screen = within(previous_x, width)[:, None] * within(previous_y, height)[:, :, None]
        self.on_screen = (on_screen * history.exists[:, None, None, None, None])[:, None]
        self.memory = bilinear(history.memory, (previous_x + 0.5) / 2, (previous_y + 0.5) / 2)
        self.speed = torch.hypot(motion_x, motion_y)
        fraction_x, fraction_y = motion_x - motion_x.floor(), motion_y - motion_y.floor()
        self.blur = fraction_x * (1 - fraction_x) + fraction_y * (1 - fraction_y)

        texels = patches(history.color, corner_x + motion_x.floor(), corner_y + motion_y.floor(), -2, 7)
        rows = torch.lerp(texels[:, :, :, :-1], texels[:, :, :, 1:], per_quad(fraction_x))
        taps = torch.lerp(rows[:, :, :-1], rows[:, :, 1:], per_quad(fraction_y))
        own = taps[:, :, 2:4, 2:4]
        across = {i: taps[:, :, 2:4, 2 + i : 4 + i] - own for i in (-2, -1, 1, 2)}
        down = {i: taps[:, :, 2 + i : 4 + i, 2:4] - own for i in (-2, -1, 1, 2)}
        weights_x, weights_y = resampling_taps(fraction_x, shape), resampling_taps(fraction_y, shape)
        sharp = own + sum(per_quad(weights_x[i]) * across[i] + per_quad(weights_y[i]) * down[i] for i in across)
        detail = -0.25 * (across[-1] + across[1] + down[-1] + down[1])
        self.color, self.confidence = sharp[:, :3], sharp[:, 3:].clamp(min=0)
        self.darkest = own[:, 0].amin((1, 2))
        self.detail, self.confidence_detail = detail[:, :3], detail[:, 3:]

    def relative(self, value: Tensor) -> Tensor:
        return (value * (self.per_contrast if value.dim() == 3 else per_quad(self.per_contrast))).clamp(-1, 1)

    def quad_features(self) -> Tensor:
        lowest, highest, residual = self.lowest[:, 0], self.highest[:, 0], self.mean_residual[:, 0]
        measured = [
            self.relative(highest - lowest),
            self.relative(self.old_brightest - self.old_darkest),
            self.relative(self.old_brightest - highest),
            self.relative(lowest - self.old_darkest),
            self.relative(residual),
            self.relative(self.far_residual),
            self.edge,
            (0.05 * self.per_contrast).clamp(max=1),
            self.relative(residual.abs()),
            self.relative(self.residuals[:, 0].abs().mean((1, 2))),
            self.relative(0.5 * (residual + self.far_residual).abs()),
            self.relative(self.mean_residual[:, 1:].abs().sum(1)),
            self.speed / (self.speed + 2),
            (16 * self.speed).clamp(max=1),
            2 * self.blur,
            self.scale_x.expand_as(self.speed),
            torch.maximum((0.75 * self.occluder_speed - 0.1875).clamp(0, 1), 1 - self.on_screen.amin((1, 2, 3))),
            self.slip,
            self.reactivity.mean((1, 2, 3)),
            1 / (1 + self.confidence.mean((1, 2, 3))),
            self.encoded_doubt,
        ]
        # Steering its own evidence gains the network little, and makes gradients explode over the frames.
        return torch.cat([torch.stack(measured, -1).detach(), self.memory[:, 1:].movedim(1, -1)], -1)


class Resolver(nn.Module):
    """network.wgsl and blend.wgsl."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.second, self.third = nn.Linear(24, 16), nn.Linear(16, 16), nn.Linear(16, 20)
        self.head, self.head_output = nn.Linear(8, 4, bias=False), nn.Linear(4, 4, bias=False)
        self.history_shape = nn.Parameter(torch.tensor([0.55, 0.08, 0.04]))
        self.register_buffer("memory_rates", torch.tensor([1, 0.5, 0.25, 0.125])[:, None, None])
        self.register_buffer("first_choices", torch.tensor([0.25, 0.5, 0.5] + 9 * [0.0])[:, None, None], False)
        # It starts as a plain accumulator.
        with torch.no_grad():
            for layer in (self.first, self.second, self.head):
                nn.init.kaiming_uniform_(layer.weight, nonlinearity="relu")
            self.first.bias[:] = 0.2 - 0.3 * self.first.weight.sum(1)
            self.third.weight *= 0.1
            self.head_output.weight *= 0.05
            start = [[0.5, 0.5, 0.1, 0.05], [0.5, 0.1, 0.4, 0.1], [0.5] * 4, [0.2] * 4, [0.98, 0.92, 0.2, 0.5]]
            self.third.bias[:] = torch.tensor(start).flatten()

    def forward(self, frame: Frame, history: History) -> tuple[History, Tensor]:
        """The next history, and the picture."""
        e = Evidence(frame, history, self.history_shape)
        trunk = self.third(relu(self.second(relu(self.first(e.quad_features())))))
        exists = history.exists[:, None, None, None]
        chosen = torch.lerp(self.first_choices, saturate(trunk[..., :12]).movedim(-1, 1), exists)
        narrowness, variance = 0.8 + 2.7 * chosen[:, 0], 0.15 + 0.2 * chosen[:, 1]
        spatial_weight, relight, crispen, deblur, back_project, chroma_clip = map(per_quad, chosen[:, 2:8].unbind(1))

        spatial = filtered(e.samples, parabolic_taps(e.offsets_x, variance), parabolic_taps(e.offsets_y, variance))
        across, total_x = gaussian_taps(e.offsets_x, narrowness / e.scale_x)
        down, total_y = gaussian_taps(e.offsets_y, narrowness / e.scale_y)
        nearest, reactivity = filtered(e.samples, across, down), filtered(e.reactivity, across, down).detach()
        weight = (total_x[:, None] * total_y[:, :, None])[:, None] * per_quad(narrowness * narrowness / GAUSSIAN_AREA)

        level = (0.5 * (e.lowest + e.highest) - e.mean_residual)[:, 0].clamp(min=0) + VISIBLE_CONTRAST
        growth = relight * per_quad(e.mean_residual[:, 0] / level).clamp(-1, 1).detach()
        shift = relight * per_quad(e.mean_residual)
        old = e.color + shift + (growth + (4 * crispen - 2) * per_quad(e.blur)) * e.detail
        residual = filtered(e.residuals, across, down) - shift
        stray = old.clamp(per_quad(e.lowest), per_quad(e.highest)) - old

        youth = 1 / (1 + e.confidence)
        sizes = [e.relative(value[:, :1].abs()) for value in (nearest - old, residual, stray)]
        agreement = e.relative(residual[:, :1]) * e.relative(4 * e.detail[:, :1])
        features = torch.stack([weight, youth, e.confidence_detail * youth, reactivity, *sizes, agreement], -1).detach()
        hidden = relu(products(self.head, features) + trunk[:, None, None, None, :, :, 12:16])
        pixels = saturate(products(self.head_output, hidden) + trunk[:, None, None, None, :, :, 16:])
        keep, retain, clip, trust = pixels.unbind(-1)

        is_steady = (4 - 4.125 * reactivity).clamp(0, 1)
        is_ghost, chroma_clip = per_quad(e.is_ghost), torch.maximum(chroma_clip, per_quad(e.has_ghost_color))
        suspicion = per_quad(torch.maximum(e.is_ghost, e.has_ghost_color))
        clip = torch.maximum(clip, is_ghost)
        keep = keep * e.on_screen * is_steady * per_quad((2 - e.occluder_speed / 1.5).clamp(0, 1))
        weight = 2 * weight * (0.5 + (trust - 0.5) * exists[..., None, None]) * is_steady
        confidence = e.confidence * keep * retain + weight
        gain = weight / (confidence + 0.02 + spatial_weight)
        clipped = old + torch.cat([clip, *2 * [torch.maximum(clip, chroma_clip)]], 1) * stray
        prior = torch.lerp(spatial, clipped, keep)
        color = prior + gain * torch.lerp(nearest - prior, residual, keep * back_project * (1 - suspicion))
        sharpening = deblur * keep * (1 - clip) * e.detail
        darker = color[:, :1] + sharpening[:, :1].clamp(max=0)
        rescue = ((per_quad(e.luma_floor) - darker) / (nearest[:, :1] - darker).clamp(min=1e-4)).clamp(0, 1).detach()
        color = torch.lerp(color, nearest, rescue)
        shown = color + (1 - rescue) * sharpening

        confidence = torch.minimum(confidence, HISTORY_FRAMES * per_quad(e.scale_x * e.scale_y))
        memory = torch.lerp(e.memory, torch.cat([e.encoded_doubt[:, None], chosen[:, 9:]], 1), self.memory_rates)
        memory = memory + ((memory * 255).round() / 255 - memory).detach()
        kept = History(to_image(torch.cat([color, confidence], 1)), memory, torch.ones_like(history.exists))
        return kept, to_image(from_working(shown))


def no_history(batch: int, height: int, width: int) -> History:
    memory = torch.zeros(batch, 4, height // 2, width // 2)
    return History(torch.zeros(batch, 4, height, width), memory, torch.zeros(batch))
