"""Background jobs: recoveries and cancellations, and the selections of events that they work on."""
