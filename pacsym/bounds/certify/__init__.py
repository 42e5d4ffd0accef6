"""`pacsym bound`: certified numbers from proved statements, singly or for a table."""
