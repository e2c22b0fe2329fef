import {
  accessKeys,
  choice,
  flag,
  hostKeys,
  integer,
  secret,
  section,
  strings,
} from '@gatehouse/settings-file';
import { linkedAccountsSchema } from './linked-account-schema.ts';
import { upstreamSchema } from './provider-schema.ts';
import { resourceSchema } from './resource-schema.ts';

/** The shape of gatehouse.yaml. The settings reference is generated from it. */
export const settingsSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['issuer'],
  properties: {
    issuer: hostKeys.issuer,
    listen: {
      type: 'string',
      description:
        'Where to listen for plain HTTP, as HOST:PORT. By default an http issuer’s own address, and 127.0.0.1:9000 behind the proxy of an https one.',
      examples: ['127.0.0.1:9000'],
    },
    data: hostKeys.data,
    database: {
      description:
        'A PostgreSQL database, which several replicas can share. By default, SQLite in the data folder.',
      oneOf: [secret('Where the URL is kept.'), { type: 'string', title: 'a URL' }],
      examples: ['postgres://gatehouse@db.example.com/gatehouse', { env: 'DATABASE_URL' }],
    },
    master_key: secret(
      'At least 32 random characters that encrypt the database’s secrets. By default master.key in the data folder, made on first start.',
    ),
    servers: hostKeys.servers,
    grants: {
      ...accessKeys.grants,
      description:
        'Who gets which scopes of `servers`, with `*` for any name. Without this key every account gets all of them. With it, what is not granted is refused.',
      examples: [[{ everyone: true, scopes: ['*:read'] }]],
    },
    client_rules: {
      ...accessKeys.client_rules,
      description:
        'Through which clients `servers` are used. With this key, a client carries only what some rule lets it.',
    },
    resources: {
      type: 'array',
      description: 'The MCP servers that check tokens themselves. It may be left out beside `servers`.',
      items: resourceSchema,
      examples: [
        [{ url: 'https://mcp.example.com/mcp', name: 'Files', scopes: { 'files:read': 'See your files' } }],
      ],
    },
    linked_accounts: linkedAccountsSchema,
    clients: section('Which clients are accepted.', {
      dynamic_registration: flag(
        'Whether clients may register themselves. Turning it off keeps those that already have.',
        true,
      ),
      allowed_hosts: strings(
        'If any are listed, only clients from these hosts are accepted, beside pinned and pre-registered ones. `*.example.com` is every subdomain. A client that registers itself is judged by its redirect URIs, where `localhost` stands for any program on a person’s device.',
      ),
      blocked_hosts: strings('Hosts whose clients are refused, written the same way. Blocking wins.'),
      pinned: {
        type: 'object',
        default: {},
        description:
          'Client ids, each with a local copy of its metadata document. A pinned document is never fetched.',
        additionalProperties: { type: 'string', examples: ['./client.json'] },
        examples: [{ 'https://app.example.com/client.json': './client.json' }],
      },
      private_origins: strings('Exact https origins that may be fetched although their address is private.'),
      last_good_copy_hours: integer(
        'How long a client’s document and keys keep serving after they go stale while their host fails.',
        168,
        0,
        2160,
      ),
    }),
    tokens: section('Token lifetimes.', {
      access_seconds: integer('How long an access token is valid.', 3600, 1, 86_400),
      refresh_grace_seconds: integer(
        'How long a spent refresh token still gives the current one. With 0, any second use ends the connection.',
        120,
        0,
        3600,
      ),
      refresh_idle_days: integer('How long a connection lasts without a refresh.', 90, 1, 3650),
    }),
    personal_tokens: section('Who may use personal tokens. A change also holds for those already made.', {
      enabled: flag('Turn off to refuse them all.', true),
      groups: strings('If any are listed, only their members may.'),
    }),
    sign_in: section('How people sign in.', {
      require_second_factor: choice(
        'Who must have a passkey or an authenticator app. They are made to add one at their next sign-in.',
        ['nobody', 'administrators', 'everyone'],
      ),
      password_form: flag(
        'Turn off to leave only the upstream providers and emergency links. Passkeys and invitations go with it. Local accounts are signed out of their browsers, but their clients stay connected.',
        true,
      ),
    }),
    upstream: upstreamSchema,
    keys: section('The signing keys.', {
      rotate_days: integer(
        'How long a key signs before the next takes over. 0 turns the schedule off.',
        90,
        0,
        3650,
      ),
    }),
    audit: section('The audit log.', { retention_days: integer('How long events are kept.', 90, 1, 3650) }),
    activity: section('The calls and refusals that servers report.', {
      retention_days: integer('How long they are kept.', 30, 1, 3650),
    }),
    metrics: section('Prometheus metrics.', {
      listen: {
        type: 'string',
        description:
          'Where to serve /metrics, as HOST:PORT. It has no sign-in, so keep it private. By default nowhere.',
        examples: ['127.0.0.1:9464'],
      },
    }),
    trusted_proxies: hostKeys.trusted_proxies,
    rate_limits: flag('Turn off only for benchmarks.', true),
    log_level: {
      enum: ['debug', 'info', 'warn', 'error'],
      default: 'info',
      description: 'The least serious lines to write. Logs are JSON lines on standard error.',
    },
  },
} as const;
