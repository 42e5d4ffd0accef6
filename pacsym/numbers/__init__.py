"""The values of arithmetic terms at given numbers: exact, in balls, or in floating point.

Contract: exact and ball values enclose the truth. Floats only suggest where to look.
"""
