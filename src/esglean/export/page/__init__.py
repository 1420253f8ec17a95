"""The HTML page: its templates, and the views of a report that fill them."""
