"""`serve`: validation and the audit over HTTP. It keeps nothing, and makes no request."""
