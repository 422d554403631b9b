"""The round trip through Excel or CSV, for somebody who will never sign in."""
