"""The records and rules of delivery that the scheduler, the store and the API share."""
