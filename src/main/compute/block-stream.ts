import type { Block } from './backend.ts';

/** Blocks under way at once: one is read while the other is computed. */
export const SLOTS = 2;

/**
 * Reads each block into a slot's buffer and starts `compute` on it, in order. A slot is reused once its last block is
 * done. Nothing is still under way when this settles.
 */
export async function streamBlocks(
  blocks: Iterable<Block>,
  buffers: readonly Uint8Array[],
  compute: (block: Block, slot: number) => Promise<void>,
): Promise<void> {
  const running: Promise<void>[] = [];
  try {
    let slot = 0;
    for (const block of blocks) {
      await running[slot];
      await block.read(buffers[slot]);
      running[slot] = compute(block, slot).then(() => block.done());
      // A failure is picked up at the slot's next turn.
      running[slot].catch(() => undefined);
      slot = (slot + 1) % SLOTS;
    }
    await Promise.all(running);
  } finally {
    await Promise.allSettled(running);
  }
}
