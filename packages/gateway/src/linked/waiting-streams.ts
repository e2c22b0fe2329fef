import { EventEmitter, once } from 'node:events';
import type { Caller } from '@gatehouse/guard';
import { type Replies, streamOf } from '../bridge/answer.ts';
import type { Message } from '../messages/json-rpc.ts';
import {
  ACKNOWLEDGED,
  acknowledgement,
  listChanged,
  listenFilter,
  listsWantedBy,
  stamped,
} from '../messages/listening.ts';
import { connectionKey } from '../upstream/identity.ts';
import { messagesOf } from '../upstream/responses.ts';
import type { UpstreamRequest, UpstreamResponse } from '../upstream/upstream.ts';

/** Standing streams that were opened with no linked account. They hear nothing until their connection has one. */
export class WaitingStreams {
  readonly #arrivals = new EventEmitter().setMaxListeners(0);
  #count = 0;

  /** For a GET or a `subscriptions/listen`. `join` makes the request again. */
  open(
    { message, signal }: UpstreamRequest,
    caller: Caller,
    join: () => Promise<UpstreamResponse>,
  ): UpstreamResponse {
    const wantsTools = !message || listsWantedBy(message).includes('tools');
    this.#count++;
    const arrival = once(this.#arrivals, connectionKey(caller), { signal })
      .then(
        () => true,
        () => false,
      )
      .finally(() => this.#count--);

    async function* replies(): Replies {
      if (message) yield acknowledgement(message, listenFilter(wantsTools ? ['tools'] : []));
      if (!(await arrival)) return;
      const changed: Message = { jsonrpc: '2.0', method: listChanged('tools') };
      if (wantsTools) yield message ? stamped(changed, message) : changed;
      for await (const news of messagesOf(await join())) if (news.method !== ACKNOWLEDGED) yield news;
    }
    return streamOf(replies());
  }

  /** The caller has been given their credentials. */
  release(caller: Caller): void {
    if (this.#count > 0) this.#arrivals.emit(connectionKey(caller));
  }
}
