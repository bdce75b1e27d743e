import { join } from 'node:path';
import { expect, test } from 'vitest';
import { monostaticGeometry, referenceTimeS } from '../../src/main/formats/cphd/reference-geometry.ts';
import { readWholeCphd } from '../support/simulated.ts';

// These files pass sarkit's checker, which works their reference geometry out afresh.
test.each(['spotlight', 'squint', 'drone', 'stripmap'])('the reference geometry of %s.cphd', (name) => {
  const { xml, vectors } = readWholeCphd(join(import.meta.dirname, `../fixtures/collects/${name}.cphd`));
  const vector = vectors[xml.Channel.Parameters.RefVectorIndex];
  const { ARPPos, ARPVel, SideOfTrack, ...figures } = xml.ReferenceGeometry.Monostatic;
  const near = (value) => expect.closeTo(value, 5);
  expect(referenceTimeS(vector)).toBeCloseTo(xml.ReferenceGeometry.ReferenceTime, 12);
  expect(monostaticGeometry(vector)).toEqual({
    ARPPos: Object.values(ARPPos).map(near),
    ARPVel: Object.values(ARPVel).map(near),
    SideOfTrack,
    ...Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, near(value)])),
  });
});
