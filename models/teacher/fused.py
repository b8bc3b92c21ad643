"""BERT's layers for labelling, where nearly all the time goes to matrix products.

Sentences lie end to end, without padding. Weights are laid out once for oneDNN, which also does
the GELU and the residual sums while a product is still in the cache. `Int8Product` is twice as
quick again, and is used for constituents alone.
"""

from itertools import groupby

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad, scaled_dot_product_attention
from transformers.models.bert.modeling_bert import BertLayer

BATCH_ROWS = 768
# oneDNN compiles a kernel for each shape, so few shapes should occur.
ROW_MULTIPLE = 8


class Product:
    """Linear layers with one input, side by side."""

    def __init__(self, *layers: nn.Linear) -> None:
        weight = torch.cat([layer.weight for layer in layers]).detach()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(weight, BATCH_ROWS)
        self.bias = torch.cat([layer.bias for layer in layers]).detach()

    def __call__(self, rows: Tensor, then: str = "none") -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(rows, self.weight, self.bias, then, [], "none")

    def plus(self, rows: Tensor, residual: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise.binary(
            rows, residual, self.weight, self.bias, "add"
        )


class Int8Product(Product):
    """A few columns of BERT's rows are far larger than the rest, and would take all eight bits.

    So the first batch tells how much of each column's size to move into the weights.
    """

    def __init__(self, *layers: nn.Linear) -> None:
        self.weight = torch.cat([layer.weight for layer in layers]).detach().float()
        self.bias = torch.cat([layer.bias for layer in layers]).detach().float()
        self.packed = None

    def _pack(self, rows: Tensor) -> None:
        torch.backends.quantized.engine = "onednn"
        self.shrink = (self.weight.abs().amax(0) / rows.abs().amax(0).clamp(min=0.5)).sqrt()
        weight = self.weight / self.shrink
        steps = weight.abs().amax(1).double() / 127
        zeros = torch.zeros(len(weight), dtype=torch.long)
        small = torch.quantize_per_channel(weight, steps, zeros, 0, torch.qint8)
        self.packed = torch.ops.quantized.linear_prepack(small, None)

    def __call__(self, rows: Tensor, then: str = "none") -> Tensor:
        if self.packed is None:
            self._pack(rows)
        rows = rows * self.shrink
        sizes = torch.maximum(rows.amax(1, True), -rows.amin(1, True)).clamp_(min=1e-6)
        found = torch.ops.quantized.linear_dynamic(rows.div_(sizes), self.packed, True)
        torch.addcmul(self.bias, found, sizes, out=found)
        return gelu(found) if then == "gelu" else found

    def plus(self, rows: Tensor, residual: Tensor) -> Tensor:
        return self(rows).add_(residual)


class FusedLayer:
    def __init__(self, layer: BertLayer, product: type[Product] = Product) -> None:
        attention, merging = layer.attention.self, layer.attention.output
        self.heads = attention.num_attention_heads
        self.project = product(attention.query, attention.key, attention.value)
        self.merge, self.merge_norm = product(merging.dense), merging.LayerNorm
        self.widen = product(layer.intermediate.dense)
        self.narrow, self.narrow_norm = product(layer.output.dense), layer.output.LayerNorm

    def __call__(self, rows: Tensor, runs: list[tuple[int, int]]) -> Tensor:
        """runs: (sentences, length) for each run of sentences of one length."""
        projected, attended, start = self.project(rows), torch.zeros_like(rows), 0
        for count, length in runs:
            run = slice(start, start + count * length)
            parts = projected[run].view(count, length, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
            mixed = scaled_dot_product_attention(*parts)
            attended[run].view(count, length, self.heads, -1).copy_(mixed.transpose(1, 2))
            start = run.stop
        rows = self.merge_norm(self.merge.plus(attended, rows))
        return self.narrow_norm(self.narrow.plus(self.widen(rows, "gelu"), rows))


def encode(layers: list[FusedLayer], embedded: Tensor, lengths: list[int]) -> Tensor:
    """The last layer's rows. It is quickest when sentences of one length are neighbours."""
    runs = [(len(list(same)), length) for length, same in groupby(lengths)]
    rows = pad(embedded, (0, 0, 0, -len(embedded) % ROW_MULTIPLE))
    for layer in layers:
        rows = layer(rows, runs)
    return rows[: len(embedded)]
