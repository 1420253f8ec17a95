"""ONNX graphs, built or filled once for the cache. Only these modules import `onnx`."""
