"""All SQL. The database is the truth: a table is its seats and its moves, replayed."""
