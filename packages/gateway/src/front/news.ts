import { addAbortListener } from 'node:events';
import type { Logger } from '@gatehouse/guard';
import { MessageQueue } from '../bridge/message-queue.ts';
import type { Message } from '../messages/json-rpc.ts';
import { LISTS, listChanged } from '../messages/listening.ts';
import type { Envelope } from '../relay/endpoint.ts';
import { causeOf } from '../upstream/failure.ts';
import { messagesOf } from '../upstream/responses.ts';
import type { UpstreamResponse } from '../upstream/upstream.ts';
import type { Address, Member } from './address.ts';

/** A server's own word on these says nothing of the catalogue in force. */
const PINNED_LISTS = [listChanged('tools'), listChanged('prompts')];

/** One client's standing stream, merged from those of its servers. A server that fails drops out by itself. */
export class News {
  readonly messages = new MessageQueue();
  readonly #address: Address;
  readonly #envelope: Envelope;
  readonly #logger: Logger;

  constructor(address: Address, envelope: Envelope, logger: Logger) {
    const signal = AbortSignal.any([envelope.signal, ...(address.gone ? [address.gone] : [])]);
    this.#address = address;
    this.#envelope = { ...envelope, signal };
    this.#logger = logger;
    addAbortListener(signal, () => this.messages.close());
    this.#announceChanges();
  }

  /** Calls `open` for each server that is reached, now or later, with an envelope that ends when it does. */
  forEachServer(open: (member: Member, envelope: Envelope) => void): void {
    const opened = new WeakSet<Member>();
    const openNew = (): void => {
      for (const member of this.#address.reached(this.#envelope)) {
        if (opened.has(member)) continue;
        opened.add(member);
        open(member, { ...this.#envelope, signal: AbortSignal.any([this.#envelope.signal, member.retired]) });
      }
    };
    openNew();
    this.#onChange(openNew);
  }

  /** Passes on what `isPassed` chooses of one server's stream. It never rejects. */
  async merge(
    { name }: Member,
    response: Promise<UpstreamResponse>,
    isPassed: (message: Message) => boolean,
  ): Promise<void> {
    try {
      for await (const message of messagesOf(await response)) {
        if (isPassed(message) && !PINNED_LISTS.includes(message.method ?? '')) this.messages.put(message);
      }
    } catch (error) {
      const cause = causeOf(error);
      if (!this.messages.isClosed) this.#logger.warn({ server: name, cause }, 'upstream failed');
    }
  }

  /** A change to a server that the caller is not shown is no news. */
  #announceChanges(): void {
    const offers = (): unknown[] => this.#address.shown(this.#envelope).flatMap((each) => each.offer() ?? []);
    let known = new Set(offers());
    this.#onChange(() => {
      const current = new Set(offers());
      if (current.symmetricDifference(known).size === 0) return;
      known = current;
      for (const list of LISTS) this.messages.put({ jsonrpc: '2.0', method: listChanged(list) });
    });
  }

  #onChange(listener: () => void): void {
    addAbortListener(this.#envelope.signal, this.#address.onChange(listener));
  }
}
