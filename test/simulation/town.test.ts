import { expect, test } from 'vitest';
import { planCollection } from '../../src/main/simulation/collection.ts';
import { PLATFORMS } from '../../src/main/simulation/platforms.ts';
import { seededRandom } from '../../src/main/simulation/random.ts';
import { rasterEcho } from '../../src/main/simulation/raster-echo.ts';
import { backscatter } from '../../src/main/simulation/town/backscatter.ts';
import { Ground } from '../../src/main/simulation/town/ground.ts';
import { simulateJobSchema } from '../../src/shared/jobs/simulate.ts';
import { readWholeCphd, simulate } from '../support/simulated.ts';
import { apart, enuToEcef, focus } from './signal-model.ts';

const townOf = (settings) =>
  planCollection(simulateJobSchema.parse({ kind: 'simulate', output: 'x.cphd', scene: 'town', ...settings }));

test.each([0.2, 1])("a raster's echo at %f m is the plane-wave sum over its cells", async (resolution) => {
  const collection = townOf({ pulses: 65, samples: 64, resolution });
  const { description, trackAxes } = collection;
  const [side, cellM] = [70, resolution / 1.4];
  const random = seededRandom(3);
  const parts = Float32Array.from({ length: 2 * side * side }, () => random(-1, 1));
  const echo = await rasterEcho({ side, cellM, parts }, collection);

  const cyclesPerCell = ({ TxPos, RcvPos, SRPPos }, hz) =>
    trackAxes.map((axis) => {
      const cosine = (radar) =>
        axis.reduce((sum, part, i) => sum + part * (radar[i] - SRPPos[i]), 0) / apart(radar, SRPPos);
      return (hz * cellM * (cosine(TxPos) + cosine(RcvPos))) / 299_792_458;
    });
  const carrier = cyclesPerCell(description.vectorAt(32), 9.6e9);
  let [signal, error] = [0, 0];
  for (const vector of [0, 20, 64].map(description.vectorAt)) {
    const samples = new Float64Array(128);
    echo(vector, samples);
    for (let s = 0; s < 64; s++) {
      const [perRow, perCol] = cyclesPerCell(vector, vector.SC0 + s * vector.SCSS).map(
        (cycles, i) => cycles - carrier[i],
      );
      let [re, im] = [0, 0];
      for (let cell = 0; cell < side * side; cell++) {
        const angle =
          2 * Math.PI * (perRow * (Math.floor(cell / side) - side / 2) + perCol * ((cell % side) - side / 2));
        re += parts[2 * cell] * Math.cos(angle) - parts[2 * cell + 1] * Math.sin(angle);
        im += parts[2 * cell] * Math.sin(angle) + parts[2 * cell + 1] * Math.cos(angle);
      }
      signal += re ** 2 + im ** 2;
      error += (re - samples[2 * s]) ** 2 + (im - samples[2 * s + 1]) ** 2;
    }
  }
  // Far below the scene's own noise floor, which is about 20 dB under its mean.
  expect(10 * Math.log10(signal / error)).toBeGreaterThan(60);
});

test('a glint focuses where it stands, moved towards the radar by its height', async () => {
  const collection = townOf({ pulses: 96, samples: 96 });
  const ground = new Ground(104, 1 / 1.4, PLATFORMS.orbit, seededRandom(1));
  ground.glint([17, -9], 12, 20);
  const echo = await rasterEcho(backscatter(ground), collection);
  const vectors = Array.from({ length: 96 }, (_, v) => ({
    ...collection.description.vectorAt(v),
    parts: new Float64Array(192),
  }));
  for (const vector of vectors) echo(vector, vector.parts);

  const [X, Y, Z] = collection.frame.originEcefM;
  const xml = { SceneCoordinates: { IARP: { ECF: { X, Y, Z }, LLH: { Lat: 48.35, Lon: 10.9 } } } };
  // Backprojecting onto the raised point itself checks the layover. Rounding to a cell costs up to 35%.
  expect(focus(vectors, enuToEcef(xml, [17, -9, 12])).amplitude).toBeGreaterThan(6.5);
  expect(focus(vectors, enuToEcef(xml, [17, -9, 0])).amplitude).toBeLessThan(0.5);
  expect(focus(vectors, enuToEcef(xml, [-17, 9, -12])).amplitude).toBeLessThan(0.5);
});

test('a block has layover before it, a bright foot, and a shadow behind it', () => {
  const side = 200;
  const ground = new Ground(side, 1, { ...PLATFORMS.orbit, grazeDeg: 45 }, seededRandom(1));
  ground.brightness.fill(0.1);
  // Columns run towards the radar. At 45 degrees, layover and shadow are both as long as the block is tall.
  for (let row = 0; row < side; row++) {
    ground.heightM.fill(20, row * side + 80, row * side + 120);
    ground.wall[row * side + 119] = 1;
  }
  const { parts } = backscatter(ground);
  const power = (from, to) => {
    const inside = parts.filter((_, i) => (i >> 1) % side >= from && (i >> 1) % side < to);
    return (2 * inside.reduce((sum, part) => sum + part ** 2, 0)) / inside.length;
  };
  const open = power(150, 200);
  expect(power(0, 58) / open).toBeCloseTo(1, 1);
  expect(power(62, 98) / open).toBeLessThan(0.02);
  expect(power(102, 118) / open).toBeCloseTo(1, 1);
  expect(power(119, 120) / open).toBeGreaterThan(100);
  expect(power(122, 138) / open).toBeGreaterThan(3);
});

test('the usual town makes a north-up square of 1000 to 1300 pixels', () => {
  const { description, frame } = townOf({});
  const { xAxis, halfXM, halfYM, spacingM } = description.area;
  expect([xAxis, halfYM]).toEqual([frame.east, halfXM]);
  expect((2 * halfXM) / spacingM).toBeGreaterThan(1000);
  expect((2 * halfXM) / spacingM).toBeLessThan(1300);
});

test('the town is dark on its river and bright on its fields, and takes added targets', async () => {
  const { output } = await simulate({
    scene: 'town',
    pulses: 320,
    samples: 320,
    resolution: 2,
    target: [[40, -25, 0, 100]],
  });
  const { xml, vectors } = readWholeCphd(output);
  const amplitudeAt = (east, north) => focus(vectors, enuToEcef(xml, [east, north, 0])).amplitude;
  expect(amplitudeAt(40, -25) / 100).toBeCloseTo(1, 1);
  // A walk north, west of the bridge. The river crosses its middle.
  const means = [-250, -235, -220, -205, -190, -175, -160, -145].map(
    (north) => [-58, -54, -50, -46, -42, -38].reduce((sum, east) => sum + amplitudeAt(east, north), 0) / 6,
  );
  expect(Math.max(...means) / Math.min(...means.slice(2, 6))).toBeGreaterThan(3);
});
