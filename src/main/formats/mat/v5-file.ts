import { requireAtMost } from '../arrays/damage.ts';
import { InflatedSource, MAX_DEFLATE_RATIO } from '../arrays/inflate.ts';
import { sectionOf, type Access } from '../arrays/sections.ts';
import { unpackedCopy } from '../arrays/unpacked-copy.ts';
import type { ByteSource } from '../byte-source.ts';
import { MAT_HEADER_BYTES } from './detect.ts';
import { loadArray, MAX_ENTRIES, readArrayHeader } from './v5-arrays.ts';
import { MI_COMPRESSED, readTag, type Element } from './v5-elements.ts';
import type { MatEntry, MatFile } from './values.ts';

/** Takes over `source`. */
export function openV5(source: ByteSource, bigEndian: boolean, access: Access): MatFile {
  const streams: InflatedSource[] = [];
  const copies: ByteSource[] = [];

  async function plainEntry(matrix: Element): Promise<MatEntry> {
    return { name: (await readArrayHeader(matrix))?.name ?? '', load: () => loadArray(matrix) };
  }

  /** Only the start of a compressed variable is unpacked to learn its name and size. */
  async function compressedEntry(compressed: ByteSource): Promise<MatEntry> {
    const start = new InflatedSource(compressed, 'zlib', compressed.size * MAX_DEFLATE_RATIO);
    try {
      const matrix = await readTag(start, bigEndian, 0);
      const { name } = await plainEntry(matrix);
      const load = async () => {
        const stream = new InflatedSource(compressed, 'zlib', matrix.next);
        streams.push(stream);
        if (access === 'ascending') return loadArray({ ...matrix, source: stream });
        const copy = await unpackedCopy(stream);
        copies.push(copy);
        return loadArray({ ...matrix, source: copy });
      };
      return { name, load };
    } finally {
      await start.close();
    }
  }

  return {
    version: '5',
    async *variables() {
      for (let at = MAT_HEADER_BYTES, count = 1; at < source.size; count++) {
        requireAtMost(source.path, 'the file', count, 'or more variables', MAX_ENTRIES);
        const element = await readTag(source, bigEndian, at);
        const bytes = sectionOf(source, element.offset, element.size);
        yield await (element.dataType === MI_COMPRESSED ? compressedEntry(bytes) : plainEntry(element));
        at = element.next;
      }
    },
    async verify() {
      for (const stream of streams) await stream.verify();
    },
    async close() {
      for (const owned of [...copies, ...streams, source]) await owned.close();
    },
  };
}
