import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadSettings, withOperations } from '@gatehouse/auth-server/commands';
import { OperatorError, readScope } from '@gatehouse/shared';
import { FormBrowser, startDistantLink, startPostgres } from '@gatehouse/testkit';
import { databaseFile } from '../../packages/auth-server/src/platform/open-database.ts';
import { inCheckout } from '../../scripts/checkout.ts';
import { ensure } from '../../scripts/test-programs/program.ts';
import { postgres as program } from '../../scripts/test-programs/programs.ts';
import { registerClient } from '../load/oauth-client.ts';
import { Socket } from '../load/socket.ts';
import { walkPages } from '../load/walk-pages.ts';
import type { Measurement, Sample } from '../measurement.ts';
import { MAIN, METADATA_PATH } from '../servers/gatehouse.ts';
import { startOpenServer } from '../servers/peers.ts';
import { PERSON } from '../servers/product.ts';
import { COMPANY, openSql, seedCompany } from '../servers/seed-company.ts';
import type { Stage } from '../servers/stage.ts';
import { hostServers } from '../servers/team.ts';

type Company = Awaited<ReturnType<typeof startCompany>>;

/** It may give the time of its slowest part, to be shown in place of the whole. */
type Act = (company: Company) => Promise<unknown>;

const DATABASES = ['SQLite', 'PostgreSQL'];
const ROUND_TRIP_MS = 2;
const BETWEEN_REFRESHES_MS = 10;
const PATIENCE_MS = 600_000;

const NOTHING = '?q=nothing-matches';
const pages =
  (path: string, ...queries: string[]): Act =>
  ({ browser, issuer }) =>
    walkPages(browser, issuer + path, queries);

/** In this order, since the later ones take connections away. */
const ACTS: Record<string, Act> = {
  'The sweep after a start': ({ sql }) =>
    until(async () => {
      const [oldest] = await sql.run('select min(at) as at from audit_events');
      return Number(oldest?.at) > COMPANY.oldEventsAt;
    }),
  'Saving a narrower rule': (company) => company.save({ 'server-1': { grants: [] } }),
  'Nothing, for two seconds': () => sleep(2000),
  'Account pages': pages('/account'),
  Overview: pages('/admin'),
  Servers: pages('/admin/servers'),
  People: pages('/admin/people', NOTHING),
  Groups: pages('/admin/groups'),
  Clients: pages('/admin/clients', NOTHING),
  Connections: pages('/admin/connections', NOTHING, '?q=seeded-33'),
  Access: (company) => {
    const denied = new URLSearchParams({
      resource: company.addressOf('server-1'),
      scope: readScope('server-1'),
    });
    return pages('/admin/access', `/show?${denied}`)(company);
  },
  'Audit log': pages(
    '/admin/audit',
    '?type=user',
    '?person=seeded-33',
    '?reference=0123456789',
    '?until=2001-01-01',
  ),
  'Other console pages': (company) =>
    slowestOf(['resources', 'activity', 'linked-accounts', 'keys'], (name) =>
      pages(`/admin/${name}`)(company),
    ),
  'Listing commands': ({ run }) =>
    slowestOf(['user', 'group', 'client', 'server', 'connection', 'token', 'audit'], (noun) =>
      run(noun, 'list'),
    ),
  'Exporting the audit log': ({ run }) => run('audit', 'export'),
  'Cutting off a client with a tenth of the connections': async ({ browser, issuer }) => {
    const id = encodeURIComponent(COMPANY.client(1));
    const done = await browser.submit(
      await browser.open(`${issuer}/admin/clients/cut-off?id=${id}`),
      'Cut off',
    );
    if (!done.text.includes('and revoked'))
      throw new OperatorError(`The client was not cut off: ${done.text}`);
  },
  'Removing another, by command': ({ run }) => run('client', 'remove', COMPANY.registeredClient),
  'Removing a group of a tenth of the people': ({ run }) => run('group', 'remove', COMPANY.group),
  'Removing a server': ({ run }) => run('server', 'remove', 'server-50'),
};

