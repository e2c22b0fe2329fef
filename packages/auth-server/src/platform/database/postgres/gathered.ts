import { setImmediate as nextTurn } from 'node:timers/promises';
import { Outage } from '../faults.ts';

const MAX_TOGETHER = 200;
const MAX_AWAY = 2;

/** So many are worth a round trip of their own. Batches of fewer would cost more than they save. */
const ENOUGH = 6;

interface Call<In, Out> extends PromiseWithResolvers<Out> {
  input: In;
}

/**
 * Lets calls share a round trip: those that come while a batch is away go in the next. None joins a batch
 * that has left, so no answer is older than its question. `run` gives an answer for each input, in order.
 */
export function gathered<In, Out>(run: (inputs: In[]) => Promise<Out[]>): (input: In) => Promise<Out> {
  const waiting: Call<In, Out>[] = [];
  let away = 0;
  let isLeaving = false;

  async function sendIfDue(): Promise<void> {
    if (isLeaving || away === MAX_AWAY || waiting.length < (away > 0 ? ENOUGH : 1)) return;
    isLeaving = true;
    await nextTurn();
    isLeaving = false;
    away++;
    // An outage of the other batch may have emptied the queue.
    if (waiting.length > 0) await send(waiting.splice(0, MAX_TOGETHER));
    away--;
    void sendIfDue();
  }

  async function send(calls: Call<In, Out>[]): Promise<void> {
    try {
      const answers = await run(calls.map(({ input }) => input));
      for (const [index, call] of calls.entries()) call.resolve(answers[index] as Out);
    } catch (error) {
      // One caller's bad value must fail no other.
      if (calls.length > 1 && !(error instanceof Outage)) {
        await Promise.all(calls.map((call) => send([call])));
        return;
      }
      for (const call of calls) call.reject(error);
      // Those in the queue have waited as long, and would wait as long again.
      if (error instanceof Outage)
        for (const call of waiting.splice(0)) call.reject(new Outage(error.message));
    }
  }

  return (input) => {
    const call = { input, ...Promise.withResolvers<Out>() };
    waiting.push(call);
    void sendIfDue();
    return call.promise;
  };
}
