"""Syntax trees as text and as LaTeX.

Contract: the text of a tree reads back as that tree, and has each bracket that a reader needs.
"""
