"""Makes HTTP requests with libcurl."""
