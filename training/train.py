"""Fits the temporal upscaler's network to sequences with references, and writes its weights as WGSL."""

import argparse
import math
import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, Iterator

import torch
from drills import make_drill
from export import write_wgsl
from model import Frame, History, Resolver, no_history
from sequences import CLIP_SIZE, Sequence, load, random_clip
from torch import Tensor

# The frames that a gradient reaches back through. With few, it never sees the jitter even out, and learns blur.
WINDOW = 24


def displayed(linear: Tensor) -> Tensor:
    mapped = linear / (1 + linear)
    return torch.where(mapped <= 0.0031308, 12.92 * mapped, 1.055 * mapped.clamp(min=0.0031308) ** (1 / 2.4) - 0.055)


def advance(
    resolver: Resolver, frame: Frame, reference: Tensor, history: History, last_error: Tensor
) -> tuple[History, Tensor, Tensor]:
    """The next history, its error, and for each clip the mean square and absolute error and the mean square flicker."""
    resolved, picture = resolver(Frame(*(field.float() for field in frame)), history)
    error = displayed(picture) - displayed(reference.float())
    flicker = (error - last_error).square() * history.exists[:, None, None, None]
    return resolved, error, torch.stack([term.mean((1, 2, 3)) for term in (error.square(), error.abs(), flicker)])


def windows(groups: list[list[Sequence]], shares: list[float]) -> Callable[[], Iterator[tuple[Sequence, bool]]]:
    """Makes endless streams of windows from random clips, each with whether it continues the one before."""
    ratios = {id(sequence): sequence.inverse_ratio[0].tolist() for group in groups for sequence in group}

    def stream() -> Iterator[tuple[Sequence, bool]]:
        while True:
            sequence = random.choice(random.choices(groups, shares)[0])
            clip = random_clip(sequence, ratios[id(sequence)])
            first = random.randint(0, len(clip.color) % WINDOW)
            for start in range(first, len(clip.color) - WINDOW + 1, WINDOW):
                yield Sequence(*(field[start : start + WINDOW] for field in clip)), start > first

    return stream


class Trainer:
    """Truncated backpropagation through time. Its tensors stay in place, so that a step can replay as a CUDA graph."""

    def __init__(self, resolver: Resolver, example: Sequence, options: argparse.Namespace) -> None:
        self.resolver, self.options = resolver, options
        self.advance = torch.compile(advance, fullgraph=True, dynamic=False, disable=options.eager)
        self.window = Sequence(*(torch.stack([field] * options.batch, 1).contiguous() for field in example))
        self.continues = torch.zeros(options.batch)
        self.history = no_history(options.batch, CLIP_SIZE, CLIP_SIZE)
        self.error = torch.zeros(options.batch, 3, CLIP_SIZE, CLIP_SIZE)
        self.rate, self.loss = torch.tensor(0.0), torch.tensor(0.0)
        self.optimizer = torch.optim.AdamW(resolver.parameters(), self.rate, (0.9, 0.98), weight_decay=0.01, fused=True)
        self.run = self.descend
        if self.rate.is_cuda:
            self.capture()

    def capture(self) -> None:
        self.optimizer.param_groups[0]["capturable"] = True
        with torch.cuda.stream(torch.cuda.Stream()):
            torch.cuda.synchronize()
            self.descend()
            self.descend()
            torch.cuda.synchronize()
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            self.descend()
        self.run = graph.replay

    def descend(self) -> None:
        kept = self.continues[:, None, None, None]
        color, memory, error = (
            (value * kept).nan_to_num().requires_grad_() for value in (*self.history[:2], self.error)
        )
        history, terms = History(color, memory, self.continues.clone()), []
        for *frame, reference in zip(*self.window):
            history, error, frame_terms = self.advance(self.resolver, Frame(*frame), reference, history, error)
            terms.append(frame_terms)
        # In logarithms, as PSNR is: a still picture's last flicker counts as much as a fast one's blur.
        squared, absolute, flicker = torch.stack(terms, -1)
        steadiness = (flicker + self.options.flicker_floor).log()
        losses = (squared + 5e-5).log() + 0.3 * (absolute + 2e-3).log() + self.options.flicker_weight * steadiness
        # Later frames count for more, because more of what led to them is in the window.
        loss = losses * torch.linspace(0.4, 1.6, WINDOW)

        self.optimizer.zero_grad()
        loss.mean().backward()
        for parameter in self.resolver.parameters():
            parameter.grad.nan_to_num_(0, 0, 0)
        torch.nn.utils.clip_grad_norm_(self.resolver.parameters(), 1)
        self.optimizer.step()
        for kept_value, value in zip((*self.history, self.error), (*history, error)):
            kept_value.copy_(value.detach())
        self.loss.lerp_(loss.detach().mean(), 0.01)

    def step(self, batch: list[tuple[Sequence, bool]], rate: float) -> None:
        for target, fields in zip(self.window, zip(*(window for window, _ in batch))):
            torch.stack(fields, 1, out=target)
        self.continues.copy_(torch.tensor([float(continues) for _, continues in batch], device="cpu"), True)
        self.rate.fill_(rate)
        self.run()


def fit(trainer: Trainer, streams: list[Iterator], seconds: float, peak_rate: float) -> None:
    start, steps = time.monotonic(), 0
    while (progress := (time.monotonic() - start) / seconds) < 1:
        steps += 1
        rate = peak_rate * min(steps / 100, 1) * (0.5 + 0.5 * math.cos(math.pi * progress))
        trainer.step([next(stream) for stream in streams], rate)
        if steps % 500 == 0:
            print(f"step {steps}, {progress:.0%}: loss {trainer.loss.item():.3f}", flush=True)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*", help="each holds sequences, and is drawn from equally often")
    parser.add_argument("-o", "--output", type=Path, required=True, help="WGSL; a .pt checkpoint is written beside it")
    parser.add_argument("--resume", type=Path, help="a checkpoint")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--batch", type=int, default=12)
    parser.add_argument("--drills", type=int, default=300, help="how many procedural sequences to make")
    parser.add_argument("--drill-share", type=float, default=0.2)
    parser.add_argument("--flicker-weight", type=float, default=1.1)
    parser.add_argument("--flicker-floor", type=float, default=1.5e-5, help="a mean square that hardly matters")
    parser.add_argument("--eager", action="store_true", help="do not compile the model")
    return parser.parse_args()


def load_all(folder: Path, device: str) -> list[Sequence]:
    def load_there(path: Path) -> Sequence:
        with torch.device(device):
            return load(path.parent)

    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(load_there, sorted(folder.rglob("sequence.json"))))


def main() -> None:
    options = parse_options()
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.set_default_device(device)
    torch.set_float32_matmul_precision("high")
    torch.manual_seed(0)
    random.seed(0)

    resolver = Resolver()
    if options.resume:
        resolver.load_state_dict(torch.load(options.resume, device))
    recorded = [load_all(folder, device) for folder in options.folders]
    shares = [options.drill_share] + [(1 - options.drill_share) / len(recorded) for _ in recorded]
    stream = windows([[make_drill() for _ in range(options.drills)], *recorded], shares)
    streams = [stream() for _ in range(options.batch)]
    trainer = Trainer(resolver, next(stream())[0], options)
    fit(trainer, streams, options.seconds, options.rate)
    torch.save(resolver.state_dict(), options.output.with_suffix(".pt"))
    write_wgsl(resolver, options.output)


if __name__ == "__main__":
    main()
