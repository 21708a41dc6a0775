"""The Python panel's scripts. In a book they are only text: nothing but Run runs one."""

from physics.book.kinds import Kind

SCRIPT = Kind("script", str, keeps_copies=True)  # under its file's name
CHOSEN_SCRIPT = Kind("chosen-script", str, is_work=False)  # the name of the one in the editor
