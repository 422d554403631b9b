"""The Model Context Protocol at /mcp, so that a person's own assistant can look things up and cite them."""
