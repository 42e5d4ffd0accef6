"""Loads files, checks them, and tracks what rests on what.

Contract: a result is `proved` only if the kernel derived its statement from the statements of
earlier results, and each of those is an axiom or is itself `proved`.
"""
