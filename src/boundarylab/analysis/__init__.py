"""What follows from a scene: fits, regions, reports and studies."""
