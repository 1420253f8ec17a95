"""Web pages and SEC filings into blocks."""
