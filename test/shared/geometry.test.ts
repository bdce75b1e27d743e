import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pixelLocator } from '../../src/shared/geometry/grid.ts';
import {
  ecefToEnu,
  ecefToGeodetic,
  geodeticToEcef,
  tangentFrameAt,
} from '../../src/shared/geometry/wgs84.ts';
import { apart, ecefOf, frameAt, placeOf } from '../support/earth.ts';
import { pixelAt } from '../support/oracle.ts';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const places = fc.tuple(between(-90, 90), between(-180, 180), between(-11_000, 4e7));
/** Some tens of roundings at the radius of a geostationary orbit. */
const TOLERANCE_M = 1e-7;

test('places agree with the defining semi-axes and with an IARP written by sarkit', () => {
  for (const [[latDeg, lonDeg, heightM], ecefM] of [
    [
      [0, 90, 0],
      [0, 6_378_137, 0],
    ],
    [
      [-90, 0, 0],
      [0, 0, -6_356_752.314245179],
    ],
    [
      [33.64, -84.43, 290],
      [515953.7357733383, -5290625.745428081, 3513433.0772343692],
    ],
  ]) {
    expect(apart(geodeticToEcef({ latDeg, lonDeg, heightM }), ecefM)).toBeLessThan(TOLERANCE_M);
    expect(ecefToGeodetic(ecefM).heightM).toBeCloseTo(heightM, 7);
  }
});

test('ECEF converts back to its place, from the sea bed to high orbit', () => {
  fc.assert(
    fc.property(places, (place) => {
      const { latDeg, lonDeg, heightM } = ecefToGeodetic(ecefOf(place));
      expect(apart(ecefOf([latDeg, lonDeg, heightM]), ecefOf(place))).toBeLessThan(TOLERANCE_M);
    }),
    { numRuns: 500 },
  );
});

test.each([[[33.64, -84.43, 290]], [[-16.8, 180, 12]], [[89.99, 40, -30]]])(
  'a turned grid 200 km across lies at constant height about %j',
  (place) => {
    const [frame, expected] = [tangentFrameAt(ecefOf(place)), frameAt(place)];
    expect(apart(ecefToEnu(frame, expected.point([100, -200, 30])), [100, -200, 30])).toBeLessThan(
      TOLERANCE_M,
    );
    const surface = { kind: 'ellipsoid', heightM: 1234, frame };
    const locate = pixelLocator({
      width: 201,
      height: 100,
      spacingM: 1000,
      centreM: [5e4, -2e4],
      topBearingDeg: 30,
      surface,
    });
    for (const pixel of [
      [0, 0],
      [99, 200],
      [40.5, 17],
    ]) {
      const [east, north, up] = locate(...pixel);
      const level = pixelAt({ size: [201, 100], spacing: 1000, center: [5e4, -2e4], bearingDeg: 30 }, pixel);
      expect(apart([east, north, 0], level)).toBeLessThan(TOLERANCE_M);
      expect(Math.abs(placeOf(expected.point([east, north, up]))[2] - 1234)).toBeLessThan(TOLERANCE_M);
    }
  },
);
