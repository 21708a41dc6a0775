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
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Language } from "../language/language";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--violet)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--accent)" },
  { tag: tags.string, color: "var(--success)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "bold" },
]);

/** Marks the line that starts at a position, until the text is next edited. */
const markLine = StateEffect.define<number | null>();
const FAULTY = Decoration.line({ class: "faulty" });
const faultyLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { docChanged, effects }) {
    const effect = effects.find((each) => each.is(markLine));
    if (!effect) return docChanged ? Decoration.none : marks;
    return effect.value === null ? Decoration.none : Decoration.set(FAULTY.range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

interface EditorOptions {
  parent: HTMLElement;
  /** The id of the text that explains the keys. */
  describedBy: string;
  language(): Language;
  /** The editor is destroyed when it aborts. */
  signal: AbortSignal;
  onEdit(text: string): void;
}

/** Shows one of several named texts, each with its own undo history. */
export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  private readonly resting = new Map<string, EditorState>();
  private shown = { book: "", name: "" };
  /** Whether the change that is being made comes from `show`, and so is no edit. */
  private showing = false;

  constructor({ parent, describedBy, language, signal, onEdit }: EditorOptions) {
    this.extensions = [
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
      faultyLine,
      EditorState.phrases.compute([], () => {
        const { tr } = language();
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
        const { tr } = language();
        return {
          "aria-label": tr("Python script"),
          "aria-describedby": describedBy,
          tabindex: "0",
        };
      }),
      EditorView.updateListener.of(
        ({ docChanged }) => docChanged && !this.showing && onEdit(this.text),
      ),
      // Tab indents once the user works in the text. Before that, and after Escape, it moves on.
      EditorView.domEventObservers({
        focus: (_, view) => view.setTabFocusMode(true),
        click: (_, view) => view.setTabFocusMode(false),
        keydown: ({ key }, view) => {
          if (key !== "Tab" && key !== "Shift") view.setTabFocusMode(key === "Escape");
        },
      }),
    ];
    this.view = new EditorView({ parent });
    signal.addEventListener("abort", () => this.view.destroy());
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** A new text under the same name can be undone, and so can what led to a text that is renamed. */
  show(book: string, name: string, text: string): void {
    const [before, { state }] = [this.shown, this.view];
    this.shown = { book, name };
    if (book === before.book && (name === before.name || text === this.text)) {
      this.replace(text);
      return;
    }
    if (book === before.book) this.resting.set(before.name, state);
    else this.resting.clear();
    const kept = this.resting.get(name);
    const fresh = () => EditorState.create({ doc: text, extensions: this.extensions });
    this.view.setState(kept?.doc.toString() === text ? kept : fresh());
    this.view.dispatch({
      effects: [markLine.of(null), EditorView.scrollIntoView(this.view.state.selection.main)],
    });
  }

  /** Even with no change, this gives the editor's label the present language. */
  private replace(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.showing = true;
    this.view.dispatch(
      text === this.text ? {} : { changes, annotations: isolateHistory.of("full") },
    );
    this.showing = false;
  }

  /**
   * Mark the line that reads `text` and is nearest to line `number`, since the script may have
   * been edited after it ran. Gives whether there is one.
   */
  mark(number: number, text: string, goThere = false): boolean {
    const { doc } = this.view.state;
    const [nearest] = [...doc.iterLines()]
      .flatMap((each, index) => (each === text ? [index + 1] : []))
      .sort((a, b) => Math.abs(a - number) - Math.abs(b - number));
    if (nearest === undefined) return false;
    const { from, to } = doc.line(nearest);
    this.view.dispatch({
      effects: [markLine.of(from), EditorView.scrollIntoView(from, { yMargin: 40 })],
      ...(goThere && { selection: { anchor: to } }),
    });
    if (goThere) this.view.focus();
    return true;
  }

  unmark(): void {
    this.view.dispatch({ effects: markLine.of(null) });
  }
}

/** Spaces at the cursor if text comes before it; otherwise the lines move right. */
function insertIndent(view: EditorView): boolean {
  const { state } = view;
  const { empty, head } = state.selection.main;
  if (!empty || !state.sliceDoc(state.doc.lineAt(head).from, head).trim()) return indentMore(view);
  view.dispatch(state.replaceSelection(state.facet(indentUnit)), { userEvent: "input" });
  return true;
}
