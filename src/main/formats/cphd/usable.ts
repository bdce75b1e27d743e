import { FileError } from '../../../shared/errors.ts';
import type { ChannelArrays } from './arrays.ts';
import type { ParameterName, Parameters } from './parameters.ts';

const ALWAYS_NEEDED: ParameterName[] = [
  'TxTime',
  'TxPos',
  'RcvTime',
  'RcvPos',
  'SRPPos',
  'aFDOP',
  'FX1',
  'FX2',
  'TOA1',
  'TOA2',
  'SC0',
  'SCSS',
  'AmpSF',
];

/** The rows that go into an image, and whether the precise delay model applies to them. */
export function usableRows(
  path: string,
  { id, vectors }: ChannelArrays,
  parameters: Parameters,
  notices: string[],
): { rows: Uint32Array; precise: boolean } {
  const normal = new Uint32Array(vectors).map((_, row) => row).filter((row) => parameters.SIGNAL[row] === 1);
  const precise = normal.some((row) => Math.abs(parameters.aFDOP[row]) > 0);
  const broken = new Uint8Array(vectors);
  for (const name of precise ? [...ALWAYS_NEEDED, 'RcvVel' as const] : ALWAYS_NEEDED) {
    const values = parameters[name];
    const words = values.length / vectors;
    for (let i = 0; i < values.length; i++)
      if (!Number.isFinite(values[i])) broken[Math.floor(i / words)] = 1;
  }
  const rows = normal.filter((row) => broken[row] === 0);

  const reasons = [
    { count: vectors - normal.length, reason: 'whose SIGNAL is not 1' },
    { count: normal.length - rows.length, reason: 'whose parameters are not finite' },
  ]
    .filter(({ count }) => count > 0)
    .map(({ count, reason }) => `${count} of ${vectors} vectors ${reason}`);
  if (rows.length === 0)
    throw new FileError(path, `has no usable vector in channel ${id}: it has ${reasons.join(' and ')}`);
  notices.push(...reasons.map((reason) => `Left out ${reason}.`));
  return { rows, precise };
}
