import { join } from 'node:path';
import { type ServerEntry, SettingError, scopesOfServer } from '@gatehouse/settings-file';
import { allowsAnonymous, SERVER_NAME, serverResource } from '@gatehouse/shared';
import { allSchemes, scopesIn } from '../settings/rule-settings.ts';
import type { ServerSection } from '../settings/schema.ts';
import { type ServerSettings, serverSettings } from '../settings/server-settings.ts';
import { withDefaultRules } from './default-rules.ts';

/** What the entries of one host have in common. */
export interface Site {
  issuer: string;
  /** Paths in an entry start here. */
  folder: string;
  /** `DATA/servers`. */
  data: string;
  /** What no command may see. */
  hidden: string[];
  /** What any command may write. */
  common: string[];
  trustedProxies: string[];
}

export interface EntrySettings extends ServerSettings {
  scopes: string[];
  claims: readonly string[];
  /** Whether the entry says nothing of tools, so that their hints decide. */
  followsHints: boolean;
}

/** Finds an entry's programs and reads its secrets. Throws a `SettingError`, whose path starts within the entry. */
export function entrySettings(name: string, entry: ServerEntry, site: Site): EntrySettings {
  if (!SERVER_NAME.test(name))
    throw new SettingError(
      name,
      'is no name for a server. Use at most 20 lower-case letters, digits and hyphens.',
    );
  const { issuer, folder, data, hidden, common, trustedProxies } = site;
  const scopes = Object.keys(scopesOfServer(name, entry));
  const section: ServerSection = {
    ...entry,
    // The metadata is public, so it says no more than the address does.
    name,
    resource: serverResource(issuer, name),
    issuer,
    scopes,
    metadata_pointer: 'path',
    trusted_proxies: trustedProxies,
  };
  const places = { folder, homes: join(data, 'homes', name), cache: join(data, 'cache'), hidden, common };
  const { guard, rules, ...settings } = serverSettings(section, places);

  // At the combined address, another server's scope would open this one.
  const stray = [...scopes, ...scopesIn(rules)].find(
    (scope) => !scope.startsWith(`${name}:`) || !scopes.includes(scope),
  );
  if (stray)
    throw new SettingError(
      'scopes',
      `must hold ${stray}, or no rule may name it. Each begins with "${name}:".`,
    );
  const hasDefault = entry.default !== undefined;
  return {
    ...settings,
    guard: { ...guard, requireSignIn: guard.requireSignIn || !allowsAnonymous(allSchemes(rules)) },
    rules: hasDefault ? rules : withDefaultRules(rules, name),
    scopes,
    claims: entry.claims,
    followsHints: !hasDefault && rules.tools.length === 0,
  };
}
