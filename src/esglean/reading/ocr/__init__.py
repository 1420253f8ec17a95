"""Pages whose text layer is missing or garbled: noticing them, and reading their pictures."""
