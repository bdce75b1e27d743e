import { expect, test } from 'vitest';
import { durationText, printable, StatusLine } from '../../src/main/cli/terminal.ts';

const CLEAR = '\r\x1b[K';

function statusOn(stream) {
  const written = [];
  let nowMs = 0;
  const status = new StatusLine({ ...stream, write: (text) => written.push(text) }, () => nowMs);
  const progressAt = (seconds, stage, fraction) => {
    nowMs = 1000 * seconds;
    status.progress(stage, fraction);
  };
  return { status, written, progressAt };
}

test('a terminal gets a bar with the time left, which a new stage or a retry starts afresh', () => {
  const { written, progressAt } = statusOn({ isTTY: true, columns: 80 });
  progressAt(100, 'Forming', 0);
  progressAt(130, 'Forming', 0.25);
  expect(written.at(-1)).toBe(`${CLEAR}Forming ${'█'.repeat(7)}${'░'.repeat(21)} 25%, 1 min 30 s left`);
  progressAt(140, 'Forming', 0);
  progressAt(142, 'Forming', 0.5);
  expect(written.at(-1)).toMatch(/ 50%, 2 s left$/);
  progressAt(150, 'Writing', 0.5);
  expect(written.at(-1)).toMatch(/ 50%$/);
});

test('a narrow terminal keeps the time left, on one line', () => {
  const { written, progressAt } = statusOn({ isTTY: true, columns: 40 });
  progressAt(0, 'Forming', 0);
  progressAt(700, 'Forming', 0.5);
  expect(written.at(-1)).toMatch(/█░+ 50%, 11 min 40 s left$/);
  expect(written.at(-1).length - CLEAR.length).toBeLessThan(40);
});

test('a notice replaces the bar', () => {
  const { status, written, progressAt } = statusOn({ isTTY: true });
  progressAt(0, 'Forming', 0);
  status.line('Look\x07');
  status.clear();
  expect(written.slice(1)).toEqual([CLEAR, 'Look\\u0007\n']);
});

test('a log gets a plain line every five seconds', () => {
  const { status, written, progressAt } = statusOn({});
  for (let second = 0; second < 12; second++) progressAt(second, 'Forming', second / 20);
  status.clear();
  expect(written).toEqual(['Forming 25%, 15 s left\n', 'Forming 50%, 10 s left\n']);
});

test('durations round up and change unit', () => {
  expect([0.2, 59.5, 3599, 7380].map(durationText)).toEqual(['1 s', '1 min 0 s', '59 min 59 s', '2 h 3 min']);
});

test('only characters that a terminal obeys are escaped', () => {
  expect(printable('é図 \x1b\r\x7f\u009b\u202e')).toBe('é図 \\u001b\\u000d\\u007f\\u009b\\u202e');
});
