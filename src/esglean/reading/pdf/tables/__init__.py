"""Tables on a page: found by their rules, their values or their drawing order, then cut up."""
