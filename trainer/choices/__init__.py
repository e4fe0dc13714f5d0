"""Learns which of a mark's alternatives suits which value, from a pretrained model."""
