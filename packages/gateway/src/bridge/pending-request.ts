import { SUBSCRIPTION_ID_META_KEY } from '@modelcontextprotocol/server';
import { type Call, isAnswer, type Message, withMeta, withParams } from '../messages/json-rpc.ts';
import { stamped } from '../messages/listening.ts';
import type { UpstreamFailure } from '../upstream/failure.ts';
import { QUESTION_SECONDS } from '../upstream/upstream.ts';
import type { McpClient } from './mcp-client.ts';
import { MessageQueue } from './message-queue.ts';

/** The methods that do work, and so may log, ask the client something or leave state behind. */
const WORKING_METHODS = ['tools/call', 'prompts/get', 'resources/read', 'tasks/result'];

export function isWork({ method = '' }: Message): boolean {
  return WORKING_METHODS.includes(method);
}

interface Timeout {
  seconds: number;
  expire(seconds: number): void;
}

/** One client's request to an upstream, which knows it by a number of the gateway's. */
export class PendingRequest {
  readonly client: McpClient;
  readonly request: Call;
  readonly number: number;
  /** Ends after the answer, or with none if the request is cancelled. */
  readonly replies = new MessageQueue();
  isSent = false;
  answer?: Message;
  /** Why the upstream gave no answer. */
  failure?: UpstreamFailure;
  onEnd?: () => void;
  /** The server's unanswered questions that may come from this request, and whether each surely does. */
  readonly #openQuestions = new Map<unknown, boolean>();
  readonly #endedOrAsked = Promise.withResolvers<void>();
  readonly #timeout: Timeout;
  #timer?: NodeJS.Timeout;

  constructor(client: McpClient, request: Call, number: number, timeout: Timeout) {
    this.client = client;
    this.request = request;
    this.number = number;
    this.#timeout = timeout;
    this.#restartClock();
  }

  /** The request as the process gets it. Two clients may well choose the same id or progress token. */
  get outgoing(): Message {
    const numbered = { ...this.request, id: this.number };
    return this.#progressToken === undefined ? numbered : withMeta(numbered, { progressToken: this.number });
  }

  get isListening(): boolean {
    return this.request.method === 'subscriptions/listen';
  }

  get isWaitingForClient(): boolean {
    return this.#openQuestions.values().some((isSure) => isSure);
  }

  /** Resolves once it has ended or has asked the client something. */
  get endedOrAsked(): Promise<void> {
    return this.#endedOrAsked.promise;
  }

  openQuestion(questionId: unknown, isSure: boolean): void {
    this.#openQuestions.set(questionId, isSure);
    this.#endedOrAsked.resolve();
    this.#restartClock();
  }

  closeQuestion(questionId: unknown): void {
    this.#openQuestions.delete(questionId);
    this.#restartClock();
  }

  /** Passes on a message from the process, with the client's own id and token in it. */
  deliver(message: Message): void {
    const { id } = this.request;
    if (isAnswer(message)) {
      this.answer = message;
      const { result } = message;
      const subscription = { [SUBSCRIPTION_ID_META_KEY]: id };
      const endsSubscription = result?._meta?.[SUBSCRIPTION_ID_META_KEY] !== undefined;
      this.replies.put({
        ...message,
        id,
        result: endsSubscription ? { ...result, _meta: { ...result._meta, ...subscription } } : result,
      });
    } else if (message.method === 'notifications/progress') {
      this.#restartClock();
      this.replies.put(withParams(message, { progressToken: this.#progressToken }));
    } else {
      this.replies.put(stamped(message, this.request));
    }
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#endedOrAsked.resolve();
    this.replies.close();
    this.onEnd?.();
  }

  get #progressToken(): unknown {
    return this.request.params?._meta?.progressToken;
  }

  #restartClock(): void {
    clearTimeout(this.#timer);
    if (this.replies.isClosed || this.isListening) return;
    const seconds = Math.max(this.#timeout.seconds, this.#openQuestions.size > 0 ? QUESTION_SECONDS : 0);
    this.#timer = setTimeout(() => this.#timeout.expire(seconds), seconds * 1000);
  }
}
