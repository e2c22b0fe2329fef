import { InFlight } from '@gatehouse/shared';
import { isRequest, type Message } from '../messages/json-rpc.ts';
import type { Channel, ChannelListener, Origin } from '../upstream/channel.ts';
import { UpstreamFailure, unusable } from '../upstream/failure.ts';
import type { Identity } from '../upstream/identity.ts';
import type { HttpUpstream } from './http-upstream.ts';
import { SseConnection, suggestsSse } from './sse-connection.ts';
import { StreamableSession } from './streamable-session.ts';

/** How long a session's last messages may take. */
const FAREWELL_MS = 2000;
/** An upstream that floods the gateway with questions must not get a socket for each refusal. */
const MOST_NOTICES = 100;

/**
 * A conversation with an address, over Streamable HTTP or else the older HTTP+SSE. The SDK's transports would
 * give every message the same headers, and drop those that stray from the schema.
 */
export class HttpChannel implements Channel {
  readonly ended: Promise<string>;
  readonly gone: Promise<unknown>;
  readonly #http: HttpUpstream;
  readonly #listener: ChannelListener;
  readonly #ending = Promise.withResolvers<string>();
  readonly #closing = new AbortController();
  readonly #requests = new InFlight<AbortController>();
  readonly #notices = new Set<Promise<unknown>>();
  readonly #session: StreamableSession;
  #sse?: SseConnection;
  /** No request may overtake `notifications/initialized`. */
  #initialized?: Promise<unknown>;
  #lastIdentity: Identity = { scheme: 'noauth' };

  constructor(http: HttpUpstream, listener: ChannelListener) {
    this.#http = http;
    this.#listener = listener;
    this.#session = new StreamableSession(http, listener, this.#closing.signal);
    this.ended = this.#ending.promise;
    this.gone = this.ended.then(() => this.#close());
  }

  send(message: Message, origin: Origin): void {
    if (this.#closing.signal.aborted) return;
    if (isRequest(message)) {
      void this.#request(message, { ...origin, identity: this.#remembering(origin.identity) });
      return;
    }
    const isCancellation = message.method === 'notifications/cancelled';
    if (isCancellation) this.#requests.get(message.params?.requestId)?.abort();
    else if (this.#notices.size >= MOST_NOTICES) return;
    const sender = isCancellation ? { identity: this.#lastIdentity } : origin;
    // Nothing waits for a notification or an answer. If the upstream is down, the next request will show it.
    const notice = this.#deliver(message, sender, this.#closing.signal).catch(() => {});
    this.#notices.add(notice);
    void notice.then(() => this.#notices.delete(notice));
    if (message.method === 'notifications/initialized') this.#initialized = notice;
  }

  stop(): void {
    this.#ending.resolve('the session was ended');
  }

  async #request(request: Message, origin: Origin): Promise<void> {
    const wanted = new AbortController();
    this.#requests.add(wanted, request.id);
    try {
      await this.#deliver(request, origin, wanted.signal).catch(async (error: unknown) => {
        if (request.method !== 'initialize' || this.#sse || !suggestsSse(error)) throw error;
        this.#sse = await SseConnection.open(this.#http, origin, this.#closing.signal);
        if (!this.#sse) throw error;
        void this.#sse.read(this.#listener).then(this.#ending.resolve);
        await this.#deliver(request, origin, wanted.signal);
      });
    } catch (error) {
      const failure = error instanceof UpstreamFailure ? error : unusable(String(error));
      if (!wanted.signal.aborted) this.#listener.fail(request.id, failure);
    } finally {
      this.#requests.delete(request.id);
    }
  }

  async #deliver(message: Message, origin: Origin, signal: AbortSignal): Promise<void> {
    await this.#initialized;
    await (this.#sse ?? this.#session).deliver(message, origin, signal);
  }

  /** A call is cancelled, and a session ended, also when the caller's token can no longer be exchanged. */
  #remembering(identity: Identity): Identity {
    const { tokenFor } = identity;
    if (!tokenFor) {
      this.#lastIdentity = identity;
      return identity;
    }
    return {
      ...identity,
      tokenFor: async (resource) => {
        const token = await tokenFor(resource);
        this.#lastIdentity = { ...identity, tokenFor: async () => token };
        return token;
      },
    };
  }

  async #close(): Promise<void> {
    const timer = setTimeout(() => this.#closing.abort(), FAREWELL_MS);
    for (const request of this.#requests.values()) request.abort();
    await Promise.all(this.#notices);
    await this.#session.end(this.#lastIdentity);
    clearTimeout(timer);
    this.#closing.abort();
  }
}
