"""The JSON Schemas that events' data is held to."""
