import { basename } from 'node:path';
import { FileError } from '../../../shared/errors.ts';
import { azimuthText, junctionsOf, type Arc } from './azimuth.ts';
import { bandText, sameBand } from './band.ts';
import { continuousTracks, elevationRad } from './continuity.ts';
import { rangeM, type Segment } from './segment.ts';

interface Group {
  title: string;
  segments: Segment[];
}

const MAX_GROUPS_NAMED = 8;

export function filesText(paths: string[]): string {
  const names = paths.slice(0, 2).map((path) => basename(path));
  return paths.length > 2 ? `${names[0]} and ${paths.length - 1} more` : names.join(' and ');
}

function requireOneGroup(label: string, what: string, groups: Group[]): void {
  if (groups.length < 2) return;
  const named = groups
    .slice(0, MAX_GROUPS_NAMED)
    .map(({ title, segments }) => `${title} (${filesText(segments.map(({ path }) => path))})`);
  if (groups.length > named.length) named.push(`${groups.length - named.length} more`);
  throw new FileError(label, `mixes ${what}: ${named.join('; ')}. Give the files of one group at a time.`);
}

/** Groups the files that have a title: by that title, unless `alike` says otherwise. */
function grouped(
  segments: Segment[],
  titleOf: (segment: Segment) => string | undefined,
  alike = (a: Segment, b: Segment) => titleOf(a) === titleOf(b),
): Group[] {
  const groups: Group[] = [];
  for (const segment of segments) {
    const title = titleOf(segment);
    if (title === undefined) continue;
    const group = groups.find(({ segments: [first] }) => alike(first, segment));
    if (group) group.segments.push(segment);
    else groups.push({ title, segments: [segment] });
  }
  return groups;
}

function requireNoOverlap(label: string, arcs: Arc[]): void {
  // Neighbours may share their boundary pulse.
  const overlap = junctionsOf(arcs).find(
    ({ before, after, gapRad }) => gapRad <= -Math.min(before.stepRad, after.stepRad) / 2,
  );
  if (!overlap) return;
  const [first, second] = [overlap.before, overlap.after].map(
    ({ segment, startRad, endRad }) =>
      `${segment.path} (${azimuthText(startRad)} to ${azimuthText(endRad)} degrees)`,
  );
  throw new FileError(
    label,
    `has overlapping azimuths: ${first} and ${second}. Give one pass and one polarisation, each file once.`,
  );
}

function trackGroup(track: Arc[]): Group {
  const [{ segment, pulses }] = track;
  const degrees = (elevationRad(segment, pulses[0]) * 180) / Math.PI;
  return {
    title: `elevation ${degrees.toFixed(2)} degrees at ${rangeM(segment, pulses[0]).toFixed(0)} m`,
    segments: track.map((arc) => arc.segment),
  };
}

/** Fails, naming the groups, unless the files are parts of one pass in one band and polarisation. */
export function requireOnePass(label: string, segments: Segment[], arcs: Arc[]): void {
  requireOneGroup(
    label,
    'passes',
    grouped(segments, ({ pass }) => (pass === undefined ? undefined : `pass ${pass}`)),
  );
  requireOneGroup(
    label,
    'polarisations',
    grouped(segments, ({ polarization }) => polarization),
  );
  requireOneGroup(
    label,
    'bands',
    grouped(
      segments,
      ({ band }) => bandText(band),
      (a, b) => sameBand(a.band, b.band),
    ),
  );
  requireNoOverlap(label, arcs);
  requireOneGroup(label, 'passes, for its track jumps between files', continuousTracks(arcs).map(trackGroup));
}
