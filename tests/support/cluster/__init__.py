"""Several nodes on one repository, with all that stands around them. Each part is a process that a test may kill."""
