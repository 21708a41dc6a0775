// One lab's line to its bridge in Python: commands go in, and channels that changed come out.

import { ENGLISH, type Language } from "../language/language";
import type { Words } from "../language/reasons";
import type { Bridge, Python } from "../runtime/python";
import type { Channels, Command, Commands, Failure, Reply, Result } from "./protocol";

/** Seconds after which one call is taken to be stuck, for instance in a user's own force. */
const CALL_LIMIT = 10;

/** A command whose type is known. The compiler refuses a field that Python would. */
export type Named<Name> = Command & { type: Name };
export type AnswerTo<Name extends keyof Commands> = ReturnType<Commands[Name]>;

/** Input that the shell itself refuses. With `Words`, a script gets English and a reader does not. */
export function refusal(words: string | Words): Failure {
  return typeof words === "string" ? { kind: "input", error: words } : worded("input", words);
}

function worded(kind: Failure["kind"], words: Words): Failure & { words: Words } {
  return { kind, error: words(ENGLISH), words };
}

const STOPPED = worded("fault", ({ tr }) => tr("Python stopped unexpectedly"));
const NO_ANSWER = worded("fault", ({ tr }) => tr("Python did not answer"));

type Done = (result: Result) => void;
interface Waiting {
  command: Command;
  done?: Done;
  merge?: string;
}

