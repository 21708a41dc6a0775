"""The steps of build.py. They use only the standard library, so a bare Python can run them."""
