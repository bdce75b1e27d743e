import { pipeline, Readable } from 'node:stream';
import { createInflate, createInflateRaw } from 'node:zlib';
import { FileError, messageOf } from '../../../shared/errors.ts';
import { requireRange, type ByteSource } from '../byte-source.ts';
import { damaged } from './damage.ts';
import { chunksOf } from './sections.ts';

/** Deflate cannot expand its input by more than this. */
export const MAX_DEFLATE_RATIO = 1032;

/** Small, because some versions of Node inflate a whole input chunk before they heed back pressure. */
const INPUT_CHUNK_BYTES = 2 ** 16;
const OUTPUT_CHUNK_BYTES = 2 ** 18;
/** Enough for a MAT array, whose real and imaginary parts lie apart and are read in step. */
const MAX_CURSORS = 2;

type Wrapping = 'zlib' | 'raw';

/** One pass through a deflate stream. */
class Cursor {
  /** The offset of the first byte still on hand. */
  start = 0;
  #chunk: Uint8Array = new Uint8Array(0);
  readonly #path: string;
  readonly #inflater: Readable;
  readonly #chunks: AsyncIterator<Uint8Array, undefined>;

  constructor(compressed: ByteSource, wrapping: Wrapping) {
    const inflater = (wrapping === 'zlib' ? createInflate : createInflateRaw)({
      chunkSize: OUTPUT_CHUNK_BYTES,
    });
    const input = Readable.from(chunksOf(compressed, INPUT_CHUNK_BYTES), { objectMode: false });
    // A failure of either stream reaches the iterator.
    pipeline(input, inflater, () => undefined);
    this.#path = compressed.path;
    this.#inflater = inflater;
    this.#chunks = inflater[Symbol.asyncIterator]() as AsyncIterator<Uint8Array, undefined>;
  }

  /** The bytes on hand from `offset` on; none if the stream ends before it. */
  async seek(offset: number): Promise<Uint8Array | undefined> {
    while (offset >= this.start + this.#chunk.length) {
      const { value } = await this.#chunks.next().catch((error: unknown) => {
        if (error instanceof FileError) throw error;
        throw damaged(this.#path, `its compressed data cannot be unpacked (${messageOf(error)})`);
      });
      if (!value) return undefined;
      this.start += this.#chunk.length;
      this.#chunk = value;
    }
    return this.#chunk.subarray(offset - this.start);
  }

  close(): void {
    this.#inflater.destroy();
  }
}

/**
 * The `size` bytes that a deflate stream unpacks to, in constant memory. Up to two interleaved ascending
 * runs of reads cost one pass each; any other step back starts over. Closing it leaves `compressed` open.
 */
export class InflatedSource implements ByteSource {
  readonly path: string;
  readonly size: number;
  readonly #compressed: ByteSource;
  readonly #wrapping: Wrapping;
  /** The least recently used comes first. */
  #cursors: Cursor[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(compressed: ByteSource, wrapping: Wrapping, size: number) {
    if (size > compressed.size * MAX_DEFLATE_RATIO) {
      throw damaged(compressed.path, `it claims that ${compressed.size} compressed bytes unpack to ${size}`);
    }
    this.path = compressed.path;
    this.size = size;
    this.#compressed = compressed;
    this.#wrapping = wrapping;
  }

  readInto(offset: number, target: Uint8Array): Promise<void> {
    return this.#withCursor(offset, async (cursor) => {
      requireRange(this, offset, target.length);
      for (let done = 0; done < target.length;) {
        const bytes = (await cursor.seek(offset + done))?.subarray(0, target.length - done);
        if (!bytes) throw damaged(this.path, 'its compressed data end early');
        target.set(bytes, done);
        done += bytes.length;
      }
    });
  }

  /** Runs the stream to its end, where zlib compares its checksum. */
  verify(): Promise<void> {
    return this.#withCursor(this.size, async (cursor) => {
      if (await cursor.seek(this.size))
        throw damaged(this.path, 'its compressed data are longer than declared');
    });
  }

  async close(): Promise<void> {
    await this.#queue;
    for (const cursor of this.#cursors.splice(0)) cursor.close();
  }

  /** Runs `use`, after all earlier calls, with the cursor that is nearest behind `offset`. */
  #withCursor(offset: number, use: (cursor: Cursor) => Promise<void>): Promise<void> {
    const result = this.#queue.then(() => {
      const behind = this.#cursors.filter(({ start }) => start <= offset).sort((a, b) => b.start - a.start);
      const cursor = behind.length > 0 ? behind[0] : new Cursor(this.#compressed, this.#wrapping);
      this.#cursors = [...this.#cursors.filter((other) => other !== cursor), cursor];
      if (this.#cursors.length > MAX_CURSORS) this.#cursors.shift()?.close();
      return use(cursor);
    });
    this.#queue = result.catch(() => undefined);
    return result;
  }
}
