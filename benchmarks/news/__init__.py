"""The figures of docs/news-model.md."""
