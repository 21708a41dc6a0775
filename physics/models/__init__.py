"""The physical models. Nothing here knows a picture."""
