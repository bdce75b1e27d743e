import { readBytes, type ByteSource } from '../byte-source.ts';
import type { XmlElement } from '../xml-element.ts';
import type { ChannelArrays } from './arrays.ts';
import { contradiction, requireApart } from './header.ts';

/** The per-vector parameters that formation uses, with their sizes in 8-byte words (section 6.4). */
const WORDS = {
  ...{ TxTime: 1, TxPos: 3, TxVel: 3, RcvTime: 1, RcvPos: 3, RcvVel: 3, SRPPos: 3 },
  ...{ aFDOP: 1, aFRR1: 1, aFRR2: 1, FX1: 1, FX2: 1, TOA1: 1, TOA2: 1, SC0: 1, SCSS: 1, AmpSF: 1, SIGNAL: 1 },
};
/** These two are optional, and mean the same when absent as when 1. */
const OPTIONAL = ['AmpSF', 'SIGNAL'];

export type ParameterName = keyof typeof WORDS;

/** For each parameter, its words for every stored vector in turn, in the file's own units and ECEF. */
export type Parameters = Record<ParameterName, Float64Array>;

const CHUNK_BYTES = 2 ** 22;

export async function readParameters(
  source: ByteSource,
  layout: XmlElement,
  channel: ChannelArrays,
): Promise<Parameters> {
  const { vectors, pvp, pvpBytes } = channel;
  const columns = Object.entries(WORDS).map(([name, words]) => {
    const values = new Float64Array(vectors * words);
    if (OPTIONAL.includes(name) && !layout.optional(name))
      return { name, offset: 0, size: 0, values: values.fill(1) };
    const offset = 8 * layout.integer(`${name}/Offset`, 0);
    const size = 8 * layout.integer(`${name}/Size`, words, words);
    if (offset + size > pvpBytes)
      throw contradiction(source.path, `the PVP ${name} lies beyond NumBytesPVP, which is ${pvpBytes}`);
    return { name, offset, size, values };
  });
  requireApart(source.path, columns);

  const chunkVectors = Math.ceil(CHUNK_BYTES / pvpBytes);
  for (let first = 0; first < vectors; first += chunkVectors) {
    const count = Math.min(chunkVectors, vectors - first);
    const bytes = await readBytes(source, pvp.offset + first * pvpBytes, count * pvpBytes);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (const { name, offset, size, values } of columns) {
      const integer = name === 'SIGNAL';
      for (let vector = 0, to = (first * size) / 8; vector < count; vector++) {
        for (let at = vector * pvpBytes + offset, end = at + size; at < end; at += 8) {
          values[to++] = integer ? view.getInt32(at) * 2 ** 32 + view.getUint32(at + 4) : view.getFloat64(at);
        }
      }
    }
  }
  return Object.fromEntries(columns.map(({ name, values }) => [name, values])) as Parameters;
}
