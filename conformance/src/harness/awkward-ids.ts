import { noise } from './samples.js'

/** Valid ids. Neighbours are pairs that some file system, collation, pattern or encoding takes for the same. */
export const AWKWARD_IDS: readonly string[] = [
  ['a', 'A'],
  ['a ', 'a.'],
  ['é', 'e\u0301'],
  ['a/b', 'a%2Fb'],
  ['a:b', 'a\\b'],
  ['.', '..'],
  ['CON', 'NULL'],
  ['{x}', '}x'],
  ['*', '[a]'],
  ['%', '_'],
  ['1', '01'],
  [`'"`, '__proto__'],
  ['😀', '\uffff'],
  ['\u{10ffff}', '\ufeffa'],
  ['../a', 'a\u2028'],
  [`${noise(255)}a`, `${noise(255)}b`],
  ['😀'.repeat(64), ' '],
].flat()