export class Client {
  readonly channels: Partial<Channels> = {};
  language: Language = ENGLISH;
  /** Called when a command is waiting, or the activity may have changed. */
  wake = (): void => {};
  /** Stores the lab book at once, before something that Python may not come back from. */
  saveNow = (): void => {};
  report = (_failure: Failure): void => {};
  python: Python | undefined;
  private bridge: Bridge | undefined;
  private readonly waiting: Waiting[] = [];
  private catalogue: Uint8Array | undefined;
  private readonly listeners = new Map<string, ((value: never) => void)[]>();
  private readonly frameListeners = new Set<() => void>();
  private announceReady = (): void => {};
  private announceFailure = (_reason: unknown): void => {};
  readonly ready = new Promise<void>((resolve, reject) => {
    this.announceReady = resolve;
    this.announceFailure = reject;
  });

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener("abort", () => {
      this.bridge?.destroy();
      this.bridge = undefined;
    });
  }

  get started(): boolean {
    return this.bridge !== undefined;
  }

  /** Whether more frames are about to follow this one. */
  get running(): boolean {
    return this.channels.status?.activity === "running";
  }

  get hasWaiting(): boolean {
    return this.waiting.length > 0;
  }

  /** Carry out all that was asked for while Python started, and answer input from then on. */
  start(starting: Promise<Python>): Promise<void> {
    return starting.then((python) => this.connect(python)).catch(this.announceFailure);
  }

  connect(python: Python): void {
    if (this.python || this.signal.aborted) return;
    this.python = python;
    this.bridge = python.newBridge();
    if (this.catalogue) this.useLanguage(this.language, this.catalogue);
    this.exchange();
    this.wake();
    this.announceReady();
  }

  /** A line to another bridge, in the same language. No loop gives it frames. */
  another(signal: AbortSignal): Client {
    const other = new Client(signal);
    other.report = (failure) => signal.aborted || this.report(failure);
    other.useLanguage(this.language, this.catalogue);
    if (this.python) other.connect(this.python);
    return other;
  }

  /** Python's texts come by this .mo file, or in English. The next reply has every channel. */
  useLanguage(language: Language, catalogue: Uint8Array | undefined): void {
    [this.language, this.catalogue] = [language, catalogue];
    const { decimalSign } = language;
    if (this.bridge) this.postFirst(() => this.post({ type: "language", catalogue, decimalSign }));
  }

  /** Never, if Python fails to start. The lab then says why. */
  whenReady(action: () => void): void {
    this.ready.then(action, () => {});
  }

  /** Needed before any command to a tool that does without numpy. */
  async loadTools(): Promise<void> {
    await this.ready;
    await this.python?.loadTools();
  }

  /** Needed before any command to another tool, such as "data.open". */
  async loadNumpy(): Promise<void> {
    await this.ready;
    await this.python?.loadNumpy();
  }

  /** Listen to a channel. The listener is given the present value too, if there is one. */
  on<Name extends keyof Channels>(name: Name, listener: (value: Channels[Name]) => void): void {
    this.onChange(name, listener);
    if (name in this.channels) listener(this.channels[name] as Channels[Name]);
  }

  onChange<Name extends keyof Channels>(
    name: Name,
    listener: (value: Channels[Name]) => void,
  ): void {
    this.listeners.set(name, [...(this.listeners.get(name) ?? []), listener]);
  }

  /** Listen for the end of each reply, when every channel is up to date. */
  onFrame(listener: () => void, signal?: AbortSignal): void {
    this.frameListeners.add(listener);
    signal?.addEventListener("abort", () => this.frameListeners.delete(listener));
  }

  /**
   * Send a command with the next frame. Without `done`, a refusal is shown as a notice.
   * It replaces the command just before it if both have the same `merge` key.
   */
  post(command: Command, { done, merge }: Omit<Waiting, "command"> = {}): void {
    if (merge && this.waiting.at(-1)?.merge === merge) this.waiting.pop();
    this.waiting.push({ command, done, merge });
    this.wake();
  }

  /** What `posting` posts goes ahead of the commands that are waiting. */
  postFirst(posting: () => void): void {
    const later = this.waiting.splice(0);
    posting();
    this.waiting.push(...later);
  }

  /** Carry out a command now, after any that are waiting. The caller deals with a refusal. */
  call<Name extends keyof Commands>(
    command: Named<Name>,
    limitSeconds = CALL_LIMIT,
  ): Result<AnswerTo<Name>> {
    if (this.signal.aborted) return refusal("This lab has been removed");
    if (!this.bridge) return refusal(({ tr }) => tr("Python is still starting"));
    let result: Result = NO_ANSWER;
    const done: Done = (answer) => {
      result = answer;
    };
    this.waiting.push({ command, done });
    this.exchange(undefined, { limitSeconds });
    this.wake();
    return result as Result<AnswerTo<Name>>;
  }

  /** As `call`, for a command that runs a script. See `Bridge.frameWithBreaks`. */
  async callWithBreaks<Name extends keyof Commands>(
    command: Named<Name>,
    limit: () => number,
    onBreak: () => void,
  ): Promise<Result<AnswerTo<Name>>> {
    if (!this.bridge) return this.call(command);
    if (this.hasWaiting) this.exchange();
    const request = JSON.stringify({ commands: [command] });
    const reply: Reply = await this.bridge
      .frameWithBreaks(request, limit, onBreak)
      .then(JSON.parse, (error) => ({ results: [{ ...STOPPED, trace: String(error) }] }));
    this.receive(reply, [{ command, done: () => {} }]);
    this.wake();
    return reply.results[0] as Result<AnswerTo<Name>>;
  }

  /** As `call`, but a refusal is shown as a notice. */
  ask<Name extends keyof Commands>(command: Named<Name>): AnswerTo<Name> | undefined {
    const result = this.call(command);
    if ("value" in result) return result.value;
    this.report(result);
    return undefined;
  }

  /** Send the waiting commands, and let `elapsed` seconds pass. */
  exchange(elapsed?: number, { limitSeconds = CALL_LIMIT, pictureOnly = false } = {}): void {
    if (!this.bridge) return;
    const sent = this.waiting.splice(0);
    const buffers: Uint8Array[] = [];
    const request = JSON.stringify(
      { commands: sent.map((each) => each.command), elapsed, pictureOnly },
      (_key, value) => (value instanceof Uint8Array ? { $buffer: buffers.push(value) - 1 } : value),
    );
    let reply: Reply;
    try {
      reply = JSON.parse(this.bridge.frame(request, limitSeconds, buffers));
    } catch (error) {
      this.halt({ ...STOPPED, trace: String(error) });
      return;
    }
    this.receive(reply, sent);
  }

  private receive(reply: Reply, sent: Waiting[]): void {
    this.show(reply);
    reply.results.forEach((result, index) => {
      const done = sent[index]?.done;
      if ("error" in result && (!done || result.kind === "fault")) this.report(result);
      done?.(result);
    });
    if (reply.failure) this.halt(reply.failure);
  }

  /** Take in a reply, or the first frame that was stored with the page. */
  show({ results: _results, failure: _failure, ...changed }: Reply): void {
    Object.assign(this.channels, changed);
    for (const [name, value] of Object.entries(changed)) {
      for (const listener of this.listeners.get(name) ?? []) listener(value as never);
    }
    for (const listener of this.frameListeners) listener();
  }

  /** Stop calling until there is input, so that one failure is not met again every frame. */
  private halt(failure: Failure): void {
    const { status } = this.channels;
    if (status)
      this.show({ results: [], status: { ...status, activity: "stopped", playing: false } });
    this.report(failure);
  }
}
