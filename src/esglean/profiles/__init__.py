"""Companies against their peers, their past and their accounts."""
