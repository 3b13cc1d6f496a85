"""The transform that hands parts of a net to a backend with static shapes."""
