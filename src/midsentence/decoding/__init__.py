"""Turns the networks' scores into structure. It runs no network and keeps no state."""
