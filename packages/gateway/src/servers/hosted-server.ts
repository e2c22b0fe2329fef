import { setMaxListeners } from 'node:events';
import { createGuard, type FollowedIssuer, type GuardOptions, type Logger } from '@gatehouse/guard';
import type { Catalogue, Catalogues } from '@gatehouse/shared';
import { withApprovals } from '../approvals/held-upstream.ts';
import { toolsIn } from '../approvals/hints.ts';
import { inTime } from '../bridge/answer.ts';
import type { Server } from '../combined/combined-server.ts';
import { knock } from '../front/knock.ts';
import { fromCatalogue } from '../front/offer.ts';
import { NOW_LISTED, withLinkRule, withLinkTool } from '../linked/link-tool.ts';
import { LinkedUpstream } from '../linked/linked-upstream.ts';
import { bridgeTo } from '../relay/connect.ts';
import { TaskMemory } from '../relay/task-memory.ts';
import { usesLinkedAccounts } from '../settings/upstream-settings.ts';
import { unavailable } from '../upstream/failure.ts';
import { CatalogueWatch } from './catalogue-watch.ts';
import { pinnedRules } from './default-rules.ts';
import type { EntrySettings } from './entry.ts';
import { type ServerStatus, toolRules } from './status.ts';
import type { Turns } from './turns.ts';

export interface HostedServer extends Server {
  readonly settings: EntrySettings;
  readonly logger: Logger;
  status(): ServerStatus;
  /** Resolves once every process that it started has ended. */
  close(): Promise<void>;
}

interface Parts extends Pick<GuardOptions, 'credential' | 'fetch'> {
  catalogues: Catalogues;
  followed: FollowedIssuer;
  inTurn: Turns;
  logger: Logger;
  /** Resolves when the server that this one replaces has stopped, since some can run only once. */
  replaces?: Promise<void>;
}

/** Runs one entry. It starts a process only if there is a catalogue to read. */
export function hostServer(name: string, settings: EntrySettings, parts: Parts): HostedServer {
  const { catalogues, followed, inTurn, credential, fetch, replaces } = parts;
  const logger = withServerName(parts.logger, name);
  const catalogue = (): Catalogue | undefined => catalogues.of(name);
  const isLinked = usesLinkedAccounts(settings.upstream);
  const rules = pinnedRules(name, settings, catalogue);
  const guard = createGuard(
    { ...settings.guard, credential, fetch, logger },
    isLinked ? withLinkRule(rules) : rules,
    {
      followed,
      toolOf: toolsIn(catalogue),
      tellsOutcomes: true,
      // No tool has a rule until the catalogue is there.
      route: (_message, operations) =>
        (operations.length > 0 ? ready : Promise.resolve()).then(() => operations),
    },
  );
  const bridge = bridgeTo(settings.upstream, logger);
  const held = withApprovals(bridge, guard.approvals);
  const upstream = isLinked ? new LinkedUpstream(held, settings.upstream, whatIsNext) : held;
  const retirement = new AbortController();
  const retired = retirement.signal;
  setMaxListeners(0, retired);

  const needsPerson = isLinked || settings.guard.exchange !== undefined;
  const watch = new CatalogueWatch(
    { name, upstream: bridge, retired, needsPerson },
    catalogues,
    inTurn,
    logger,
  );
  const tools = fromCatalogue(catalogue, (inForce) => toolRules(inForce, guard));
  const ready = (async () => {
    await Promise.all([replaces, catalogues.loaded]);
    const reading = watch.start(replaces !== undefined || !catalogue());
    if (!catalogue()) await reading;
  })();

  async function whatIsNext(): Promise<string> {
    await watch.reporting;
    const inForce = catalogue();
    if (!inForce) throw unavailable(watch.trouble?.cause ?? 'it has not been listed');
    return inForce.tools.length > 0
      ? NOW_LISTED
      : `Your account is linked. The tools appear once an administrator has accepted them, in the console or with: gatehouse server review ${name}`;
  }

  return {
    name,
    settings,
    guard,
    upstream,
    taskMemory: new TaskMemory(upstream),
    retired,
    ready,
    catalogue: isLinked ? withLinkTool(catalogue) : catalogue,
    isListed: () => catalogue() !== undefined,
    logger,
    async listFor(relay, envelope) {
      if (!needsPerson || catalogue()) return;
      // Whoever connects is offered a tool that says what is amiss.
      await (isLinked ? inTime(knock(relay, envelope)).catch(() => {}) : knock(relay, envelope));
      await watch.reporting;
    },
    status() {
      const problem =
        watch.trouble?.cause ?? (catalogue() || isLinked ? undefined : 'it has no catalogue in force yet');
      return { name, ...bridge.status(), problem, tools: tools() };
    },
    async close() {
      retirement.abort();
      await Promise.all([upstream.close(), replaces]);
    },
  };
}

function withServerName(logger: Logger, server: string): Logger {
  return {
    info: (fields, message) => logger.info({ ...fields, server }, message),
    warn: (fields, message) => logger.warn({ ...fields, server }, message),
  };
}
