import { resolve } from 'node:path';
import { readNamedFile, SettingError } from '@gatehouse/settings-file';
import { canonicalHost } from '../http/canonical-host.ts';

export function hostRule(path: string, text: string): string {
  const [, wildcard = '', name] = /^(\*\.)?([^\s/:@?#*\\]+)$/.exec(text.trim()) ?? [];
  if (!name || !URL.canParse(`https://${name}`)) {
    throw new SettingError(
      path,
      'must be a host name with no scheme or port, such as example.com or *.example.com.',
    );
  }
  return wildcard + canonicalHost(`https://${name}`);
}

export function httpsOrigin(path: string, text: string): string {
  const url = URL.parse(text);
  if (url?.protocol !== 'https:' || url.href !== `${url.origin}/` || url.hostname.includes('*')) {
    throw new SettingError(
      path,
      'must be an exact https origin with no path, such as https://app.example.com.',
    );
  }
  return url.origin;
}

export type PinnedDocument = ReturnType<typeof pinnedDocuments>[number];

/** Only reads the files. `pinnedClient` judges them. */
export function pinnedDocuments(files: Record<string, string>, folder: string) {
  return Object.entries(files).map(([id, file]) => {
    const path = `clients.pinned["${id}"]`;
    return { id, file, path, text: readNamedFile(path, resolve(folder, file)) };
  });
}
