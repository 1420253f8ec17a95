"""Many reports on a cluster, into Parquet tables."""
