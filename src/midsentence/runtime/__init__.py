"""Runs a model file: features, ONNX sessions and one speaker's state. Nothing here is tied to English."""
