"""The commands of the Python panel."""

import numpy as np

import physics
from physics.errors import InputError
from physics.lab.console.charts import Plotter
from physics.lab.console.library import Library
from physics.lab.console.output import Output
from physics.lab.console.remote import ScriptLab
from physics.lab.console.script import Script
from physics.lab.console.tracebacks import definition_of, describe, quoted, undisguised, user_lines
from physics.lab.protocol.console import ConsoleChannels, ScriptFailure
from physics.lab.protocol.results import Failure
from physics.lab.session import Session
from physics.language import any_of, joined, number, tr, verbatim

LONGEST_SCRIPT = 200_000  # characters


class Console(Library):
    """After "run", the page sends "resume" until one of them says that the script is over."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._output = Output()
        self._plotter = Plotter()
        self._script: Script | None = None
        self._failure: ScriptFailure | None = None
        self._status = ""

    def do_run(self, source: str, limit: float) -> bool:
        if len(source) > LONGEST_SCRIPT:
            raise InputError(
                "a script must be text of at most {most:,} characters", most=LONGEST_SCRIPT
            )
        self._clear()
        lab = ScriptLab(self.session, in_script=lambda: Script.active is not None)
        given = {"physics": physics, "np": np, "lab": lab, "plot": self._plotter.plot}
        self._script = Script(source, given, self._output, limit)
        return self.do_resume()

    def do_resume(self, stop: bool = False) -> bool:
        if (script := self._script) is None:
            raise InputError("no script is running")
        script.resume(stop)
        if not script.running:
            self._script, self._failure = None, script.failure or self._failure
            seconds = number(script.seconds, ".2f")
            stopped = script.failure and tr("Stopped after {seconds} s.", seconds=seconds)
            self._status = stopped or tr("Finished in {seconds} s.", seconds=seconds)
        return script.running

    def _clear(self) -> None:
        if self._script:
            self._script.resume(stop=True)
        self._output.clear()
        self._plotter.by_title.clear()
        self._failure, self._status = None, ""

    def channels(self) -> ConsoleChannels:
        if self._book is not self.session.book:
            self._open_book()
            self._clear()  # the run was another owner's
        return {
            "scripts": self._view(),
            "scriptSeconds": self._script.seconds if self._script else 0,
            "scriptStatus": self._status,
            "scriptOutput": self._output.text(),
            "scriptCharts": [*self._plotter.by_title.values()],
            "scriptFailure": self._failure,
        }

    def recover(self, error: BaseException) -> Failure | None:
        """If a user's function made the scene fail, take it out and say so.

        Even a paused scene calls its forces, so left in, it could fail or hang at every frame.
        """
        if not (failure := self._blame(undisguised(error))):
            return None
        outcome, self._status = [], ""  # "Finished" no longer holds
        self.session.clear_ghost()  # it may call the function too
        if names := self.session.setup.params.functions():
            name = any_of(names)
            outcome = [tr("The scene is paused at its release, without {function}.", function=name)]
            self.session.drop_functions()
            self.session.player.halt()
        self._failure = failure._replace(trace=joined("\n", [failure.trace, *outcome]))
        cause = failure.message
        if not cause.endswith("."):
            cause = verbatim("{cause}.", cause=cause)
        if failure.where:
            cause = tr("Line {line} of your script: {cause}", line=failure.where.line, cause=cause)
        message = joined(" ", [cause, *outcome])
        return {"kind": "script", "error": str(message), "labelled": message}

    def _blame(self, error: BaseException) -> ScriptFailure | None:
        """The error as a fault of the user's, if a function raised it or its result was refused."""
        if user_lines(error):
            stuck = isinstance(error, KeyboardInterrupt)
            return describe(error, tr("Your function ran for too long.") if stuck else None)
        params = self.session.setup.params
        if not isinstance(error, InputError) or error.parameter not in params.functions():
            return None
        where = definition_of(getattr(params, str(error.parameter)))
        trace = joined("\n", [quoted(where), error.text]) if where else error.text
        return ScriptFailure(error.text, trace, where)
