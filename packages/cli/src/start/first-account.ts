import { randomBytes } from 'node:crypto';
import type { AccountChanges, People } from '@gatehouse/auth-server/commands';
import { OperatorError } from '@gatehouse/shared';
import input from '@inquirer/input';
import password from '@inquirer/password';

const DEFAULT_NAME = 'admin';

interface Context {
  operations: { people: People; accountChanges: AccountChanges };
  name?: string;
  signal: AbortSignal;
}

/** Creates an account if there is none, so a start that was cut short is made up for by the next. */
export async function ensureFirstAccount(context: Context): Promise<void> {
  const { items } = await context.operations.people.search({}, { size: 1 });
  if (items.length > 0) return;
  await (process.stdin.isTTY && process.stdout.isTTY ? askForAccount(context) : generateAccount(context));
}

async function generateAccount({ operations, name = DEFAULT_NAME }: Context): Promise<void> {
  const secret = randomBytes(18).toString('base64url');
  await operations.accountChanges.add(name, secret, { admin: true });
  console.log(`Created the first account. Its password is shown only this once.

  User name: ${name}
  Password:  ${secret}`);
}

async function askForAccount({ operations, name = DEFAULT_NAME, signal }: Context): Promise<void> {
  console.log('Create the first account. You will sign in with it when an MCP client connects.');
  for (;;) {
    name = await input({ message: 'User name:', default: name }, { signal });
    const secret = await password({ message: 'Password:', mask: true }, { signal });
    const again = await password({ message: 'Again:', mask: true }, { signal });
    try {
      if (secret !== again) throw new OperatorError('The passwords differ.');
      await operations.accountChanges.add(name, secret, { admin: true });
      return;
    } catch (error) {
      signal.throwIfAborted();
      console.log((error as Error).message);
    }
  }
}
