import { randomBytes } from 'node:crypto';
import { type Caller, type Operation, ownerKey } from '@gatehouse/guard';
import { clientKey } from '../upstream/identity.ts';
import type { UpstreamRequest } from '../upstream/upstream.ts';
import type { Signer } from './signer.ts';
import type { Task, TaskMemory } from './task-memory.ts';

export type Sender = Pick<UpstreamRequest, 'caller' | 'session'>;

/**
 * Ties the upstream's tasks to the person and the tool that made them. A handle says all that is needed to
 * use a task, so it outlasts a restart. Only news and listings, which have the upstream's id, need the memory.
 */
export class Tasks {
  readonly #signer: Signer;
  readonly #memory: TaskMemory;

  constructor(signer: Signer, memory: TaskMemory) {
    this.#signer = signer;
    this.#memory = memory;
  }

  record(id: string, { method, name }: Operation, outgoing: UpstreamRequest): Task {
    const isPublic = outgoing.identity.caller === undefined;
    const nonce = randomBytes(6).toString('base64url');
    const handle = this.#signer.sign(
      JSON.stringify([id, isPublic, nonce, method, name]),
      termsFor(outgoing.caller),
    );
    return this.#remember({ id, operation: { method, name }, isPublic, handle }, outgoing);
  }

  /** A stranger's task is for whoever has its handle, who may have signed in since. */
  open(handle: unknown, sender: Sender): Task | undefined {
    const text =
      this.#signer.verify(handle, termsFor(sender.caller)) ?? this.#signer.verify(handle, termsFor());
    if (text === undefined) return undefined;
    const [id, isPublic, , method, name] = JSON.parse(text);
    const task = { id, isPublic, operation: { method, name: name ?? undefined }, handle: String(handle) };
    const known = this.#memory.recall(id, isPublic ? undefined : sender.caller);
    // An upstream that counts its tasks gives the same ids again after a restart.
    if (known) return known.handle === handle ? known : undefined;
    return this.#remember(task, sender);
  }

  /** The task with this id of the upstream's, if this client, or this stranger's session, made it. */
  madeBy(id: unknown, outgoing: UpstreamRequest): Task | undefined {
    if (typeof id !== 'string') return undefined;
    const task = this.#memory.recall(id, outgoing.identity.caller);
    if (task?.signer !== this.#signer) return undefined;
    return task.maker !== undefined && [makerOf(outgoing), outgoing.session].includes(task.maker)
      ? task
      : undefined;
  }

  #remember(task: Task, sender: Sender): Task {
    this.#memory.remember({ ...task, signer: this.#signer, maker: makerOf(sender) }, sender.caller);
    return task;
  }
}

function termsFor(caller?: Caller): unknown[] {
  return ['task', caller && ownerKey(caller)];
}

function makerOf({ caller, session }: Sender): string | undefined {
  return caller ? clientKey(caller) : session;
}
