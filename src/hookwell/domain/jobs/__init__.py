"""The records of background jobs, and of the selections of events that the jobs work on."""
