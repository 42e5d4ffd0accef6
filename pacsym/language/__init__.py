"""From syntax trees to terms and back: names and sorts, definedness, statements, files.

Contract: this fixes what a theorem says, so it is trusted. Text that cannot be read raises
`InputError`, with its place, its cause and a remedy. Nothing here proves anything.
"""
