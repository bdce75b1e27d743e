import { open, stat } from 'node:fs/promises';
import { FileError } from '../../shared/errors.ts';
import { explaining } from './file-errors.ts';

/** Random access to the bytes of an input. Whoever opens it closes it. */
export interface ByteSource {
  /** Names the input in messages. */
  readonly path: string;
  readonly size: number;
  /** Fills all of `target`, which may view shared memory, or fails. Calls may overlap. */
  readInto(offset: number, target: Uint8Array): Promise<void>;
  close(): Promise<void>;
}

/** One system call cannot take 2 GiB. */
const MAX_READ_BYTES = 2 ** 30;

export async function openFile(path: string): Promise<ByteSource> {
  const status = await explaining(path, 'read', () => stat(path));
  if (!status.isFile()) throw new FileError(path, 'is not a regular file. Save it to disk first.');
  const handle = await explaining(path, 'read', () => open(path));
  return {
    path,
    size: status.size,
    async readInto(offset, target) {
      for (let done = 0; done < target.length;) {
        const length = Math.min(target.length - done, MAX_READ_BYTES);
        const { bytesRead } = await explaining(path, 'read', () =>
          handle.read(target, done, length, offset + done),
        );
        if (bytesRead === 0) throw truncated(path, offset + target.length, offset + done);
        done += bytesRead;
      }
    },
    close: () => handle.close(),
  };
}

function truncated(path: string, neededBytes: number, size: number): FileError {
  return new FileError(
    path,
    `is truncated: it needs ${neededBytes} bytes and has ${size}. Copy or download it again.`,
  );
}

/** Fails unless the source holds the whole range. */
export function requireRange(source: ByteSource, offset: number, length: number): void {
  if (offset + length > source.size) throw truncated(source.path, offset + length, source.size);
}

/** Reads a range into new memory, checking first that the source holds it. */
export async function readBytes(source: ByteSource, offset: number, length: number): Promise<Buffer> {
  requireRange(source, offset, length);
  const bytes = Buffer.alloc(length);
  await source.readInto(offset, bytes);
  return bytes;
}
