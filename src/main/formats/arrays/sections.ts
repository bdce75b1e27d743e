import { requireRange, type ByteSource } from '../byte-source.ts';

/** Whether reads will mostly move forwards through the bytes, or jump about. */
export type Access = 'ascending' | 'random';

/** A range of `source` as a source of its own, named `path`. Closing it leaves `source` open. */
export function sectionOf(source: ByteSource, offset: number, size: number, path = source.path): ByteSource {
  requireRange(source, offset, size);
  const section: ByteSource = {
    path,
    size,
    async readInto(at, target) {
      requireRange(section, at, target.length);
      await source.readInto(offset + at, target);
    },
    close: () => Promise.resolve(),
  };
  return section;
}

/** All the bytes of `source`, in order. */
export async function* chunksOf(source: ByteSource, chunkBytes = 2 ** 22): AsyncGenerator<Uint8Array> {
  for (let offset = 0; offset < source.size; offset += chunkBytes) {
    const chunk = new Uint8Array(Math.min(chunkBytes, source.size - offset));
    await source.readInto(offset, chunk);
    yield chunk;
  }
}
