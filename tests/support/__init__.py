"""Real servers, databases and curl, for the black-box tests and the benchmark."""
