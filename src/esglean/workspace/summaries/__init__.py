"""What each report says on each topic, in counts: what profiles and comparisons stand on."""
