"""What a user would write instead of esglean: page text, sentences, and a vector for each.

python benchmarks/speed/baseline.py REPORT.pdf...
"""

import json
import sys

import pypdfium2
import sentencex
from sentence_transformers import SentenceTransformer


def main() -> None:
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    for path in sys.argv[1:]:
        with pypdfium2.PdfDocument(path) as document:
            texts = [" ".join(page.get_textpage().get_text_range().split()) for page in document]
        sentences = [sentence for text in texts for sentence in sentencex.segment("en", text)]
        print(json.dumps({"source": path, "vectors": len(model.encode(sentences))}), flush=True)


if __name__ == "__main__":
    main()
