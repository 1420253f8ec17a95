"""The baseline script on ONNX Runtime, batched by length as sentence-transformers does it.

python benchmarks/speed/on_onnx.py model|model_quantized REPORT.pdf...
"""

import json
import sys

import numpy as np
import onnxruntime
import pypdfium2
import sentencex
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
BATCH = 32


def encode(session, tokenizer, sentences):
    ordered = sorted(sentences, key=len)
    for start in range(0, len(ordered), BATCH):
        batch = tokenizer.encode_batch(ordered[start : start + BATCH])
        ids, mask = np.array([(one.ids, one.attention_mask) for one in batch]).swapaxes(0, 1)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        sums = np.einsum("sth,st->sh", session.run(None, inputs)[0], mask.astype(np.float32))
        yield from sums / np.linalg.norm(sums, axis=1, keepdims=True)


def main() -> None:
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, f"onnx/{sys.argv[1]}.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(256)
    for path in sys.argv[2:]:
        with pypdfium2.PdfDocument(path) as document:
            texts = [" ".join(page.get_textpage().get_text_range().split()) for page in document]
        sentences = [sentence for text in texts for sentence in sentencex.segment("en", text)]
        vectors = list(encode(session, tokenizer, sentences))
        print(json.dumps({"source": path, "vectors": len(vectors)}), flush=True)


if __name__ == "__main__":
    main()
