"""`esglean batch` as whole processes: its growth, speed-up, memory, cost, and kills. Linux only."""
