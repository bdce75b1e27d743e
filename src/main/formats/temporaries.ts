import { rmdir, unlink } from 'node:fs/promises';

/**
 * Removes the files and folders that a job made for itself, given in the order of their making. Those that are gone
 * already are no fault, and a folder that holds anything else stays.
 */
export async function removeTemporaries(paths: readonly string[]): Promise<void> {
  for (const path of paths.toReversed()) {
    await unlink(path)
      .catch(() => rmdir(path))
      .catch(() => undefined);
  }
}
