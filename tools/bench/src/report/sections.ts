// The tables of README.md and docs/performance.md, by the names of their markers.
import { DURABLE_STORES, STORES, type StoreName } from '../harness/backend.js'
import { type Cell, type CellName, judge, labelOf, OURS } from '../harness/cell.js'
import type { SavedCell } from '../harness/results.js'
import { amount, figure, table, times } from './format.js'

export const TITLES = {
  memory: 'Memory',
  file: 'File',
  sqlite: 'SQLite',
  postgres: 'Postgres',
  redis: 'Redis',
  s3: 'S3',
}
export const RATES = ['single', 'threads', 'stream', 'batch', 'replay', 'replay-singly', 'fan-out']

export function find(cells: SavedCell[], suite: string, name: CellName): Cell | undefined {
  return cells.find((cell) => cell.suite === suite && labelOf(cell) === labelOf(name))
}

const prose = (measure: string) => ({ workload: 'chat-100', variant: 'prose', measure })
const long = (measure: string) => ({ workload: 'chat-1000', variant: 'tools', measure })
const token = (measure: string) => ({ workload: 'chat-token', measure })
const CAPACITY = { workload: 'chat-capacity' }

const HEADLINE: Record<string, CellName> = {
  'Bytes of a 100-turn chat (over its JSON)': prose('bytes'),
  'Loading it (over a messages table)': prose('load'),
  'Chats at once in one process (over the best peer)': CAPACITY,
}
const AT_REST: Record<string, CellName> = {
  '100 turns: bytes': prose('bytes'),
  '100 turns: load in a new process': prose('first load'),
  '100 turns: load': prose('load'),
  '100 turns: send to first token': prose('send'),

  '1,000 turns: load': long('load'),
  '1,000 turns: newest 50 messages': long('newest 50'),
  '1,000 turns: send to first token': long('send'),
}
const IN_FLIGHT: Record<string, CellName> = {
  'CPU a token': token('CPU'),
  'Delay, 99th percentile': token('delay'),
  'Round trips a token': token('round trips'),
  'Chats at once': CAPACITY,
}

function withRatio(cell: Cell): string {
  const { ours, best } = judge(cell)
  const text = cell.isCost && cell.unit !== 'a token' ? amount(ours, cell.unit) : figure(ours)
  return best ? `${text} (${times(best.ratio, cell.isCost)})` : text
}

function chatTable(cells: SavedCell[], rows: Record<string, CellName>, stores: readonly StoreName[]): string {
  const row = ([label, name]: [string, CellName]) => {
    const found = stores.map((store) => find(cells, 'chat', { store, ...name }))
    return [label, ...found.map((cell) => (cell ? withRatio(cell) : '–'))]
  }
  return table(['', ...stores.map((store) => TITLES[store])], Object.entries(rows).map(row))
}

function peerCapacity(cells: SavedCell[]): string {
  const { samples = {}, note = '' } = find(cells, 'chat', { store: 'postgres', ...CAPACITY }) ?? {}
  const held = Object.entries(samples)
    .filter(([name]) => name !== OURS)
    .map(([name, [chats]]) => `${name} holds ${figure(chats!)} chats.`)
  return [...held, note].join(' ')
}

function storeTable(cells: SavedCell[]): string {
  function entry(store: StoreName, workload: string): string {
    const cell = find(cells, 'stores', { store, workload, variant: 'plain' })
    if (!cell) return '–'
    return (judge(cell).best?.ratio ?? 1) < 1 ? `**${withRatio(cell)}**` : withRatio(cell)
  }
  return table(
    ['', ...RATES],
    STORES.map((store) => [TITLES[store], ...RATES.map((rate) => entry(store, rate))]),
  )
}

export function sections(cells: SavedCell[]): Record<string, string> {
  return {
    headline: chatTable(cells, HEADLINE, ['file', 'sqlite', 'postgres', 'redis']),
    'at-rest': chatTable(cells, AT_REST, DURABLE_STORES),
    'in-flight': `${chatTable(cells, IN_FLIGHT, DURABLE_STORES)}\n\n${peerCapacity(cells)}`.trim(),
    stores: storeTable(cells),
  }
}
