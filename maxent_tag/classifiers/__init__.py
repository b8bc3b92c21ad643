"""Models of columns and of events, and `MaxEnt`: general classifiers that know no Chinese."""
