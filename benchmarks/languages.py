"""Accuracy on the test units in each language other than English.

python -m benchmarks.languages [MODEL...]
"""

import sys

import esglean
from benchmarks.accuracy import TEST, show

LANGUAGES = {"French": ["fr"], "Chinese": ["zh"], "both": ["fr", "zh"], "Italian": ["it"]}


def main() -> None:
    for name in sys.argv[1:] or ["default"]:
        model = esglean.load_model(name)
        for title, codes in LANGUAGES.items():
            result = esglean.evaluate(TEST, model=model, languages=codes)
            print(f"{name}, {title}: {result.unit_count} units of {result.report_count} reports")
            show("topics, micro", result.micro)
            print(f"  kind accuracy {result.kind_accuracy:.3f}")
            if initiatives := result.initiatives:
                show("initiatives, Min Match", initiatives.min_match)
                show("initiatives, Exact Match", initiatives.exact_match)
                print(f"  first goal among the labelled ones {initiatives.sdg_accuracy.value:.3f}")


if __name__ == "__main__":
    main()