export const growth: Measurement = {
  name: 'growth',
  title: 'What a large install makes a refresh wait',
  columns: DATABASES.flatMap((database) => [
    { key: database, heading: `${database}, s` },
    { key: `${database} wait`, heading: 'Longest wait, ms' },
  ]),
  targets: DATABASES.map((database) => ({
    what: `The longest wait in a large install on ${database}`,
    figure: (medians) => Math.max(...Object.keys(ACTS).map((name) => medians(name, `${database} wait`))),
    must: 'under',
    limit: 250,
    unit: ' ms',
  })),
  runsOnce: true,

  async prepare(stage) {
    const samples = new Map<string, Sample>(Object.keys(ACTS).map((name) => [name, {}]));
    for (const database of DATABASES) {
      await using parts = new AsyncDisposableStack();
      const company = await startCompany({ ...stage, parts }, database === 'PostgreSQL');
      for (const [name, act] of Object.entries(ACTS)) {
        const [ms, waitMs] = await whileRefreshing(company, act);
        console.error(`${database}, ${name}: ${Math.round(ms)} ms, and a wait of ${Math.round(waitMs)} ms`);
        samples.set(name, { ...samples.get(name), [database]: ms / 1000, [`${database} wait`]: waitMs });
      }
    }
    return [...samples].map(([name, sample]) => ({ name, measure: async () => sample }));
  },
};

async function startCompany(stage: Stage, onPostgres: boolean) {
  if (onPostgres) ensure(program);
  const postgres = onPostgres ? stage.parts.use(await startPostgres({ fsync: true })) : undefined;
  const link = postgres && stage.parts.use(await startDistantLink(postgres.url, ROUND_TRIP_MS));
  const settings = { ...(link && { database: link.url }), grants: [{ everyone: true, scopes: ['*:read'] }] };
  const { url } = await startOpenServer(stage, 'echo');
  const team = await hostServers(stage, Array(COMPANY.servers).fill({ url }), settings);
  const { issuer, config } = team;
  await withOperations(loadSettings(config), async ({ accountChanges, allGroups, clientChanges }) => {
    await accountChanges.add(PERSON.username, PERSON.password, { admin: true });
    await allGroups.add(COMPANY.group);
    await clientChanges.add({ id: COMPANY.registeredClient, name: 'Editor', redirectUris: [], device: true });
  });
  const client = await registerClient(
    {
      issuer,
      resource: team.addressOf('server-0'),
      metadataUrl: issuer + METADATA_PATH,
      approve: (browser, url) => browser.authorize(url, PERSON),
    },
    [readScope('server-0')],
  );
  const browser = new FormBrowser();
  let token = (await client.connect(browser)).refresh_token;

  await team.process.stop();
  const database = postgres?.url ?? databaseFile(loadSettings(config));
  {
    // Its next read would free SQLite's large cache, and hold up this process while it times a refresh.
    await using seeding = await openSql(database);
    await seedCompany(seeding, issuer, stage.connections);
  }
  const sql = stage.parts.use(await openSql(database));
  await team.process.start();
  const socket = stage.parts.use(new Socket(issuer));

  return {
    ...team,
    sql,
    browser,
    async refresh() {
      token = await client.refresh(socket, token);
    },
    /** Resolves once every token has been judged. */
    async save(changes: Record<string, object>) {
      team.writeSettings(changes);
      await until(() => team.process.logged().includes('settings reloaded'));
    },
    async run(...args: string[]): Promise<void> {
      const child = spawn(process.execPath, [inCheckout(MAIN), ...args, '--config', config], {
        stdio: ['ignore', 'ignore', 'inherit'],
      });
      const kill = (): boolean => child.kill('SIGKILL');
      process.once('exit', kill);
      const [code] = await once(child, 'exit').finally(() => process.off('exit', kill));
      if (code !== 0) throw new OperatorError(`gatehouse ${args.join(' ')} failed.`);
    },
  };
}

async function whileRefreshing(company: Company, act: Act): Promise<[ms: number, longestWaitMs: number]> {
  let [isActing, longestMs] = [true, 0];
  async function keepRefreshing(): Promise<void> {
    for (; isActing; await sleep(BETWEEN_REFRESHES_MS))
      longestMs = Math.max(longestMs, await timed(company.refresh));
  }
  const acting = timed(() => act(company)).finally(() => {
    isActing = false;
  });
  const [ms] = await Promise.all([acting, keepRefreshing()]);
  return [ms, longestMs];
}

async function timed(act: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  const slowestPart = await act();
  return typeof slowestPart === 'number' ? slowestPart : performance.now() - start;
}

async function slowestOf(names: string[], act: (name: string) => Promise<unknown>): Promise<number> {
  let slowestMs = 0;
  for (const name of names) slowestMs = Math.max(slowestMs, await timed(() => act(name)));
  return slowestMs;
}

async function until(isDone: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = AbortSignal.timeout(PATIENCE_MS);
  while (!(await isDone())) {
    deadline.throwIfAborted();
    await sleep(100);
  }
}
