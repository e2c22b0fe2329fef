import { resolve } from 'node:path';
import { REFUSAL_FORMS } from '@gatehouse/shared';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_PORTS, type Flags } from '../start/flags.ts';
import { commandFor } from './command-for.ts';
import { interruption } from './interruption.ts';

export function addStartCommand(program: Command): void {
  program
    .command('start')
    .description('run everything on this machine; the first start writes gatehouse.yaml')
    .option('--dir <folder>', 'where gatehouse.yaml and the data live', '.')
    .option('--auth-port <port>', `the authorization server's port (default: ${DEFAULT_PORTS.auth})`, port)
    .option('--files-port <port>', `the file server's port (default: ${DEFAULT_PORTS.files})`, port)
    .option('--user <name>', 'the name of the first account (default: asked for, or admin with no terminal)')
    .option('--require-sign-in', 'have the file server ask for a token at connection')
    .option('--approve-deletes', 'have the file server hold each delete and move for approval')
    .addOption(
      new Option('--refusal-form <form>', 'how the file server asks for sign-in').choices(REFUSAL_FORMS),
    )
    .action(async ({ dir, ...flags }: Flags & { dir: string }) => {
      const signal = interruption();
      // A reader that goes away, as in `gatehouse start | head`, must not take the servers with it.
      for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

      const isNamed = program.getOptionValueSource('config') === 'cli';
      const file = resolve(isNamed ? '.' : dir, program.opts().config);
      const { start } = await import('../start/start.ts');
      await start({ file, command: commandFor(file) }, flags, signal);
    });
}

function port(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a number from 1 to 65535.');
}
