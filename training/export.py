"""Writes the network's weights as WGSL."""

from pathlib import Path

from model import Resolver
from torch import Tensor, nn

HEADER = """// Written by training/train.py. A matrix holds the weights from four inputs (columns) to four outputs.
#include "gpu/half.wgsl"

struct Dense16 {
    weights: array<mat4x4<half>, 4>,
    bias: half4,
}

struct Dense24 {
    weights: array<mat4x4<half>, 6>,
    bias: half4,
}
"""


def numbers(values: Tensor) -> str:
    return ", ".join(f"{value:.4f}" for value in values.flatten().tolist())


def dense(name: str, layer: nn.Linear) -> str:
    groups = []
    for weights, bias in zip(layer.weight.split(4), layer.bias.split(4)):
        matrices = "".join(f"        mat4x4<half>({numbers(block.T)}),\n" for block in weights.split(4, 1))
        groups.append(f"    Dense{layer.in_features}(array(\n{matrices}    ), half4({numbers(bias)})),\n")
    return f"const {name} = array(\n{''.join(groups)});\n"


def head(resolver: Resolver) -> str:
    rows = "".join(f"    mat2x4<half>({numbers(row)}),\n" for row in resolver.head.weight)
    output = f"const HEAD_OUTPUT = mat4x4<half>({numbers(resolver.head_output.weight)});\n"
    return f"// Here a column holds the weights to one neuron.\nconst HEAD = array(\n{rows});\n{output}"


def write_wgsl(resolver: Resolver, path: Path) -> None:
    parts = [
        HEADER,
        f"const HISTORY_SHAPE = vec3f({numbers(resolver.history_shape)});\n",
        dense("FIRST", resolver.first),
        dense("SECOND", resolver.second),
        dense("THIRD", resolver.third),
        head(resolver),
    ]
    path.write_text("\n".join(parts))
