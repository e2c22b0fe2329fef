import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { addAbortListener, once } from 'node:events';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '@gatehouse/guard';
import { OperatorError } from '@gatehouse/shared';
import { brokenAnswerIn } from '../messages/broken-answer.ts';
import {
  isAnswer,
  isFields,
  isRequest,
  type Message,
  messagesIn,
  parseExactly,
} from '../messages/json-rpc.ts';
import { type Home, openHome } from '../sandbox/homes.ts';
import { prepareLaunch } from '../sandbox/launch.ts';
import type { StdioSettings } from '../settings/upstream-settings.ts';
import { type CallerAccounts, type Credentials, filledIn } from '../upstream/caller-accounts.ts';
import type { Owner } from '../upstream/channel.ts';
import { SecretStriker } from '../upstream/secrets.ts';
import { MAX_ANSWER_BYTES } from '../upstream/upstream.ts';
import { LOG_LINE_BYTES, ProcessLog } from './process-log.ts';
import { LineReader } from './read-lines.ts';

const LAST_OUTPUT_MS = 200;
/** After this long with no message, half a line may be a question that it is waiting on. */
const SLOW_START_MS = 2000;

/** What a program writes for a terminal ahead of a line: a title, a colour, or a cleared screen. */
const TERMINAL_CODES =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it is for
  /^(?:\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|\x1b[ -/]*[0-~]|[\s\p{Cc}]){1,100}/u;

const MISSING_FILE =
  /ENOENT|EROFS|Cannot find (?:module|package)|No module named|No such file|not found|Read-only file/;

/**
 * Waits for its input to close, then ends a process group, by force after three seconds. The input also
 * closes if the gateway is killed, so no server outlives it, and nor does anything that a server started.
 */
const REAPER = `read _
kill -s TERM -- -"$1"
tries=0
while kill -s 0 -- -"$1"; do
  [ $((tries += 1)) -le 30 ] || { kill -s KILL -- -"$1"; break; }
  sleep 0.1
done`;

/** One run of a stdio server. The SDK's transport would add to its environment, and signal only its first process. */
export class ServerProcess {
  /** Gives the cause, once it will say no more. */
  readonly ended: Promise<string>;
  /** Resolves once nothing of it is left. */
  readonly gone: Promise<unknown>;
  /** Its id outside the sandbox, once it has started. */
  pid?: number;
  /** Holds what is sent until then. */
  readonly #input = new PassThrough();
  readonly #output = new LineReader(MAX_ANSWER_BYTES);
  readonly #stopping = new AbortController();
  readonly #striker: SecretStriker;
  readonly #log: ProcessLog;
  readonly #receive: (message: Message) => void;
  #unsent = '';
  #home?: Home;
  #reaped?: Promise<unknown>;
  #hasSpoken = false;
  /** Why it was stopped, if its output was at fault. */
  #fault?: string;

  constructor(
    settings: StdioSettings,
    logger: Logger,
    receive: (message: Message) => void,
    owner: Owner,
    accounts?: CallerAccounts,
  ) {
    this.#striker = accounts?.striker ?? new SecretStriker(settings.secrets);
    this.#log = new ProcessLog(this.#striker, (line) =>
      logger.info({ process: this.pid, line }, 'upstream output'),
    );
    this.#receive = receive;
    this.ended = this.#run(settings, owner, accounts?.credentials)
      .catch((error) => {
        const cause = (error as Error).message;
        return this.#striker.fromLog(`the upstream could not be started: ${cause}`);
      })
      .finally(() => this.stop());
    this.gone = this.ended.then(() => this.#reaped).then(() => this.#home?.release());
  }

