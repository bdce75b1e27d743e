import { Worker } from 'node:worker_threads';
import { packageFile } from '../package-files.ts';
import type { BlockOrder } from './steps.ts';
import type { WorkerMessage } from './worker.ts';

/**
 * Threads that all work on each block, in the order given. They meet at barriers in shared memory, so a block that
 * is already queued starts with no help from the main thread.
 */
export class WorkerPool {
  readonly #workers: Worker[];
  readonly #waiting = new Map<number, { resolve: () => void; reject: (error: Error) => void }>();
  #failure?: Error;

  constructor(threads: number) {
    this.#workers = Array.from({ length: threads }, () =>
      new Worker(packageFile('dist/cpu-worker.js'), { execArgv: [] })
        .on('message', (slot: number) => this.#waiting.get(slot)?.resolve())
        .on('error', (error: Error) => {
          this.#failure ??= error;
          for (const { reject } of this.#waiting.values()) reject(error);
        }),
    );
  }

  broadcast(messageFor: (thread: number) => WorkerMessage): void {
    this.#workers.forEach((worker, thread) => worker.postMessage(messageFor(thread)));
  }

  addBlock(order: BlockOrder): Promise<void> {
    if (this.#failure) return Promise.reject(this.#failure);
    const counters = new SharedArrayBuffer(16);
    this.broadcast(() => ({ kind: 'block', order, counters }));
    return new Promise((resolve, reject) => this.#waiting.set(order.slot, { resolve, reject }));
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.terminate()));
  }
}
