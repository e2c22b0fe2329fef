import {
  MAX_SERVERS,
  readScope,
  SCOPE_PATTERN,
  SERVER_NAME,
  serverOfScope,
  writeScope,
} from '@gatehouse/shared';
import { accessKeys } from './access-keys.ts';
import { protectionKeys } from './protection-keys.ts';
import { type ContentOf, flag, text } from './schema-parts.ts';
import { SettingError } from './setting-error.ts';

/** Room for the two scopes of every server at its longest name. A token names each once, and stays under 8 KiB. */
const MAX_SCOPE_TEXT = 5300;

/** One entry of `servers`. Its address, its issuer and its two main scopes follow from its place in the file. */
export const serverEntrySchema = {
  type: 'object',
  additionalProperties: false,
  required: ['upstream'],
  properties: {
    name: text('What people see. By default its key.', 'Issue tracker'),
    ...protectionKeys,
    pin: flag(
      'Whether changes to its tools and prompts wait for review. With `false` they count at once.',
      true,
    ),
    scopes: {
      type: 'object',
      default: {},
      description:
        'More scopes than `NAME:read` and `NAME:write`, or other words for those two. Each begins with `NAME:`.',
      propertyNames: { pattern: SCOPE_PATTERN.source },
      additionalProperties: { type: 'string', minLength: 1, examples: ['Close issues'] },
      examples: [{ 'tracker:close': 'Close issues' }],
    },
    ...accessKeys,
    grants: {
      ...accessKeys.grants,
      description: 'Who gets which of its scopes, in place of the top-level `grants`.',
      examples: [[{ groups: ['editors'], scopes: ['tracker:read'] }]],
    },
    client_rules: {
      ...accessKeys.client_rules,
      description: 'Through which clients. A client must pass these and the top-level `client_rules`.',
    },
    machines: { ...accessKeys.machines, examples: [{ 'nightly-report': ['tracker:read'] }] },
  },
} as const;

export const serversSchema = {
  type: 'object',
  description: `The MCP servers that Gatehouse runs or stands in front of, by name: up to 20 lower-case letters, digits and hyphens. At most ${MAX_SERVERS}.`,
  additionalProperties: serverEntrySchema,
  examples: [{ tracker: { upstream: { url: 'https://mcp.tracker.example/mcp' } } }],
} as const;

export type ServerEntry = ContentOf<typeof serverEntrySchema>;
export type ServerEntries = Record<string, ServerEntry>;

/** What the schema cannot say well. It reads no secret and looks for no program. */
export function checkServers(servers: ServerEntries = {}): ServerEntries {
  if (Object.keys(servers).length > MAX_SERVERS)
    throw new SettingError('servers', `has more than ${MAX_SERVERS} entries. Remove some.`);
  for (const [name, { scopes }] of Object.entries(servers)) {
    if (!SERVER_NAME.test(name))
      throw new SettingError(
        `servers.${name}`,
        'is not a valid name. Use up to 20 lower-case letters, digits and hyphens, and no hyphen first.',
      );
    for (const scope of Object.keys(scopes)) checkScopeName(name, scope);
  }
  const allScopes = Object.entries(servers).flatMap(([name, entry]) =>
    Object.keys(scopesOfServer(name, entry)),
  );
  if (allScopes.join(' ').length > MAX_SCOPE_TEXT)
    throw new SettingError(
      'servers',
      `has more than ${MAX_SCOPE_TEXT} characters of scopes, too many for one token. Shorten or remove some.`,
    );
  return servers;
}

function checkScopeName(server: string, scope: string): void {
  const path = `servers.${server}.scopes.${scope}`;
  if (serverOfScope(scope) !== server || scope === `${server}:`)
    throw new SettingError(path, `must be ${server}: and then a word, such as ${server}:admin. Rename it.`);
  if (scope.includes('*')) throw new SettingError(path, 'has a *, which rules keep for names. Rename it.');
}

/** All of a server's scopes, with the words that people see. The first is its read scope. */
export function scopesOfServer(
  server: string,
  { name = server, scopes }: Pick<ServerEntry, 'name' | 'scopes'>,
): Record<string, string> {
  return {
    [readScope(server)]: `Read from ${name}`,
    [writeScope(server)]: `Make changes in ${name}`,
    ...scopes,
  };
}
