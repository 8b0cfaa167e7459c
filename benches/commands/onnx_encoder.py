"""Encodes the instances of an exported run with RoBERTa in ONNX Runtime, in 8 bits.

The graph has the fused operators that ONNX Runtime's own optimiser gives BERT. Windows of one
length are batched, so none is padded. It prints the seconds that the encoding alone took.
"""

import csv
import re
import sys
import tempfile
import time
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from huggingface_hub import hf_hub_download
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file
from tokenizers import Tokenizer

MODEL = "FacebookAI/roberta-base"
LAYERS, HEADS, WIDTH, EPSILON = 12, 12, 768, 1e-5
REACH = 32
BATCH = 4


def model() -> onnx.ModelProto:
    weights = load_file(hf_hub_download(MODEL, "model.safetensors"))
    nodes: list[onnx.NodeProto] = []
    constants: list[TensorProto] = []

    def constant(*names: str, transpose: bool = False) -> str:
        array = np.concatenate([weights[f"roberta.{name}"] for name in names])
        constants.append(numpy_helper.from_array(array.T if transpose else array, names[0]))
        return names[0]

    def node(operator: str, *inputs: str, **attributes: Any) -> str:
        is_fused = operator in ("Attention", "BiasGelu", "SkipLayerNormalization")
        domain, output = "com.microsoft" if is_fused else None, f"value{len(nodes)}"
        nodes.append(
            helper.make_node(operator, inputs, [output], output, None, domain, **attributes)
        )
        return output

    def product(rows: str, name: str) -> str:
        return node("MatMul", rows, constant(f"{name}.dense.weight", transpose=True))

    def normalised(rows: str, skip: str, name: str, *bias: str) -> str:
        norm = (constant(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return node("SkipLayerNormalization", rows, skip, *norm, *bias, epsilon=EPSILON)

    def output(rows: str, skip: str, name: str) -> str:
        return normalised(product(rows, name), skip, name, constant(f"{name}.dense.bias"))

    words = node("Gather", constant("embeddings.word_embeddings.weight"), "pieces")
    places = node("Gather", constant("embeddings.position_embeddings.weight"), "positions")
    places = node("Add", places, constant("embeddings.token_type_embeddings.weight"))
    states = normalised(words, places, "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        maps = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        matrix = constant(*(f"{name}.weight" for name in maps), transpose=True)
        bias = constant(*(f"{name}.bias" for name in maps))
        mixed = node("Attention", states, matrix, bias, num_heads=HEADS)
        states = output(mixed, states, f"{layer}.attention.output")
        wide = product(states, f"{layer}.intermediate")
        wide = node("BiasGelu", wide, constant(f"{layer}.intermediate.dense.bias"))
        states = output(wide, states, f"{layer}.output")

    shape = ["batch", "length"]
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, shape)
        for name in ("pieces", "positions")
    ]
    last = helper.make_tensor_value_info(states, TensorProto.FLOAT, [*shape, WIDTH])
    graph = helper.make_graph(nodes, "roberta", inputs, [last], constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=versions, ir_version=8)


def windows(path: str) -> list[list[int]]:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
    opening, closing = tokenizer.encode("").ids
    found = []
    with open(path, encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            before, target, after = re.split(r"\[\[([^\[\]]+)]]", row["text"], maxsplit=1)
            pieces = tokenizer.encode(before + target + after).ids[1:-1]
            start, end = (
                len(tokenizer.encode(it).ids) - 2 for it in (before.rstrip(), before + target)
            )
            found.append([opening, *pieces[max(start - REACH, 0) : end + REACH], closing])
    return found


with tempfile.TemporaryDirectory() as folder:
    quantised = Path(folder) / "model.onnx"
    options = {"DefaultTensorType": TensorProto.FLOAT}
    quantize_dynamic(model(), quantised, weight_type=QuantType.QInt8, extra_options=options)
    session = onnxruntime.InferenceSession(quantised)

seconds = 0.0
for length, alike in groupby(sorted(windows(sys.argv[1]), key=len), key=len):
    rows = np.array(list(alike))
    for batch in np.array_split(rows, range(BATCH, len(rows), BATCH)):
        # RoBERTa counts positions from 2.
        positions = np.tile(np.arange(2, 2 + length), (len(batch), 1))
        started = time.perf_counter()
        session.run(None, {"pieces": batch, "positions": positions})
        seconds += time.perf_counter() - started
print(seconds)
