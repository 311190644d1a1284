"""The English model at run time: words in, scores from ONNX Runtime, structure out."""
