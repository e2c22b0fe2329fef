import { hash } from 'node:crypto';
import { constants } from 'node:fs';
import { access, mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { type Caller, ownerKey } from '@gatehouse/guard';
import { errorCode, OperatorError } from '@gatehouse/shared';
import { OpenFolder } from './open-folder.ts';
import { type Limits, OwnFolder } from './own-folder.ts';
import type { Area } from './place.ts';
import { walk } from './walk.ts';

const { R_OK, W_OK, X_OK } = constants;
const OWNER_ONLY = 0o700;

/** How long a start looks for what a crash left. Any later listing, search or quota check finds the rest. */
const SWEEP_MS = 250;

/**
 * The name of a person's or a machine's folder. A subject is any text its issuer likes, and a hash in lower-case hex can
 * neither escape nor collide, whatever the disk does about case.
 */
export function folderNameOf(subject: string, kind: Caller['kind'] = 'person'): string {
  return hash('sha256', ownerKey({ kind, subject }));
}

/** A private folder for each person and each machine, under one root. */
export function createPeopleFolders(root: string, limits: Limits) {
  const folders = new Map<string, OwnFolder>();

  /** Always the same object for one caller, since it holds their turn-taking and their tally. */
  function of(caller: Caller): OwnFolder {
    const owner = ownerKey(caller);
    const known = folders.get(owner);
    if (known) return known;
    const name = folderNameOf(caller.subject, caller.kind);
    const folder = new OwnFolder(() => open(name), limits);
    folders.set(owner, folder);
    return folder;
  }

  async function settled(): Promise<void> {
    await Promise.all(folders.values().map((folder) => folder.settled()));
  }

  async function open(name: string): Promise<OpenFolder> {
    try {
      return OpenFolder.open(join(root, name));
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
    }
    using top = OpenFolder.open(root);
    return await top.ensure(name, OWNER_ONLY);
  }

  return { of, settled };
}

/** Creates the root if need be, proves it usable, and gives its real path. */
export async function prepareRoot(path: string): Promise<string> {
  try {
    await mkdir(path, { recursive: true, mode: OWNER_ONLY });
    const root = await usableFolder(path, R_OK | W_OK | X_OK);
    await sweep(root);
    return root;
  } catch (cause) {
    const fix = 'Give --root a folder that this user can write to.';
    throw new OperatorError(`cannot keep files in ${path} (${errorCode(cause)}). ${fix}`, { cause });
  }
}

/** Anyone can search this area, so it hides dot files such as `.git` and `.env`. */
export async function preparePublicArea(path: string, root: string): Promise<Area> {
  const top = await usableFolder(path, R_OK | X_OK).catch((cause) => {
    const fix = 'Give --public an existing folder that this user can read.';
    throw new OperatorError(`cannot publish ${path} (${errorCode(cause)}). ${fix}`, { cause });
  });
  if (contains(top, root) || (contains(root, top) && /^\/?[\da-f]{64}(\/|$)/.test(top.slice(root.length)))) {
    throw new OperatorError(
      `--public ${path} would publish people's private files. Choose a separate folder.`,
    );
  }
  return { open: async () => OpenFolder.open(top), hides: (name) => name.startsWith('.') };
}

function contains(outer: string, inner: string): boolean {
  return join(inner, '/').startsWith(join(outer, '/'));
}

async function usableFolder(path: string, rights: number): Promise<string> {
  const real = await realpath(path);
  using folder = OpenFolder.open(real);
  await access(folder.at('.'), rights);
  return real;
}

/** Walking a folder is what removes its abandoned temporary files. */
async function sweep(root: string): Promise<void> {
  const deadline = performance.now() + SWEEP_MS;
  using top = OpenFolder.open(root);
  for await (const _visit of walk(top)) if (performance.now() > deadline) break;
}
