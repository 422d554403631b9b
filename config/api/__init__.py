"""The API under /api/v1/. It lives here because it spans the apps."""
