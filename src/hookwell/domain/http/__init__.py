"""Rules for HTTP requests to endpoints: URLs, addresses, headers, signatures and credentials."""
