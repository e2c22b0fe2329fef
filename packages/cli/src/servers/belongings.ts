import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode, OperatorError } from '@gatehouse/shared';

const KINDS = ['homes', 'secrets'];

/** What one server has in the data folder: people's homes, and its secrets. */
export function belongingsOf(data: string, name: string) {
  const root = join(data, 'servers');
  const secrets = folderOf('secrets');

  function exist(): boolean {
    return KINDS.some((kind) => existsSync(folderOf(kind)));
  }

  async function writeSecrets(byFile: Map<string, string>): Promise<void> {
    try {
      for (const [file, value] of byFile) {
        await mkdir(secrets, { recursive: true, mode: 0o700 });
        await writeFile(file, `${value}\n`, { mode: 0o600, flag: 'wx', flush: true });
      }
    } catch (cause) {
      throw cannotWrite(secrets, cause);
    }
  }

  function discardSecrets(): Promise<void> {
    return rm(secrets, { recursive: true, force: true });
  }

  /** Moves them aside, and gives the place. Nothing is deleted. */
  async function retire(): Promise<string | undefined> {
    if (!exist()) return undefined;
    const retired = join(root, 'retired');
    try {
      await mkdir(retired, { recursive: true, mode: 0o700 });
      const place = await mkdtemp(join(retired, `${name}-${new Date().toISOString().slice(0, 10)}-`));
      for (const kind of KINDS)
        if (existsSync(folderOf(kind))) await rename(folderOf(kind), join(place, kind));
      return place;
    } catch (cause) {
      throw cannotWrite(retired, cause);
    }
  }

  function folderOf(kind: string): string {
    return join(root, kind, name);
  }

  return { secrets, exist, writeSecrets, discardSecrets, retire };
}

function cannotWrite(folder: string, cause: unknown): OperatorError {
  return new OperatorError(
    `cannot write ${folder} (${errorCode(cause)}). Run this as the user that Gatehouse runs as.`,
    { cause },
  );
}
