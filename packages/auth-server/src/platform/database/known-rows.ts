import { AsyncLocalStorage } from 'node:async_hooks';
import { Outage } from './faults.ts';

/** A request that has waited longer, such as for a client's host, reads again. */
const SERVE_MS = 250;

/** What a prepared read would have given for these values. */
export interface Answer {
  read: object;
  values: object;
  rows: unknown[];
}

/** An outage answers every read, so that the request does not wait for it a second time. */
export type Answers = Answer[] | Outage;

/**
 * The rows that were read ahead for the request in hand. They serve only that request, and only until it writes or reads
 * anything else. So no row is older than one that came before it, which checks outside a write rely on.
 */
export class KnownRows {
  readonly #known = new AsyncLocalStorage<{ answers: Answers; until: number }>();

  during<T>(answers: Answers, act: () => T): T {
    return this.#known.run({ answers, until: performance.now() + SERVE_MS }, act);
  }

  of<Values extends object, Row>(
    read: (values: Values) => Promise<Row[]>,
    values: Values,
  ): Promise<Row[]> | undefined {
    const known = this.#known.getStore();
    if (!known || performance.now() > known.until) return undefined;
    if (known.answers instanceof Outage) return Promise.reject(known.answers);
    const answer = known.answers.find(
      (one) =>
        one.read === read &&
        Object.entries(one.values).every(([name, value]) => values[name as keyof Values] === value),
    );
    if (!answer) this.forget();
    return answer && Promise.resolve(answer.rows as Row[]);
  }

  forget(): void {
    const known = this.#known.getStore();
    if (known) known.answers = [];
  }
}
