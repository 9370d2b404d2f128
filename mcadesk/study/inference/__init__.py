"""Tests, the bootstrap, clusters and prediction."""
