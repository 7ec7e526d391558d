"""Spec Ops: squad tactics on a grid."""
