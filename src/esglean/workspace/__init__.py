"""The analyst's workspace: a library of reports, the log of decisions, and the models' history."""
