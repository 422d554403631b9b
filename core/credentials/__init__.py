"""What the site keeps to prove who is who: identities at the company's provider, tokens, and a model service's key."""
