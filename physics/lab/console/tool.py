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
from physics.lab.protocol.console import ConsoleChannels, ScriptFailure, ScriptProgress
from physics.lab.protocol.results import Failure
from physics.lab.session import Session
from physics.language import any_of, joined, tr, verbatim
from physics.parameters.specs import Number

LONGEST_SCRIPT = 200_000  # characters
TIME_LIMIT = Number("Time limit", "How long a script may run.", unit="s", low=0.01, high=3600)


class Console(Library):
    """After "run", the page sends "resume" for as long as the script is `running`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._output = Output()
        self._plotter = Plotter()
        self._script: Script | None = None
        self._failure: ScriptFailure | None = None

    def do_resume(self) -> ScriptProgress:
        return self._go_on(stop=False)

    def do_stop(self) -> ScriptProgress:
        return self._go_on(stop=True)

    def do_run(self, source: object = None, limit: object = None) -> ScriptProgress:
        if not isinstance(source, str) or len(source) > LONGEST_SCRIPT:
            raise InputError(
                "a script must be text of at most {most:,} characters", most=LONGEST_SCRIPT
            )
        seconds = TIME_LIMIT.read(tr("the time limit"), limit) or 0.0
        self._clear()
        lab = ScriptLab(self.session, in_script=lambda: Script.active is not None)
        given = {"physics": physics, "np": np, "lab": lab, "plot": self._plotter.plot}
        self._script = Script(source, given, self._output, seconds)
        return self.do_resume()

    def _clear(self) -> None:
        if self._script:
            self._script.stop()
        self._output.clear()
        self._plotter.by_title.clear()
        self._failure = None

    def _go_on(self, stop: bool) -> ScriptProgress:
        if (script := self._script) is None:
            raise InputError("no script is running")
        if stop:
            script.stop()
        else:
            script.resume()
        if not script.running:
            self._script, self._failure = None, script.failure or self._failure
        failed = script.failure is not None
        return {"running": script.running, "seconds": script.seconds, "failed": failed}

    def channels(self) -> ConsoleChannels:
        if self._book is not self.session.book:
            self._open_book()
            self._clear()  # the run was another owner's
        return {
            "scripts": self._view(),
            "scriptOutput": self._output.text(),
            "scriptCharts": self._plotter.described(),
            "scriptFailure": self._failure,
        }

    def recover(self, error: BaseException) -> Failure | None:
        """If a user's function made the scene fail, take it out and say so.

        Even a paused scene calls its forces, so left in, it could fail or hang at every frame.
        """
        failure = self._blame(undisguised(error))
        if failure is None:
            return None
        outcome = []
        self.session.clear_ghost()  # it may call the function too
        if names := self.session.setup.params.functions():
            outcome = [
                tr(
                    "The scene is paused at its release, without {function}.",
                    function=any_of(names),
                )
            ]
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
        if (
            not isinstance(error, InputError)
            or (name := error.parameter or "") not in params.functions()
        ):
            return None
        where = definition_of(getattr(params, name))
        trace = joined("\n", [quoted(where), error.text]) if where else error.text
        return ScriptFailure(error.text, trace, where)
