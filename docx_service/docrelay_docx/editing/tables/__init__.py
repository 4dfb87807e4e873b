"""Changes to tables: new cells, columns and merged cells."""
