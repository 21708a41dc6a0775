"""The Python panel's scripts. In a book they are only text: nothing but Run runs one."""

from physics.book.kinds import Kind
from physics.language import trn

# Under its file's name.
SCRIPT = Kind(
    "script", str, count=lambda n: trn("{count} script", "{count} scripts", n), keeps_copies=True
)
CHOSEN_SCRIPT = Kind("chosen-script", str, is_work=False)  # the name of the one in the editor
