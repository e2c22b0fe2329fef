import { type AdmittedMessage, accessOf, type Operation, Refusal } from '@gatehouse/guard';
import { LRUCache } from 'lru-cache';
import type { Message } from '../messages/json-rpc.ts';
import type { Envelope } from '../relay/endpoint.ts';
import { answerIn, withJsonSeen } from '../upstream/responses.ts';
import type { UpstreamResponse } from '../upstream/upstream.ts';
import type { Member } from './address.ts';

/** Of all the URIs that are remembered. */
const MOST_CHARACTERS = 16 * 2 ** 20;

/** A server's subscriptions end when its entry changes. Those of sessions are kept here, to be made again. */
export class Watches {
  /** Each session's URIs, with the signal that ends the server that took the subscription. */
  readonly #sessions = new LRUCache<string, Map<string, Pick<Member, 'name' | 'retired'>>>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (watched) => watched.keys().reduce((sum, { length }) => sum + length + 100, 100),
  });

  /** Remembers a subscription, if the server takes it. */
  noting(
    response: UpstreamResponse,
    session: string,
    uri: string,
    { name, retired }: Member,
  ): UpstreamResponse {
    return withJsonSeen(response, (json) => {
      if (!JSON.parse(json).result) return;
      this.#sessions.set(session, new Map(this.#sessions.get(session)).set(uri, { name, retired }));
    });
  }

  forget(session: string, uri: string): void {
    this.#sessions.get(session)?.delete(uri);
  }

  /** Subscribes at a server to what the session watched at the one that it replaced. It never rejects. */
  async renew(member: Member, envelope: Envelope): Promise<void> {
    await member.ready;
    const { session = '' } = envelope;
    for (const [uri, { name, retired }] of this.#sessions.get(session) ?? []) {
      if (name !== member.name || !retired.aborted) continue;
      const verdict = verdictAt(member, [{ method: 'resources/subscribe', name: uri }], envelope);
      const request: Message = {
        jsonrpc: '2.0',
        id: `renew ${uri}`,
        method: 'resources/subscribe',
        params: { uri },
      };
      const deliver = verdict && member.relay.prepare(request, verdict, { ...envelope, method: 'POST' });
      if (!deliver || deliver instanceof Refusal) continue;
      // The bridge logs a failure, and the session's next stream tries again.
      await deliver()
        .then((response) => answerIn(this.noting(response, session, uri, member)))
        .catch(() => {});
    }
  }
}

/** What a server's rules allow of some operations, which an earlier entry's rules let in. Nothing, if none. */
export function verdictAt(
  { authorizer }: Member,
  asked: Operation[],
  { caller }: Envelope,
): AdmittedMessage | undefined {
  const operations = asked.flatMap((operation) => {
    const decision = authorizer.decide(operation, caller);
    const schemes = authorizer.schemesFor(operation) ?? [];
    return decision.outcome === 'allow' ? [{ ...operation, schemes, access: decision.access }] : [];
  });
  return operations.length > 0 ? { operations, access: accessOf(operations, caller) } : undefined;
}
