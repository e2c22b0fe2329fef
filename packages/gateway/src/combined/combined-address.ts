import {
  createGuard,
  type FollowedIssuer,
  type Guard,
  type GuardOptions,
  type Logger,
} from '@gatehouse/guard';
import { inTime } from '../bridge/answer.ts';
import type { Address } from '../front/address.ts';
import { createFront } from '../front/front.ts';
import { createEndpoint } from '../relay/endpoint.ts';
import type { GuardedEndpoint } from '../relay/listener.ts';
import type { Signer } from '../relay/signer.ts';
import { Claims } from './claims.ts';
import { type CombinedServer, combinedServer, type Server } from './combined-server.ts';
import { dispatcher } from './dispatch.ts';
import { introduceAll } from './introduction.ts';
import { Roster } from './roster.ts';
import { createRouter } from './router.ts';

interface Parts extends Pick<Address, 'onChange'> {
  followed: FollowedIssuer;
  signer: Signer;
  logger: Logger;
}

export interface CombinedAddress extends GuardedEndpoint {
  /** Sessions, streams and calls in flight go on, except at a server that is no longer among these. */
  serve(servers: Server[]): void;
}

/** All the servers at one address. Its metadata and its 401 name no scope, and so no server. */
export function combinedAddress(
  options: GuardOptions,
  { followed, signer, logger, onChange }: Parts,
): CombinedAddress {
  const roster = new Roster();
  const route = createRouter(roster, new Claims(logger));
  const members = new WeakMap<Server, CombinedServer>();
  /** A server that is slow to list is waited for only in its first seconds. */
  const arrivals = new WeakMap<CombinedServer, Promise<unknown>>();

  const address: Address = {
    shown: ({ visit }) => roster.shown(visit),
    reached: ({ visit }) => roster.reached(visit),
    async ready(envelope) {
      const isUnlisted = (member: CombinedServer): boolean => !member.isListed();
      await Promise.allSettled([
        ...roster
          .shown(envelope.visit)
          .filter(isUnlisted)
          .map((member) => arrivals.get(member)),
        ...roster
          .reached(envelope.visit)
          .filter(isUnlisted)
          .map((member) => inTime(member.listFor(member.relay, envelope))),
      ]);
    },
    introduce: introduceAll,
    prepare: dispatcher(roster, logger),
    onChange,
  };

  function memberFor(server: Server): CombinedServer {
    const known = members.get(server);
    if (known) return known;
    const member = combinedServer(server, signer, logger);
    members.set(server, member);
    arrivals.set(member, inTime(server.ready));
    return member;
  }

  function guardFor(servers: Server[]): Guard {
    return createGuard(
      { ...options, ...widestTerms(servers.map(({ guard }) => guard.settings)), requireSignIn: true, logger },
      (operation) => roster.get(operation.server)?.authorizer.schemesFor(operation),
      { followed, route, settingsOf: (name) => roster.get(name)?.guardSettings, tellsOutcomes: true },
    );
  }

  const combined: CombinedAddress = {
    guard: guardFor([]),
    endpoint: createEndpoint(createFront(address, logger), signer, logger),
    serve(servers) {
      roster.replace(servers.map(memberFor));
      combined.guard = guardFor(servers);
    },
  };
  return combined;
}

/** Lets in whatever one of the servers would. Each then holds a request to its own terms. */
function widestTerms(all: Guard['settings'][]): Partial<GuardOptions> {
  if (all.length === 0) return {};
  const rates = all.map(({ rateLimit }) => rateLimit);
  return {
    allowedOrigins: all.flatMap(({ allowedOrigins }) => allowedOrigins),
    allowedHosts: all.flatMap(({ allowedHosts }) => allowedHosts),
    maxBodyBytes: Math.max(...all.map(({ maxBodyBytes }) => maxBodyBytes)),
    rateLimit: rates.includes(0) ? 0 : rates.reduce((sum, rate) => sum + rate),
    requireDpop: all.every(({ requireDpop }) => requireDpop),
  };
}
