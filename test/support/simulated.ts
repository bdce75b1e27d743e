import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { StagedOutputs } from '../../src/main/formats/staged-outputs.ts';
import { runSimulate } from '../../src/main/jobs/simulate.ts';
import { simulateJobSchema } from '../../src/shared/jobs/simulate.ts';
import { scratchFolder } from './scratch.ts';

/** Runs a simulate job into a scratch folder. `context` overrides parts of the job's context. */
export async function simulate(settings, context = {}) {
  const job = simulateJobSchema.parse({
    kind: 'simulate',
    output: join(scratchFolder(), 'made.cphd'),
    ...settings,
  });
  const outputs = new StagedOutputs();
  const notices = [];
  try {
    const result = await runSimulate(job, {
      signal: new AbortController().signal,
      outputs,
      progress: () => undefined,
      notice: (sentence) => notices.push(sentence),
      ...context,
    });
    await outputs.commit();
    return { ...result, notices };
  } finally {
    await outputs.discard();
  }
}

const PART_READERS = { CF8: ['readFloatBE', 4], CI4: ['readInt16BE', 2], CI2: ['readInt8', 1] };

/** Reads a small one-channel CPHD by the standard alone, so that the writer is not judged by the project's reader. */
export function readWholeCphd(path) {
  const bytes = readFileSync(path);
  const header = Object.fromEntries(
    bytes
      .toString('latin1', 0, bytes.indexOf('\f\n'))
      .split('\n')
      .map((line) => line.split(' := ')),
  );
  const block = (name) =>
    bytes
      .subarray(Number(header[`${name}_BLOCK_BYTE_OFFSET`]))
      .subarray(0, Number(header[`${name}_BLOCK_SIZE`]));
  const xml = new XMLParser({ isArray: (name) => name === 'Coef' }).parse(block('XML').toString()).CPHD;
  const [pvps, signal] = [block('PVP'), block('SIGNAL')];
  const { NumVectors, NumSamples } = xml.Data.Channel;
  const [read, partBytes] = PART_READERS[xml.Data.SignalArrayFormat];
  const vectors = Array.from({ length: NumVectors }, (_, v) => {
    const vector = {};
    for (const [name, { Offset, Size }] of Object.entries(xml.PVP)) {
      const word = (i) => pvps.readDoubleBE(v * xml.Data.NumBytesPVP + 8 * (Offset + i));
      vector[name] = Size === 1 ? word(0) : [0, 1, 2].map(word);
    }
    vector.parts = Float64Array.from(
      { length: 2 * NumSamples },
      (_, i) => vector.AmpSF * signal[read]((2 * NumSamples * v + i) * partBytes),
    );
    return vector;
  });
  return { xml, vectors, fileBytes: bytes.length };
}
