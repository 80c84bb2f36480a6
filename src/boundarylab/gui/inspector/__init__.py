"""The side panel that explains the active fit."""
