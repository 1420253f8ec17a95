"""Learning a topic that a user defined, from its definition and then from decisions."""
