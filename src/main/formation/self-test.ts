import { pixelLocator } from '../../shared/geometry/grid.ts';
import { norm, type Vec3 } from '../../shared/geometry/vec3.ts';
import type { FormSettings } from '../../shared/jobs/form.ts';
import type { PointTarget } from '../../shared/jobs/simulate.ts';
import type { Backend } from '../compute/backend.ts';
import type { PhaseHistory, Vectors } from '../formats/collect.ts';
import { accuracyDb } from './accuracy.ts';
import { formInMemory } from './in-memory.ts';
import { layOutImage } from './layout.ts';
import { delayS, pointResponse } from './point-response.ts';
import { QUALITY_BUDGETS } from './quality.ts';

// A few pulses from 770 km, where any float-float step that a shader compiler has optimised away ruins the image.
const PULSES = 12;
/** Its FFT has passes of every radix. */
const SAMPLES = 79;
const [START_HZ, STEP_HZ] = [9.5e9, 2e6];
const SIZE: [number, number] = [36, 20];
const CENTRE_M: [number, number] = [11, -7];
const TARGETS: PointTarget[] = [
  { enuM: [5.3, -4.1, 0], amplitude: 1, phaseRad: 0.7 },
  { enuM: [17.9, -9.6, 0], amplitude: 0.6, phaseRad: -2.1 },
];

export const SELF_TEST_DB = QUALITY_BUDGETS.exact.promiseDb;

function testHistory(): PhaseHistory {
  const track = (aheadM: number): Vec3[] =>
    Array.from({ length: PULSES }, (_, i) => [555_000.3 - 40 * i, 99_000.7 + 230 * i + aheadM, 524_000.1]);
  const [tx, rcv] = [track(0), track(39)];
  const each = (value: number): Float64Array => new Float64Array(PULSES).fill(value);
  const vectors: Vectors = {
    count: PULSES,
    row: Uint32Array.from(tx.keys()),
    txM: new Float64Array(tx.flat()),
    rcvM: new Float64Array(rcv.flat()),
    referencePathM: Float64Array.from(tx, (txM, i) => norm(txM) + norm(rcv[i])),
    sc0: each(START_HZ),
    scss: each(STEP_HZ),
    fx1Hz: each(START_HZ),
    fx2Hz: each(START_HZ + (SAMPLES - 1) * STEP_HZ),
    toa1S: each(-0.4 / STEP_HZ),
    toa2S: each(0.4 / STEP_HZ),
    ampSF: each(1),
  };
  const samples = Float32Array.from({ length: 2 * PULSES * SAMPLES }, (_, part) => {
    const [index, hertz] = [Math.floor(part / (2 * SAMPLES)), START_HZ + ((part >> 1) % SAMPLES) * STEP_HZ];
    const wave = part % 2 === 0 ? Math.cos : Math.sin;
    return TARGETS.reduce(
      (sum, { enuM, amplitude, phaseRad }) =>
        sum + amplitude * wave(phaseRad - 2 * Math.PI * hertz * delayS(vectors, index, enuM)),
      0,
    );
  });
  const rowBytes = 8 * SAMPLES;
  return {
    domain: 'fx',
    sgn: -1,
    vectors,
    notices: [],
    signal: {
      encoding: { type: 'float32', bigEndian: false },
      sampleCount: SAMPLES,
      read(rows, _, target) {
        target.set(new Uint8Array(samples.buffer, rows.start * rowBytes, rows.count * rowBytes));
        return Promise.resolve();
      },
    },
  };
}

/** Forms a small orbital scene with both kinds of kernel, and returns the worse accuracy against float64, in dB. */
export async function selfTest(backend: Backend): Promise<number> {
  const history = testHistory();
  const scores: number[] = [];
  let expected: number[] | undefined;
  for (const precision of ['mixed', 'float-float'] as const) {
    const settings: FormSettings = {
      size: SIZE,
      spacing: 0.6,
      center: CENTRE_M,
      orient: 'north',
      window: 'none',
      quality: 'exact',
      precision,
      phaseLut: false,
    };
    const layout = await layOutImage(history, settings);
    const { grid } = layout.pixels;
    if (!grid) throw new Error('The self-test has no voxels, so it must have a grid.');
    const locate = pixelLocator(grid);
    expected ??= Array.from({ length: grid.width * grid.height }, (_, i) =>
      pointResponse(layout.selection, TARGETS, locate(Math.floor(i / grid.width), i % grid.width)),
    ).flat();
    scores.push(accuracyDb(expected, await formInMemory(layout, backend)));
  }
  return Math.min(...scores);
}
