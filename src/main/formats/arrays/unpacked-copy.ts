import { randomBytes } from 'node:crypto';
import { open, rm, statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FileError } from '../../../shared/errors.ts';
import { openFile, type ByteSource } from '../byte-source.ts';
import { explaining } from '../file-errors.ts';
import { chunksOf, sectionOf } from './sections.ts';

const MAX_MEMORY_BYTES = 2 ** 26;

async function copyToMemory(source: ByteSource): Promise<ByteSource> {
  const bytes = new Uint8Array(source.size);
  await source.readInto(0, bytes);
  return {
    path: source.path,
    size: source.size,
    readInto(offset, target) {
      target.set(bytes.subarray(offset, offset + target.length));
      return Promise.resolve();
    },
    close: () => Promise.resolve(),
  };
}

async function copyToDisk(source: ByteSource): Promise<ByteSource> {
  const folder = tmpdir();
  const { bavail, bsize, blocks } = await explaining(folder, 'written', () => statfs(folder));
  if (blocks > 0 && source.size > bavail * bsize) {
    throw new FileError(
      source.path,
      `needs ${source.size} bytes in ${folder} to be unpacked. Free some space, or save it uncompressed.`,
    );
  }
  const path = join(folder, `echoform-${randomBytes(8).toString('hex')}.unpacked`);
  const writer = await explaining(folder, 'written', () => open(path, 'wx', 0o600));
  let reader: ByteSource | undefined;
  try {
    // The file loses its name while it is still empty, so not even a crash leaves it behind.
    const file = (reader = await openFile(path).finally(() => rm(path)));
    for await (const chunk of chunksOf(source)) {
      await explaining(folder, 'written', () => writer.appendFile(chunk));
    }
    return { ...file, path: source.path, size: source.size };
  } catch (error) {
    await reader?.close();
    throw error;
  } finally {
    await writer.close();
  }
}

/**
 * Gives random access to a source that is cheap to read only forwards, by copying it once: to memory if it is
 * small, else to a nameless temporary file. The caller closes both.
 */
export async function unpackedCopy(source: ByteSource): Promise<ByteSource> {
  const copy = await (source.size <= MAX_MEMORY_BYTES ? copyToMemory(source) : copyToDisk(source));
  return { ...sectionOf(copy, 0, copy.size), close: () => copy.close() };
}
