import {
  type CanonicalResource,
  canonicalResource,
  OperatorError,
  printable,
  SCOPE_PATTERN,
} from '@gatehouse/shared';
import type { ResourceEntry } from '../../platform/settings/resource-settings.ts';
import { isStandardScope } from '../../platform/settings/standard-scopes.ts';
import { editSettings } from './edit-settings.ts';
import { describeScope } from './scope-wording.ts';
import { appendAt, removeAt } from './yaml-splice.ts';

const MAX_NAME_LENGTH = 80;
const MAX_SCOPES = 200;
const MAX_SCOPE_LENGTH = 200;

/** A token needs a scope, so a server that has none gets this one. */
const ONLY_SCOPE = 'access';

/** A server's own account of itself. */
export interface Offer {
  url: CanonicalResource;
  name?: string;
  scopes: string[];
  credentialDigest?: string;
}

export interface Addition {
  change: 'added' | 'extended' | 'none';
  url: CanonicalResource;
  name: string;
  /** Only those that the file lacked, with their descriptions. */
  addedScopes: Record<string, string>;
  /** Set if the file lacked it, or had another. */
  credentialDigest?: string;
  /** How many resources the file has now. */
  resources: number;
}

type Entry = Pick<ResourceEntry, 'url' | 'name' | 'credential_sha256' | 'scopes' | 'grants' | 'client_rules'>;

/** Adds a server to a valid settings file, or its new scopes and credential if it is there. Every other byte stays. */
export async function addResource(file: string, offer: Offer): Promise<Addition> {
  const scopes = checkedScopes(offer.scopes);
  let addition!: Addition;
  await editSettings(file, (text, settings: { resources?: Entry[] }) => {
    const { resources = [] } = settings;
    addition = plan(resources, { ...offer, scopes });
    if (addition.change === 'none') return undefined;
    return {
      text: applyToText(text, resources, addition),
      meaning: { ...settings, resources: applyToEntries(resources, addition) },
      byHand: byHand(addition),
    };
  });
  return addition;
}

function byHand({ url, addedScopes, credentialDigest }: Addition): string {
  const scopes = Object.keys(addedScopes).join(' ');
  const parts = [
    scopes && `the scopes ${scopes}`,
    credentialDigest && `credential_sha256: ${credentialDigest}`,
  ];
  return `Add ${url} by hand, with ${parts.filter(Boolean).join(' and ')}.`;
}

function checkedScopes(offered: string[]): string[] {
  const bad = offered.find((scope) => !SCOPE_PATTERN.test(scope) || scope.length > MAX_SCOPE_LENGTH);
  if (bad !== undefined) {
    throw new OperatorError(
      `nothing was added. The server's scope "${printable(bad).slice(0, 60)}" is not valid. A scope is up to ${MAX_SCOPE_LENGTH} ASCII characters, with no spaces or quotes.`,
    );
  }
  if (offered.length > MAX_SCOPES) {
    throw new OperatorError(
      `nothing was added. The server names more than ${MAX_SCOPES} scopes. Add it by hand.`,
    );
  }
  return offered.filter((scope) => !isStandardScope(scope));
}

function plan(entries: Entry[], { url, scopes, ...offer }: Offer): Addition {
  const known = entries[indexOf(entries, url)];
  const name = known?.name ?? (oneLine(offer.name ?? '') || new URL(url).host);
  const missing = scopes.filter((scope) => !known || !Object.hasOwn(known.scopes, scope));
  const addedScopes = Object.fromEntries(missing.map((scope) => [scope, describeScope(scope, name)]));
  const credentialDigest =
    offer.credentialDigest === known?.credential_sha256 ? undefined : offer.credentialDigest;
  const common = { url, name, addedScopes, credentialDigest };
  if (known) {
    const change = missing.length > 0 || credentialDigest ? 'extended' : 'none';
    return { change, ...common, resources: entries.length };
  }
  if (missing.length === 0) addedScopes[ONLY_SCOPE] = `Use ${name}`;
  return { change: 'added', ...common, resources: entries.length + 1 };
}

function applyToText(text: string, entries: Entry[], addition: Addition): string | undefined {
  const scopes = new Map(Object.entries(addition.addedScopes));
  const index = indexOf(entries, addition.url);
  if (index < 0) return appendAt(text, ['resources'], [{ ...newEntry(entries, addition), scopes }]);
  const entry = ['resources', index];
  const extended = scopes.size > 0 ? appendAt(text, [...entry, 'scopes'], scopes) : text;
  if (!extended || !addition.credentialDigest) return extended;
  const withoutOld = removeAt(extended, [...entry, 'credential_sha256']) ?? extended;
  return appendAt(withoutOld, entry, new Map(Object.entries(credentialKey(addition))));
}

function newEntry(others: Entry[], addition: Addition): Entry {
  const { url, name, addedScopes: scopes } = addition;
  return { url, name, ...credentialKey(addition), scopes, ...openRules(others, scopes) };
}

function credentialKey({ credentialDigest }: Addition): Pick<Entry, 'credential_sha256'> {
  return credentialDigest ? { credential_sha256: credentialDigest } : {};
}

function applyToEntries(entries: Entry[], addition: Addition): Entry[] {
  const { url, addedScopes } = addition;
  const index = indexOf(entries, url);
  const known = entries[index];
  if (!known) return [...entries, newEntry(entries, addition)];
  const scopes = { ...known.scopes, ...addedScopes };
  // JavaScript moves a key such as "1" to the front, where it would become the default scope.
  if (Object.keys(scopes)[0] !== Object.keys(known.scopes)[0]) {
    throw new OperatorError(
      'nothing was added. A scope that is only a number would become the default. Rename it.',
    );
  }
  return entries.with(index, { ...known, scopes, ...credentialKey(addition) });
}

/** Beside resources with rules, one with none would look cut off to a running server. So it says that it is open. */
function openRules(others: Entry[], scopes: Record<string, string>): Pick<Entry, 'grants' | 'client_rules'> {
  return {
    ...(others.some(({ grants }) => grants) && { grants: [{ everyone: true, scopes: Object.keys(scopes) }] }),
    ...(others.some(({ client_rules }) => client_rules) && { client_rules: [{ any_client: true }] }),
  };
}

function indexOf(entries: Entry[], url: CanonicalResource): number {
  return entries.findIndex((entry) => canonicalResource(entry.url) === url);
}

function oneLine(name: string): string {
  return [...printable(name.replaceAll(/\s+/g, ' ')).trim()].slice(0, MAX_NAME_LENGTH).join('');
}
