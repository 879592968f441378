"""The background loops: delivery, email and clean-up."""
