"""A scene and its results as marks with style roles, ready for any painter."""
