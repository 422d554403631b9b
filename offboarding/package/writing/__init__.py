"""Writing a package. `assemble.content_of` is the way in; `interface` says which steps need judgement."""
