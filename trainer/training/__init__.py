"""The training loop, its CUDA path and the export."""
