import type { ServerResponse } from 'node:http';
import { migrations } from '@gatehouse/migrations';
import type { Logger } from 'pino';
import type { Database } from './database.ts';
import { Outage } from './faults.ts';

const LOOK_EVERY_MS = 1000;
const OUTDATED = 'a newer Gatehouse has migrated the database';

/** Notices when a newer replica or command migrates the database under this server, which must then stop. */
export class FormatWatch {
  readonly #db: Database;
  readonly #logger: Logger;
  #lookedAtMs = performance.now();
  #isOutdated = false;

  constructor(db: Database, logger: Logger) {
    this.#db = db;
    this.#logger = logger;
  }

  get isOutdated(): boolean {
    return this.#isOutdated;
  }

  /** Whether it is time to `look`. Requests ask, so an idle server does no work. */
  get isDue(): boolean {
    return performance.now() - this.#lookedAtMs >= LOOK_EVERY_MS;
  }

  async look(): Promise<void> {
    this.#lookedAtMs = performance.now();
    // Through `db.read`, this would cost the request that asked all that was read ahead for it.
    const applied = await this.#db.engine.queries.selectFrom('kysely_migration').select('name').execute();
    const unknown = applied.find(({ name }) => !(name in migrations));
    if (!unknown || this.#isOutdated) return;
    this.#isOutdated = true;
    this.#db.refuseWrites(new Outage(OUTDATED));
    this.#logger.error(
      { migration: unknown.name },
      `${OUTDATED}, so this server answers only 503. Replace it with that version`,
    );
  }
}

/** The answer to every request, `/healthz` too, so that a proxy turns to another replica. */
export function answerOutdated(response: ServerResponse): void {
  const body = { error: 'temporarily_unavailable', error_description: 'This server is being upgraded.' };
  response
    .writeHead(503, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store', 'Retry-After': '5' })
    .end(JSON.stringify(body));
}
