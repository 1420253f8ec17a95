"""Highlighted copies of the reports. Only `annotations` loads PDFium, and only in a worker."""
