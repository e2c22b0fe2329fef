import { SUBSCRIPTION_ID_META_KEY } from '@modelcontextprotocol/server';
import { type Fields, withMeta } from '../messages/json-rpc.ts';
import { listenFilter } from '../messages/listening.ts';
import { within } from './answer.ts';
import { envelope } from './handshake.ts';
import { changingLists } from './listen.ts';
import { GATEWAY } from './mcp-client.ts';
import type { Multiplexer } from './multiplexer.ts';
import type { PendingRequest } from './pending-request.ts';
import { isNews, type Subscriptions } from './subscriptions.ts';

const ACKNOWLEDGEMENT_MS = 5000;
const RETRY_MS = 2000;

/** An upstream of 2026-07-28 tells news only to those who listen, so the gateway does, for all its clients. */
export class StandingListen {
  readonly #multiplexer: Multiplexer;
  readonly #subscriptions: Subscriptions;
  readonly #capabilities: Fields;
  #current?: PendingRequest;

  constructor(multiplexer: Multiplexer, subscriptions: Subscriptions, capabilities: Fields) {
    this.#multiplexer = multiplexer;
    this.#subscriptions = subscriptions;
    this.#capabilities = capabilities;
  }

  /** Listens for what is watched now. The old request ends only after that, so no news falls between them. */
  async renew(): Promise<void> {
    const previous = this.#current;
    const uris = [...this.#subscriptions.watchedUris];
    const notifications = listenFilter(changingLists(this.#capabilities), { resourceSubscriptions: uris });
    this.#current = undefined;
    if (Object.keys(notifications).length > 0) {
      const params = { notifications, _meta: envelope() };
      const request = { jsonrpc: '2.0', id: 0, method: 'subscriptions/listen', params } as const;
      const pending = this.#multiplexer.call(GATEWAY, request);
      this.#current = pending;
      await within(ACKNOWLEDGEMENT_MS, new Promise<void>((begun) => void this.#relay(pending, begun)));
    }
    if (previous) this.#multiplexer.cancel(previous);
  }

  async #relay(pending: PendingRequest, begun: () => void): Promise<void> {
    let isRefused = false;
    for await (const message of pending.replies) {
      begun();
      isRefused = message.error !== undefined && !pending.failure;
      if (isNews(message))
        this.#multiplexer.receive(withMeta(message, { [SUBSCRIPTION_ID_META_KEY]: undefined }));
    }
    begun();
    if (isRefused) return;
    setTimeout(
      () => this.#current === pending && !this.#multiplexer.isClosed && this.renew(),
      RETRY_MS,
    ).unref();
  }
}
