import { hash } from 'node:crypto';
import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Caller, ownerKey } from '@gatehouse/guard';
import type { Owner } from '../upstream/channel.ts';

export interface Home {
  path: string;
  /** Call once the process has gone. */
  release(): Promise<void>;
}

/** Safe as a name on every disk, even one that ignores case. */
const PLAIN_SUBJECT = /^[a-z\d][a-z\d-]{0,99}$/;

/** No two owners get one name. Only a person's plain subject goes without an underscore. */
export function homeName(owner: Pick<Caller, 'kind' | 'subject'> | 'shared'): string {
  if (owner === 'shared') return '_shared';
  if (owner.kind === 'person' && PLAIN_SUBJECT.test(owner.subject)) return owner.subject;
  return `_${hash('sha256', ownerKey(owner))}`;
}

/** What strangers leave behind is nobody's, and so is not kept. */
export async function openHome(homes: string, owner: Owner): Promise<Home> {
  await mkdir(homes, { recursive: true, mode: 0o700 });
  if (owner === 'strangers') {
    const path = await realpath(await mkdtemp(join(homes, '_strangers-')));
    // A process can leave a folder that cannot be emptied, which must not fail whoever waits for its end.
    return { path, release: () => rm(path, { recursive: true, force: true }).catch(() => {}) };
  }
  const path = join(homes, homeName(owner));
  await mkdir(path, { recursive: true, mode: 0o700 });
  return { path: await realpath(path), release: async () => {} };
}
