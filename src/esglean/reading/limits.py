"""What a file may cost. Each limit lies well above real reports, and docs/commands.md states it."""

MAX_PDF_BYTES = 2 * 2**30
MAX_PAGES = 10_000
MAX_DOCUMENT_BYTES = 2**30  # a Word file with its pictures
MAX_TEXT_BYTES = 256 * 2**20  # HTML, Markdown or text; and the XML of a Word file, unpacked
MAX_PAGE_SECONDS = 120.0  # between two reports of progress
MAX_WORKER_BYTES = 4 * 2**30  # the memory of the process that reads one file
MAX_NEWS_BYTES = 32 * 2**20  # a saved page, a feed or one article, each of which is read whole
