import { Refusal } from '@gatehouse/guard';
import type { Destination, Envelope } from '../relay/endpoint.ts';
import { answerIn } from '../upstream/responses.ts';

/** Opens a session as the caller, in which a server that takes only people's own tokens is then listed. */
export async function knock(relay: Destination, envelope: Envelope): Promise<void> {
  const { caller } = envelope;
  if (!caller) return;
  const deliver = relay.prepare(
    { jsonrpc: '2.0', id: 0, method: 'ping' },
    { operations: [], access: { scheme: 'oauth2', caller } },
    { ...envelope, headers: new Headers(), session: undefined },
  );
  if (!(deliver instanceof Refusal)) await answerIn(await deliver());
}
