"""The scripts in the Python panel's menu."""
