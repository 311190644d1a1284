"""Results out: a module for each output form."""
