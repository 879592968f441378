"""A seeded fault campaign against real processes under load. Run it with `make chaos`."""
