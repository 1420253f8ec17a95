"""The cost of the model of Hirlea et al. (2022): roberta-base, on each sentence in its context.

python benchmarks/speed/paper.py SENTENCES_EACH_SIDE REPORT.pdf...

Its head is left out, which costs next to nothing.
"""

import json
import sys

import pypdfium2
import sentencex
import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "FacebookAI/roberta-base"
BATCH = 16


def main() -> None:
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
    context = int(sys.argv[1])
    for path in sys.argv[2:]:
        with pypdfium2.PdfDocument(path) as document:
            texts = [" ".join(page.get_textpage().get_text_range().split()) for page in document]
        windows = [
            tokenizer.sep_token.join(page[max(place - context, 0) : place + context + 1])
            for page in (list(sentencex.segment("en", text)) for text in texts)
            for place in range(len(page))
        ]
        windows.sort(key=len)
        for start in range(0, len(windows), BATCH):
            batch = windows[start : start + BATCH]
            with torch.inference_mode():
                model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt"))
        print(json.dumps({"source": path, "vectors": len(windows)}), flush=True)


if __name__ == "__main__":
    main()
