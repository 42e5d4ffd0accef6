"""High-probability statements as arithmetic, and the learning problems on which they fail too often.

Contract: floats only suggest a problem. Its chance of failure is confirmed in ball arithmetic.
"""
