import { addAbortListener } from 'node:events';
import { InFlight } from '@gatehouse/shared';
import { INTERNAL_ERROR, SUBSCRIPTION_ID_META_KEY } from '@modelcontextprotocol/server';
import {
  type Call,
  errorFor,
  type Fields,
  isAnswer,
  isRequest,
  type Message,
  resultFor,
} from '../messages/json-rpc.ts';
import type { Origin, Owner } from '../upstream/channel.ts';
import { accessEnded, malformed, timedOut, UpstreamFailure } from '../upstream/failure.ts';
import { CallSpacing } from './call-spacing.ts';
import { GATEWAY, type McpClient } from './mcp-client.ts';
import { isWork, PendingRequest } from './pending-request.ts';
import { Questions } from './questions.ts';
import { Recipients } from './recipients.ts';
import { isNews, type Subscriptions } from './subscriptions.ts';
import { tidy } from './tidy.ts';

/** The upstream's answer, or why there is none. */
export type Outcome = Pick<Message, 'result' | 'error'> & { failure?: UpstreamFailure };

/** Makes a request of the gateway's own. `signal` gives it up, with an `UpstreamFailure` as its reason or none. */
export type Ask = (
  method: string,
  params: Fields,
  limits?: { seconds?: number; signal?: AbortSignal },
) => Promise<Outcome>;

interface MultiplexerOptions {
  send(message: Message, origin?: Origin): void;
  subscriptions: Subscriptions;
  owner: Owner;
  timeoutSeconds: number;
  /** The clients' last request in flight has ended. */
  onQuiet(): void;
  onTimeout(pending: PendingRequest): void;
  onFailure(failure: UpstreamFailure): void;
}

/** Lets several clients share one channel, each hearing only what is its own. */
export class Multiplexer {
  readonly questions: Questions;
  /** Whether any client has made a request. */
  hasServed = false;
  readonly #options: MultiplexerOptions;
  readonly #pending = new InFlight<PendingRequest>();
  readonly #spacing = new CallSpacing();
  readonly #recipients: Recipients;
  #count = 0;
  #closedBecause?: UpstreamFailure;

