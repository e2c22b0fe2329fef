import { AsyncLocalStorage } from 'node:async_hooks';

/** A request that has waited longer, such as for a client's host, reads again. */
const SERVE_MS = 250;

/** What a prepared read would have given for these values. */
export interface Answer {
  read: object;
  values: object;
  rows: unknown[];
}

/** The rows that were read ahead for the request in hand. They serve only that request, and only until it writes. */
export class KnownRows {
  readonly #known = new AsyncLocalStorage<{ answers: Answer[]; until: number }>();

  during<T>(answers: Answer[], act: () => T): T {
    return this.#known.run({ answers, until: performance.now() + SERVE_MS }, act);
  }

  of<Values extends object, Row>(
    read: (values: Values) => Promise<Row[]>,
    values: Values,
  ): Promise<Row[]> | undefined {
    const known = this.#known.getStore();
    if (!known || performance.now() > known.until) return undefined;
    const answer = known.answers.find(
      (one) =>
        one.read === read &&
        Object.entries(one.values).every(([name, value]) => values[name as keyof Values] === value),
    );
    return answer && Promise.resolve(answer.rows as Row[]);
  }

  forget(): void {
    this.#known.getStore()?.answers.splice(0);
  }
}
