"""The lab book in the page: whose is open, its storage and files, and the sheet."""
