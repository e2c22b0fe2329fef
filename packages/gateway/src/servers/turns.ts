import { inTime } from '../bridge/answer.ts';

const AT_ONCE = 4;

export type Turns = <Value>(work: () => Promise<Value>) => Promise<Value>;

/** Keeps 100 servers from all starting at once. Work that takes long goes on, and lets the next begin. */
export function takingTurns(): Turns {
  const lanes = Array.from({ length: AT_ONCE }, (): Promise<unknown> => Promise.resolve());
  return (work) => {
    const turn = Promise.resolve(lanes.shift());
    const result = turn.then(work);
    lanes.push(turn.then(() => inTime(result)).catch(() => {}));
    return result;
  };
}
