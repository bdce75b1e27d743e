import { parentPort } from 'node:worker_threads';
import type { MemoryMap } from './memory-map.ts';
import { instantiate } from './module.ts';
import { backprojectTile, compressGroup, lanesOf, type BlockOrder, type Workbench } from './steps.ts';

export type WorkerMessage =
  | { kind: 'open'; module: WebAssembly.Module; memory: WebAssembly.Memory; map: MemoryMap; thread: number }
  /** `counters` is four zeroed int32 that all the workers share. */
  | { kind: 'block'; order: BlockOrder; counters: SharedArrayBuffer }
  | { kind: 'close' };

/**
 * Takes items until none is left, then waits for the other workers to finish theirs. Returns whether this worker
 * finished the last.
 */
function share(counters: Int32Array, items: number, work: (item: number) => void): boolean {
  const [TAKEN, FINISHED] = [0, 1];
  for (let item; (item = Atomics.add(counters, TAKEN, 1)) < items;) {
    work(item);
    if (Atomics.add(counters, FINISHED, 1) === items - 1) {
      Atomics.notify(counters, FINISHED);
      return true;
    }
  }
  for (let finished; (finished = Atomics.load(counters, FINISHED)) < items;) {
    Atomics.wait(counters, FINISHED, finished);
  }
  return false;
}

function addBlock(bench: Workbench, order: BlockOrder, counters: SharedArrayBuffer): void {
  const groups = Math.ceil(order.count / lanesOf(bench.map));
  share(new Int32Array(counters, 0, 2), groups, (group) => compressGroup(bench, order, group));
  const tiles = new Int32Array(bench.memory.buffer, bench.map.slots[order.slot].tileOrder, order.tiles);
  const last = share(new Int32Array(counters, 8, 2), order.tiles, (turn) =>
    backprojectTile(bench, order, tiles[turn]),
  );
  if (last) parentPort?.postMessage(order.slot);
}

let workbench: Workbench | undefined;

parentPort?.on('message', (message: WorkerMessage) => {
  if (message.kind === 'open') {
    const { module, memory, map, thread } = message;
    workbench = { kernels: instantiate(module, memory), memory, map, thread: map.threads[thread] };
  } else if (message.kind === 'close') workbench = undefined;
  else if (workbench) addBlock(workbench, message.order, message.counters);
});
