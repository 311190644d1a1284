"""Large pretrained teachers, and the labels that they give."""
