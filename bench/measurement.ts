import { median } from './load/statistics.ts';
import type { Stage, StageOptions } from './servers/stage.ts';

/** One turn's figures, by column key. */
export type Sample = Record<string, number>;

export interface Column {
  key: string;
  heading: string;
}

export interface Contender {
  name: string;
  measure(seconds: number): Promise<Sample>;
}

/** The median of a contender's figure. It is NaN if that contender was left out. */
export type Medians = (contender: string, key: string) => number;

export interface Target {
  what: string;
  figure(medians: Medians): number;
  must: 'at least' | 'at most' | 'under';
  limit: number;
  unit: '×' | '%' | ' ms' | ' MB' | '';
}

export interface Measurement {
  /** As typed after `./run bench`. */
  name: string;
  title: string;
  columns: Column[];
  targets?: Target[];
  /** For what is measured on a process that has just started. */
  skipsWarmUp?: boolean;
  /** For what uses up its data, and so has one round. */
  runsOnce?: boolean;
  prepare(stage: Stage): Promise<Contender[]>;
}

export interface Result {
  measurement: Measurement;
  /** By contender, one for each round. */
  samples: Map<string, Sample[]>;
}

export interface RunOptions extends StageOptions {
  seconds: number;
}

/** On two cores, V8 is still compiling a server's hot code after ten thousand requests. */
const WARM_UP_ROUNDS = 7;

/** Warms the contenders up, and then gives each one turn in every round. */
export async function runMeasurement(measurement: Measurement, options: RunOptions): Promise<Result> {
  await using parts = new AsyncDisposableStack();
  const contenders = await measurement.prepare({ ...options, name: measurement.name, parts });
  // In turns as well: V8 drops the compiled code of a process that has long been idle.
  for (let round = 0; round < (measurement.skipsWarmUp ? 0 : WARM_UP_ROUNDS); round++) {
    for (const contender of contenders) await contender.measure(options.seconds);
  }

  const samples = new Map<string, Sample[]>(contenders.map(({ name }) => [name, []]));
  for (let round = 0; round < (measurement.runsOnce ? 1 : options.rounds); round++) {
    // Each round starts with another contender, so that none always has the same place.
    const first = round % contenders.length;
    for (const { name, measure } of [...contenders.slice(first), ...contenders.slice(0, first)]) {
      samples.get(name)?.push(await measure(options.seconds));
    }
  }
  return { measurement, samples };
}

export function figuresOf({ samples }: Result, contender: string, key: string): number[] {
  return (samples.get(contender) ?? []).flatMap((sample) => sample[key] ?? []);
}

export function mediansOf(result: Result): Medians {
  return (contender, key) => median(figuresOf(result, contender, key));
}

export function ratio(key: string, contender: string, baseline: string): Pick<Target, 'figure' | 'unit'> {
  return { figure: (medians) => medians(contender, key) / medians(baseline, key), unit: '×' };
}
