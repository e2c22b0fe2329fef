import type { AdmittedMessage, Logger, Refusal } from '@gatehouse/guard';
import { INVALID_PARAMS, METHOD_NOT_FOUND } from '@modelcontextprotocol/server';
import { streamOf } from '../bridge/answer.ts';
import { type Call, errorFor, isRequest, resultFor } from '../messages/json-rpc.ts';
import type { Delivery, Destination, Envelope } from '../relay/endpoint.ts';
import { eraOf } from '../upstream/era.ts';
import { UpstreamFailure } from '../upstream/failure.ts';
import { responseWith } from '../upstream/responses.ts';
import type { UpstreamResponse } from '../upstream/upstream.ts';
import { type Address, type Introduction, operationsAt } from './address.ts';
import { discover, initialize, UNCACHED } from './handshake.ts';
import { prepareListen } from './listen.ts';
import { News } from './news.ts';
import type { Kind } from './offer.ts';
import { SessionStates } from './session-states.ts';
import { Watches } from './watches.ts';

/** The methods that only one era has. */
const ERA_OF_METHOD = new Map([
  ['initialize', 'legacy'],
  ['logging/setLevel', 'legacy'],
  ['server/discover', 'modern'],
  ['subscriptions/listen', 'modern'],
]);

/** Answers the handshake, pings and the listings of tools and prompts, all with no upstream, and passes the rest on. */
export function createFront(address: Address, logger: Logger): Destination {
  const sessions = new SessionStates();
  const watches = new Watches();

  function prepareRequest(request: Call, verdict: AdmittedMessage, envelope: Envelope): Delivery | Refusal {
    const era = eraOf(request, envelope.headers);
    if (typeof era === 'object') return async () => era;
    if ((ERA_OF_METHOD.get(request.method) ?? era) !== era)
      return async () => responseWith(errorFor(request, METHOD_NOT_FOUND, 'Method not found.'));

    const isModern = era === 'modern';
    switch (request.method) {
      case 'initialize':
        return async () => initialize(request, await introduction(envelope));
      case 'server/discover':
        return async () => discover(request, await introduction(envelope));
      case 'ping':
        return async () => responseWith(resultFor(request, isModern ? { resultType: 'complete' } : {}));
      case 'logging/setLevel':
        return async () => responseWith(sessions.setLogLevel(request, envelope.session));
      case 'tools/list':
        return () => listing('tools', request, envelope, isModern);
      case 'prompts/list':
        return () => listing('prompts', request, envelope, isModern);
      case 'subscriptions/listen':
        return prepareListen(request, verdict, envelope, { address, logger });
      case 'resources/subscribe':
        return prepareSubscribe(request, verdict, envelope);
      case 'resources/unsubscribe':
        watches.forget(envelope.session ?? '', String(request.params?.uri));
        return address.prepare(request, verdict, envelope);
      default:
        return address.prepare(request, verdict, envelope);
    }
  }

  function prepareSubscribe(request: Call, verdict: AdmittedMessage, envelope: Envelope): Delivery | Refusal {
    const deliver = address.prepare(request, verdict, envelope);
    const { session } = envelope;
    const member = address.reached(envelope).find((each) => operationsAt(each, verdict).length > 0);
    if (typeof deliver !== 'function' || !session || !member) return deliver;
    return async () => watches.noting(await deliver(), session, String(request.params?.uri), member);
  }

  async function introduction(envelope: Envelope): Promise<Introduction> {
    await address.ready(envelope);
    return address.introduce(address.shown(envelope));
  }

  /** One page holds it all. */
  async function listing(
    kind: Kind,
    request: Call,
    envelope: Envelope,
    isModern: boolean,
  ): Promise<UpstreamResponse> {
    if (request.params?.cursor)
      return responseWith(errorFor(request, INVALID_PARAMS, 'There is no such page.'));
    await address.ready(envelope);
    const entries = address
      .shown(envelope)
      .flatMap((member) => member.offer()?.listing(kind, envelope.caller, isModern) ?? []);
    const empty = JSON.stringify(resultFor(request, { ...(isModern && UNCACHED), [kind]: [] }));
    return { status: 200, body: `${empty.slice(0, -']}}'.length)}${entries.join(',')}]}}` };
  }

  function standingStream(envelope: Envelope): UpstreamResponse {
    const news = new News(address, envelope, logger);
    news.forEachServer((member, own) => {
      void news.merge(member, member.relay.send(own), () => true);
      void watches.renew(member, own);
    });
    return sessions.withWantedLogs(streamOf(news.messages), envelope.session);
  }

  return {
    prepare(message, verdict, envelope) {
      sessions.assertOpen(envelope.session);
      if (!isRequest(message)) return address.prepare(message, verdict, envelope);
      const deliver = prepareRequest(message, verdict, envelope);
      if (typeof deliver !== 'function') return deliver;
      return async () => sessions.withWantedLogs(await deliver(), envelope.session);
    },

    async send(envelope) {
      const { method, session } = envelope;
      if (!session)
        throw new UpstreamFailure(405, 'Send MCP messages with POST.', `${method} needs a session`);
      sessions.assertOpen(session);
      if (method === 'GET') return standingStream(envelope);
      sessions.end(session);
      await Promise.allSettled(address.reached(envelope).map(({ relay }) => relay.send(envelope)));
      return { status: 200 };
    },
  };
}
