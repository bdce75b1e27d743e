import { FileError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { signalOf } from '../arrays/blocks.ts';
import { requireAtMost } from '../arrays/damage.ts';
import type { Collect } from '../collect.ts';
import { arcsOf } from './azimuth.ts';
import { filesText, requireOnePass } from './one-pass.ts';
import { rowsByAzimuth, storedRows, type Rows } from './rows.ts';
import { SampleReader } from './samples.ts';
import { readSegment, type Segment } from './segment.ts';
import { vectorsOf } from './vectors.ts';

async function readSegments(
  paths: string[],
  label: string,
): Promise<{ segments: Segment[]; ignored: string[] }> {
  const segments: Segment[] = [];
  const ignored: string[] = [];
  let pulses = 0;
  for (const path of paths) {
    const segment = await readSegment(path);
    if (segment) segments.push(segment);
    else ignored.push(path);
    pulses += segment?.pulses ?? 0;
    requireAtMost(label, 'the collect', pulses, 'or more pulses', LIMITS.vectors);
  }
  if (segments.length === 0) {
    throw new FileError(
      paths.length === 1 ? paths[0] : label,
      'has no struct named data, so it is not AFRL phase history (data.fp, freq, x, y, z and r0)',
    );
  }
  if (segments.every(({ usable }) => usable.length === 0)) {
    throw new FileError(label, 'has no pulse with a finite, non-zero position and a finite r0');
  }
  return { segments, ignored };
}

function arrange(label: string, segments: Segment[]): Rows {
  if (segments.length === 1) return storedRows(segments[0]);
  const arcs = arcsOf(segments);
  requireOnePass(label, segments, arcs);
  return rowsByAzimuth(segments, arcs);
}

function noticesOf(ignored: string[], { pulses, usable }: Rows): string[] {
  const notices: string[] = [];
  if (ignored.length > 0) notices.push(`Ignored ${filesText(ignored)}: no struct named data.`);
  if (usable.length < pulses.length) {
    notices.push(
      `Left out ${pulses.length - usable.length} of ${pulses.length} pulses whose geometry is not finite or is zero.`,
    );
  }
  return notices;
}

/** Opens AFRL phase history (GOTCHA and its kin): one MAT file, or several that are parts of one pass. */
export async function openAfrl(paths: string[], label: string): Promise<Collect> {
  const { segments, ignored } = await readSegments(paths, label);
  const rows = arrange(label, segments);
  const reader = new SampleReader(rows);
  const { samples } = segments[0].band;
  const polarization = segments.find((segment) => segment.polarization)?.polarization;
  const id = polarization ?? '1';
  const type = segments.some(({ doublePrecision }) => doublePrecision) ? 'float64' : 'float32';
  const versions = [...new Set(segments.map(({ matVersion }) => matVersion))].sort();
  return {
    label,
    paths,
    format: `AFRL MAT ${versions.join(' and ')}`,
    identity: {},
    channels: [{ id, ...(polarization && { polarization }), vectors: rows.pulses.length, samples }],
    referenceChannel: id,
    openChannel: () =>
      Promise.resolve({
        domain: 'fx',
        sgn: -1,
        vectors: vectorsOf(rows),
        signal: signalOf(type, samples, (...block) => reader.read(...block)),
        notices: noticesOf(ignored, rows),
      }),
    close: () => reader.close(),
  };
}
