import type { Dwell } from '../collect.ts';
import type { XmlElement } from '../xml-element.ts';
import { contradiction } from './header.ts';
import type { Scene } from './scene.ts';

const MAX_EXPONENT = 32;

function readPolynomial(element: XmlElement): (x: number, y: number) => number {
  const terms = element.all('Coef').map((term) => ({
    i: term.integer('@exponent1', 0, MAX_EXPONENT),
    j: term.integer('@exponent2', 0, MAX_EXPONENT),
    value: term.number(),
  }));
  const rows = 1 + terms.reduce((most, { i }) => Math.max(most, i), 0);
  const columns = 1 + terms.reduce((most, { j }) => Math.max(most, j), 0);
  const table = new Float64Array(rows * columns);
  for (const { i, j, value } of terms) table[i * columns + j] = value;
  return (x, y) => {
    let sum = 0;
    for (let i = rows - 1; i >= 0; i--) {
      let row = 0;
      for (let j = columns - 1; j >= 0; j--) row = row * y + table[i * columns + j];
      sum = sum * x + row;
    }
    return sum;
  };
}

/** The channel's centre-of-dwell and dwell-time polynomials (section 6.3). */
export function readDwell(path: string, root: XmlElement, channel: XmlElement, scene: Scene): Dwell {
  const [centreS, lengthS] = ['COD', 'Dwell'].map((kind) => {
    const id = channel.text(`DwellTimes/${kind}Id`);
    const found = root.all(`Dwell/${kind}Time`).find((each) => each.text('Identifier') === id);
    if (!found)
      throw contradiction(
        path,
        `a channel names the ${kind}Time ${JSON.stringify(id)}, which it does not have`,
      );
    return readPolynomial(found.child(`${kind}TimePoly`));
  });
  return { toAreaM: scene.toAreaM, centreS, lengthS };
}
