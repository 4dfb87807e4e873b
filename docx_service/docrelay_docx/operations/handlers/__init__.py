"""One function for each operation, grouped by what it works on."""
