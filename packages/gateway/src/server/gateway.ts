import type { RequestListener } from 'node:http';
import { createGuard, ListedTools, type ListenerOptions, type Logger } from '@gatehouse/guard';
import { CALL_GRACE_MS, healthProbe } from '@gatehouse/shared';
import { withApprovals } from '../approvals/held-upstream.ts';
import { notingTools, readHints } from '../approvals/hints.ts';
import { withLinkRule } from '../linked/link-tool.ts';
import { LinkedUpstream } from '../linked/linked-upstream.ts';
import { bridgeTo, upstreamFrom } from '../relay/connect.ts';
import { createEndpoint } from '../relay/endpoint.ts';
import { guardedListener } from '../relay/listener.ts';
import { createRelay } from '../relay/relay.ts';
import { secretFromKey } from '../relay/session-key.ts';
import { Signer } from '../relay/signer.ts';
import { TaskMemory } from '../relay/task-memory.ts';
import { rulesFrom } from '../rules/rules.ts';
import type { ServerSettings } from '../settings/server-settings.ts';
import { usesLinkedAccounts } from '../settings/upstream-settings.ts';

export interface GatewayOptions extends ListenerOptions {
  /** Ties sessions and tasks to people. They outlast a restart only with the same key. */
  sessionKey: string;
  logger: Logger;
}

export interface Gateway {
  listener: RequestListener;
  /** Call before draining: it reports not ready, and ends the streams that would never end. */
  beginShutdown(): void;
  /** Resolves once every process that it started has ended. */
  close(): Promise<void>;
}

/** The guard in front of a relay, ready to mount on an http server. */
export function createGateway(
  settings: ServerSettings,
  { sessionKey, logger, overrideGlobalObjects }: GatewayOptions,
): Gateway {
  const {
    resource,
    exchange,
    credential = exchange ?? { secret: secretFromKey(sessionKey, resource) },
  } = settings.guard;
  const isLinked = usesLinkedAccounts(settings.upstream);
  const rules = rulesFrom(settings.rules);
  const listed = new ListedTools();
  const guard = createGuard(
    { ...settings.guard, credential, logger },
    isLinked ? withLinkRule(rules) : rules,
    { toolOf: listed.find, tellsOutcomes: true },
  );
  const signer = new Signer(sessionKey, guard.settings.resource);
  const bridge = bridgeTo(settings.upstream, logger);
  const reached = isLinked ? bridge : upstreamFrom(settings.upstream, bridge);
  if (guard.approvals && !isLinked && !exchange) readHints(bridge, listed, logger);
  const held = withApprovals(guard.approvals ? notingTools(reached, listed) : reached, guard.approvals);
  const upstream = isLinked ? new LinkedUpstream(held, settings.upstream) : held;
  const relay = createRelay(upstream, settings, {
    authorizer: guard,
    signer,
    taskMemory: new TaskMemory(upstream),
    logger,
  });
  const guarded = { guard, endpoint: createEndpoint(relay, signer, logger) };

  return {
    // An upstream that is down fails neither probe.
    listener: guardedListener(({ url }) => healthProbe(url?.split('?', 1)[0], guard) ?? guarded, {
      logger,
      overrideGlobalObjects,
    }),
    beginShutdown: () => guard.beginShutdown({ graceMs: CALL_GRACE_MS }),
    async close() {
      await Promise.all([guard.close(), upstream.close()]);
    },
  };
}
