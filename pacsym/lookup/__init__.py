"""Finds results by words, or by the shape of a formula. It checks nothing."""
