// The Python panel's editor. Its colours are the page's variables, so it follows the theme.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, type Text, Transaction } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { SourceLine } from "../lab/protocol";
import type { Workbench } from "../panels/panel";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--violet)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--accent)" },
  { tag: tags.string, color: "var(--success)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "bold" },
]);

const FAULTY = Decoration.line({ class: "faulty" });

export type Editor = ReturnType<typeof buildEditor>;

/** Shows the chosen script. Each has its own undo history. `keysId` names the help on its keys. */
export function buildEditor({ client, signal }: Workbench, parent: HTMLElement, keysId: string) {
  /** The start of the faulty line, in a text that has not been edited since. */
  let marked: { doc: Text; from: number } | undefined;
  const view = new EditorView({ parent });
  const text = () => view.state.doc.toString();
  signal.addEventListener("abort", () => view.destroy());

  const extensions = [
    lineNumbers(),
    EditorView.lineWrapping,
    highlightSpecialChars(),
    history(),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    pythonLanguage,
    syntaxHighlighting(COLOURS),
    EditorView.decorations.of(({ state }) =>
      Decoration.set(marked?.doc === state.doc ? FAULTY.range(marked.from) : []),
    ),
    EditorState.phrases.compute([], () => {
      const { tr } = client.language;
      return {
        "Control character": tr("Control character"),
        "Selection deleted": tr("Selection deleted"),
      };
    }),
    keymap.of([
      { key: "Mod-Enter", run: () => true }, // it belongs to the panel, and adds no line
      { key: "Tab", run: insertIndent, shift: indentLess },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.contentAttributes.of(() => {
      const { tr } = client.language;
      return { "aria-label": tr("Python script"), "aria-describedby": keysId, tabindex: "0" };
    }),
    EditorView.updateListener.of(({ docChanged, transactions }) => {
      if (docChanged && !transactions[0]?.annotation(Transaction.remote))
        client.post({ type: "python.write", text: text() }, { merge: "python.write" });
    }),
    // Tab indents once the user works in the text. Before that, and after Escape, it moves on.
    EditorView.domEventObservers({
      focus: () => view.setTabFocusMode(true),
      click: () => view.setTabFocusMode(false),
      keydown: ({ key }) => {
        if (key !== "Tab" && key !== "Shift") view.setTabFocusMode(key === "Escape");
      },
    }),
  ];

  const resting = new Map<string, EditorState>();
  let shown = { bookId: "", name: "" };
  client.on("scripts", ({ bookId, name, source }) => {
    const [before, { state }] = [shown, view];
    shown = { bookId, name };
    // A new text under the same name can be undone, and so can what led to a text that is renamed.
    if (bookId === before.bookId && (name === before.name || source === text())) {
      const changes = { from: 0, to: state.doc.length, insert: source };
      const annotations = [Transaction.remote.of(true), isolateHistory.of("full")];
      // Even with no change, this gives the editor's label the present language.
      return view.dispatch(source === text() ? {} : { changes, annotations });
    }
    if (bookId === before.bookId) resting.set(before.name, state);
    else resting.clear();
    const kept = resting.get(name);
    const isKept = kept?.doc.toString() === source;
    view.setState(isKept ? kept : EditorState.create({ doc: source, extensions }));
    view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main) });
  });

  /** Marks the nearest line that reads as `where` did when it ran, and says if there is one. */
  function mark(where?: SourceLine | null, goThere = false): boolean {
    const [{ doc }, [number = 0, words] = []] = [view.state, where ?? undefined];
    const [line] = [...doc.iterLines()]
      .flatMap((each, index) => (each === words ? doc.line(index + 1) : []))
      .sort((a, b) => Math.abs(a.number - number) - Math.abs(b.number - number));
    marked = line && { doc, from: line.from };
    const effects = line && EditorView.scrollIntoView(line.from, { yMargin: 40 });
    view.dispatch({ effects, selection: line && goThere ? { anchor: line.to } : undefined });
    if (line && goThere) view.focus();
    return Boolean(line);
  }
  return { text, mark };
}

/** Spaces at the cursor if text comes before it; otherwise the lines move right. */
function insertIndent(view: EditorView): boolean {
  const { state } = view;
  const { empty, head } = state.selection.main;
  if (!empty || !state.sliceDoc(state.doc.lineAt(head).from, head).trim()) return indentMore(view);
  view.dispatch(state.replaceSelection(state.facet(indentUnit)), { userEvent: "input" });
  return true;
}
