// What a chat costs at rest, to load and to continue, beside a messages table.
import type { UIMessage } from 'ai'
import { type Backend, DURABLE_STORES, type DurableStoreName } from '../../harness/backend.js'
import type { Bench, Scope } from '../../harness/bench.js'
import { type Cell, labelOf, OURS } from '../../harness/cell.js'
import type { Side } from '../../harness/side.js'
import { median } from '../../harness/timing.js'
import type { open as openHistory } from './history-side.js'
import type { open as openLoader } from './load-side.js'
import type { Variant } from './model.js'
import type { open as openTable } from './table-side.js'

export const TURNS = [10, 100, 1000]
/** The targets are set for prose at 100 turns. */
export const LENGTHS: Record<Variant, number[]> = { prose: [100], tools: TURNS }
// A store's first chat also makes room that every later one reuses: on Postgres, free-space maps and the pages that
// tokens pass through before they are packed. So on every store, the chat that is measured is the second.
const FIRST_CHAT_TURNS = 12
const STREAMED_TURNS = 100
const SENDS = 5

const here = (file: string) => new URL(file, import.meta.url)

async function startChat(bench: Bench, scope: Scope, backend: Backend, store: DurableStoreName, variant: Variant) {
  const [place, spare] = [await backend.createPlace(), await backend.createPlace()]
  const config = { name: OURS, variant, streamedTurns: bench.size(STREAMED_TURNS), place, spare }
  const writer = await scope.side<typeof openHistory>(here('history-side.js'), config, { timeoutMs: 600_000 })
  await writer.call('grow', 'first', 0, bench.size(FIRST_CHAT_TURNS))
  return { store, variant, backend, place, writer, bytesBefore: await backend.storedBytes(place), turns: 0 }
}

type Chat = Awaited<ReturnType<typeof startChat>>

/** Each chat is written once and measured on the way. Writing is not timed, so all the chats grow at once. */
export async function measureHistories(bench: Bench, scope: Scope): Promise<void> {
  const wants = (store: string, variant: Variant, turns: number) =>
    LENGTHS[variant].includes(turns) && bench.wants({ store, variant, workload: `chat-${turns}` })
  const starting = DURABLE_STORES.flatMap((store) => {
    let backend: Promise<Backend> | undefined
    const variants = (['prose', 'tools'] as const).filter((each) => TURNS.some((turns) => wants(store, each, turns)))
    return variants.map((variant) =>
      bench.attempt(labelOf({ store, variant }), async () =>
        startChat(bench, scope, await (backend ??= scope.backend(store)), store, variant),
      ),
    )
  })
  const chats = new Set((await Promise.all(starting)).filter((chat) => chat !== undefined))

  for (const turns of TURNS) {
    const due = [...chats].filter(({ store, variant }) => wants(store, variant, turns))
    const label = (chat: Chat) => labelOf({ ...chat, workload: `chat-${turns}` })
    const grow = (chat: Chat) => chat.writer.call('grow', 'chat', chat.turns, (chat.turns = bench.size(turns)))
    const grown = await Promise.all(due.map((chat) => bench.attempt(label(chat), () => grow(chat))))
    for (const [index, chat] of due.entries()) {
      const messages = grown[index]
      if (messages) await bench.attempt(label(chat), (inner) => measure(bench, inner, chat, turns, messages))
      else chats.delete(chat)
    }
  }
}

async function measure(bench: Bench, scope: Scope, chat: Chat, turns: number, messages: UIMessage[]): Promise<void> {
  const { store, variant, backend, place, writer } = chat
  const isJudged = turns === 100 && variant === 'prose' && store !== 's3'
  function record(measure: string, unit: string, samples: Cell['samples'], target?: number): void {
    const name = { store, workload: `chat-${turns}`, variant, measure }
    const note =
      measure === 'bytes' && turns > STREAMED_TURNS
        ? 'Understated: repeated turns have no times between tokens'
        : undefined
    bench.record({ ...name, note, unit, isCost: true, samples, target: isJudged ? target : undefined })
  }

  const bytes = (await backend.storedBytes(place)) - chat.bytesBefore
  record(
    'bytes',
    'bytes',
    { [OURS]: [bytes], JSON: [Buffer.byteLength(JSON.stringify(messages))] },
    store === 'file' ? 5 : 3,
  )

  const tablePlace = await backend.createPlace()
  const startTable = () => scope.side<typeof openTable>(here('table-side.js'), { name: 'table', place: tablePlace })
  const startPair = () =>
    Promise.all([scope.side<typeof openLoader>(here('load-side.js'), { name: OURS, place }), startTable()])
  const [pairs] = await Promise.all([
    Promise.all(Array.from({ length: bench.options.rounds }, startPair)),
    startTable().then((filler) => filler.call('add', messages)),
  ])
  const first = { [OURS]: [] as number[], table: [] as number[] }
  for (const [ours, table] of pairs) {
    first[OURS].push(await ours.call('firstLoad'))
    first.table.push(await table.call('firstLoad'))
  }
  record('first load', 'ms', first, 2)

  const [ours, table] = pairs[0]!
  const loading = (last?: number) => (side: Side<typeof openLoader>, ms: number) => side.call('load', ms, last)
  const loads = await bench.takeTurns([ours, table], loading(), bench.options.sliceMs / 4)
  record('load', 'ms', loads)
  record('newest 50', 'ms', { ...loads, ...(await bench.takeTurns([ours], loading(50), bench.options.sliceMs / 4)) })

  const sends = await writer.call('send', bench.size(SENDS))
  const theirs = sends.map(({ fresh }) => fresh + median(loads.table!))
  record('send', 'ms', { [OURS]: sends.map(({ long }) => long), 'new chat and table': theirs }, 2)
}
