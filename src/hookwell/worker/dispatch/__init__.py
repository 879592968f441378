"""Delivery: joins the scheduler to the database, the executor and the clocks."""
