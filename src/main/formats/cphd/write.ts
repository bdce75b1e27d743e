import type { StagedFile } from '../staged-outputs.ts';
import {
  encodeParameters,
  encodeSamples,
  PVP_BYTES,
  SAMPLE_BYTES,
  type VectorParameters,
} from './write-vectors.ts';
import { cphdXml, MARKINGS, type CphdDescription } from './write-xml.ts';

/** Room for the header, whose eight short lines need about 260 bytes. */
const XML_OFFSET = 512;
const TERMINATOR = '\f\n';
const BLOCK_ALIGNMENT = 64;
/** Enough to make each write efficient, and little enough to stay in the processor's cache. */
const BATCH_BYTES = 2 ** 22;

export interface CphdLayout {
  description: CphdDescription;
  /** The header and the XML, padded up to the PVP block. */
  head: Uint8Array;
  signalOffset: number;
  fileBytes: number;
}

export function layOutCphd(description: CphdDescription): CphdLayout {
  const { vectors, samples, format } = description;
  const xml = cphdXml(description);
  const xmlBytes = Buffer.byteLength(xml);
  const pvpOffset =
    Math.ceil((XML_OFFSET + xmlBytes + TERMINATOR.length) / BLOCK_ALIGNMENT) * BLOCK_ALIGNMENT;
  const signalOffset = pvpOffset + vectors * PVP_BYTES;
  const signalBytes = vectors * samples * SAMPLE_BYTES[format];
  const lines = Object.entries({
    XML_BLOCK_SIZE: xmlBytes,
    XML_BLOCK_BYTE_OFFSET: XML_OFFSET,
    PVP_BLOCK_SIZE: vectors * PVP_BYTES,
    PVP_BLOCK_BYTE_OFFSET: pvpOffset,
    SIGNAL_BLOCK_SIZE: signalBytes,
    SIGNAL_BLOCK_BYTE_OFFSET: signalOffset,
    CLASSIFICATION: MARKINGS.Classification,
    RELEASE_INFO: MARKINGS.ReleaseInfo,
  }).map(([key, value]) => `${key} := ${value}\n`);
  const head = Buffer.alloc(pvpOffset);
  head.write(`CPHD/1.1.0\n${lines.join('')}${TERMINATOR}`);
  head.write(xml + TERMINATOR, XML_OFFSET);
  return { description, head, signalOffset, fileBytes: signalOffset + signalBytes };
}

/** Adds something's echo in one vector to `parts`, that vector's interleaved complex samples. */
export type Echo = (vector: VectorParameters, parts: Float64Array) => void;

/** Writes the sum of `echoes`, making each batch of vectors while the one before goes to disk. */
export async function writeCphd(
  file: StagedFile,
  { description, head, signalOffset }: CphdLayout,
  echoes: readonly Echo[],
  { signal, progress }: { signal: AbortSignal; progress: (fraction: number) => void },
): Promise<void> {
  const { vectors, samples, format, vectorAt } = description;
  const vectorBytes = samples * SAMPLE_BYTES[format];
  const batchVectors = Math.ceil(BATCH_BYTES / (vectorBytes + PVP_BYTES));
  const buffers = [0, 1].map(() => ({
    pvps: new ArrayBuffer(batchVectors * PVP_BYTES),
    stored: new ArrayBuffer(batchVectors * vectorBytes),
  }));
  const parts = new Float64Array(2 * samples);

  let writing: Promise<unknown> = file.write(0, head);
  try {
    for (let first = 0; first < vectors; first += batchVectors) {
      signal.throwIfAborted();
      const count = Math.min(batchVectors, vectors - first);
      const [{ pvps, stored }] = buffers.reverse();
      for (let v = 0; v < count; v++) {
        const vector = vectorAt(first + v);
        parts.fill(0);
        for (const echo of echoes) echo(vector, parts);
        const ampSf = encodeSamples(parts, format, new DataView(stored, v * vectorBytes));
        encodeParameters(vector, ampSf, new DataView(pvps, v * PVP_BYTES));
      }
      await writing;
      writing = Promise.all([
        file.write(head.length + first * PVP_BYTES, new Uint8Array(pvps, 0, count * PVP_BYTES)),
        file.write(signalOffset + first * vectorBytes, new Uint8Array(stored, 0, count * vectorBytes)),
      ]);
      progress((first + count) / vectors);
    }
  } finally {
    await writing;
  }
}
