import { FileError } from '../../../shared/errors.ts';
import type { Span } from '../../../shared/samples.ts';
import { product, type Floats } from '../arrays/numbers.ts';
import type { Access } from '../arrays/sections.ts';
import type { ByteSource } from '../byte-source.ts';
import { readNpyBlock } from '../npy/block.ts';
import { isComplex } from '../npy/dtype.ts';
import { readNpyHeader, type NpyHeader } from '../npy/read.ts';
import { contentsOf, verifiedContentsOf } from './member.ts';
import type { ZipMember } from './zip-directory.ts';

/** One array of an archive. Its values stay untouched until the first read. */
export interface NpzArray extends NpyHeader {
  name: string;
  /** As `readNpyBlock`, refusing values that are not finite. */
  read: (rows: Span, cols: Span, target: Floats) => Promise<void>;
  close(): Promise<void>;
}

/** `path` is the archive's. `rowAccess` says how the rows will be read. */
export async function openArray(
  path: string,
  name: string,
  member: ZipMember,
  rowAccess: Access,
): Promise<NpzArray> {
  const start = contentsOf(member);
  const header = await readNpyHeader(start).finally(() => start.close());
  const pixelLength = product(header.shape.slice(2)) * (isComplex(header.dtype) ? 2 : 1);
  let contents: Promise<ByteSource> | undefined;
  return {
    ...header,
    name,
    async read(rows, cols, target) {
      contents ??= verifiedContentsOf(member, header.fortranOrder ? 'random' : rowAccess);
      await readNpyBlock(await contents, header, rows, cols, target);
      const length = rows.count * cols.count * pixelLength;
      for (let i = 0; i < length; i++) {
        if (Number.isFinite(target[i])) continue;
        const pixel = Math.floor(i / pixelLength);
        const index = [rows.start + Math.floor(pixel / cols.count), cols.start + (pixel % cols.count)];
        const place =
          header.shape.length > 0 ? ` at [${index.slice(0, header.shape.length).join(', ')}]` : '';
        throw new FileError(path, `${name} holds ${target[i]}${place}; its values must be finite`);
      }
    },
    async close() {
      await (await contents?.catch(() => undefined))?.close();
    },
  };
}

/** Every value of a small real array, in C order. */
export async function readWhole(array: NpzArray): Promise<Float64Array> {
  const [height = 1, width = 1] = array.shape;
  const values = new Float64Array(product(array.shape));
  await array.read({ start: 0, count: height }, { start: 0, count: width }, values);
  return values;
}