  send(message: Message): void {
    // Some readers, such as Node's readline, end a line at these two as well.
    const line = JSON.stringify(message).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
    if (!this.#input.writable) return;
    if (isRequest(message)) this.#output.expectLine();
    // Calls that arrive together go in one write, and wake the process once.
    if (!this.#unsent) process.nextTick(() => this.#flush());
    this.#unsent += `${line}\n`;
  }

  stop(): void {
    this.#flush();
    this.#input.end();
    this.#stopping.abort();
  }

  #flush(): void {
    if (this.#unsent && this.#input.writable) this.#input.write(this.#unsent);
    this.#unsent = '';
  }

  async #run(settings: StdioSettings, owner: Owner, credentials?: Credentials): Promise<string> {
    const personal = filledIn(settings.linked, credentials);
    const { signal } = this.#stopping;
    this.#home = await openHome(settings.homes, owner);
    const start = await prepareLaunch(settings, this.#home.path, signal, personal);
    if (signal.aborted) return 'the upstream was stopped before it had started';
    const child = start();
    this.pid = child.pid;
    if (this.pid === undefined) await once(child, 'spawn');
    this.#reaped = reap(child, signal);
    // It may end without reading its input.
    this.#input.pipe(child.stdin).on('error', () => {});
    const heard = this.#listenTo(child);

    const [code, endedBy] = await once(child, 'exit');
    // Something that it started may be holding its output open.
    await Promise.race([heard, sleep(LAST_OUTPUT_MS)]);
    if (this.#fault) return `the upstream was stopped for ${this.#fault}`;
    const { lastWords } = this.#log;
    const how = endedBy ? `was ended by ${endedBy}` : `exited with ${code}`;
    const mayLackFile = settings.sandbox && MISSING_FILE.test(lastWords);
    const hint = mayLackFile
      ? '. If that is outside its sandbox, name it in upstream.readable or upstream.writable'
      : '';
    return `the upstream ${how}${lastWords && ` after printing: ${lastWords.replace(/\.$/, '')}`}${hint}`;
  }

  async #listenTo({ stdout, stderr }: ChildProcessWithoutNullStreams): Promise<void> {
    const [messages, remarks] = [this.#output, new LineReader(LOG_LINE_BYTES)];
    const slowStart = setTimeout(() => {
      if (this.#hasSpoken) return;
      for (const { unfinished } of [messages, remarks]) if (unfinished) this.#log.add(unfinished);
    }, SLOW_START_MS).unref();
    try {
      await Promise.all([
        messages.read(stdout, (line, isCut) => {
          if (isCut) throw new OperatorError(`a line of more than ${MAX_ANSWER_BYTES} bytes`);
          this.#take(line);
        }),
        remarks.read(stderr, (line) => this.#log.add(line)),
      ]);
    } catch (error) {
      this.#log.add(`(${(error as Error).message})`);
      if (error instanceof OperatorError) this.#fault = error.message;
      this.stop();
    } finally {
      clearTimeout(slowStart);
    }
  }

  /** Servers print banners where only messages belong, and may not end them before their first answer. */
  #take(line: string): void {
    const text = line.replace(TERMINAL_CODES, '');
    let messages = this.#messagesIn(text);
    if (messages.length === 0) {
      const start = this.#hasSpoken ? -1 : text.search(/\{\s*"(?:jsonrpc|id|result|error)"/);
      messages = start < 0 ? [] : this.#messagesIn(text.slice(start)).filter(isAnswer);
      this.#log.add(messages.length > 0 ? text.slice(0, start) : line);
    }
    this.#hasSpoken ||= messages.length > 0;
    for (const message of messages) this.#receive(message);
  }

  #messagesIn(text: string): Message[] {
    if (!/^[[{]/.test(text)) return [];
    try {
      const body = parseExactly(this.#striker.fromJson(text));
      return messagesIn(body).filter(isMessage);
    } catch {
      const answers = brokenAnswerIn(text);
      if (answers.length > 0) this.#log.add(text);
      return answers;
    }
  }
}

/** Some servers leave the version out of their answers. */
function isMessage(value: unknown): boolean {
  return (
    isFields(value) && (value.jsonrpc === '2.0' || ('id' in value && ('result' in value || 'error' in value)))
  );
}

/** Resolves once the child's process group has been ended, which `signal` asks for. */
function reap(child: ChildProcessWithoutNullStreams, signal: AbortSignal): Promise<unknown> {
  const reaper = spawn('/bin/sh', ['-c', REAPER, 'reaper', String(child.pid)], {
    env: { PATH: process.env.PATH },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  addAbortListener(signal, () => reaper.stdin?.destroy());
  return once(reaper, 'exit').catch(() => child.kill('SIGKILL'));
}
