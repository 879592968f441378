"""The HTTP server, below the API and the pages."""
