"""The PDF reader: document → words → lines → furniture → rows → blocks → order → paragraphs."""
