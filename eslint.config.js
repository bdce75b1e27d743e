import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** The folders of `src/main`, top first. Each imports only from those after it, and from `src/shared`. */
const LAYERS = [
  'cli',
  'engine',
  'queue',
  'jobs',
  'reports',
  'project',
  'simulation',
  'formation',
  'imaging',
  'formats',
  'compute',
];

/** Forbids static and dynamic imports whose path matches `pattern`. */
function forbid(files, pattern, message) {
  const selector = `ImportExpression[source.value=/${pattern.replaceAll('/', '\\u002f')}/]`;
  return {
    files,
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex: pattern, message }] }],
      'no-restricted-syntax': ['error', { selector, message }],
    },
  };
}
const anyFolder = (names) => `^(?:[.]/)?(?:[.][.]|#root)/(?!(.*/)?shared/)(.*/)?(${names.join('|')})/`;
const OTHER_PROCESSES = ['shell', 'preload', 'renderer'];

export default defineConfig(
  { ignores: ['dist', 'echoform-demo'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ['src/**/*.ts', 'scripts/**/*.ts', 'bench/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  LAYERS.map((layer, depth) =>
    forbid(
      [`src/main/${layer}/**`],
      `^electron$|${anyFolder([...OTHER_PROCESSES, ...LAYERS.slice(0, depth)])}`,
      'Imports point down the list of layers in docs/architecture.md.',
    ),
  ),
  // The renderer's features share names with the layers, so there the rule goes by `main`.
  Object.entries({
    'src/main/shell/**': [...LAYERS, 'preload', 'renderer'],
    'src/preload/**': ['main', 'renderer'],
    'src/renderer/**': ['main', 'preload'],
  }).map(([files, folders]) =>
    forbid([files], anyFolder(folders), 'The shell, the preload and the renderer import only src/shared.'),
  ),
  forbid(
    ['src/shared/**'],
    `^node:|^electron$|${anyFolder(['main', ...OTHER_PROCESSES])}`,
    'Shared code runs in every process, so it imports from none.',
  ),
);
