"""Word, HTML, Markdown and plain text: documents whose text has no fixed place on a page."""
