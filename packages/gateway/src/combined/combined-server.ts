import {
  type Access,
  authorizerFrom,
  type Caller,
  type Guard,
  type Logger,
  Refusal,
  type Visitors,
} from '@gatehouse/guard';
import type { Catalogue } from '@gatehouse/shared';
import type { Member } from '../front/address.ts';
import { fromCatalogue, Offer } from '../front/offer.ts';
import type { Destination, Envelope } from '../relay/endpoint.ts';
import { createRelay } from '../relay/relay.ts';
import type { Signer } from '../relay/signer.ts';
import type { TaskMemory } from '../relay/task-memory.ts';
import type { ServerSettings } from '../settings/server-settings.ts';
import { usesLinkedAccounts } from '../settings/upstream-settings.ts';
import { UpstreamFailure } from '../upstream/failure.ts';
import { withCallsChanged } from '../upstream/responses.ts';
import type { Upstream, UpstreamResponse } from '../upstream/upstream.ts';
import { Links } from './links.ts';
import { combinedNames, serverIn } from './names.ts';
import { withOwnIds, withServerNamed } from './questions.ts';
import { rulesWhenCombined } from './rules.ts';

/** A running server, with the guard of its own address. */
export interface Server {
  readonly name: string;
  readonly settings: ServerSettings & { scopes: string[]; claims: readonly string[] };
  readonly guard: Guard;
  readonly upstream: Upstream;
  readonly taskMemory: TaskMemory;
  readonly retired: AbortSignal;
  /** Resolves when there is nothing more to wait for, whether or not there is a catalogue by then. */
  readonly ready: Promise<void>;
  /** What people are offered. */
  catalogue(): Catalogue | undefined;
  /** Whether a listing of the server's own is on record. */
  isListed(): boolean;
  /** Has the server listed for this caller, if it has no catalogue and lists for nobody else. */
  listFor(relay: Destination, envelope: Envelope): Promise<void>;
}

/** One server, as the combined address has it. */
export interface CombinedServer extends Member, Pick<Server, 'isListed' | 'listFor'> {
  readonly links: Links;
  readonly visitors: Visitors;
  readonly guardSettings: Guard['settings'];
  /** Whether one of its scopes is among these. */
  isIn(scopes: readonly string[]): boolean;
}

export function combinedServer(server: Server, signer: Signer, logger: Logger): CombinedServer {
  const { name, settings, guard, upstream, taskMemory, retired, ready } = server;
  const authorizer = authorizerFrom(rulesWhenCombined(guard, settings.scopes), []);
  const relay = createRelay(upstream, settings, {
    authorizer,
    signer: signer.prefixed(`${name}_`),
    taskMemory,
    logger,
  });
  const links = new Links();
  const rename = (names: string[]): Map<string, string> => combinedNames(name, names);
  return {
    name,
    retired,
    ready,
    isListed: server.isListed,
    listFor: server.listFor,
    authorizer,
    visitors: guard.visitors,
    guardSettings: guard.settings,
    links,
    relay: asOneOfMany(server, relay, links),
    offer: fromCatalogue(
      server.catalogue,
      (catalogue) => new Offer(catalogue, { authorizer, listings: settings.listings, rename }),
    ),
    gave: (taskId) => serverIn(taskId) === name,
    isIn: (scopes) => settings.scopes.some((scope) => scopes.includes(scope)),
  };
}

/** The server learns only what a token of its own would say, and its questions and failures bear its name. */
function asOneOfMany(
  { name, settings: { scopes, claims, upstream }, guard }: Server,
  relay: Destination,
  links: Links,
): Destination {
  const isLinked = usesLinkedAccounts(upstream);
  const narrowed = new WeakMap<Caller, Caller>();

  /** One object for each caller, since the relay compares them. */
  function ownCaller(caller: Caller): Caller {
    const own = narrowed.get(caller) ?? {
      ...caller,
      scopes: caller.scopes.filter((scope) => scopes.includes(scope)),
      grantableScopes: caller.grantableScopes?.filter((scope) => scopes.includes(scope)),
      email: claims.includes('email') ? caller.email : undefined,
      groups: claims.includes('groups') ? caller.groups : undefined,
    };
    narrowed.set(caller, own);
    return own;
  }

  function ownEnvelope({ visit, caller, ...envelope }: Envelope): Envelope {
    return {
      ...envelope,
      caller: caller && ownCaller(caller),
      tokenFor: visit && guard.visitors.tokenFor(visit),
      linkedFor: visit && isLinked ? guard.visitors.linkedFor(visit) : undefined,
      approvalApi: visit && guard.visitors.approvalApi(visit),
    };
  }

  function ownAccess(access: Access): Access {
    return access.caller ? { ...access, caller: ownCaller(access.caller) } : access;
  }

  /** An HTTP error would tell a client that the whole address is down, or that its session has ended. */
  async function named(answer: Promise<UpstreamResponse>, { caller }: Envelope): Promise<UpstreamResponse> {
    try {
      const response = withCallsChanged(await answer, (message) => withServerNamed(message, name));
      return caller ? links.noting(response, caller) : response;
    } catch (error) {
      if (!(error instanceof UpstreamFailure)) throw error;
      const { message, detail, isRefusal } = error;
      throw Object.assign(new UpstreamFailure(200, `${name}: ${message}`, `${name}: ${detail}`), {
        isRefusal,
      });
    }
  }

  return {
    prepare(message, verdict, envelope) {
      const deliver = relay.prepare(
        withOwnIds(message, name),
        { ...verdict, access: ownAccess(verdict.access) },
        ownEnvelope(envelope),
      );
      return deliver instanceof Refusal ? deliver : () => named(deliver(), envelope);
    },
    send: (envelope) => named(relay.send(ownEnvelope(envelope)), envelope),
  };
}
