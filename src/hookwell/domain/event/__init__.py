"""Events: as they are published, subscribed to, listed in a catalogue and followed."""
