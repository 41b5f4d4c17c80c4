"""Measurements of Coffer alone."""
