"""The models, their settings and the classifiers that they produce."""
