"""The inputs, and how each is measured."""
