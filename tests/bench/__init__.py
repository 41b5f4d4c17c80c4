"""Measures Coffer beside other backup tools. Needs nothing but the standard library."""
