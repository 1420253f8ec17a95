"""Loading the output of a batch into a workspace, without analysing it again."""
