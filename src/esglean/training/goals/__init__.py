"""Training the classifier of UN Sustainable Development Goals."""
