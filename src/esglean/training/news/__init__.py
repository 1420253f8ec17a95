"""Training the news model: the method of Wang et al. (2023), and its two open directions."""
