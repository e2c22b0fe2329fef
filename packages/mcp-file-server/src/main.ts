#!/usr/bin/env node
import type { Credential } from '@gatehouse/guard';
import {
  CREDENTIAL_VARIABLE,
  logStream,
  OperatorError,
  runCommand,
  throwUsageError,
} from '@gatehouse/shared';
import { pino } from 'pino';
import { command, type Flags } from './cli/flags.ts';
import { serveOverHttp } from './cli/serve-http.ts';
import { serveOverStdio } from './cli/serve-stdio.ts';

const program = command().configureOutput({ outputError: throwUsageError });

/** The secret comes in the environment, since every user of the machine can see a flag. */
function ownCredential(clientId?: string): Credential | undefined {
  const secret = process.env[CREDENTIAL_VARIABLE]?.trim();
  if (secret) return clientId ? { clientId, clientSecret: secret } : { secret };
  if (clientId) throw new OperatorError(`--client-id needs that client's secret in ${CREDENTIAL_VARIABLE}.`);
  return undefined;
}

async function serve({ stdio, listen, resource, issuer, clientId, ...flags }: Flags): Promise<void> {
  const { public: publicRoot, maxFileSize: maxFileBytes, quota: quotaBytes, ...rest } = flags;
  const logger = pino(logStream());
  const options = { ...rest, publicRoot, maxFileBytes, quotaBytes, logger };
  if (stdio) return serveOverStdio(options);
  if (!resource || !issuer) {
    throw new OperatorError(
      '--resource and --issuer are both needed. Give them, or use --stdio for a local folder.',
    );
  }
  const credential = ownCredential(clientId);
  if (flags.approveDeletes && !credential)
    throw new OperatorError(`--approve-deletes needs this server's secret in ${CREDENTIAL_VARIABLE}.`);
  return serveOverHttp({ ...options, resource, issuer, credential }, listen);
}

await runCommand(program.name(), () => serve(program.parse().opts<Flags>()));
