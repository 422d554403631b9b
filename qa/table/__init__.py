"""The ledger as a table: its rows and its pages."""
