"""What a company means to reach, and how that changes between its reports."""