  constructor(options: MultiplexerOptions) {
    this.#options = options;
    this.#recipients = new Recipients(this.#pending, options.subscriptions, options.owner);
    this.questions = new Questions(options.send, this.#recipients);
  }

  get isBusy(): boolean {
    return this.#pending.values().some(({ client, isListening }) => client !== GATEWAY && !isListening);
  }

  get isListenedTo(): boolean {
    return this.#pending.values().some(({ client, isListening }) => client !== GATEWAY && isListening);
  }

  get isClosed(): boolean {
    return this.#closedBecause !== undefined;
  }

  /** Until it has, the process holds nothing that anyone would miss. */
  get hasWorked(): boolean {
    return this.#recipients.hasWorked;
  }

  call(client: McpClient, request: Call, seconds = this.#options.timeoutSeconds): PendingRequest {
    const expire = (waited: number): void => {
      this.cancel(pending, timedOut(waited));
      this.#options.onTimeout(pending);
    };
    const pending = new PendingRequest(client, request, ++this.#count, { seconds, expire });
    this.#pending.add(pending, pending.number);
    if (client !== GATEWAY) {
      this.hasServed = true;
      this.#recipients.noteRequest(pending);
    }
    pending.onEnd = client.whenCutOff?.(() => this.cancel(pending, accessEnded()));
    if (this.#closedBecause) this.cancel(pending, this.#closedBecause);
    // Different people are asked nothing that names no call, so their calls need not be kept apart.
    if (typeof this.#options.owner === 'string') this.#send(pending);
    else this.#spacing.take(pending, () => this.#send(pending));
    return pending;
  }

  readonly ask: Ask = async (method, params, { seconds, signal } = {}) => {
    const pending = this.call(GATEWAY, { jsonrpc: '2.0', id: 0, method, params }, seconds);
    const giveUp = (): void =>
      this.cancel(pending, signal?.reason instanceof UpstreamFailure ? signal.reason : undefined);
    const listener = signal && addAbortListener(signal, giveUp);
    await pending.endedOrAsked;
    listener?.[Symbol.dispose]();
    return { result: pending.answer?.result, error: pending.answer?.error, failure: pending.failure };
  };

  pendingOf(mcpClientId: string): PendingRequest[] {
    return [...this.#pending.values()].filter(({ client }) => client.id === mcpClientId);
  }

  /** With `failure`, the client is told. Without, it was the one that gave up. */
  cancel(pending: PendingRequest, failure?: UpstreamFailure): void {
    if (!this.#pending.get(pending.number)) return;
    // A listing is left to finish. Servers on the Python SDK can exit when a cancellation meets its answer.
    if (!failure && pending.request.method.endsWith('/list')) return;
    const params = { requestId: pending.number, reason: failure?.message };
    if (pending.isSent)
      this.#options.send(
        { jsonrpc: '2.0', method: 'notifications/cancelled', params },
        pending.client.origin,
      );
    this.#abandon(pending, failure);
  }

  /** The upstream has given no answer that can be used, and will give no other. */
  fail(requestId: unknown, failure: UpstreamFailure): void {
    const pending = this.#pending.get(requestId);
    if (!pending) return;
    this.#options.onFailure(failure);
    this.#abandon(pending, failure);
  }

  /** Fails every request, now and from now on. */
  close(failure: UpstreamFailure): void {
    this.#closedBecause ??= failure;
    for (const pending of this.#pending.values()) this.cancel(pending, failure);
  }

  /** `requestId` names the request that it belongs to, where the channel knows. */
  receive(received: Message, requestId?: unknown): void {
    const message = tidy(received);
    const { method = '', params } = message;
    const subscription = params?._meta?.[SUBSCRIPTION_ID_META_KEY];
    const source = this.#pending.get(requestId);
    if (isAnswer(message)) this.#settle(message);
    else if (method === 'ping') this.#options.send(resultFor(message, {}));
    else if (isRequest(message)) this.questions.raise(message, source);
    else if (method === 'notifications/cancelled') this.questions.withdraw(message);
    else if (method === 'notifications/progress') this.#pending.get(params?.progressToken)?.deliver(message);
    else if (subscription !== undefined) this.#pending.get(subscription)?.deliver(message);
    else if (isNews(message)) this.#options.subscriptions.announce(message);
    else this.#tell(message, source);
  }

  #send(pending: PendingRequest): void {
    pending.isSent = !pending.replies.isClosed;
    if (pending.isSent) this.#options.send(pending.outgoing, pending.client.origin);
  }

  #settle(answer: Message): void {
    const pending = this.#pending.get(answer.id);
    if (!pending) return;
    if (!answer.result && !answer.error) {
      this.fail(answer.id, malformed('it holds neither a result that is a JSON object nor an error'));
      return;
    }
    this.#recipients.noteAnswer(pending, answer);
    pending.deliver(answer);
    this.#end(pending, true);
  }

  #abandon(pending: PendingRequest, failure: UpstreamFailure | undefined): void {
    pending.failure = failure;
    if (failure) pending.deliver(errorFor(pending.request, INTERNAL_ERROR, failure.message));
    this.#end(pending, false);
  }

  #end(pending: PendingRequest, wasAnswered: boolean): void {
    this.#pending.delete(pending.number);
    pending.end();
    if (isWork(pending.request)) this.questions.afterCall(pending, wasAnswered);
    if (pending.client !== GATEWAY && !this.isBusy) this.#options.onQuiet();
  }

  /** A log line that could be another client's is dropped. */
  #tell(notification: Message, source: PendingRequest | undefined): void {
    const recipient = this.#recipients.find(notification, source);
    if (typeof recipient === 'object') recipient.stream?.put(notification);
  }
}
