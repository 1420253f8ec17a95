"""The Parquet tables of a batch: their columns, and reports into them and out again."""
