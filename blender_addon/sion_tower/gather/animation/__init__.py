"""Reads rigs, shape keys and what moves them."""
