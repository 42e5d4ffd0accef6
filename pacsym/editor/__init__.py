"""The language server. It shows what the checker says, and decides nothing."""
