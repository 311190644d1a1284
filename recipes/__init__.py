"""Recipes that build models."""
