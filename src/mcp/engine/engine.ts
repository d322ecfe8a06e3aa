/**
 * Questions run in a child process, so that nothing they do keeps the server from its client. A query is synchronous
 * and cannot hear that it was cancelled: the process is then replaced, and the other open questions are sent again.
 * A thread would not do, since ending one inside SQLite aborts the whole process.
 */
import { createInterface } from 'node:readline';
import { discoverRoot, isTooWide, namedFolder } from '../../library/root.js';
import { Failure } from '../../model/errors.js';
import type { WorkOptions } from '../../model/project.js';
import { Supervised } from '../../processes/supervised.js';
import { launch } from './launch.js';
import type { EngineSettings, FromEngine, Question, Results, Session, ToEngine } from './messages.js';

/** A cancelled query that ends this soon is cheaper than a new engine. */
const GRACE_MS = 500;

interface Call {
  question: Question;
  onProgress: WorkOptions['onProgress'];
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export class Engine {
  /** Those that somebody still waits for. */
  private readonly calls = new Map<number, Call>();
  private session: Session;
  private process: Supervised | undefined;
  private lastId = 0;
  private runningId: number | undefined;
  private graceTimer: NodeJS.Timeout | undefined;
  private onClosed: ((error?: string) => void) | undefined;

  /** Throws for a root or an allowed folder that does not exist. */
  constructor(private readonly settings: EngineSettings) {
    const { root, allow = [] } = settings.workspace;
    for (const folder of allow) namedFolder(folder, '--allow');
    this.session = { root: discoverRoot(root), memory: settings.service.memory };
    this.start();
  }

  get hasRoot(): boolean {
    return this.session.root !== undefined;
  }

  /** Takes the first of these real paths that can be a root, unless there is one already. */
  fallBackOn(folders: readonly string[]): void {
    this.session.root ??= folders.find((folder) => !isTooWide(folder));
  }

  ask<Asked extends Question>(question: Asked, { signal, onProgress }: WorkOptions): Promise<Results[Asked['kind']]> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const id = ++this.lastId;
      this.calls.set(id, { question, onProgress, resolve, reject });
      signal?.addEventListener('abort', () => this.cancel(id), { once: true });
      if (this.process === undefined) this.start();
      else this.send({ type: 'ask', id, question, root: this.session.root });
    });
  }

  /** Throws where an index could not be closed. */
  async close(): Promise<void> {
    for (const id of this.calls.keys()) this.cancel(id);
    if (this.process === undefined) return;
    const error = await new Promise<string | undefined>((resolve) => {
      this.onClosed = resolve;
      this.send({ type: 'close' });
    });
    if (error !== undefined) throw new Failure(error);
  }

  private start(): void {
    const child = launch();
    const supervised = (this.process = new Supervised(child, (cause) => this.lost(cause)));
    child.on('message', (message: FromEngine) => supervised.isAlive && this.receive(message));
    createInterface(child.stdout!).on('line', (id) => supervised.isAlive && this.watch(Number(id) || undefined));

    const { root, memory } = this.session;
    const { sets, service, workspace } = this.settings;
    const settings = { sets, service: { ...service, memory }, workspace: { ...workspace, root } };
    this.send({ type: 'start', settings });
    for (const [id, { question }] of this.calls) this.send({ type: 'ask', id, question, root });
  }

  private send(message: ToEngine): void {
    // A send fails when the process has ended, and that is reported by itself.
    this.process?.child.send(message, () => {});
  }

  private receive(message: FromEngine): void {
    switch (message.type) {
      case 'progress':
        return this.calls.get(message.id)?.onProgress?.(message.progress);
      case 'done': {
        const { id, session, result, error } = message;
        this.session = { ...session, root: session.root ?? this.session.root };
        const call = this.take(id);
        return error === undefined ? call?.resolve(result) : call?.reject(new Failure(error));
      }
      case 'closed':
        return this.onClosed?.(message.error);
    }
  }

  private take(id: number): Call | undefined {
    const call = this.calls.get(id);
    this.calls.delete(id);
    return call;
  }

  private cancel(id: number): void {
    const call = this.take(id);
    if (call === undefined) return;
    call.reject(new Failure('The question was cancelled.'));
    this.send({ type: 'cancel', id });
    if (id === this.runningId) this.watch(id);
  }

  private watch(runningId: number | undefined): void {
    this.runningId = runningId;
    clearTimeout(this.graceTimer);
    if (runningId === undefined || this.calls.has(runningId)) return;
    this.graceTimer = setTimeout(() => this.replace(), GRACE_MS);
  }

  /** The index is safe from a kill, and the engine's own helpers end with it. */
  private replace(): void {
    this.process?.stop();
    this.process = undefined;
    this.watch(undefined);
    if (this.onClosed) this.onClosed();
    else if (this.calls.size > 0) this.start();
  }

  /** The question that was running is to blame. If none was, all fail, or a fault at the start would repeat for ever. */
  private lost(how: string): void {
    const failure = new Failure(`The process that answers questions ended (${how}). Ask again, or ask for less.`);
    const blamed = this.runningId === undefined ? [...this.calls.keys()] : [this.runningId];
    for (const id of blamed) this.take(id)?.reject(failure);
    this.replace();
  }
}
