"""Ask: a private conversation with a workspace's files and answers."""
