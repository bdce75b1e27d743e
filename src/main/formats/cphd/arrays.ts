import { FileError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { bytesPerSample, type SampleEncoding } from '../../../shared/samples.ts';
import type { ByteSource } from '../byte-source.ts';
import type { Signal } from '../collect.ts';
import type { XmlElement } from '../xml-element.ts';
import { contradiction, requireApart, type CphdHeader, type FileBlock } from './header.ts';

/** Where one channel's arrays lie in the file. */
export interface ChannelArrays {
  id: string;
  vectors: number;
  samples: number;
  encoding: SampleEncoding;
  signal: FileBlock;
  pvp: FileBlock;
  pvpBytes: number;
}

const TYPES = { CI2: 'int8', CI4: 'int16', CF8: 'float32' } as const;
const MAX_PVP_BYTES = 65_536;
/** Reads of part rows under way at once. */
const PARALLEL_READS = 8;

/**
 * Arrays must lie within their block, and fill it but for padding. `telltaleBytes` is the least that a wrong count or
 * format would leave over, in which case the rows would be misread.
 */
function requireFilled(path: string, block: FileBlock, arrays: FileBlock[], telltaleBytes: number): void {
  requireApart(path, arrays);
  const described = arrays.reduce((sum, { size }) => sum + size, 0);
  const end = Math.max(...arrays.map(({ offset, size }) => offset + size)) - block.offset;
  if (end > block.size || block.size - described >= Math.max(telltaleBytes, 64 * arrays.length)) {
    throw contradiction(
      path,
      `its XML describes ${end > block.size ? end : described} bytes in ${block.name}, and its header ${block.size}`,
    );
  }
}

export function locateArrays(path: string, header: CphdHeader, data: XmlElement): ChannelArrays[] {
  const compression = data.optional('SignalCompressionID');
  if (compression) {
    throw new FileError(
      path,
      `has a compressed signal block (${JSON.stringify(compression.text())}). Ask its supplier for an uncompressed file.`,
    );
  }
  const encoding = { type: TYPES[data.choice('SignalArrayFormat', ['CI2', 'CI4', 'CF8'])], bigEndian: true };
  const pvpBytes = data.integer('NumBytesPVP', 8, MAX_PVP_BYTES);
  const declared = data.integer('NumCPHDChannels', 1, LIMITS.channels);
  const elements = data.all('Channel');
  if (elements.length !== declared)
    throw contradiction(path, `NumCPHDChannels is ${declared}, and it lists ${elements.length}`);

  const channels = elements.map((channel): ChannelArrays => {
    const id = channel.text('Identifier');
    const vectors = channel.integer('NumVectors', 1, LIMITS.vectors);
    const samples = channel.integer('NumSamples', 1, LIMITS.samples);
    const array = (block: FileBlock, kind: string, rowBytes: number): FileBlock => ({
      name: `the ${kind} array of channel ${id}`,
      offset: block.offset + channel.integer(`${kind}ArrayByteOffset`, 0),
      size: vectors * rowBytes,
    });
    const signal = array(header.signal, 'Signal', samples * bytesPerSample(encoding));
    return { id, vectors, samples, encoding, signal, pvp: array(header.pvp, 'PVP', pvpBytes), pvpBytes };
  });
  if (new Set(channels.map(({ id }) => id)).size < declared)
    throw contradiction(path, 'two channels have the same Identifier');
  const least = (sizeOf: (channel: ChannelArrays) => number): number => Math.min(...channels.map(sizeOf));
  const signals = channels.map(({ signal }) => signal);
  requireFilled(
    path,
    header.signal,
    signals,
    bytesPerSample(encoding) * least(({ vectors, samples }) => Math.min(vectors, samples)),
  );
  requireFilled(
    path,
    header.pvp,
    channels.map(({ pvp }) => pvp),
    8 * least(({ vectors }) => vectors),
  );
  return channels;
}

export function signalOf(
  source: ByteSource,
  { encoding, samples: sampleCount, signal }: ChannelArrays,
): Signal {
  const sampleBytes = bytesPerSample(encoding);
  return {
    encoding,
    sampleCount,
    async read(rows, samples, target) {
      const offsetOf = (row: number): number =>
        signal.offset + ((rows.start + row) * sampleCount + samples.start) * sampleBytes;
      const rowBytes = samples.count * sampleBytes;
      if (samples.count === sampleCount)
        return source.readInto(offsetOf(0), target.subarray(0, rows.count * rowBytes));
      const readEvery = async (first: number): Promise<void> => {
        for (let row = first; row < rows.count; row += PARALLEL_READS) {
          await source.readInto(offsetOf(row), target.subarray(row * rowBytes, (row + 1) * rowBytes));
        }
      };
      await Promise.all(Array.from({ length: PARALLEL_READS }, (_, first) => readEvery(first)));
    },
  };
}
